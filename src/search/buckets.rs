//! The queue of Dijkstra's method. It gives up all the entries of the least cost at once.
//!
//! Costs are cut into blocks of 128. The current block has a ring of buckets, one for each cost, and later blocks wait
//! in a heap. So small whole costs seldom see the heap, while large ones and floats nearly always do.

use super::radix_heap::RadixHeap;
use crate::runtime::budget::Budget;
use crate::runtime::forced::Ran;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::space::units::Total;

const RING: Total = u128::BITS as Total;

pub(super) struct Buckets<T> {
    ring: Ring<T>,
    /// Keyed by block, with each entry's place in the ring. Its least key is the current block.
    later: RadixHeap<Total, (u8, T)>,
    len: usize,
}

struct Ring<T> {
    buckets: Box<[BudgetedVec<T>; RING as usize]>,
    /// A bit for each bucket that has entries.
    filled: u128,
    /// Emptied buckets. Using them again keeps the ring in the cache.
    spare: Vec<BudgetedVec<T>>,
}

impl<T> Ring<T> {
    #[inline(always)]
    fn push(&mut self, place: u8, entry: T, budget: &Budget) -> Result<(), Stop> {
        let bucket = &mut self.buckets[usize::from(place) % RING as usize];
        if bucket.is_empty() {
            *bucket = self.spare.pop().unwrap_or_default();
            self.filled |= 1 << place;
        }
        bucket.push(entry, budget)
    }
}

impl<T: Copy> Buckets<T> {
    pub fn new() -> Self {
        let buckets = Box::new(std::array::from_fn(|_| BudgetedVec::default()));
        Self { ring: Ring { buckets, filled: 0, spare: Vec::new() }, later: RadixHeap::default(), len: 0 }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Adds entries, none of which costs less than the last [`least`](Self::least).
    #[inline(always)]
    pub fn extend(&mut self, entries: impl ExactSizeIterator<Item = (Total, T)>, budget: &Budget) -> Result<(), Stop> {
        self.len += entries.len();
        let current = self.later.least();
        for (total, entry) in entries {
            let (block, place) = (total / RING, (total % RING) as u8);
            if block == current {
                budget.forced().note(Ran::Ring);
                self.ring.push(place, entry, budget)?;
            } else {
                budget.forced().note(Ran::Heap);
                self.later.push(block, (place, entry), budget)?;
            }
        }
        Ok(())
    }

    /// The least cost of any entry.
    #[inline]
    pub fn least(&mut self, budget: &Budget) -> Result<Option<Total>, Stop> {
        if self.ring.filled == 0 {
            for (place, entry) in self.later.least_entries(budget)?.drain(..) {
                self.ring.push(place, entry, budget)?;
            }
        }
        Ok((self.ring.filled != 0).then(|| self.later.least() * RING + Total::from(self.ring.filled.trailing_zeros())))
    }

    /// Replaces `bucket` by the entries whose cost [`least`](Self::least) has just given.
    #[inline]
    pub fn take(&mut self, bucket: &mut BudgetedVec<T>) {
        let Ring { buckets, filled, spare } = &mut self.ring;
        bucket.clear();
        spare.push(std::mem::replace(bucket, std::mem::take(&mut buckets[filled.trailing_zeros() as usize])));
        *filled &= *filled - 1;
        self.len -= bucket.len();
    }
}
