//! The states that a search must not enter.

use std::sync::OnceLock;

use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::runtime::table::{BudgetedTable, hash};
use crate::runtime::vec::BudgetedVec;
use crate::space::state::State;

/// The states that are never entered.
#[derive(Debug)]
pub(crate) struct DeadSet<S> {
    states: BudgetedTable<S>,
    words: OnceLock<BudgetedVec<(usize, u64)>>,
}

impl<S> Default for DeadSet<S> {
    fn default() -> Self {
        Self { states: BudgetedTable::default(), words: OnceLock::new() }
    }
}

impl<S: State> DeadSet<S> {
    #[cfg(feature = "puzzles")]
    pub fn reserve(&mut self, more: usize, budget: &Budget) -> Result<(), Stop> {
        self.states.reserve(more, |&held| hash(held), budget).map(drop)
    }

    pub fn insert(&mut self, state: S, budget: &Budget) -> Result<(), Stop> {
        self.words.take();
        self.states.insert(state, hash(state), budget).map(drop)
    }

    /// Adds `states`, and leaves the list empty.
    #[cfg(feature = "puzzles")]
    pub fn take_in(&mut self, states: &mut Vec<S>, budget: &Budget) -> Result<(), Stop> {
        self.words.take();
        self.states.keep_new(states, budget).map(|()| states.clear())
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.states.is_empty()
    }

    #[inline]
    pub fn contains(&self, state: S) -> bool {
        !self.is_empty() && self.states.contains(state, hash(state))
    }

    pub fn iter(&self) -> impl Iterator<Item = S> {
        self.states.iter().copied()
    }

    /// The same states as the words of a bit vector that are not zero: each one's number and bits, in order.
    pub fn words(&self, budget: &Budget) -> Result<&[(usize, u64)], Stop> {
        if let Some(words) = self.words.get() {
            return Ok(words);
        }
        let mut indices = BudgetedVec::collect(self.iter().map(S::to_index), budget)?;
        indices.sort_distinct(budget)?;
        let by_word = indices.chunk_by(|a, b| a / 64 == b / 64).map(|run| {
            let word = usize::try_from(run[0] / 64).unwrap_or(usize::MAX);
            (word, run.iter().fold(0, |bits, index| bits | 1 << (index % 64)))
        });
        let words = BudgetedVec::collect(by_word, budget)?;
        Ok(self.words.get_or_init(|| words))
    }
}
