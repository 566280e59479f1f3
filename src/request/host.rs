//! A space whose moves come from a function in another language.

use std::fmt;

use super::puzzle::Puzzle;
use crate::space::rules::append_each_with_parents;
use crate::space::weight::Edge;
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
    batches: Option<(usize, Box<Batches>)>,
}

type Batches = dyn Fn(Direction, &[u64]) -> HostBatch + Send + Sync;

/// The moves of many states, in any order. See [`HostSpace::in_batches`].
#[derive(Clone, Debug, Default)]
pub struct HostBatch {
    /// For each move, the place of its state among those that were given.
    pub places: Vec<u32>,
    /// Its other end.
    pub ends: Vec<u64>,
    /// Its weight, if the space has costs.
    pub weights: Vec<u64>,
}

impl HostBatch {
    /// The numbers of the moves, in the order of their `states`.
    fn in_order(&self, states: usize) -> Vec<usize> {
        let (mut starts, mut order) = (vec![0; states + 1], vec![0; self.places.len()]);
        self.places.iter().for_each(|&place| starts[place as usize + 1] += 1);
        (1..states).for_each(|place| starts[place + 1] += starts[place]);
        for (number, &place) in self.places.iter().enumerate() {
            order[starts[place as usize]] = number;
            starts[place as usize] += 1;
        }
        order
    }
}

impl<F: Fn(Direction, u64, &mut dyn FnMut(u64, u64)) + Send + Sync + 'static> HostSpace<F> {
    /// A space with no bound, no predecessors and no costs.
    pub fn new(moves: F) -> Self {
        Self { moves, bound: None, has_predecessors: false, units: None, batches: None }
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

    /// Has searches expand up to `size` states at a time, for a language in which each call is slow. `moves` must agree with
    /// the space's own function, which still serves single states.
    pub fn in_batches(
        self,
        size: usize,
        moves: impl Fn(Direction, &[u64]) -> HostBatch + Send + Sync + 'static,
    ) -> Self {
        Self { batches: Some((size.max(1), Box::new(moves))), ..self }
    }

    /// The space as [`Puzzle::from_space`] makes it.
    pub fn into_puzzle(self) -> Puzzle {
        if self.has_predecessors { Puzzle::from_reversible(self) } else { Puzzle::from_space(self) }
    }
}

impl<F: Fn(Direction, u64, &mut dyn FnMut(u64, u64))> HostSpace<F> {
    fn batch(&self, direction: Direction, states: &[u64]) -> Option<HostBatch> {
        self.batches.as_ref().map(|(_, moves)| moves(direction, states))
    }

    fn append(&self, direction: Direction, states: &[u64], found: &mut Vec<u64>) {
        match self.batch(direction, states) {
            Some(batch) => found.extend(batch.ends),
            None => states.iter().for_each(|&state| (self.moves)(direction, state, &mut |end, _| found.push(end))),
        }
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

    fn batch_size(&self) -> Option<usize> {
        self.batches.as_ref().map(|&(size, _)| size)
    }

    fn append_successors(&self, states: &[u64], found: &mut Vec<u64>) {
        self.append(Direction::Forward, states, found);
    }

    fn append_with_parents(&self, states: &[u64], found: &mut Vec<u64>, parents: &mut Vec<u32>) {
        let Some(batch) = self.batch(Direction::Forward, states) else {
            return append_each_with_parents(self, states, found, parents);
        };
        let order = batch.in_order(states.len());
        found.extend(order.iter().map(|&number| batch.ends[number]));
        parents.extend(order.iter().map(|&number| batch.places[number]));
    }
}

impl<F: Fn(Direction, u64, &mut dyn FnMut(u64, u64)) + Sync> Reversible for HostSpace<F> {
    fn predecessors(&self, state: u64, mut emit: impl FnMut(u64)) {
        self.weighted_predecessors(state, |before, _| emit(before));
    }

    fn append_predecessors(&self, states: &[u64], found: &mut Vec<u64>) {
        self.append(Direction::Backward, states, found);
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

    fn append_edges(&self, direction: Direction, states: &[u64], first: u32, edges: &mut Vec<Edge<u64>>) -> bool {
        let Some(batch) = self.batch(direction, states) else { return false };
        let edge =
            |at: usize| Edge { state: batch.ends[at], parent: first + batch.places[at], weight: batch.weights[at] };
        edges.extend(batch.in_order(states.len()).into_iter().map(edge));
        true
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
