//! Loads a puzzle and puts requests to it.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::PyByteArray;
use wavemeet::request::{self, Controls, Request, Status};

use crate::answer::{Answer, UNREACHED};
use crate::signals::{interruptible, interruptible_from_outside};

/// In an array of distances, the mark of a pair whose search reached a limit.
pub const STOPPED: i32 = -2;

/// A pair that was neither solved nor proved to have no path: its place in the list, and its answer.
type Unanswered = (usize, Answer);

#[pyclass(frozen, module = "wavemeet._native")]
pub struct Puzzle {
    loaded: request::Puzzle,
}

/// The puzzle that a request describes, or else the answer that says why there is none.
#[pyfunction]
pub fn load(py: Python<'_>, request: &str) -> PyResult<Py<PyAny>> {
    match py.detach(|| interruptible(|controls| request::Puzzle::load(&Request::from_json(request), controls)))? {
        Ok(loaded) => Py::new(py, Puzzle { loaded }).map(Py::into_any),
        Err(refusal) => Py::new(py, Answer(*refusal)).map(Py::into_any),
    }
}

#[pymethods]
impl Puzzle {
    fn warnings(&self) -> Vec<&str> {
        self.loaded.warnings().collect()
    }

    /// Answers the request made of `start`, `goal` and `members`, the inside of a JSON object.
    ///
    /// The ends come apart from the rest because `json.dumps` would cost a good part of a short search.
    fn ask(&self, py: Python<'_>, start: Option<&str>, goal: Option<&str>, members: &str) -> PyResult<Answer> {
        let request = request(start, goal, members);
        py.detach(|| interruptible(|controls| self.loaded.answer(&request, controls))).map(Answer)
    }

    fn neighbours(&self, py: Python<'_>, state: &str) -> PyResult<Answer> {
        py.detach(|| interruptible(|controls| self.loaded.neighbours(state, controls))).map(Answer)
    }

    /// Whether the puzzle holds a state, or else the answer that says why that is not known.
    fn contains(&self, py: Python<'_>, state: &str) -> PyResult<Py<PyAny>> {
        match py.detach(|| interruptible(|controls| self.loaded.contains(state, controls)))? {
            Ok(is_held) => is_held.into_py_any(py),
            Err(failure) => Answer(*failure).into_py_any(py),
        }
    }

    /// The distance of each pair as `int32`, with the first pair that is bad, or else the first that was stopped.
    ///
    /// `ends` holds each start and then its goal. If the request as a whole is refused, there are no distances.
    fn pair_distances<'py>(
        &self,
        py: Python<'py>,
        ends: Vec<Option<PyBackedStr>>,
        members: &str,
    ) -> PyResult<(Option<Bound<'py, PyByteArray>>, Option<Unanswered>)> {
        let request = request(None, None, members);
        let ends: Vec<_> = ends.iter().map(Option::as_deref).collect();
        let keep = |answer: request::Answer| match (answer.distance(), answer.status()) {
            (Some(distance), _) => Ok(distance.cast_signed()),
            (_, Status::Unreachable) => Ok(UNREACHED),
            _ => Err(Box::new(answer)),
        };
        let work = |controls: &Controls| self.loaded.answer_pairs(&request, ends.as_chunks().0, controls, keep);
        let answers = match py.detach(|| interruptible_from_outside(work))? {
            Ok(answers) => answers,
            Err(refusal) => return Ok((None, Some((0, Answer(*refusal))))),
        };
        let bytes: Vec<u8> =
            answers.iter().flat_map(|answer| answer.as_ref().unwrap_or(&STOPPED).to_ne_bytes()).collect();
        let unanswered = answers.into_iter().enumerate().filter_map(|(place, answer)| Some((place, answer.err()?)));
        let first = unanswered.min_by_key(|(_, answer)| answer.stopped().is_some());
        Ok((Some(PyByteArray::new(py, &bytes)), first.map(|(place, answer)| (place, Answer(*answer)))))
    }
}

fn request(start: Option<&str>, goal: Option<&str>, members: &str) -> Request {
    let mut json = Vec::with_capacity(128 + members.len());
    for (opening, end) in [(r#"{"start":"#, start), (r#","goal":"#, goal)] {
        json.extend(opening.as_bytes());
        serde_json::to_writer(&mut json, &end).expect("a vector takes every write");
    }
    json.extend((!members.is_empty()).then_some(b','));
    json.extend(members.as_bytes());
    json.push(b'}');
    Request::from_json(str::from_utf8(&json).expect("every part is text"))
}
