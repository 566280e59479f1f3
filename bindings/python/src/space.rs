//! A space whose moves are Python functions, from a state's number to its neighbours' numbers.
//!
//! A `Space` has no way to fail, so an exception unwinds through the engine, which is safe against panics. Emitting
//! nothing and cancelling would not do: the search could run dry first, and take that for a proof.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use pyo3::prelude::*;
use wavemeet::{Reversible, Space};

pub struct OneWay(pub Py<PyAny>);

pub struct TwoWay {
    pub successors: Py<PyAny>,
    pub predecessors: Py<PyAny>,
}

impl Space for OneWay {
    type State = u64;

    fn successors(&self, state: u64, emit: impl FnMut(u64)) {
        call(&self.0, state).into_iter().for_each(emit);
    }
}

impl Space for TwoWay {
    type State = u64;

    fn successors(&self, state: u64, emit: impl FnMut(u64)) {
        call(&self.successors, state).into_iter().for_each(emit);
    }
}

impl Reversible for TwoWay {
    fn predecessors(&self, state: u64, emit: impl FnMut(u64)) {
        call(&self.predecessors, state).into_iter().for_each(emit);
    }
}

fn call(function: &Py<PyAny>, state: u64) -> Vec<u64> {
    let neighbours: PyResult<_> = Python::attach(|py| function.bind(py).call1((state,))?.extract());
    // Unlike `panic!`, this prints nothing.
    neighbours.unwrap_or_else(|error| resume_unwind(Box::new(error)))
}

/// Runs `work`, and returns the exception if a Python function that it called raised one.
pub fn catch_exception<T>(work: impl FnOnce() -> T) -> PyResult<T> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|payload| match payload.downcast::<PyErr>() {
        Ok(error) => *error,
        Err(panic) => resume_unwind(panic),
    })
}
