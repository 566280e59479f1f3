//! A space whose states are 64-bit numbers, and whose functions are compiled or take NumPy arrays.
//!
//! The engine asks about goals and estimates a state at a time, which is too slow for NumPy. So a function of arrays is
//! run on each batch's successors as they are made, and what it says is kept here.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, PoisonError, RwLock};

use pyo3::buffer::{Element, PyBuffer};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use wavemeet::request::{HostBatch, HostSpace};
use wavemeet::{Direction, Units};

use crate::compiled::Compiled;
use crate::exceptions::unwind_on_exception;
use crate::puzzle::Puzzle;
use crate::signals::controls;

/// So many states repay NumPy's calls, and their arrays still fit in a core's cache.
const BATCH: usize = 16_384;

/// A function of arrays is wrapped by the package, which checks what it returns.
#[derive(FromPyObject)]
pub enum Function {
    Compiled(Compiled),
    OfArrays(Py<PyAny>),
}

/// A compiled goal test, or else the goals that are known so far.
#[derive(FromPyObject)]
pub enum Until {
    Compiled(Compiled),
    Known(Vec<u64>),
}

/// The places, ends and weights of a batch's moves, the ends that are goals, and an estimate for each end.
type Expanded = (PyBuffer<u32>, PyBuffer<u64>, Option<PyBuffer<u64>>, Option<PyBuffer<u64>>, Option<PyBuffer<f64>>);

struct Rules {
    /// Forward, and any backward.
    moves: Vec<Function>,
    most: usize,
    units: Option<Units>,
    goals: RwLock<HashSet<u64>>,
    /// Those of the last batch.
    estimates: RwLock<HashMap<u64, f64>>,
}

/// A puzzle for one question. `whole_costs` is `None` if moves have no costs.
#[pyfunction]
pub fn packed(
    moves: Vec<Function>,
    most: usize,
    whole_costs: Option<bool>,
    until: Option<Until>,
    heuristic: Option<Function>,
    deepening: bool,
) -> Puzzle {
    let units = whole_costs.map(|are_whole| if are_whole { Units::WHOLE } else { Units::FLOAT });
    let rules = Arc::new(Rules { moves, most, units, goals: RwLock::default(), estimates: RwLock::default() });
    let [single, batches, for_goals, for_estimates] = [(); 4].map(|()| rules.clone());
    let space = HostSpace::new(move |direction, state, emit| single.each_move(direction, state, emit));
    let mut space = units.into_iter().fold(space, HostSpace::with_costs);
    if let Function::OfArrays(_) = rules.moves[0] {
        space = space.in_batches(BATCH, move |direction, states| batches.batch(direction, states));
    }
    let mut guide = match until {
        None => controls(),
        Some(Until::Compiled(test)) => controls().until(move |state| test.is_goal(state)),
        Some(Until::Known(goals)) => {
            rules.goals.write().unwrap_or_else(PoisonError::into_inner).extend(goals);
            controls()
                .until(move |state| for_goals.goals.read().unwrap_or_else(PoisonError::into_inner).contains(&state))
        }
    };
    if let Some(heuristic) = heuristic {
        guide = guide.heuristic(move |state| for_estimates.estimate(&heuristic, state));
    }
    let space = if rules.moves.len() > 1 { space.with_predecessors() } else { space };
    Puzzle::new(space.into_puzzle(), if deepening { guide.deepening() } else { guide })
}

impl Rules {
    fn each_move(&self, direction: Direction, state: u64, emit: &mut dyn FnMut(u64, u64)) {
        if let Function::Compiled(moves) = self.function(direction) {
            return moves.moves(state, self.most, self.units, emit);
        }
        let HostBatch { ends, weights, .. } = self.batch(direction, &[state]);
        ends.into_iter()
            .zip(weights.into_iter().chain(std::iter::repeat(1)))
            .for_each(|(end, weight)| emit(end, weight));
    }

    fn batch(&self, direction: Direction, states: &[u64]) -> HostBatch {
        let (Function::OfArrays(moves), false) = (self.function(direction), states.is_empty()) else {
            return HostBatch::default();
        };
        let (batch, goals, estimates) = unwind_on_exception(|py| {
            let (places, ends, weights, goals, estimates): Expanded =
                moves.call1(py, (array(py, states)?,))?.extract(py)?;
            let batch = HostBatch { places: places.to_vec(py)?, ends: ends.to_vec(py)?, weights: items(py, weights)? };
            Ok((batch, items(py, goals)?, items(py, estimates)?))
        });
        self.goals.write().unwrap_or_else(PoisonError::into_inner).extend(goals);
        if !estimates.is_empty() {
            *self.estimates.write().unwrap_or_else(PoisonError::into_inner) =
                batch.ends.iter().copied().zip(estimates).collect();
        }
        batch
    }

    fn estimate(&self, heuristic: &Function, state: u64) -> f64 {
        let of_arrays = match heuristic {
            Function::Compiled(heuristic) => return heuristic.estimate(state),
            Function::OfArrays(heuristic) => heuristic,
        };
        let known = self.estimates.read().unwrap_or_else(PoisonError::into_inner).get(&state).copied();
        known.unwrap_or_else(|| unwind_on_exception(|py| of_arrays.call1(py, (state,))?.extract(py)))
    }

    fn function(&self, direction: Direction) -> &Function {
        &self.moves[usize::from(direction == Direction::Backward)]
    }
}

fn array<'py>(py: Python<'py>, states: &[u64]) -> PyResult<Bound<'py, PyByteArray>> {
    PyByteArray::new_with(py, size_of_val(states), |bytes| {
        bytes.as_chunks_mut().0.iter_mut().zip(states).for_each(|(item, state)| *item = state.to_ne_bytes());
        Ok(())
    })
}

fn items<T: Element>(py: Python<'_>, array: Option<PyBuffer<T>>) -> PyResult<Vec<T>> {
    array.map_or(Ok(Vec::new()), |array| array.to_vec(py))
}
