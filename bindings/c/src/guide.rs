//! A goal test and a heuristic that are C callbacks. Each returns before its failure unwinds out of the search.

use std::ffi::{c_int, c_void};

use wavemeet::request::Controls;

use crate::space::fail;

/// The header's `WAVEMEET_DEEPENING`.
const DEEPENING: u32 = 1;

pub type GoalTest = unsafe extern "C" fn(context: *mut c_void, state: u64, is_goal: *mut c_int) -> c_int;
pub type Heuristic = unsafe extern "C" fn(context: *mut c_void, state: u64, estimate: *mut f64) -> c_int;

/// What guides one request.
pub struct Guide {
    is_goal: Option<GoalTest>,
    heuristic: Option<Heuristic>,
    flags: u32,
    context: *mut c_void,
}

// SAFETY: only the callbacks use `context`, and the caller of `new` promises that threads may call them at once.
unsafe impl Sync for Guide {}

impl Guide {
    /// # Safety
    /// While the guide lives, the callbacks must be sound to call with `context` from all the threads of its request.
    pub unsafe fn new(
        is_goal: Option<GoalTest>,
        heuristic: Option<Heuristic>,
        flags: u32,
        context: *mut c_void,
    ) -> Self {
        Self { is_goal, heuristic, flags, context }
    }

    pub fn controls(&self) -> Result<Controls<'_>, String> {
        if self.flags & !DEEPENING != 0 {
            return Err(format!("the flags {:#x} are unknown", self.flags & !DEEPENING));
        }
        let mut controls = Controls::new();
        if let Some(is_goal) = self.is_goal {
            controls = controls.until(move |state| self.call(is_goal, "goal test", state) != 0);
        }
        if let Some(heuristic) = self.heuristic {
            controls = controls.heuristic(move |state| match self.call(heuristic, "heuristic", state) {
                estimate @ 0.0.. => estimate,
                estimate => fail("heuristic", state, format!("{estimate} is not 0 or more")),
            });
        }
        Ok(if self.flags & DEEPENING != 0 { controls.deepening() } else { controls })
    }

    fn call<T: Default>(
        &self,
        callback: unsafe extern "C" fn(*mut c_void, u64, *mut T) -> c_int,
        name: &str,
        state: u64,
    ) -> T {
        let mut result = T::default();
        // SAFETY: the caller of `new` vouches for the callback and its context, and `result` outlives the call.
        match unsafe { callback(self.context, state, &raw mut result) } {
            0 => result,
            code => fail(name, state, format!("the callback returned {code}")),
        }
    }
}
