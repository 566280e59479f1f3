//! Loads a puzzle and puts requests to it.

use pyo3::prelude::*;
use wavemeet::request::{self, Request};

use crate::answer::Answer;
use crate::signals::interruptible;
use crate::space::{OneWay, TwoWay, catch_exception};

#[pyclass(frozen, module = "wavemeet._native")]
pub struct Puzzle {
    loaded: request::Puzzle,
    calls_python: bool,
}

/// The puzzle that a request describes, or else the answer that says why there is none.
#[pyfunction]
pub fn load(py: Python<'_>, request: &str) -> PyResult<Py<PyAny>> {
    match py.detach(|| interruptible(|controls| request::Puzzle::load(&Request::from_json(request), controls)))? {
        Ok(loaded) => Py::new(py, Puzzle { loaded, calls_python: false }).map(Py::into_any),
        Err(refusal) => Py::new(py, Answer(*refusal)).map(Py::into_any),
    }
}

#[pymethods]
impl Puzzle {
    #[new]
    fn from_functions(successors: Py<PyAny>, predecessors: Option<Py<PyAny>>) -> Self {
        let loaded = match predecessors {
            None => request::Puzzle::from_space(OneWay(successors)),
            Some(predecessors) => request::Puzzle::from_reversible(TwoWay { successors, predecessors }),
        };
        Self { loaded, calls_python: true }
    }

    fn warnings(&self) -> Vec<&str> {
        self.loaded.warnings().collect()
    }

    /// Answers the request made of `start`, `goal` and `members`, the inside of a JSON object.
    ///
    /// The ends come apart from the rest because `json.dumps` would cost a good part of a short search.
    fn ask(&self, py: Python<'_>, start: Option<&str>, goal: Option<&str>, members: &str) -> PyResult<Answer> {
        let request = self.request(start, goal, members);
        let work = || interruptible(|controls| self.loaded.answer(&request, controls));
        // Python functions give up the GIL by themselves. Taking it back for each call could wait 5 ms a state.
        let answer = if self.calls_python { catch_exception(work)? } else { py.detach(work) };
        answer.map(Answer)
    }
}

impl Puzzle {
    fn request(&self, start: Option<&str>, goal: Option<&str>, members: &str) -> Request {
        let mut json = Vec::with_capacity(128 + members.len());
        for (opening, end) in [(r#"{"start":"#, start), (r#","goal":"#, goal)] {
            json.extend(opening.as_bytes());
            serde_json::to_writer(&mut json, &end).expect("a vector takes every write");
        }
        json.extend((!members.is_empty()).then_some(b','));
        json.extend(members.as_bytes());
        if self.calls_python {
            // The last of a key wins. Another thread would wait for ever for the GIL that this one holds.
            json.extend(br#","threads":1"#);
        }
        json.push(b'}');
        Request::from_json(str::from_utf8(&json).expect("every part is text"))
    }
}
