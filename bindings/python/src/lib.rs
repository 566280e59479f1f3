//! `wavemeet._native`: the engine, as the Python package beside it needs it.
//!
//! A built-in puzzle takes requests as JSON and states as text, and a `Space` takes Python objects. This module deals
//! with the GIL, signals and callbacks, and the package gives it all Python's names and types.

mod answer;
mod bench;
mod compiled;
mod costs;
mod exceptions;
mod packed;
mod puzzle;
mod signals;
mod space;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::answer::{Answer, Paths};
    #[pymodule_export]
    use crate::bench::bench;
    #[pymodule_export]
    use crate::compiled::note_exception;
    #[pymodule_export]
    use crate::packed::packed;
    #[pymodule_export]
    use crate::puzzle::{Puzzle, Resumption, edge_columns, load};
    #[pymodule_export]
    use crate::space::{Paths as SpacePaths, Question};

    #[pymodule_export]
    const NO_PATH: i32 = crate::answer::UNREACHED;
    #[pymodule_export]
    const GAVE_UP: i32 = crate::puzzle::STOPPED;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
