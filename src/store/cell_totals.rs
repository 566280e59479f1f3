//! A word for each state of a bounded space: the least total so far.

use crate::runtime::budget::Budget;
use crate::runtime::pages::ask_for_huge_pages;
use crate::runtime::prefetch::prefetch;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;

/// A search that lowers one word in this many is large. It gets huge pages, and all words are cleared after it.
const LARGE: usize = 32;

/// A word is `!total`. So 0 is a state that has not been reached, and pages that a search does not touch cost nothing.
#[derive(Default)]
pub(crate) struct CellTotals {
    words: BudgetedVec<u64>,
    /// The places that the next search must clear, unless this one is large.
    reached: BudgetedVec<u32>,
}

impl CellTotals {
    /// Forgets all totals. `bound` must be below 2^32.
    pub fn reset(&mut self, bound: u64, budget: &Budget) -> Result<(), Stop> {
        if self.is_large() {
            self.words.fill(0);
        }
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

    /// Would `total` be the least so far?
    #[inline(always)]
    pub fn is_above(&self, place: usize, total: u64) -> bool {
        self.words[place] < !total
    }

    #[inline(always)]
    pub fn lower(&mut self, place: usize, total: u64, budget: &Budget) -> Result<(), Stop> {
        if !self.is_large() {
            self.reached.push(place as u32, budget)?;
            if self.is_large() {
                ask_for_huge_pages(self.words.as_ptr(), self.words.len());
            }
        }
        self.words[place] = self.words[place].max(!total);
        Ok(())
    }

    /// Starts to load the words near a place. On a plane, those are its row of a tile and the rows above and below.
    #[inline(always)]
    pub fn prefetch(&self, place: usize) {
        prefetch(&self.words, place.wrapping_sub(8));
        prefetch(&self.words, place);
        prefetch(&self.words, place + 8);
    }

    #[inline(always)]
    fn is_large(&self) -> bool {
        self.reached.len() > self.words.len() / LARGE
    }
}
