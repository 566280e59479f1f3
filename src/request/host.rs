//! A space whose moves come from a function in another language.

use std::fmt;

use super::puzzle::Puzzle;
use crate::{Direction, Reversible, Space, Units, Weighted};

/// A space of 64-bit states that is known only at run time, as a binding for another language has it.
///
/// Its function emits the moves that leave a state, or [`Direction::Backward`] those that enter it. Each is the state
/// at its other end and its weight, which counts only [with costs](Self::with_costs).
///
/// ```
/// use wavemeet::Units;
/// use wavemeet::request::{Controls, HostSpace, Request};
///
/// let stairs = HostSpace::new(|_, stair, emit| [(1, 2), (5, 7)].into_iter().for_each(|(up, cost)| emit(stair + up, cost)));
/// let answer = stairs.with_costs(Units::WHOLE).into_puzzle().answer(&Request::from_json(r#"{"start": 0, "goal": 7}"#), &Controls::new());
/// assert_eq!(answer.cost().unwrap(), 11);
/// ```
#[must_use]
pub struct HostSpace<F> {
    moves: F,
    bound: Option<u64>,
    has_predecessors: bool,
    units: Option<Units>,
}

impl<F: Fn(Direction, u64, &mut dyn FnMut(u64, u64)) + Send + Sync + 'static> HostSpace<F> {
    /// A space with no bound, no predecessors and no costs.
    pub fn new(moves: F) -> Self {
        Self { moves, bound: None, has_predecessors: false, units: None }
    }

    /// Promises that every state is below `bound`.
    pub fn bounded(self, bound: u64) -> Self {
        Self { bound: Some(bound), ..self }
    }

    /// Promises that the function can go backward.
    pub fn with_predecessors(self) -> Self {
        Self { has_predecessors: true, ..self }
    }

    /// Goes by costs. `units` say what the weights stand for.
    pub fn with_costs(self, units: Units) -> Self {
        Self { units: Some(units), ..self }
    }

    /// The space as [`Puzzle::from_space`] makes it.
    pub fn into_puzzle(self) -> Puzzle {
        if self.has_predecessors { Puzzle::from_reversible(self) } else { Puzzle::from_space(self) }
    }
}

impl<F: Fn(Direction, u64, &mut dyn FnMut(u64, u64)) + Sync> Space for HostSpace<F> {
    type State = u64;

    fn successors(&self, state: u64, mut emit: impl FnMut(u64)) {
        self.weighted_successors(state, |next, _| emit(next));
    }

    fn bound(&self) -> Option<u64> {
        self.bound
    }

    fn as_weighted(&self) -> Option<&impl Weighted<State = u64>> {
        self.units.map(|_| self)
    }
}

impl<F: Fn(Direction, u64, &mut dyn FnMut(u64, u64)) + Sync> Reversible for HostSpace<F> {
    fn predecessors(&self, state: u64, mut emit: impl FnMut(u64)) {
        self.weighted_predecessors(state, |before, _| emit(before));
    }
}

impl<F: Fn(Direction, u64, &mut dyn FnMut(u64, u64)) + Sync> Weighted for HostSpace<F> {
    type Weight = u64;

    fn weighted_successors(&self, state: u64, mut emit: impl FnMut(u64, u64)) {
        (self.moves)(Direction::Forward, state, &mut emit);
    }

    fn has_weighted_predecessors(&self) -> bool {
        self.has_predecessors
    }

    fn weighted_predecessors(&self, state: u64, mut emit: impl FnMut(u64, u64)) {
        (self.moves)(Direction::Backward, state, &mut emit);
    }

    fn units(&self) -> Units {
        self.units.unwrap_or_default()
    }
}

impl<F> fmt::Debug for HostSpace<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("HostSpace").field("bound", &self.bound).field("units", &self.units).finish_non_exhaustive()
    }
}
