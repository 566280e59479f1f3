//! Numbers values in the order in which they are first seen.
//!
//! The values lie in a vector, at their numbers. A table with linear probing leads from a hash to a number:
//!
//! ```text
//! slot:  | 32 bits of the hash | number + 1 |      0 is an empty slot
//! ```
//!
//! A hash alone says which slot a look-up reads first, so a batch can fetch all its slots before it waits for any. A
//! general hash table does not offer that, and it is what large searches spend their time on.

use std::hash::{BuildHasher, Hash};
use std::hint::select_unpredictable;
use std::ops::Index;

use foldhash::fast::FixedState;

use super::space::ValueSpace;
use crate::runtime::budget::Budget;
use crate::runtime::pages::ask_for_huge_pages;
use crate::runtime::prefetch::prefetch;
use crate::runtime::reservation::Reservation;
use crate::runtime::stop::Stop;
use crate::space::bits::keep_where;

/// A search stops at this many values, which leaves numbers to spare for the batch that it is in.
const MOST_VALUES: usize = 7 << 29;
const FIRST_SLOTS: usize = 128;
/// A table with fewer slots stays in the cache.
const CACHED_SLOTS: usize = 1 << 15;

/// foldhash gathers a struct's small fields into one multiplication, where ahash has one for each.
#[inline]
pub(super) fn short_hash(value: &impl Hash) -> u32 {
    (FixedState::default().hash_one(value).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32
}

/// Values that are yet to be numbered.
pub(super) struct Fresh<S> {
    /// Each with its hash, once they are [prepared](Table::prepare).
    pub values: Vec<(u32, S)>,
    /// Where each was at first, once the known ones are dropped.
    places: Vec<u32>,
}

impl<S> Default for Fresh<S> {
    fn default() -> Self {
        Self { values: Vec::new(), places: Vec::new() }
    }
}

pub(super) struct Table<S> {
    values: Vec<S>,
    /// At most half are in use.
    slots: Vec<u64>,
    heap_bytes: usize,
    reservation: Reservation,
}

impl<S> Default for Table<S> {
    fn default() -> Self {
        Self { values: Vec::new(), slots: Vec::new(), heap_bytes: 0, reservation: Reservation::default() }
    }
}

impl<S: Eq + Hash> Table<S> {
    pub fn len(&self) -> usize {
        self.values.len()
    }

    /// The number of `value`, if it has one.
    #[inline]
    pub fn find(&self, hash: u32, value: &S) -> Option<u32> {
        self.probe(hash, value).ok()
    }

    /// The number of the class of `state`, if it has one.
    pub fn find_class(&self, state: &S, space: &impl ValueSpace<State = S>) -> Option<u32> {
        let canonical = space.canonical(state);
        let class = canonical.as_ref().unwrap_or(state);
        self.find(short_hash(class), class)
    }

    /// The number of `value`, which is the next one if it is new.
    #[inline(always)]
    pub fn number(&mut self, hash: u32, value: S, space: &impl ValueSpace<State = S>) -> u32 {
        let mut empty = match self.probe(hash, &value) {
            Ok(number) => return number,
            Err(empty) => empty,
        };
        if self.len() * 2 == self.slots.len() {
            empty = self.grow_for(hash, &value);
        }
        self.heap_bytes = self.heap_bytes.saturating_add(space.heap_bytes(&value));
        self.values.push(value);
        let count = u32::try_from(self.len()).expect("one batch of states has over 500 million successors");
        // The newest values are those most looked up, so this takes its first slot, and any value there moves on.
        let first = first_slot(hash, self.slots.len());
        self.slots[empty] = self.slots[first];
        self.slots[first] = u64::from(hash) << 32 | u64::from(count);
        count - 1
    }

    /// Empties `fresh`, and gives `set` each place in it with its value's number. A wrong guess may come first.
    #[inline(always)]
    pub fn number_all(
        &mut self,
        fresh: &mut Fresh<S>,
        space: &impl ValueSpace<State = S>,
        mut set: impl FnMut(usize, u32),
    ) {
        let is_large = self.slots.len() >= CACHED_SLOTS;
        if is_large {
            self.number_known(fresh, &mut set);
        }
        for (rank, (hash, value)) in fresh.values.drain(..).enumerate() {
            set(if is_large { fresh.places[rank] as usize } else { rank }, self.number(hash, value, space));
        }
    }

    /// Numbers most of the known values, and leaves the others with their places.
    ///
    /// Which values are known cannot be predicted, so this takes no branch on it.
    #[inline(always)]
    fn number_known(&self, Fresh { values, places }: &mut Fresh<S>, mut set: impl FnMut(usize, u32)) {
        places.resize(places.len().max(values.len()), 0);
        let (list, places, mut left) = (&mut values[..], &mut places[..], 0);
        let (slots, known) = (&self.slots[..], &self.values[..]);
        for (place, (hash, value)) in list.iter().enumerate() {
            let slot = slots[first_slot(*hash, slots.len())];
            let number = select_unpredictable((slot >> 32) as u32 == *hash, slot as u32, 0).saturating_sub(1);
            set(place, number);
            places[left] = place as u32;
            left += usize::from(known[number as usize] != *value);
        }
        (0..left).for_each(|first| list.swap(first, places[first] as usize));
        values.truncate(left);
    }

    /// Starts to load the slot for a hash that is soon to be looked up.
    #[inline(always)]
    pub fn prefetch(&self, hash: u32) {
        prefetch(&self.slots, first_slot(hash, self.slots.len()));
    }

    /// Replaces each fresh value by its class, hashes that, and starts to load its slot.
    #[inline(always)]
    pub fn prepare(&self, fresh: &mut Fresh<S>, space: &impl ValueSpace<State = S>) {
        let slots = &self.slots[..];
        for (hash, value) in &mut fresh.values {
            if let Some(class) = space.canonical(value) {
                *value = class;
            }
            *hash = short_hash(value);
            prefetch(slots, first_slot(*hash, slots.len()));
        }
    }

    /// Claims the memory that the table holds, and all that it would need for `more` values like its own.
    pub fn claim(&mut self, more: usize, budget: &Budget) -> Result<(), Stop> {
        let (held, wanted) = (self.slots.len(), (self.len() + more) * 2);
        // The old slots and the new ones are both alive while a table grows.
        let (mut old, mut slots) = (0, held);
        while slots < wanted {
            (old, slots) = (slots, next_size(slots));
        }
        let each = size_of::<S>().saturating_add(self.heap_bytes / self.len().max(1));
        let own = (old + slots).saturating_mul(size_of::<u64>() + size_of::<S>() / 2);
        let bytes = own.saturating_add(self.heap_bytes).saturating_add(more.saturating_mul(each));
        if self.len() > MOST_VALUES { Err(Stop::Memory) } else { self.reservation.cover(bytes, budget) }
    }

    /// The bytes that a copy of every value would take.
    pub fn bytes_of_values(&self) -> usize {
        size_of_val(&self.values[..]).saturating_add(self.heap_bytes)
    }

    /// The number of `value`, or else the empty slot where it belongs.
    #[inline]
    fn probe(&self, hash: u32, value: &S) -> Result<u32, usize> {
        let mut place = first_slot(hash, self.slots.len());
        while let Some(&slot) = self.slots.get(place).filter(|&&slot| slot != 0) {
            if (slot >> 32) as u32 == hash && self[slot as u32 - 1] == *value {
                return Ok(slot as u32 - 1);
            }
            place = (place + 1) & (self.slots.len() - 1);
        }
        Err(place)
    }

    /// Grows, and returns the empty slot for a new `value`. Slots are in order of their hashes, so this reads and writes
    /// them from end to end, and hashes nothing.
    #[cold]
    fn grow_for(&mut self, hash: u32, value: &S) -> usize {
        let size = next_size(self.slots.len());
        let mut slots = Vec::with_capacity(size);
        ask_for_huge_pages(slots.as_ptr(), size);
        slots.resize(size, 0);
        keep_where(&mut self.slots, |slot| slot != 0);
        for slot in std::mem::take(&mut self.slots) {
            let mut place = first_slot((slot >> 32) as u32, size);
            while slots[place] != 0 {
                place = (place + 1) & (size - 1);
            }
            slots[place] = slot;
        }
        self.slots = slots;
        self.values.reserve_exact(size / 2 - self.len());
        ask_for_huge_pages(self.values.as_ptr(), self.values.capacity());
        self.probe(hash, value).expect_err("the value is new")
    }
}

impl<S> Index<u32> for Table<S> {
    type Output = S;

    #[inline]
    fn index(&self, number: u32) -> &S {
        &self.values[number as usize]
    }
}

#[inline]
fn first_slot(hash: u32, slots: usize) -> usize {
    (u64::from(hash).wrapping_mul(slots as u64 / 2) >> 31) as usize
}

fn next_size(slots: usize) -> usize {
    (slots * if slots < CACHED_SLOTS { 4 } else { 2 }).max(FIRST_SLOTS)
}
