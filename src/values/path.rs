//! A path of values, and how a path of numbers becomes one.

use std::convert::Infallible;

use super::space::ValueSpace;
use super::table::Table;
use super::weights::Weights;
use crate::search::outcome::{Method, Path};
use crate::space::cost::Cost;
use crate::space::symmetry::lift;

/// A shortest path through a [`ValueSpace`]: its states, and the label of each move. [`from_value_moves`](crate::from_value_moves)
/// has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ValuePath<S, L = ()> {
    pub(super) path: Path<S>,
    labels: Vec<L>,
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
    // A step is a state, and the label of the move that enters it.
    let mut steps: Vec<_> = numbers.states.iter().map(|&number| (table[number].clone(), None)).collect();
    let start = starts.iter().find(|start| is_in(start, &steps[0].0)).expect(UNSTEADY).clone();
    let moves = |(state, _): &(P::State, _), found: &mut Vec<_>| {
        space.moves(state, |label, next| found.push((next, Some(label))));
        if let Some(weights) = weights {
            found.sort_by_cached_key(|(_, label)| label.as_ref().map(|label| weights.total(label)));
        }
        Ok::<(), Infallible>(())
    };
    let Ok(()) = lift(&mut steps, (start, None), |next, class| is_in(&next.0, &class.0), moves, UNSTEADY);
    let labels = steps.iter_mut().filter_map(|(_, label)| label.take()).collect();
    let states = steps.into_iter().map(|(state, _)| state).collect();
    ValuePath { path: Path { states, cost: numbers.cost, method: numbers.method, visited: numbers.visited }, labels }
}

const UNSTEADY: &str = "the path cannot be played: the space's moves, predecessors and canonical states do not agree";
