//! Carries Python's exceptions out of a search, and raises the package's own.
//!
//! A space has no way to fail, so an exception unwinds through the engine, which is safe against panics. Emitting
//! nothing and cancelling would not do: the search could run dry first, and take that for a proof.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use pyo3::prelude::*;
use wavemeet::{Outcome, Stop};

pyo3::import_exception!(wavemeet._errors, NoPath);
pyo3::import_exception!(wavemeet._errors, GaveUp);

/// Runs `work` inside a search. If it raises, the search unwinds to [`catch_exception`].
#[inline]
pub fn unwind_on_exception<T>(work: impl FnOnce(Python) -> PyResult<T>) -> T {
    // Unlike `panic!`, this prints nothing.
    Python::attach(work).unwrap_or_else(|error| resume_unwind(Box::new(error)))
}

/// Runs a search, and returns the exception if a Python function that it called raised one.
pub fn catch_exception<T>(search: impl FnOnce() -> T) -> PyResult<T> {
    catch_unwind(AssertUnwindSafe(search)).map_err(|payload| match payload.downcast::<PyErr>() {
        Ok(error) => *error,
        Err(panic) => resume_unwind(panic),
    })
}

/// What was found, or else `NoPath` or `GaveUp`.
pub fn found<T>(outcome: Outcome<T>) -> PyResult<T> {
    match outcome {
        Outcome::Found(answer) => Ok(answer),
        Outcome::Unreachable(proof) => Err(NoPath::new_err(proof.name())),
        Outcome::Stopped { reason, lower_bound, .. } => Err(GaveUp::new_err((reason.name(), lower_bound))),
    }
}

pub fn gave_up(reason: Stop) -> PyErr {
    GaveUp::new_err(reason.name())
}

/// The reason and the lower bound of a search that was stopped.
pub type Stopped = Option<(&'static str, u32)>;

pub fn stopped<T>(outcome: &Outcome<T>) -> Stopped {
    match *outcome {
        Outcome::Stopped { reason, lower_bound, .. } => Some((reason.name(), lower_bound)),
        _ => None,
    }
}
