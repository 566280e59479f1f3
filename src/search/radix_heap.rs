//! A priority queue whose keys never fall below the last one taken (Ahuja, Mehlhorn, Orlin and Tarjan, 1990).
//!
//! An entry lies in the bucket for the highest bit in which its key differs from the last key taken. When no entry has
//! that key any more, the lowest bucket is spread over the ones below it. Among equal keys the newest entry goes first.

use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;

pub(super) struct RadixHeap<T> {
    least: u32,
    /// The entries whose key is `least`.
    current: BudgetedVec<T>,
    buckets: Vec<BudgetedVec<(u32, T)>>,
    /// A bit for each bucket that has entries.
    filled: u32,
}

impl<T> Default for RadixHeap<T> {
    fn default() -> Self {
        Self { least: 0, current: BudgetedVec::default(), buckets: Vec::new(), filled: 0 }
    }
}

impl<T: Copy> RadixHeap<T> {
    /// Empties the queue, and raises every key that is pushed from now on to at least `least`.
    pub fn reset(&mut self, least: u32) {
        self.current.clear();
        self.buckets.iter_mut().for_each(BudgetedVec::clear);
        (self.least, self.filled) = (least, 0);
    }

    /// The key of the last entry taken.
    pub fn least(&self) -> u32 {
        self.least
    }

    /// Adds an entry. A key below the last one taken counts as that one.
    #[inline(always)]
    pub fn push(&mut self, key: u32, entry: T, budget: &Budget) -> Result<(), Stop> {
        if key <= self.least {
            return self.current.push(entry, budget);
        }
        let bucket = (key ^ self.least).ilog2() as usize;
        if self.buckets.len() <= bucket {
            self.buckets.resize_with(bucket + 1, BudgetedVec::default);
        }
        self.filled |= 1 << bucket;
        self.buckets[bucket].push((key, entry), budget)
    }

    #[inline(always)]
    pub fn pop(&mut self, budget: &Budget) -> Result<Option<T>, Stop> {
        if self.current.is_empty() && self.filled != 0 {
            self.spread_lowest(budget)?;
        }
        Ok(self.current.as_vec_mut().pop())
    }

    #[inline(never)]
    fn spread_lowest(&mut self, budget: &Budget) -> Result<(), Stop> {
        let lowest = self.filled.trailing_zeros() as usize;
        let mut entries = std::mem::take(&mut self.buckets[lowest]);
        self.filled &= self.filled - 1;
        self.least = entries.iter().map(|&(key, _)| key).min().unwrap_or(self.least);
        entries.iter().try_for_each(|&(key, entry)| self.push(key, entry, budget))?;
        entries.clear();
        self.buckets[lowest] = entries;
        Ok(())
    }
}
