//! Calls a user's compiled functions, without the GIL.
//!
//! Numba, ctypes and cffi cannot raise through C. They hand an exception to `sys.unraisablehook`, and return some value.
//! The package's hook passes it to [`note_exception`], so that the value is never taken for an answer.
#![allow(unsafe_code, reason = "a foreign boundary")]

use std::cell::Cell;
use std::panic::resume_unwind;

use pyo3::prelude::*;
use wavemeet::{Cost, Units};

use crate::costs::InputError;

/// Room after `max_neighbours`, so that a function which writes a few too many is reported before it does harm.
const SLACK: usize = 256;

thread_local! {
    static IS_IN_CALL: Cell<bool> = const { Cell::new(false) };
    static RAISED: Cell<Option<PyErr>> = const { Cell::new(None) };
    /// Taken, and not borrowed, since a function may itself ask a question.
    static BUFFER: Cell<Vec<u64>> = const { Cell::new(Vec::new()) };
}

/// Keeps an exception for the caller, if this thread is in a compiled function. Says whether it did.
#[pyfunction]
pub fn note_exception(error: Bound<PyAny>) -> bool {
    IS_IN_CALL.replace(false).then(|| RAISED.set(Some(PyErr::from_value(error)))).is_some()
}

/// The address of a function. The package checks its signature where that is known, and keeps it alive.
#[derive(Clone, Copy, FromPyObject)]
#[pyo3(transparent)]
pub struct Compiled(usize);

impl Compiled {
    /// `int64 f(uint64 state, uint64 *out)`. With `units`, a third argument takes the costs, as `uint64` or as `double`.
    pub fn moves(self, state: u64, most: usize, units: Option<Units>, emit: &mut dyn FnMut(u64, u64)) {
        let mut buffer = BUFFER.take();
        buffer.resize(2 * (most + SLACK), 0);
        let (ends, weights) = buffer.split_at_mut(most + SLACK);
        // SAFETY: its user vouches that the function has this signature, and writes at most `most` items to each array.
        let count = call(|| unsafe {
            match units {
                None => self.cast::<unsafe extern "C" fn(u64, *mut u64) -> i64>()(state, ends.as_mut_ptr()),
                Some(_) => {
                    let moves = self.cast::<unsafe extern "C" fn(u64, *mut u64, *mut u64) -> i64>();
                    moves(state, ends.as_mut_ptr(), weights.as_mut_ptr())
                }
            }
        });
        let count = match usize::try_from(count) {
            Ok(count) if count <= most => count,
            Ok(_) => fail(state, format!("the function gave {count} moves, and max_neighbours is {most}")),
            Err(_) => fail(state, format!("the function failed with {count}")),
        };
        let weight = |bits: u64| match Cost::from_f64(f64::from_bits(bits)) {
            _ if units != Some(Units::FLOAT) => bits,
            Ok(cost) => cost.to_f64().to_bits(),
            Err(error) => fail(state, error.to_string()),
        };
        ends[..count].iter().zip(weights).for_each(|(&end, bits)| emit(end, weight(*bits)));
        BUFFER.set(buffer);
    }

    /// `int64 f(uint64 state)`, which is 1 for a goal and 0 for any other.
    pub fn is_goal(self, state: u64) -> bool {
        // SAFETY: its user vouches that the function has this signature.
        match call(|| unsafe { self.cast::<unsafe extern "C" fn(u64) -> i64>()(state) }) {
            code @ ..0 => fail(state, format!("until failed with {code}")),
            passes => passes > 0,
        }
    }

    /// `double f(uint64 state)`.
    pub fn estimate(self, state: u64) -> f64 {
        // SAFETY: its user vouches that the function has this signature.
        match call(|| unsafe { self.cast::<unsafe extern "C" fn(u64) -> f64>()(state) }) {
            estimate @ 0.0.. => estimate,
            estimate => fail(state, format!("the heuristic gave {estimate}, which is not 0 or more")),
        }
    }

    /// # Safety
    /// `F` must be a pointer to a function, of the signature that this one has.
    unsafe fn cast<F>(self) -> F {
        // SAFETY: a pointer to a function is as large as an address, and the caller vouches for the rest.
        unsafe { std::mem::transmute_copy(&self.0) }
    }
}

/// Unwinds out of the search if the function raised. By then no frame of its own is on the stack.
#[inline]
fn call<T>(function: impl FnOnce() -> T) -> T {
    let was_in_call = IS_IN_CALL.replace(true);
    let result = function();
    if !IS_IN_CALL.replace(was_in_call)
        && let Some(error) = RAISED.take()
    {
        resume_unwind(Box::new(error));
    }
    result
}

#[cold]
fn fail(state: u64, fault: String) -> ! {
    resume_unwind(Box::new(InputError::new_err(format!("at state {state}: {fault}"))))
}
