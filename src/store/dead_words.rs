//! The dead states as words of a bit vector, for steps that write whole words.

use super::graph::Graph;
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::space::bits::ones;
use crate::space::state::State;

#[derive(Clone, Copy)]
pub(crate) struct DeadWords<'a> {
    listed: &'a [(usize, u64)],
    /// Empty if there are no rules.
    ruled_out: &'a [u64],
}

impl<'a> DeadWords<'a> {
    pub fn of<S: State>(graph: &Graph<'a, S>, words: usize, budget: &Budget) -> Result<Self, Stop> {
        let ruled_out = graph.dead.rules().map(|rules| rules.bits(graph.successors, words, budget)).transpose()?;
        Ok(Self { listed: graph.dead.words(budget)?, ruled_out: ruled_out.unwrap_or_default() })
    }

    pub fn listed(listed: &'a [(usize, u64)]) -> Self {
        Self { listed, ruled_out: &[] }
    }

    pub fn listed_states(&self) -> impl Iterator<Item = u64> {
        self.listed.iter().flat_map(|&(word, bits)| ones(word, bits))
    }

    /// Clears the dead states in `words`, which begin at word number `start`, and forgets those before their end.
    #[inline]
    pub fn clear(&mut self, start: usize, words: &mut [u64]) {
        if self.listed.first().is_some_and(|&(word, _)| word < start) {
            self.listed = &self.listed[self.listed.partition_point(|&(word, _)| word < start)..];
        }
        while let Some(&(word, bits)) = self.listed.first().filter(|&&(word, _)| word < start + words.len()) {
            words[word - start] &= !bits;
            self.listed = &self.listed[1..];
        }
        words.iter_mut().zip(self.ruled_out.get(start..).unwrap_or_default()).for_each(|(word, dead)| *word &= !dead);
    }

    /// For each of so many `blocks` of so many `words`: does it hold a dead state?
    pub fn by_block(&self, blocks: usize, words: usize, budget: &Budget) -> Result<BudgetedVec<bool>, Stop> {
        let mut has_dead = BudgetedVec::zeroed(blocks, budget)?;
        if !self.ruled_out.is_empty() {
            budget
                .fill(&mut has_dead, |block| self.ruled_out[block * words..][..words].iter().any(|&dead| dead != 0))?;
        }
        for &(word, _) in self.listed.iter().take_while(|&&(word, _)| word / words < blocks) {
            has_dead[word / words] = true;
        }
        Ok(has_dead)
    }
}
