//! The queue of every best-first search. Its keys never fall below the last one taken.
//!
//! Keys are cut into blocks of 128. The current block has a *ring* of buckets, one for each key. Later keys wait in a
//! radix heap (Ahuja, Mehlhorn, Orlin and Tarjan, 1990), in the bucket for the highest bit in which they differ from the
//! least key. When the ring is empty, the heap's lowest bucket is spread over the ring and the buckets below it.
//!
//! So small whole keys seldom see the heap, while large ones and floats nearly always do. Entries of one key keep the
//! order in which they came.

use std::ops::{BitOr, BitXor};

use crate::runtime::budget::Budget;
use crate::runtime::forced::Ran;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;

const RING: usize = u128::BITS as usize;

/// A number of moves, or a total cost.
pub(crate) trait Key:
    Copy + Ord + Default + From<u32> + Into<u128> + BitOr<Output = Self> + BitXor<Output = Self>
{
}

impl Key for u32 {}
impl Key for u64 {}
impl Key for u128 {}

pub(crate) struct Queue<K, T> {
    least: K,
    /// The entries whose key is `least`.
    current: BudgetedVec<T>,
    ring: Vec<BudgetedVec<T>>,
    heap: Vec<BudgetedVec<(K, T)>>,
    /// A bit for each bucket that has entries.
    in_ring: u128,
    in_heap: u128,
    /// Buckets whose entries no longer count. Using them again keeps the ring in the cache.
    spare: Vec<BudgetedVec<T>>,
}

impl<K: Key, T> Default for Queue<K, T> {
    fn default() -> Self {
        let (least, current, ring, heap, spare) = Default::default();
        Self { least, current, ring, heap, in_ring: 0, in_heap: 0, spare }
    }
}

impl<K: Key, T: Copy> Queue<K, T> {
    /// Empties the queue, and raises every key that is pushed from now on to at least `least`.
    pub fn reset(&mut self, least: K) {
        while self.in_ring != 0 {
            self.spare.push(std::mem::take(&mut self.ring[self.in_ring.trailing_zeros() as usize]));
            self.in_ring &= self.in_ring - 1;
        }
        self.current.clear();
        while self.in_heap != 0 {
            self.heap[self.in_heap.trailing_zeros() as usize].clear();
            self.in_heap &= self.in_heap - 1;
        }
        self.least = least;
    }

    /// Takes every entry, and [resets](Self::reset) the queue to the key 0.
    pub fn drain(&mut self, budget: &Budget) -> Result<BudgetedVec<T>, Stop> {
        let waiting = self.heap.iter().flat_map(|bucket| bucket.iter().map(|&(_, entry)| entry));
        let near = [&self.current].into_iter().chain(&self.ring).flat_map(|bucket| bucket.iter().copied());
        let mut all = BudgetedVec::default();
        near.chain(waiting).try_for_each(|entry| all.push(entry, budget))?;
        self.reset(K::default());
        Ok(all)
    }

    /// The last key that [`least`](Self::least) gave.
    pub fn floor(&self) -> K {
        self.least
    }

    /// Adds an entry. A key below the [`floor`](Self::floor) counts as that.
    #[inline(always)]
    pub fn push(&mut self, key: K, entry: T, budget: &Budget) -> Result<(), Stop> {
        let difference: u128 = (key ^ self.least).into();
        if key <= self.least {
            self.current.push(entry, budget)
        } else if difference >= RING as u128 {
            budget.forced().note(Ran::Heap);
            self.in_heap |= 1 << difference.ilog2();
            bucket(&mut self.heap, difference.ilog2() as usize).push((key, entry), budget)
        } else if let Some(bucket) = self.ring.get_mut(place(key)).map(BudgetedVec::as_vec_mut)
            && bucket.len() < bucket.capacity()
        {
            bucket.push(entry);
            Ok(())
        } else {
            self.push_with_room(place(key), entry, budget)
        }
    }

    /// Adds an entry to a bucket of the ring that is full, or empty. An empty one has no memory.
    #[inline(never)]
    fn push_with_room(&mut self, place: usize, entry: T, budget: &Budget) -> Result<(), Stop> {
        budget.forced().note(Ran::Ring);
        let bucket = bucket(&mut self.ring, place);
        if let Some(spare) = self.spare.pop_if(|_| bucket.is_empty()) {
            *bucket = spare;
            bucket.clear();
        }
        self.in_ring |= 1 << place;
        bucket.push(entry, budget)
    }

    /// The least key of any entry.
    #[inline(always)]
    pub fn least(&mut self, budget: &Budget) -> Result<Option<K>, Stop> {
        if self.current.is_empty() {
            if self.in_ring != 0 {
                self.take_from_ring();
            } else if self.in_heap != 0 {
                self.spread_lowest(budget)?;
            } else {
                return Ok(None);
            }
        }
        Ok(Some(self.least))
    }

    /// The entries whose key [`least`](Self::least) has just given, oldest first, to be taken.
    #[inline(always)]
    pub fn current(&mut self) -> &mut Vec<T> {
        self.current.as_vec_mut()
    }

    /// Takes the newest of those.
    #[inline(always)]
    pub fn pop(&mut self) -> T {
        self.current().pop().expect("the least key has an entry")
    }

    #[inline]
    fn take_from_ring(&mut self) {
        let next = self.in_ring.trailing_zeros();
        self.in_ring &= self.in_ring - 1;
        self.least = (self.least ^ K::from(place(self.least) as u32)) | K::from(next);
        self.spare.push(std::mem::replace(&mut self.current, std::mem::take(&mut self.ring[next as usize])));
    }

    #[inline(never)]
    fn spread_lowest(&mut self, budget: &Budget) -> Result<(), Stop> {
        let lowest = self.in_heap.trailing_zeros() as usize;
        self.in_heap &= self.in_heap - 1;
        if let [(key, entry)] = self.heap[lowest][..] {
            self.heap[lowest].clear();
            self.least = key;
            return self.current.push(entry, budget);
        }
        let mut entries = std::mem::take(&mut self.heap[lowest]);
        self.least = entries.iter().map(|&(key, _)| key).min().unwrap_or(self.least);
        entries.iter().try_for_each(|&(key, entry)| self.push(key, entry, budget))?;
        entries.clear();
        self.heap[lowest] = entries;
        Ok(())
    }
}

/// The place of a key in the ring.
#[inline(always)]
fn place(key: impl Key) -> usize {
    key.into() as usize % RING
}

/// Buckets are made when they are first needed, since a short search needs few.
#[inline(always)]
fn bucket<T>(buckets: &mut Vec<BudgetedVec<T>>, place: usize) -> &mut BudgetedVec<T> {
    #[cold]
    fn grow<T>(buckets: &mut Vec<BudgetedVec<T>>, place: usize) {
        buckets.resize_with(place + 8, BudgetedVec::default);
    }
    if buckets.len() <= place {
        grow(buckets, place);
    }
    &mut buckets[place]
}
