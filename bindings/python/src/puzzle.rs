//! Loads a puzzle and puts requests to it.

use std::fmt::Write;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{PoisonError, RwLock, RwLockReadGuard};

use pyo3::IntoPyObjectExt;
use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use pyo3::types::PyByteArray;
use wavemeet::Cost;
use wavemeet::request::{self, Controls, EdgeColumns, Request, Status};

use crate::answer::{Answer, UNREACHED};
use crate::costs;
use crate::signals::{Meter, controls, interruptible, interruptible_from_outside, poll};

/// In an array of distances, the mark of a pair whose search reached a limit.
pub const STOPPED: i32 = -2;

/// A pair that was neither solved nor proved to have no path: its place in the list, and its answer.
type Unanswered = (usize, Answer);

#[pyclass(frozen, module = "wavemeet._native")]
pub struct Puzzle {
    /// It is only ever waited for without the GIL, since a question that holds it takes the GIL to look for signals.
    loaded: RwLock<request::Puzzle>,
    /// With any goal test and heuristic.
    controls: Controls<'static>,
}

/// Where a search that is run in slices has got to.
#[pyclass(frozen, module = "wavemeet._native")]
#[derive(Default)]
pub struct Resumption(request::Resumption);

#[pymethods]
impl Resumption {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn is_paused(&self) -> bool {
        self.0.is_paused()
    }
}

impl Puzzle {
    pub fn new(loaded: request::Puzzle, controls: Controls<'static>) -> Self {
        Self { loaded: loaded.into(), controls }
    }

    /// Does `work` without the GIL.
    fn run<T: Send>(
        &self,
        py: Python<'_>,
        meter: &Meter,
        work: impl FnOnce(&request::Puzzle, &Controls) -> T + Send,
    ) -> PyResult<T> {
        py.detach(|| interruptible(self.controls.clone(), meter, |controls| work(&self.loaded(), controls)))
    }

    fn loaded(&self) -> RwLockReadGuard<'_, request::Puzzle> {
        self.loaded.read().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The costs of a puzzle's cells, edges or wheels.
#[derive(FromPyObject)]
pub enum Costs<'py> {
    /// The bytes of an array, and whether it is of `float64` or else of `uint64`.
    Array(PyBackedBytes, bool),
    #[pyo3(transparent)]
    Numbers(Vec<Bound<'py, PyAny>>),
}

/// Each pair's start and then its goal.
#[derive(FromPyObject)]
enum Ends {
    /// The numbers of an array, and how many of them make a state.
    Array(PyBuffer<u64>, usize),
    #[pyo3(transparent)]
    Texts(Vec<Option<PyBackedStr>>),
}

/// The columns of the two vertices and of any weight, and whether some column gives directions.
#[pyfunction]
pub fn edge_columns(
    rows: Vec<Vec<String>>,
    columns: Option<&str>,
    weights: bool,
) -> PyResult<([usize; 2], Option<usize>, bool)> {
    let chosen = EdgeColumns::choose(&rows, columns, weights)
        .map_err(|fault| costs::InputError::new_err(format!("the table: {fault}")))?;
    Ok((chosen.ends, chosen.weight, chosen.has_directions))
}

/// The puzzle that a request describes, or else the answer that says why there is none.
///
/// `edges` are a graph's number of vertices, and the bytes of an array with two `uint32` for each edge.
#[pyfunction]
pub fn load(
    py: Python<'_>,
    request: &str,
    costs: Option<Costs>,
    edges: Option<(u32, PyBackedBytes)>,
    meter: Meter,
) -> PyResult<Py<PyAny>> {
    let request = edges.into_iter().fold(Request::from_json(request), |request, (vertices, bytes)| {
        let ends = bytes.as_chunks().0.as_chunks().0.iter();
        request.with_edges(vertices, ends.map(|&[from, to]| (u32::from_ne_bytes(from), u32::from_ne_bytes(to))))
    });
    let request = match costs {
        None => request,
        Some(Costs::Numbers(numbers)) => {
            request.with_costs(numbers.iter().map(costs::read).collect::<PyResult<Vec<_>>>()?)
        }
        Some(Costs::Array(bytes, true)) => {
            let floats = bytes.as_chunks().0.iter().map(|&item| f64::from_ne_bytes(item));
            floats.clone().try_for_each(|cost| Cost::from_f64(cost).map(drop)).map_err(costs::bad_cost)?;
            request.with_costs(floats)
        }
        Some(Costs::Array(bytes, false)) => {
            request.with_costs(bytes.as_chunks().0.iter().map(|&item| u64::from_ne_bytes(item)))
        }
    };
    match py.detach(|| interruptible(controls(), &meter, |controls| request::Puzzle::load(&request, controls)))? {
        Ok(loaded) => Py::new(py, Puzzle::new(loaded, controls())).map(Py::into_any),
        Err(refusal) => Py::new(py, Answer(*refusal)).map(Py::into_any),
    }
}

#[pymethods]
impl Puzzle {
    fn warnings(&self, py: Python<'_>) -> Vec<String> {
        py.detach(|| self.loaded().warnings().map(str::to_owned).collect())
    }

    #[getter]
    fn has_costs(&self, py: Python<'_>) -> bool {
        self.loaded.try_read().map_or_else(|_| py.detach(|| self.loaded().has_costs()), |loaded| loaded.has_costs())
    }

    /// The rows and columns of a map, or its layers, rows and columns.
    #[getter]
    fn map_size(&self, py: Python<'_>) -> Option<Vec<u32>> {
        let ((rows, columns), layers) = py.detach(|| {
            let loaded = self.loaded();
            Some((loaded.map_size()?, loaded.map_layers()))
        })?;
        Some(layers.into_iter().chain([rows / layers.unwrap_or(1), columns]).collect())
    }

    /// Changes a map, once the questions that are running have ended. Returns the answer that says why not, if it fails.
    fn change(&self, py: Python<'_>, request: &str) -> Option<Answer> {
        let (request, controls) = (Request::from_json(request), controls());
        let changed =
            py.detach(|| self.loaded.write().unwrap_or_else(PoisonError::into_inner).change(&request, &controls));
        changed.err().map(|refusal| Answer(*refusal))
    }

    /// Like `ask`, for one slice of a search.
    fn resume(
        &self,
        py: Python<'_>,
        search: &Resumption,
        start: Option<&str>,
        goal: Option<&str>,
        members: &str,
        meter: Meter,
    ) -> PyResult<Answer> {
        let request = request(start, goal, members);
        self.run(py, &meter, |loaded, controls| Answer(loaded.answer(&request, &controls.clone().resuming(&search.0))))
    }

    /// Answers the request made of `start`, `goal` and `members`, the inside of a JSON object.
    ///
    /// The ends come apart from the rest because `json.dumps` would cost a good part of a short search.
    fn ask(
        &self,
        py: Python<'_>,
        start: Option<&str>,
        goal: Option<&str>,
        members: &str,
        meter: Meter,
    ) -> PyResult<Answer> {
        let request = request(start, goal, members);
        let answer = self.run(py, &meter, |loaded, controls| loaded.answer(&request, controls))?;
        if meter.is_some() {
            poll(&meter, answer.visited())?;
        }
        Ok(Answer(answer))
    }

    fn neighbours(&self, py: Python<'_>, state: &str) -> PyResult<Answer> {
        self.run(py, &None, |loaded, controls| Answer(loaded.neighbours(state, controls)))
    }

    fn listed_states(&self, py: Python<'_>) -> PyResult<Answer> {
        self.run(py, &None, |loaded, controls| Answer(loaded.listed_states(controls)))
    }

    /// Whether the puzzle holds a state, or else the answer that says why that is not known.
    fn contains(&self, py: Python<'_>, state: &str) -> PyResult<Py<PyAny>> {
        match self.run(py, &None, |loaded, controls| loaded.contains(state, controls))? {
            Ok(is_held) => is_held.into_py_any(py),
            Err(failure) => Answer(*failure).into_py_any(py),
        }
    }

    /// The distance or cost of each pair as `float64`, with the first pair that is bad, or else the first that was stopped.
    ///
    /// If the request as a whole is refused, there are no distances.
    fn pair_lengths<'py>(
        &self,
        py: Python<'py>,
        ends: Ends,
        members: &str,
        meter: Meter,
    ) -> PyResult<(Option<Bound<'py, PyByteArray>>, Option<Unanswered>)> {
        let request = request(None, None, members);
        let (mut written, done) = (String::new(), AtomicU64::new(0));
        let ends: Vec<_> = match &ends {
            Ends::Texts(texts) => texts.iter().map(Option::as_deref).collect(),
            Ends::Array(numbers, width) => {
                for (place, number) in (1..).zip(numbers.to_vec(py)?) {
                    write!(written, "{number}{}", if place % width == 0 { ' ' } else { ',' })
                        .expect("a string takes every write");
                }
                written.split_terminator(' ').map(Some).collect()
            }
        };
        let keep = |answer: request::Answer| match (
            answer.cost().map(Cost::to_f64).or(answer.distance().map(f64::from)),
            answer.status(),
        ) {
            (Some(length), _) => Ok(length),
            (_, Status::Unreachable) => Ok(UNREACHED.into()),
            _ => Err(Box::new(answer)),
        };
        let keep = |answer| {
            done.fetch_add(1, Relaxed);
            keep(answer)
        };
        let work = |controls: &Controls| self.loaded().answer_pairs(&request, ends.as_chunks().0, controls, keep);
        let metered = (&meter, || done.load(Relaxed));
        let answers = match py.detach(|| interruptible_from_outside(self.controls.clone(), metered, work))? {
            Ok(answers) => answers,
            Err(refusal) => return Ok((None, Some((0, Answer(*refusal))))),
        };
        let bytes: Vec<u8> =
            answers.iter().flat_map(|answer| answer.as_ref().unwrap_or(&STOPPED.into()).to_ne_bytes()).collect();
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
