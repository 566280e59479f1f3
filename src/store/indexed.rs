//! A graph whose states are known by their positions in a bit vector.
//!
//! The dense stores see a graph only through this trait, so they are compiled once, in this crate. Only the two loops
//! that expand lists of states are compiled for each state type.

use super::dead_words::DeadWords;
use super::graph::Graph;
use super::moves::{Properties, WIDEST_PULLED};
use super::push::{Push, WorkerScratch};
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::space::direction::Direction;
use crate::space::state::State;

/// How a graph's dead states are given.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Dead {
    None,
    Listed,
    /// By rules that all have automata, and perhaps a list.
    Automata,
    /// By some rule that must test every state.
    Tested,
}

/// What a step in a bit vector needs of a [`Level`](super::level::Level).
pub(super) struct DenseLevel<'a> {
    pub graph: &'a dyn Indexed,
    pub direction: Direction,
    pub budget: &'a Budget<'a>,
    pub depth: u32,
    pub frontier_width: u64,
    pub visited: u64,
}

pub(super) trait Indexed: Sync {
    fn properties(&self) -> &Properties<'_>;

    fn dead(&self) -> Dead;

    /// The dead states in a bit vector of so many `words`.
    fn dead_words(&self, words: usize, budget: &Budget) -> Result<DeadWords<'_>, Stop>;

    fn can_pull(&self) -> bool;

    /// See [`Predecessors::pull`](super::moves::Predecessors::pull).
    fn pull(&self, ball: &[u64], first: usize, words: &mut [u64]);

    /// Expands the frontier's states in these `words`. `is_shared` says whether other threads push too.
    fn push(&self, push: &Push, is_shared: bool, words: &[usize], worker: &mut WorkerScratch) -> Result<(), Stop>;

    /// Like [`push`](Self::push), but sets the neighbours' bits in the worker's own bit vector.
    fn scatter(&self, push: &Push, words: &[usize], worker: &mut WorkerScratch) -> Result<(), Stop>;
}

impl<S: State> Indexed for Graph<'_, S> {
    fn properties(&self) -> &Properties<'_> {
        &self.properties
    }

    fn dead(&self) -> Dead {
        match self.dead.rules() {
            None if self.dead.is_empty() => Dead::None,
            None => Dead::Listed,
            Some(rules) if rules.sets.iter().all(|set| set.automaton.is_some()) => Dead::Automata,
            Some(_) => Dead::Tested,
        }
    }

    fn dead_words(&self, words: usize, budget: &Budget) -> Result<DeadWords<'_>, Stop> {
        DeadWords::of(self, words, budget)
    }

    fn can_pull(&self) -> bool {
        S::WIDTH <= WIDEST_PULLED && self.predecessors.is_some()
    }

    fn pull(&self, ball: &[u64], first: usize, words: &mut [u64]) {
        self.predecessors.expect("the caller checked").pull(ball, first, words);
    }

    fn push(&self, push: &Push, is_shared: bool, words: &[usize], worker: &mut WorkerScratch) -> Result<(), Stop> {
        if is_shared {
            push.states::<S, true>(self, words, worker)
        } else {
            push.states::<S, false>(self, words, worker)
        }
    }

    fn scatter(&self, push: &Push, words: &[usize], worker: &mut WorkerScratch) -> Result<(), Stop> {
        push.scatter(self, words, worker)
    }
}
