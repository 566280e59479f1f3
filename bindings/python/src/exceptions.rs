//! Carries Python's exceptions out of a search, and raises the package's own.
//!
//! A space has no way to fail, so an exception unwinds through the engine, which is safe against panics. Emitting
//! nothing and cancelling would not do: the search could run dry first, and take that for a proof.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use pyo3::prelude::*;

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
