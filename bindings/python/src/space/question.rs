//! One question about a `Space`. Each method runs a search, and returns plain tuples and lists.

use std::cell::RefCell;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use pyo3::types::PyDict;
use wavemeet::request::Request;
use wavemeet::{
    Cost, Direction, Halt, LabelCosts, Outcome, Solved, Stop, Units, ValuePath, ValueQuestion, ValueResumable,
    ValueSearch, Verdict,
};

use super::costs::{in_fitting_units, weigh};
use super::paths::Paths;
use super::rules::{Arguments, Rules, estimate, is_goal};
use super::state::State;
use crate::costs::{InputError, bad_cost, write};
use crate::exceptions::{GaveUp, NoPath, catch_exception, unwind_on_exception};
use crate::signals::{Meter, poll};

type Asked<'q> = ValueQuestion<'q, Rules, LabelCosts<Weigh>>;
type Weigh = Box<dyn Fn(&Option<Py<PyAny>>) -> u64 + Send + Sync>;
/// A number of moves, or a cost.
type Number = Py<PyAny>;
/// The reason and the lower bound, if a search was stopped.
type Stopped = Option<(&'static str, Number)>;
/// The states, the labels, the method, the states visited, and the seconds.
type Route = (Vec<State>, Vec<Option<Py<PyAny>>>, &'static str, u64, f64);
/// The state, its distance, its side, and what it discovered.
type TraceStep = (State, u32, &'static str, Vec<State>);
/// The steps, and if the search was stopped, the reason and the lower bound.
type Trace = (Vec<TraceStep>, Option<(&'static str, u32)>);

/// The states of a path, and its labels.
type Steps = (Vec<State>, Vec<Option<Py<PyAny>>>);

#[pyclass(frozen, module = "wavemeet._native")]
pub struct Question {
    /// A search that is paused, and the units that its costs have needed so far.
    paused: Mutex<(ValueResumable<State>, Units)>,
    search: ValueSearch<'static, Rules>,
    starts: Vec<State>,
    goals: Vec<State>,
    dead: Vec<State>,
    until: Option<Py<PyAny>>,
    heuristic: Option<Py<PyAny>>,
    is_deepening: bool,
    max_cost: Option<Cost>,
}

#[pymethods]
impl Question {
    /// `limits` is a request in JSON, so that they are read as for any other puzzle.
    #[new]
    #[pyo3(signature = (rules, starts, goals, dead=Vec::new(), until=None, heuristic=None, method="auto", limits=None, max_cost=None, meter=None))]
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
        max_cost: Option<Bound<PyAny>>,
        meter: Meter,
    ) -> PyResult<Self> {
        let mut search = ValueSearch::local(Rules::new(rules));
        if method != "bfs" {
            search = search.bidirectional();
        }
        if let Some(limits) = limits {
            let limited = Request::from_json(limits).apply_limits(search, &crate::signals::controls());
            search = limited.map_err(|refusal| InputError::new_err(refusal.message().unwrap_or("").to_owned()))?;
        }
        if meter.is_some() {
            search = search.on_progress(move |progress| unwind_on_exception(|_| poll(&meter, progress.visited)));
        }
        Ok(Self {
            paused: Mutex::default(),
            search,
            starts: State::all(starts)?,
            goals: State::all(goals)?,
            dead: State::all(dead)?,
            until,
            heuristic: heuristic.filter(|_| !matches!(method, "bfs" | "bidirectional")),
            is_deepening: method == "deepening",
            // A limit of 0.3 means three tenths, and not the float just below that.
            max_cost: max_cost.map(|cost| cost.str()?.to_str()?.parse().map_err(bad_cost)).transpose()?,
        })
    }

    /// The fewest moves, or the least cost.
    fn length(&self, py: Python<'_>) -> PyResult<Number> {
        write(py, self.found(py, self.ask(|question| question.cost())?)?)
    }

    fn path(&self, py: Python<'_>) -> PyResult<(Number, Route)> {
        self.route(py, Instant::now(), self.ask(|question| question.path())?)
    }

    /// Goes on with the search for a path, for so many seconds or states.
    fn resume(&self, py: Python<'_>, seconds: Option<f64>, states: Option<u64>) -> PyResult<(Number, Route)> {
        let time = seconds.map(Duration::try_from_secs_f64).transpose();
        let time = time.map_err(|_| InputError::new_err("timeout takes a number of seconds, 0 or more"))?;
        // The lock is not held while Python's functions run.
        let (started, (search, mut units)) = (Instant::now(), std::mem::take(&mut *self.paused()));
        let search = RefCell::new(search);
        let solved = self.ask_in(&mut units, |question| {
            let question = time.into_iter().fold(question, Asked::timeout);
            states.into_iter().fold(question, Asked::max_states).resume(&mut search.borrow_mut())
        })?;
        *self.paused() = (search.into_inner(), units);
        self.route(py, started, solved)
    }

    fn is_paused(&self) -> bool {
        self.paused().0.is_paused()
    }

    /// The gap, whether the path ends in a goal, its length, and the path.
    fn nearest(&self, py: Python<'_>) -> PyResult<(Number, bool, Number, Steps)> {
        let nearest = self.found(py, self.ask(|question| question.nearest())?)?;
        Ok((
            write(py, nearest.gap)?,
            nearest.proof.is_none(),
            write(py, nearest.path.cost())?,
            nearest.path.into_parts(),
        ))
    }

    /// The lower bound, the length of the path, and the path.
    fn path_within(&self, py: Python<'_>, factor: f64) -> PyResult<(Number, Number, Steps)> {
        let path = self.found(py, self.ask(|question| question.path_within(factor))?)?;
        Ok((write(py, path.lower_bound())?, write(py, path.cost())?, path.into_parts()))
    }

    /// Each path with its length, and the limit that ended the list early.
    #[allow(clippy::type_complexity, reason = "Python gets plain tuples")]
    fn top_paths(&self, py: Python<'_>, count: usize) -> PyResult<(Vec<(Number, Vec<State>)>, Option<&'static str>)> {
        let (paths, stop) = self.ask(|question| {
            let mut paths = Vec::new();
            match question.top_paths().take(count).try_for_each(|path| path.map(|path| paths.push(path))) {
                Err(Halt::Stopped(reason)) => Ok((paths, Some(reason))),
                ended => ended.map(|()| (paths, None)),
            }
        })?;
        let paths = paths.into_iter().map(|path| Ok((write(py, path.cost())?, path.into_parts().0)));
        Ok((paths.collect::<PyResult<_>>()?, stop.map(Stop::name)))
    }

    fn all_states(&self, py: Python<'_>) -> PyResult<Vec<State>> {
        self.found(py, self.ask(|question| question.all_states())?)
    }

    /// The moves to the goals, and whether no state lies beyond them.
    fn field<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyDict>, bool)> {
        let (table, lengths) = (self.ask(|question| question.backward().distances())?, PyDict::new(py));
        table.iter().try_for_each(|(state, moves)| lengths.set_item(state.clone(), moves))?;
        Ok((lengths, table.is_complete()))
    }

    /// In decimal digits.
    fn count_paths(&self, py: Python<'_>) -> PyResult<String> {
        Ok(self.found(py, self.ask(|question| question.all_paths())?)?.count().to_string())
    }

    fn all_paths(&self, py: Python<'_>) -> PyResult<Paths> {
        Ok(Paths::new(self.found(py, self.ask(|question| question.all_paths())?)?.into_paths()))
    }

    /// The state after each best move.
    fn hint(&self, py: Python<'_>) -> PyResult<Vec<State>> {
        Ok(self.found(py, self.ask(|question| question.hint())?)?.into_iter().map(|(_, state)| state).collect())
    }

    /// Whether the path is shortest, the least length, and its first bad step.
    fn check(
        &self,
        py: Python<'_>,
        path: Vec<Bound<PyAny>>,
    ) -> PyResult<(bool, Option<Number>, Option<usize>, Stopped)> {
        let path = State::all(path)?;
        let checked = self.ask(|question| question.check(&path))?;
        let (verdict, shortest) = (checked.verdict(), checked.shortest());
        let step = if let Some(Verdict::Illegal { step }) = verdict { Some(step) } else { None };
        let least = shortest.cost().map(|cost| write(py, cost)).transpose()?;
        Ok((verdict == Some(Verdict::Shortest), least, step, stopped(py, shortest)?))
    }

    /// The levels, the farthest states, and the limit that was reached.
    fn census(&self, backward: bool) -> PyResult<(Vec<u64>, Vec<State>, Option<&'static str>)> {
        let census = self
            .ask(|question| Ok::<_, Halt>(if backward { question.backward().census() } else { question.census() }))?;
        Ok((census.levels().to_vec(), census.farthest().to_vec(), census.stopped().map(|reason| reason.name())))
    }

    /// The least lengths, nearest first, and whether no state lies beyond them.
    fn distances<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyDict>, bool)> {
        let ((states, is_complete), lengths) = (self.ask(|question| question.costs())?, PyDict::new(py));
        for (state, cost) in states {
            py.check_signals()?;
            lengths.set_item(state, write(py, cost)?)?;
        }
        Ok((lengths, is_complete))
    }

    fn sample(&self, size: u64, at: u64, seed: u64, backward: bool) -> PyResult<Vec<State>> {
        let (size, at) = (size.try_into().unwrap_or(usize::MAX), at.try_into().unwrap_or(u32::MAX));
        self.ask(
            |question| {
                if backward { question.backward().sample(size, at, seed) } else { question.sample(size, at, seed) }
            },
        )
    }

    fn trace(&self, limit: usize) -> PyResult<Trace> {
        let trace = self.ask(|question| Ok::<_, Halt>(question.trace(limit)))?;
        let side = |side| if side == Direction::Forward { "forward" } else { "backward" };
        let steps = trace.rows.into_iter().map(|row| (row.state, row.distance, side(row.side), row.discovered));
        match trace.outcome {
            Outcome::Stopped { reason, lower_bound, .. } => Ok((steps.collect(), Some((reason.name(), lower_bound)))),
            _ => Ok((steps.collect(), None)),
        }
    }
}

impl Question {
    fn paused(&self) -> MutexGuard<'_, (ValueResumable<State>, Units)> {
        self.paused.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn route(
        &self,
        py: Python<'_>,
        started: Instant,
        solved: Solved<ValuePath<State, Option<Py<PyAny>>>>,
    ) -> PyResult<(Number, Route)> {
        let path = self.found(py, solved)?;
        let (cost, method, visited, (states, labels)) =
            (path.cost(), path.method().name(), path.visited(), path.into_parts());
        Ok((write(py, cost)?, (states, labels, method, visited, started.elapsed().as_secs_f64())))
    }

    fn ask<T, E: Into<Halt>>(&self, answer: impl Fn(Asked) -> Result<T, E>) -> PyResult<T> {
        self.ask_in(&mut Units::default(), answer)
    }

    /// Begins in `units`, and leaves there those that were needed.
    fn ask_in<T, E: Into<Halt>>(&self, units: &mut Units, answer: impl Fn(Asked) -> Result<T, E>) -> PyResult<T> {
        let search = |units| {
            let question = self.search.ask(&self.starts).to(&self.goals).avoiding(&self.dead);
            let mut question = question.by_cost(Box::new(move |item: &_| weigh(item, units)) as Weigh).in_units(units);
            if !self.search.space().is_weighted {
                question = question.by_moves();
            }
            if let Some(until) = &self.until {
                question = question.until(|state| is_goal(until, state));
            }
            if let Some(heuristic) = &self.heuristic {
                question = question.heuristic(|state| estimate(heuristic, state));
            }
            let question = self.max_cost.into_iter().fold(question, Asked::max_cost);
            answer(if self.is_deepening { question.deepening() } else { question })
        };
        catch_exception(|| in_fitting_units(units, search))?.map_err(|error| match error.into() {
            Halt::Stopped(reason) => GaveUp::new_err(reason.name()),
            failure => InputError::new_err(failure.to_string()),
        })
    }

    /// What was found, or else `NoPath` or `GaveUp`.
    fn found<T>(&self, py: Python<'_>, solved: Solved<T>) -> PyResult<T> {
        match (stopped(py, &solved)?, solved.outcome) {
            (_, Outcome::Found(answer)) => Ok(answer),
            (_, Outcome::Unreachable(proof)) => Err(NoPath::new_err(proof.name())),
            (Some((reason, bound)), _) if self.search.space().is_weighted => {
                Err(GaveUp::new_err((reason, 0, py.None(), bound)))
            }
            (_, Outcome::Stopped { reason, lower_bound, .. }) => Err(GaveUp::new_err((reason.name(), lower_bound))),
        }
    }
}

fn stopped<T>(py: Python<'_>, solved: &Solved<T>) -> PyResult<Stopped> {
    match (&solved.outcome, solved.cost_bound()) {
        (Outcome::Stopped { reason, .. }, Some(bound)) => Ok(Some((reason.name(), write(py, bound)?))),
        _ => Ok(None),
    }
}
