//! The shortest paths through a `Space`, as an iterator that any thread may go on with.

use pyo3::prelude::*;
use self_cell::self_cell;
use send_wrapper::SendWrapper;
use wavemeet::ValuePaths;

use super::exceptions::catch_exception;
use super::rules::Rules;
use super::state::State;

/// The engine's iterator, which only the thread that made it may use or drop. Another thread leaks it.
struct Cursor<'a>(Option<SendWrapper<Box<dyn Iterator<Item = Vec<State>> + 'a>>>);

impl Drop for Cursor<'_> {
    fn drop(&mut self) {
        std::mem::forget(self.0.take_if(|paths| !paths.valid()));
    }
}

self_cell!(
    struct Listing {
        owner: ValuePaths<Rules>,
        #[not_covariant]
        dependent: Cursor,
    }
);

/// Shortest paths, made one at a time.
#[pyclass(name = "SpacePaths", module = "wavemeet._native")]
pub struct Paths {
    listing: Option<Listing>,
    given: usize,
}

impl Paths {
    pub fn new(paths: ValuePaths<Rules>) -> Self {
        Self { listing: Some(Listing::new(paths, |_| Cursor(None))), given: 0 }
    }

    /// A thread that takes over from another starts again, and skips the paths that were given.
    fn advance(&mut self) -> Option<Vec<State>> {
        let path = self.listing.as_mut()?.with_dependent_mut(|paths, cursor| {
            if !cursor.0.as_ref().is_some_and(SendWrapper::valid) {
                let rest = paths.iter().skip(self.given).map(|path| path.into_parts().0);
                *cursor = Cursor(Some(SendWrapper::new(Box::new(rest))));
            }
            cursor.0.as_mut()?.next()
        })?;
        self.given += 1;
        Some(path)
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
        let path = catch_exception(|| self.advance());
        if !matches!(path, Ok(Some(_))) {
            self.listing = None;
        }
        path
    }
}
