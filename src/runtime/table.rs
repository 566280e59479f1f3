//! Hash tables that count toward the memory limit.

use std::hash::Hash;
use std::num::NonZero;

use ahash::RandomState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use lru::LruCache;

use super::budget::Budget;
use super::pages::HugePages;
use super::prefetch::prefetch_at;
use super::reservation::Reservation;
use super::stop::Stop;
use crate::space::state::State;

/// Hashes differ between machines, so no answer may depend on the order of a table.
pub(crate) const HASHER: RandomState =
    RandomState::with_seeds(0x9e37_79b9_7f4a_7c15, 0xbf58_476d_1ce4_e5b9, 0x94d0_49bb_1331_11eb, 0x2545_f491);

pub(crate) type Lru<K, V> = LruCache<K, V, RandomState>;

/// A cache that keeps the `capacity` entries last used.
pub(crate) fn new_lru<K: Hash + Eq, V>(capacity: usize) -> Lru<K, V> {
    LruCache::with_hasher(NonZero::new(capacity).unwrap_or(NonZero::<usize>::MIN), HASHER)
}

/// Drops entries, the least recently used first, while memory is short. Those that are `needed` stay.
pub(crate) fn make_room<K: Hash + Eq + Clone, V>(cache: &mut Lru<K, V>, needed: impl Fn(&K) -> bool, budget: &Budget) {
    while budget.is_short_of_memory()
        && let Some(key) = cache.iter().rev().map(|(key, _)| key).find(|key| !needed(key)).cloned()
    {
        cache.pop(&key);
    }
}

#[inline]
pub(crate) fn hash(value: impl Hash) -> u64 {
    HASHER.hash_one(value)
}

/// The [`hash`] of an entry that is its own key. A table's code for growing is compiled for each function that it is
/// given, so all tables use this or [`hash_of_key`], and no closure.
#[inline]
pub(crate) fn hash_of<T: Hash>(entry: &T) -> u64 {
    hash(entry)
}

#[inline]
pub(crate) fn hash_of_key<K: Hash, V>(entry: &(K, V)) -> u64 {
    hash(&entry.0)
}

/// A quick hash whose high bits are good. It is the same on every machine, since the order of a level depends on it.
#[inline(always)]
pub(crate) fn spread<S: State>(state: S) -> u64 {
    let mix = |hash: u64, shift| (hash.rotate_left(29) ^ state.bits_at(shift)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (0..S::WIDTH.div_ceil(64)).map(|limb| limb * 64).fold(0, mix)
}

type Table<T> = HashTable<T, HugePages>;

/// A hashbrown table that asks for memory before it grows. It dereferences to the table for look-ups.
#[derive(Debug)]
pub(crate) struct BudgetedTable<T> {
    table: Table<T>,
    reservation: Reservation,
}

impl<T> Default for BudgetedTable<T> {
    fn default() -> Self {
        Self { table: Table::default(), reservation: Reservation::default() }
    }
}

impl<T> BudgetedTable<T> {
    /// Makes room for `more` entries, and lends the table for adding up to that many.
    #[inline]
    pub fn reserve(&mut self, more: usize, hasher: impl Fn(&T) -> u64, budget: &Budget) -> Result<&mut Table<T>, Stop> {
        if self.table.capacity() - self.table.len() < more {
            self.grow(more, hasher, budget)?;
        }
        Ok(&mut self.table)
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self, more: usize, hasher: impl Fn(&T) -> u64, budget: &Budget) -> Result<(), Stop> {
        let (len, bytes) = (self.table.len(), self.table.allocation_size());
        let more = reserve_growth(&mut self.reservation, (len, bytes), more, size_of::<T>(), budget)?;
        let grown = self.table.try_reserve(more, hasher);
        self.reservation.resize(self.table.allocation_size(), budget)?;
        grown.map_err(|_| Stop::Memory)
    }

    pub fn clear(&mut self) {
        self.table.clear();
    }
}

/// Pays for a table of `len` entries in so many `bytes` to grow by `more` at least. Returns by how many it is to grow.
#[inline(never)]
fn reserve_growth(
    reservation: &mut Reservation,
    (len, bytes): (usize, usize),
    more: usize,
    entry_bytes: usize,
    budget: &Budget,
) -> Result<usize, Stop> {
    // A small table grows fourfold, since moving its entries would otherwise take as long as adding them.
    let more = more.max(if bytes < 32 << 10 { (len * 3).max(800 / entry_bytes) } else { 0 });
    // The old buckets and the new ones are both alive while entries move.
    let buckets = len.saturating_add(more).saturating_mul(8).div_ceil(7).checked_next_power_of_two();
    let new_bytes = buckets.and_then(|buckets| buckets.checked_mul(entry_bytes + 1)).ok_or(Stop::Memory)?;
    reservation.resize(new_bytes.saturating_add(bytes), budget).map(|()| more)
}

impl<T> std::ops::Deref for BudgetedTable<T> {
    type Target = Table<T>;

    #[inline]
    fn deref(&self) -> &Table<T> {
        &self.table
    }
}

/// A table of keys and values.
impl<K: Hash + Eq, V: Copy> BudgetedTable<(K, V)> {
    #[inline]
    pub fn get(&self, key: &K) -> Option<V> {
        self.table.find(hash(key), |entry| entry.0 == *key).map(|entry| entry.1)
    }

    /// The value of a key, which is `value` if the key is new.
    #[inline]
    pub fn get_or_add(&mut self, key: K, value: V, budget: &Budget) -> Result<V, Stop> {
        let rehash = hash_of_key::<K, V>;
        let entry = self.reserve(1, rehash, budget)?.entry(hash(&key), |entry| entry.0 == key, rehash);
        Ok(entry.or_insert((key, value)).get().1)
    }
}

/// A table whose entries are the states themselves.
impl<S: State> BudgetedTable<S> {
    #[inline]
    pub fn contains(&self, state: S, hash: u64) -> bool {
        self.table.find(hash, |&held| held == state).is_some()
    }

    /// Adds a state, and says whether it is new.
    #[inline(always)]
    pub fn insert(&mut self, state: S, state_hash: u64, budget: &Budget) -> Result<bool, Stop> {
        let rehash = hash_of::<S>;
        Ok(match self.reserve(1, rehash, budget)?.entry(state_hash, |&held| held == state, rehash) {
            Entry::Occupied(_) => false,
            Entry::Vacant(place) => {
                place.insert(state);
                true
            }
        })
    }

    /// Drops the items whose states are in the table.
    pub fn keep_absent<T: Copy>(&self, items: &mut Vec<T>, state: impl Fn(T) -> S) {
        keep_by_hash(
            items,
            state,
            self.prefetcher(),
            #[inline(always)]
            |state, hash| !self.contains(state, hash),
        );
    }

    /// Adds the states of the items, and drops those that were not new.
    pub fn keep_added<T: Copy>(
        &mut self,
        items: &mut Vec<T>,
        state: impl Fn(T) -> S,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let mut grown = Ok(());
        keep_by_hash(
            items,
            state,
            self.prefetcher(),
            #[inline(always)]
            |state, hash| self.insert(state, hash, budget).map_err(|reason| grown = Err(reason)) == Ok(true),
        );
        grown
    }

    /// A function that starts to load the control bytes and the entries for a hash.
    #[inline]
    fn prefetcher(&self) -> impl Fn(u64) + use<S> {
        let (controls, mask) = (self.controls(), self.table.num_buckets() - 1);
        move |hash| {
            prefetch_at(controls.wrapping_byte_add(hash as usize & mask));
            // An entry may lie a few buckets past its own.
            prefetch_at(controls.wrapping_sub((hash as usize & mask) + 1));
            prefetch_at(controls.wrapping_sub((hash as usize & mask) + 1).wrapping_byte_sub(56));
        }
    }

    /// Where the control bytes begin. hashbrown lays its entries out backward from there. If that changes, prefetching is
    /// only slower.
    #[inline]
    fn controls(&self) -> *const S {
        let some = self.table.iter_buckets().next().and_then(|bucket| Some((bucket, self.table.get_bucket(bucket)?)));
        some.map_or(std::ptr::null(), |(bucket, entry)| std::ptr::from_ref(entry).wrapping_add(bucket + 1))
    }
}

/// Keeps the items whose states pass `test`, which is also given their hashes. `prefetch` sees each hash well before.
#[inline(always)]
fn keep_by_hash<T: Copy, S: State>(
    items: &mut Vec<T>,
    state: impl Fn(T) -> S,
    prefetch: impl Fn(u64),
    mut test: impl FnMut(S, u64) -> bool,
) {
    const AHEAD: usize = 16;
    let (list, mut hashes, mut kept) = (&mut items[..], [0; AHEAD], 0);
    let begin = |own: &mut u64, &item: &T| {
        *own = hash(state(item));
        prefetch(*own);
    };
    hashes.iter_mut().zip(&*list).for_each(|(own, item)| begin(own, item));
    for place in 0..list.len() {
        let (item, own) = (list[place], hashes[place % AHEAD]);
        list.get(place + AHEAD).inspect(|later| begin(&mut hashes[place % AHEAD], later));
        list[kept] = item;
        kept += usize::from(test(state(item), own));
    }
    items.truncate(kept);
}
