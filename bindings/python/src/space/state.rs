//! A Python object as a state.

use std::convert::Infallible;
use std::hash::{Hash, Hasher};

use pyo3::prelude::*;

use crate::exceptions::unwind_on_exception;

/// An object with its hash, which is computed once. States are equal when a `dict` would take them for one key.
pub struct State {
    pub object: Py<PyAny>,
    hash: isize,
}

impl State {
    #[inline]
    pub fn new(object: Bound<PyAny>) -> PyResult<Self> {
        Ok(Self { hash: object.hash()?, object: object.unbind() })
    }

    pub fn all(objects: Vec<Bound<PyAny>>) -> PyResult<Vec<Self>> {
        objects.into_iter().map(Self::new).collect()
    }
}

impl Clone for State {
    fn clone(&self) -> Self {
        Self { object: Python::attach(|py| self.object.clone_ref(py)), hash: self.hash }
    }
}

impl PartialEq for State {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
            && (self.object.is(&other.object) || unwind_on_exception(|py| self.object.bind(py).eq(&other.object)))
    }
}

impl Eq for State {}

impl Hash for State {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.hash.hash(hasher);
    }
}

impl<'py> IntoPyObject<'py> for State {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = Infallible;

    fn into_pyobject(self, py: Python<'py>) -> Result<Self::Output, Infallible> {
        Ok(self.object.into_bound(py))
    }
}
