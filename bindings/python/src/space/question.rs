//! One question about a `Space`. Each method runs a search, and returns plain tuples and lists.

use std::time::Instant;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use wavemeet::request::Request;
use wavemeet::{Direction, ValuePath, ValueQuestion, ValueSearch, Verdict};

use super::exceptions::{Stopped, catch_exception, found, gave_up, stopped};
use super::paths::Paths;
use super::rules::{Arguments, Rules, estimate_moves, is_goal};
use super::state::State;
use crate::costs::InputError;

/// The states, the labels, the method, the states visited, and the seconds.
pub type Route = (Vec<State>, Vec<Option<Py<PyAny>>>, &'static str, u64, f64);
/// The state, its distance, its side, and what it discovered.
type TraceStep = (State, u32, &'static str, Vec<State>);

#[pyclass(frozen, module = "wavemeet._native")]
pub struct Question {
    search: ValueSearch<'static, Rules>,
    starts: Vec<State>,
    goals: Vec<State>,
    dead: Vec<State>,
    until: Option<Py<PyAny>>,
    pub heuristic: Option<Py<PyAny>>,
    is_deepening: bool,
}

#[pymethods]
impl Question {
    /// `limits` is a request in JSON, so that they are read as for any other puzzle.
    #[new]
    #[pyo3(signature = (rules, starts, goals, dead=Vec::new(), until=None, heuristic=None, method="auto", limits=None))]
    #[allow(clippy::too_many_arguments, reason = "these are a question's keywords")]
    fn new(
        rules: Arguments,
        starts: Vec<Bound<PyAny>>,
        goals: Vec<Bound<PyAny>>,
        dead: Vec<Bound<PyAny>>,
        until: Option<Py<PyAny>>,
        heuristic: Option<Py<PyAny>>,
        method: &str,
        limits: Option<&str>,
    ) -> PyResult<Self> {
        let mut search = ValueSearch::local(Rules::new(rules));
        if method != "bfs" {
            search = search.bidirectional();
        }
        if let Some(limits) = limits {
            let limited = Request::from_json(limits).apply_limits(search, &crate::signals::controls());
            search = limited.map_err(|refusal| InputError::new_err(refusal.message().unwrap_or("").to_owned()))?;
        }
        Ok(Self {
            search,
            starts: State::all(starts)?,
            goals: State::all(goals)?,
            dead: State::all(dead)?,
            until,
            heuristic: heuristic.filter(|_| !matches!(method, "bfs" | "bidirectional")),
            is_deepening: method == "deepening",
        })
    }

    fn distance(&self) -> PyResult<u32> {
        found(self.ask(ValueQuestion::distance)?.outcome)
    }

    fn path(&self) -> PyResult<Route> {
        let started = Instant::now();
        found(self.ask(ValueQuestion::path)?.outcome).map(|path| route(path, started))
    }

    /// In decimal digits.
    fn count_paths(&self) -> PyResult<String> {
        Ok(found(self.ask(ValueQuestion::all_paths)?.outcome)?.count().to_string())
    }

    fn all_paths(&self) -> PyResult<Paths> {
        found(self.ask(ValueQuestion::all_paths)?.outcome).map(|paths| Paths::new(paths.into_paths()))
    }

    /// The state after each best move.
    fn hint(&self) -> PyResult<Vec<State>> {
        Ok(found(self.ask(ValueQuestion::hint)?.outcome)?.next().iter().map(|(_, state)| state.clone()).collect())
    }

    /// Whether the path is shortest, the fewest moves, and its first bad step.
    fn check(&self, path: Vec<Bound<PyAny>>) -> PyResult<(bool, Option<u32>, Option<usize>, Stopped)> {
        let path = State::all(path)?;
        let checked = self.ask(|question| question.check(&path))?.map_err(gave_up)?;
        let (verdict, outcome) = (checked.verdict(), &checked.shortest().outcome);
        let step = if let Some(Verdict::Illegal { step }) = verdict { Some(step) } else { None };
        Ok((verdict == Some(Verdict::Shortest), outcome.clone().found(), step, stopped(outcome)))
    }

    /// The levels, the farthest states, and the limit that was reached.
    fn census(&self) -> PyResult<(Vec<u64>, Vec<State>, Option<&'static str>)> {
        let census = self.ask(ValueQuestion::census)?;
        Ok((census.levels().to_vec(), census.farthest().to_vec(), census.stopped().map(|reason| reason.name())))
    }

    /// The distances, nearest first, and whether no state lies beyond them.
    fn distances<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyDict>, bool)> {
        let table = self.ask(ValueQuestion::distances)?.map_err(gave_up)?;
        let (mut nearest_first, distances) = (Vec::from_iter(table.iter()), PyDict::new(py));
        nearest_first.sort_by_key(|&(_, distance)| distance);
        for (state, distance) in nearest_first {
            py.check_signals()?;
            distances.set_item(&state.object, distance)?;
        }
        Ok((distances, table.is_complete()))
    }

    fn sample(&self, size: u64, at: u64, seed: u64) -> PyResult<Vec<State>> {
        let (size, at) = (size.try_into().unwrap_or(usize::MAX), at.try_into().unwrap_or(u32::MAX));
        self.ask(|question| question.sample(size, at, seed))?.map_err(gave_up)
    }

    fn trace(&self, limit: usize) -> PyResult<(Vec<TraceStep>, Stopped)> {
        let trace = self.ask(|question| question.trace(limit))?;
        let side = |side| if side == Direction::Forward { "forward" } else { "backward" };
        let steps = trace.rows.into_iter().map(|row| (row.state, row.distance, side(row.side), row.discovered));
        Ok((steps.collect(), stopped(&trace.outcome)))
    }
}

pub fn route(path: ValuePath<State, Option<Py<PyAny>>>, started: Instant) -> Route {
    let (method, visited, (states, labels)) = (path.method().name(), path.visited(), path.into_parts());
    (states, labels, method, visited, started.elapsed().as_secs_f64())
}

impl Question {
    /// The question with its ends and its dead states.
    pub fn begin(&self) -> ValueQuestion<'_, Rules> {
        let question = self.search.ask(&self.starts).to(&self.goals).avoiding(&self.dead);
        self.until.iter().fold(question, |question, until| question.until(|state| is_goal(until, state)))
    }

    fn ask<'q, T>(&'q self, answer: impl FnOnce(ValueQuestion<'q, Rules>) -> T) -> PyResult<T> {
        let mut question = self.begin();
        if let Some(heuristic) = &self.heuristic {
            question = question.heuristic(|state| estimate_moves(heuristic, state));
        }
        catch_exception(|| answer(if self.is_deepening { question.deepening() } else { question }))
    }
}
