//! A path of values, and how a path of numbers becomes one.

use super::space::ValueSpace;
use super::table::Table;
use super::weights::Weights;
use crate::search::outcome::{Method, Path};
use crate::space::cost::Cost;

/// A shortest path through a [`ValueSpace`]: its states, and the label of each move. [`from_value_moves`](crate::from_value_moves)
/// has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ValuePath<S, L = ()> {
    pub(super) path: Path<S>,
    pub(super) labels: Vec<L>,
}

impl<S, L> ValuePath<S, L> {
    /// The states in order, both ends included.
    pub fn states(&self) -> &[S] {
        self.path.states()
    }

    /// The label of each move, in order. Where several moves join two states, it is that of the first or cheapest.
    pub fn labels(&self) -> &[L] {
        &self.labels
    }

    /// Gives up the states and the labels.
    pub fn into_parts(self) -> (Vec<S>, Vec<L>) {
        (self.path.into_states(), self.labels)
    }

    /// The number of moves.
    pub fn distance(&self) -> u32 {
        self.path.distance()
    }

    /// What its moves cost together. Where moves have no costs, each costs 1.
    pub fn cost(&self) -> Cost {
        self.path.cost()
    }

    /// The method that found it.
    pub fn method(&self) -> Method {
        self.path.method()
    }

    /// How many states the search visited.
    pub fn visited(&self) -> u64 {
        self.path.visited()
    }
}

/// Plays a path of numbers from the first of `starts` that is in its first class. Each step takes the first move of
/// the least weight.
pub(super) fn play<P: ValueSpace>(
    space: &P,
    table: &Table<P::State>,
    starts: &[P::State],
    numbers: Path<u32>,
    weights: Option<&impl Weights<P>>,
) -> ValuePath<P::State, P::Label> {
    let is_in = |state: &P::State, class: &P::State| space.canonical(state).as_ref().unwrap_or(state) == class;
    let first = &table[numbers.states[0]];
    let (mut states, mut labels) =
        (Vec::with_capacity(numbers.states.len()), Vec::with_capacity(numbers.states.len() - 1));
    let mut last = starts.iter().find(|start| is_in(start, first)).expect(UNSTEADY).clone();
    for &number in &numbers.states[1..] {
        let (class, mut best) = (&table[number], None);
        space.moves(&last, |label, next| {
            if (best.is_none() || weights.is_some()) && is_in(&next, class) {
                let total = weights.map_or(0, |weights| weights.total(&label));
                if best.as_ref().is_none_or(|&(least, _, _)| total < least) {
                    best = Some((total, label, next));
                }
            }
        });
        let (_, label, next) = best.expect(UNSTEADY);
        states.push(std::mem::replace(&mut last, next));
        labels.push(label);
    }
    states.push(last);
    ValuePath { path: Path { states, cost: numbers.cost, method: numbers.method, visited: numbers.visited }, labels }
}

const UNSTEADY: &str = "the path cannot be played: the space's moves, predecessors and canonical states do not agree";
