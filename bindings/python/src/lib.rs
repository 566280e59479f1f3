//! `wavemeet._native`: the request layer, as the Python package beside it needs it.
//!
//! Requests arrive as JSON and states as text. This module deals with the GIL, signals and callbacks, and the package
//! gives it all Python's names and types.

mod answer;
mod puzzle;
mod signals;
mod space;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::answer::{Answer, Paths};
    #[pymodule_export]
    use crate::puzzle::{Puzzle, load};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
