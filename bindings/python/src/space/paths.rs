//! The shortest paths through a `Space`, as an iterator.

use pyo3::prelude::*;
use wavemeet::ValuePath;

use super::state::State;
use crate::exceptions::catch_exception;

/// Shortest paths, made one at a time.
#[pyclass(name = "SpacePaths", module = "wavemeet._native")]
pub struct Paths(Option<Box<dyn Iterator<Item = Vec<State>> + Send + Sync>>);

impl Paths {
    pub fn new<L>(paths: impl Iterator<Item = ValuePath<State, L>> + Send + Sync + 'static) -> Self {
        Self(Some(Box::new(paths.map(|path| path.into_parts().0))))
    }
}

#[pymethods]
impl Paths {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    /// Like a generator, it is over once a Python function has raised in the middle of a path.
    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Vec<State>>> {
        py.check_signals()?;
        let path = catch_exception(|| self.0.as_mut()?.next());
        if !matches!(path, Ok(Some(_))) {
            self.0 = None;
        }
        path
    }
}
