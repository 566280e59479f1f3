//! One question about a `Space` whose moves have costs.
//!
//! Whether those are integers, decimals or floats shows only as the search goes. It begins with whole numbers, and
//! begins again in finer units when it meets a cost that needs them.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::time::Instant;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use wavemeet::{Cheapest, Cost, Halt, Outcome, Units, ValueCostQuestion, Verdict};

use super::exceptions::{GaveUp, catch_exception, found, gave_up, unwind_on_exception};
use super::paths::Paths;
use super::question::{Question, Route, route};
use super::rules::{Rules, estimate};
use super::state::State;
use crate::costs::{self, bad_cost};

type Weigh = Box<dyn Fn(&Option<Py<PyAny>>) -> u64 + Send + Sync>;
type Number = Py<PyAny>;
/// The reason and the bound on the cost, if a search was stopped.
type Stopped = Option<(&'static str, Number)>;

#[pyclass(frozen, module = "wavemeet._native")]
pub struct CostQuestion {
    question: Py<Question>,
    max_cost: Option<Cost>,
}

#[pymethods]
impl CostQuestion {
    #[new]
    fn new(question: Py<Question>, max_cost: Option<Bound<PyAny>>) -> PyResult<Self> {
        // A limit of 0.3 means three tenths, and not the float just below that.
        let max_cost = max_cost.map(|cost| cost.str()?.to_str()?.parse().map_err(bad_cost)).transpose()?;
        Ok(Self { question, max_cost })
    }

    fn cost(&self, py: Python<'_>) -> PyResult<Number> {
        Ok(answered(py, self.ask(|question| question.cost())?)?.0)
    }

    fn path(&self, py: Python<'_>) -> PyResult<(Number, Route)> {
        let started = Instant::now();
        answered(py, self.ask(|question| question.path())?.map(|path| route(path, started)))
    }

    /// In decimal digits.
    fn count_paths(&self, py: Python<'_>) -> PyResult<String> {
        Ok(answered(py, self.ask(|question| question.all_paths())?)?.1.0.to_string())
    }

    fn all_paths(&self, py: Python<'_>) -> PyResult<Paths> {
        Ok(Paths::new(answered(py, self.ask(|question| question.all_paths())?)?.1.1))
    }

    fn hint(&self, py: Python<'_>) -> PyResult<Vec<State>> {
        Ok(answered(py, self.ask(|question| question.hint())?)?.1.into_iter().map(|(_, state)| state).collect())
    }

    /// Whether the path is cheapest, the least cost, and its first bad step.
    fn check(
        &self,
        py: Python<'_>,
        path: Vec<Bound<PyAny>>,
    ) -> PyResult<(bool, Option<Number>, Option<usize>, Stopped)> {
        let path = State::all(path)?;
        let checked = self.ask(|question| question.check(&path))?;
        let (verdict, cheapest) = (checked.verdict(), checked.cheapest());
        let step = if let Some(Verdict::Illegal { step }) = verdict { Some(step) } else { None };
        let least = cheapest.cost().map(|cost| costs::write(py, cost)).transpose()?;
        Ok((verdict == Some(Verdict::Shortest), least, step, stopped(py, cheapest)?))
    }

    /// The least costs, cheapest first, and whether no state lies beyond them.
    fn distances<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyDict>, bool)> {
        let ((states, is_complete), least) = (self.ask(|question| question.costs())?, PyDict::new(py));
        for (state, cost) in states {
            py.check_signals()?;
            least.set_item(state, costs::write(py, cost)?)?;
        }
        Ok((least, is_complete))
    }
}

impl CostQuestion {
    fn ask<T, E: Into<Halt>>(&self, answer: impl Fn(ValueCostQuestion<Rules, Weigh>) -> Result<T, E>) -> PyResult<T> {
        let (asked, mut units) = (self.question.get(), Units::WHOLE);
        let answer = catch_exception(|| {
            loop {
                let mut question =
                    asked.begin().by_cost(Box::new(move |item: &_| weigh(item, units)) as Weigh).in_units(units);
                if let Some(heuristic) = &asked.heuristic {
                    question = question.heuristic(|state| estimate(heuristic, state));
                }
                let question = self.max_cost.into_iter().fold(question, ValueCostQuestion::max_cost);
                match catch_unwind(AssertUnwindSafe(|| answer(question))) {
                    Ok(answer) => return answer,
                    Err(cause) => units = *cause.downcast().unwrap_or_else(|cause| resume_unwind(cause)),
                }
            }
        });
        answer?.map_err(|error| match error.into() {
            Halt::Stopped(reason) => gave_up(reason),
            failure => costs::InputError::new_err(failure.to_string()),
        })
    }
}

/// The weight of the cost that ends a move's tuple. If that needs finer units, it unwinds with those.
fn weigh(item: &Option<Py<PyAny>>, units: Units) -> u64 {
    unwind_on_exception(|py| {
        let item = item.as_ref().expect("a weighted move is its own label").bind(py).cast::<PyTuple>()?;
        let cost = costs::read(&item.get_item(item.len() - 1)?)?;
        match units.widened_for(cost) {
            finer if finer != units => resume_unwind(Box::new(finer)),
            _ => units.weight(cost).map_err(bad_cost),
        }
    })
}

/// The least cost with what was found, or else `NoPath` or `GaveUp`.
fn answered<T>(py: Python<'_>, cheapest: Cheapest<T>) -> PyResult<(Number, T)> {
    if let Some((reason, bound)) = stopped(py, &cheapest)? {
        return Err(GaveUp::new_err((reason, 0, py.None(), bound)));
    }
    Ok((costs::write(py, cheapest.cost().unwrap_or(Cost::ZERO))?, found(cheapest.outcome)?))
}

fn stopped<T>(py: Python<'_>, cheapest: &Cheapest<T>) -> PyResult<Stopped> {
    match (&cheapest.outcome, cheapest.cost_bound()) {
        (Outcome::Stopped { reason, .. }, Some(bound)) => Ok(Some((reason.name(), costs::write(py, bound)?))),
        _ => Ok(None),
    }
}
