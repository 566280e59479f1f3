//! A word for each state of a bounded space: the least total so far.

use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;

/// A word is `!total`. So 0 is a state that has not been reached, and pages that a search does not touch cost nothing.
#[derive(Default)]
pub(crate) struct CellTotals {
    words: BudgetedVec<u64>,
    /// The places that the next search must clear.
    reached: BudgetedVec<u32>,
}

impl CellTotals {
    /// Forgets all totals. `bound` must be below 2^32.
    pub fn reset(&mut self, bound: u64, budget: &Budget) -> Result<(), Stop> {
        self.reached.as_vec_mut().drain(..).for_each(|place| self.words[place as usize] = 0);
        if self.words.len() as u64 != bound {
            self.words = BudgetedVec::zeroed(bound as usize, budget)?;
        }
        Ok(())
    }

    #[inline(always)]
    pub fn get(&self, place: usize) -> Option<u64> {
        Some(!self.words[place]).filter(|&total| total != u64::MAX)
    }

    #[inline(always)]
    pub fn is_below(&self, place: usize, total: u64) -> bool {
        self.words[place] > !total
    }

    /// Would `total` be the least so far?
    #[inline(always)]
    pub fn is_above(&self, place: usize, total: u64) -> bool {
        self.words[place] < !total
    }

    #[inline(always)]
    pub fn lower(&mut self, place: usize, total: u64, budget: &Budget) -> Result<(), Stop> {
        self.reached.push(place as u32, budget).map(|()| self.words[place] = self.words[place].max(!total))
    }
}
