//! A priority queue whose keys never fall below the last one taken (Ahuja, Mehlhorn, Orlin and Tarjan, 1990).
//!
//! An entry lies in the bucket for the highest bit in which its key differs from the last key taken. When no entry has
//! that key any more, the lowest bucket is spread over the ones below it. Among equal keys the newest entry goes first.

use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;

/// A number of moves, or a total cost.
pub(crate) trait Key: Copy + Ord + Default + From<u32> + TryInto<u32> {
    /// The highest bit in which two different keys differ.
    fn highest_difference(self, other: Self) -> usize;
}

impl Key for u32 {
    #[inline]
    fn highest_difference(self, other: Self) -> usize {
        (self ^ other).ilog2() as usize
    }
}

impl Key for u128 {
    #[inline]
    fn highest_difference(self, other: Self) -> usize {
        (self ^ other).ilog2() as usize
    }
}

pub(super) struct RadixHeap<K, T> {
    least: K,
    /// The entries whose key is `least`.
    current: BudgetedVec<T>,
    buckets: Vec<BudgetedVec<(K, T)>>,
    /// A bit for each bucket that has entries.
    filled: u128,
}

impl<K: Key, T> Default for RadixHeap<K, T> {
    fn default() -> Self {
        Self { least: K::default(), current: BudgetedVec::default(), buckets: Vec::new(), filled: 0 }
    }
}

impl<K: Key, T: Copy> RadixHeap<K, T> {
    /// Empties the queue, and raises every key that is pushed from now on to at least `least`.
    pub fn reset(&mut self, least: K) {
        self.current.clear();
        self.buckets.iter_mut().for_each(BudgetedVec::clear);
        (self.least, self.filled) = (least, 0);
    }

    /// The key of the last entry taken.
    pub fn least(&self) -> K {
        self.least
    }

    /// Adds an entry. A key below the last one taken counts as that one.
    #[inline(always)]
    pub fn push(&mut self, key: K, entry: T, budget: &Budget) -> Result<(), Stop> {
        if key <= self.least {
            return self.current.push(entry, budget);
        }
        let bucket = key.highest_difference(self.least);
        if self.buckets.len() <= bucket {
            self.buckets.resize_with(bucket + 1, BudgetedVec::default);
        }
        self.filled |= 1 << bucket;
        self.buckets[bucket].push((key, entry), budget)
    }

    /// Lends all the entries with the least key, oldest first, to be taken. That key counts as taken.
    #[inline(always)]
    pub fn least_entries(&mut self, budget: &Budget) -> Result<&mut Vec<T>, Stop> {
        if self.current.is_empty() && self.filled != 0 {
            self.spread_lowest(budget)?;
        }
        Ok(self.current.as_vec_mut())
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
