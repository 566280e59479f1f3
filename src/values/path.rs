//! A path of values, and how a path of numbers becomes one.

use super::space::ValueSpace;
use super::table::Table;
use crate::search::outcome::{Method, Path};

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

    /// The label of each move, in order. Where several moves join two states, it is that of the first.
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

    /// The method that found it.
    pub fn method(&self) -> Method {
        self.path.method()
    }

    /// How many states the search visited.
    pub fn visited(&self) -> u64 {
        self.path.visited()
    }
}

/// Plays a path of numbers from the first of `starts` that is in its first class.
pub(super) fn play<P: ValueSpace>(
    space: &P,
    table: &Table<P::State>,
    starts: &[P::State],
    numbers: Path<u32>,
) -> ValuePath<P::State, P::Label> {
    let is_in = |state: &P::State, class: u32| *space.canonical(state).as_ref().unwrap_or(state) == table[class];
    let start = starts.iter().find(|start| is_in(start, numbers.states[0])).expect(UNSTEADY);
    let (mut states, mut labels) = (vec![start.clone()], Vec::new());
    for &class in &numbers.states[1..] {
        let mut step = None;
        space.moves(&states[states.len() - 1], |label, next| {
            if step.is_none() && is_in(&next, class) {
                step = Some((label, next));
            }
        });
        let (label, next) = step.expect(UNSTEADY);
        states.push(next);
        labels.push(label);
    }
    ValuePath { path: Path { states, method: numbers.method, visited: numbers.visited }, labels }
}

const UNSTEADY: &str = "the path cannot be played: the space's moves, predecessors and canonical states do not agree";
