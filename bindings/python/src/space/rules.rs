//! Calls the functions that state a puzzle, and reads what they return.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};
use wavemeet::ValueSpace;

use super::state::State;
use crate::costs::InputError;
use crate::exceptions::unwind_on_exception;

/// The arguments of the package's `Space`, in their order.
#[derive(FromPyObject)]
pub struct Arguments(Py<PyAny>, Option<Py<PyAny>>, bool, Option<Py<PyAny>>, bool);

pub struct Rules {
    successors: Py<PyAny>,
    predecessors: Option<Py<PyAny>>,
    is_labelled: bool,
    canonical: Option<Py<PyAny>>,
    pub is_weighted: bool,
}

impl Rules {
    pub fn new(Arguments(successors, predecessors, is_labelled, canonical, is_weighted): Arguments) -> Self {
        Self { successors, predecessors, is_labelled, canonical, is_weighted }
    }

    /// The label and the state in one item that `successors` gave. The label of a move with a cost is the whole item.
    #[inline]
    fn read_move(&self, item: Bound<PyAny>) -> PyResult<(Option<Py<PyAny>>, State)> {
        let (form, parts) = match (self.is_labelled, self.is_weighted) {
            (false, false) => return Ok((None, State::new(item)?)),
            (true, false) => ("a labelled move is a tuple (label, state)", 2),
            (false, true) => ("a weighted move is a tuple (state, cost)", 2),
            (true, true) => ("a labelled and weighted move is a tuple (label, state, cost)", 3),
        };
        let Some(tuple) = item.cast::<PyTuple>().ok().filter(|tuple| tuple.len() == parts) else {
            return Err(PyTypeError::new_err(format!("{form}, not {}", item.repr()?)));
        };
        let state = State::new(tuple.get_item(self.is_labelled.into())?)?;
        Ok((Some(if self.is_weighted { item } else { tuple.get_item(0)? }.unbind()), state))
    }
}

impl ValueSpace for Rules {
    type State = State;
    type Label = Option<Py<PyAny>>;

    #[inline]
    fn moves(&self, state: &State, mut emit: impl FnMut(Self::Label, State)) {
        for_each_item(&self.successors, state, |item| self.read_move(item).map(|(label, next)| emit(label, next)));
    }

    fn has_predecessors(&self) -> bool {
        self.predecessors.is_some()
    }

    fn predecessors(&self, state: &State, mut emit: impl FnMut(State)) {
        if let Some(predecessors) = &self.predecessors {
            for_each_item(predecessors, state, |item| State::new(item).map(&mut emit));
        }
    }

    #[inline]
    fn canonical(&self, state: &State) -> Option<State> {
        let canonical = self.canonical.as_ref()?;
        Some(unwind_on_exception(|py| State::new(call(py, canonical, state)?)))
    }
}

pub fn is_goal(until: &Py<PyAny>, state: &State) -> bool {
    unwind_on_exception(|py| call(py, until, state)?.is_truthy())
}

/// The heuristic's number, with 0 for any that is less.
pub fn estimate(heuristic: &Py<PyAny>, state: &State) -> f64 {
    unwind_on_exception(|py| match call(py, heuristic, state)?.extract::<f64>()? {
        rest if rest.is_nan() => {
            Err(InputError::new_err(format!("the heuristic gave NaN for {}", state.object.bind(py).repr()?)))
        }
        rest => Ok(rest.max(0.0)),
    })
}

#[inline]
fn for_each_item(function: &Py<PyAny>, state: &State, mut take: impl FnMut(Bound<PyAny>) -> PyResult<()>) {
    unwind_on_exception(|py| {
        // Functions and iterators that are written in C run no signal handlers.
        py.check_signals()?;
        let items = call(py, function, state)?;
        // Reading a list or a tuple in place spares making an iterator.
        if let Ok(list) = items.cast_exact::<PyList>() {
            return list.iter().try_for_each(take);
        } else if let Ok(tuple) = items.cast_exact::<PyTuple>() {
            return tuple.iter().try_for_each(take);
        }
        for (turn, item) in items.try_iter()?.enumerate() {
            if turn % 4096 == 4095 {
                py.check_signals()?;
            }
            take(item?)?;
        }
        Ok(())
    });
}

#[inline]
fn call<'py>(py: Python<'py>, function: &Py<PyAny>, state: &State) -> PyResult<Bound<'py, PyAny>> {
    function.bind(py).call1((&state.object,))
}
