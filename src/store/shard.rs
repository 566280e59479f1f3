//! One shard of a [hashed set](super::hashed): buckets of eight states, in front of a hash table.
//!
//! A state belongs to one bucket, and goes into the table only if that is full. Comparing it with a whole bucket takes no
//! branch, and for 64-bit states reads one cache line. A hash table reads two, and mispredicts whether the state is new.
//! States of over 16 bytes take too long to compare, so they all go into the table.

use std::hint::{black_box, select_unpredictable};

use super::bins::{SHARDS, shard_of};
use crate::kernels::isa::Isa;
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::runtime::table::{BudgetedTable, hash, spread};
use crate::runtime::vec::BudgetedVec;
use crate::space::bits::{keep_where, ones};
use crate::space::state::State;

const WAYS: usize = 8;
/// The buckets are doubled when there are so many states for each.
const MOST_LOAD: usize = 7;
const FIRST_BUCKETS: usize = 8;
const CACHE_LINE: usize = 64;

pub(super) struct Shard<S> {
    /// The buckets begin at `first`, on a cache line. Free places are compared too, so each holds a state that was added
    /// or one of another shard.
    places: BudgetedVec<S>,
    first: usize,
    /// How many places of each bucket are in use.
    used: BudgetedVec<u8>,
    overflow: BudgetedTable<S>,
    len: usize,
}

impl<S> Default for Shard<S> {
    fn default() -> Self {
        let (places, used, overflow) = Default::default();
        Self { places, first: 0, used, overflow, len: 0 }
    }
}

impl<S: State> Shard<S> {
    const HAS_BUCKETS: bool = size_of::<S>() <= 16;

    pub fn bytes(&self) -> usize {
        size_of_val(&self.places[..]) + self.used.len() + self.overflow.allocation_size()
    }

    #[inline(never)]
    pub fn contains(&self, state: S) -> bool {
        let number = bucket_of(state, self.used.len());
        let has_room = self.used.get(number).is_some_and(|&used| usize::from(used) < WAYS);
        self.buckets().get(number).is_some_and(|bucket| holds(bucket, state))
            || !has_room && self.overflow.contains(state, hash(state))
    }

    /// Adds a state, and says whether it is new.
    #[inline(never)]
    pub fn insert(&mut self, state: S, budget: &Budget) -> Result<bool, Stop> {
        let (mut is_new, mut overflows) = (false, true);
        if Self::HAS_BUCKETS {
            self.make_room(state, budget)?;
            (is_new, overflows) = self.writer()(state);
        }
        is_new |= overflows && self.overflow.insert(state, hash(state), budget)?;
        self.len += usize::from(is_new);
        Ok(is_new)
    }

    /// Drops most of the items whose states are in the shard. Few are new, and a loop that only reads is quickest.
    pub fn drop_known<T: Copy>(&self, bins: &mut [BudgetedVec<T>], state: impl Fn(T) -> S + Copy, budget: &Budget) {
        if bins.iter().map(|bin| bin.len()).sum::<usize>() * 2 * CACHE_LINE > self.bytes() {
            self.fetch();
        }
        let buckets = self.buckets();
        for items in bins.iter_mut().map(BudgetedVec::as_vec_mut) {
            if !Self::HAS_BUCKETS {
                self.overflow.keep_absent(items, state);
            } else if !buckets.is_empty() {
                let is_absent = |item| !holds(&buckets[bucket_of(state(item), buckets.len())], state(item));
                Isa::of(budget).run(
                    #[inline(always)]
                    || keep_where(items, is_absent),
                );
            }
        }
    }

    /// Adds the states of the items, and drops those that were not new.
    pub fn keep_added<T: Copy>(
        &mut self,
        items: &mut Vec<T>,
        state: impl Fn(T) -> S,
        budget: &Budget,
    ) -> Result<(), Stop> {
        if !Self::HAS_BUCKETS {
            return self.overflow.keep_added(items, state, budget);
        }
        let (mut kept, isa, mut states) = (0, Isa::of(budget), [S::EMPTY; 64]);
        for word in 0..items.len().div_ceil(64) {
            let count = states.iter_mut().zip(&items[word * 64..]).map(|(own, &item)| *own = state(item)).count();
            for place in ones(word, self.add(&states[..count], isa, budget)?) {
                items[kept] = items[place as usize];
                kept += 1;
            }
        }
        items.truncate(kept);
        Ok(())
    }

    /// Adds from 1 to 64 states, and returns a bit for each that is new.
    #[inline(never)]
    fn add(&mut self, states: &[S], isa: Isa, budget: &Budget) -> Result<u64, Stop> {
        self.make_room(states[0], budget)?;
        let (mut write, mut new, mut overflowing) = (self.writer(), 0, 0);
        isa.run(
            #[inline(always)]
            || {
                for (place, &state) in states.iter().enumerate() {
                    let (is_new, overflows) = write(state);
                    new |= u64::from(is_new) << place;
                    overflowing |= u64::from(overflows) << place;
                }
            },
        );
        drop(write);
        for place in ones(0, overflowing) {
            let state = states[place as usize];
            new |= u64::from(self.overflow.insert(state, hash(state), budget)?) << place;
        }
        self.len += new.count_ones() as usize;
        Ok(new)
    }

    /// Reads the whole shard in order, which is quicker than missing most of its cache lines one by one.
    #[inline(never)]
    fn fetch(&self) {
        let read = |sum, state: &S| sum ^ state.bits_at(0);
        let sum = self.places.iter().step_by(CACHE_LINE.div_ceil(size_of::<S>())).fold(0, read);
        black_box(self.overflow.iter().fold(sum, read));
    }

    #[inline(always)]
    fn buckets(&self) -> &[[S; WAYS]] {
        &self.places[self.first..].as_chunks().0[..self.used.len()]
    }

    /// Lends a function that adds a state to its bucket. It returns whether the state was added, and whether it is absent
    /// from a full bucket.
    #[inline(always)]
    fn writer(&mut self) -> impl FnMut(S) -> (bool, bool) {
        let (buckets, used) = (&mut self.places[self.first..].as_chunks_mut().0[..self.used.len()], &mut self.used[..]);
        #[inline(always)]
        move |state| {
            let number = bucket_of(state, buckets.len());
            let (bucket, used) = (&mut buckets[number], &mut used[number]);
            let (is_absent, has_room) = (!holds(bucket, state), usize::from(*used) < WAYS);
            let place = &mut bucket[usize::from(*used) % WAYS];
            *place = select_unpredictable(has_room, state, *place);
            *used += u8::from(is_absent & has_room);
            (is_absent & has_room, is_absent & !has_room)
        }
    }

    /// `own` is any state that belongs to this shard.
    #[inline(always)]
    fn make_room(&mut self, own: S, budget: &Budget) -> Result<(), Stop> {
        if self.len >= MOST_LOAD * self.used.len() { self.grow(own, budget) } else { Ok(()) }
    }

    #[cold]
    fn grow(&mut self, own: S, budget: &Budget) -> Result<(), Stop> {
        let (count, spare) = ((2 * self.used.len()).max(FIRST_BUCKETS), CACHE_LINE / size_of::<S>());
        let other = S::from_index(u64::from(shard_of(own) == shard_of(S::EMPTY)));
        let (mut places, mut used) =
            (BudgetedVec::filled(other, count * WAYS + spare, budget)?, BudgetedVec::<u8>::zeroed(count, budget)?);
        let (first, mut overflow) = (places.as_ptr().align_offset(CACHE_LINE).min(spare), BudgetedTable::default());
        let buckets = places[first..].as_chunks_mut::<WAYS>().0;
        // Says whether there was room. A free place is copied too, and stays free.
        let mut copy = |state, is_used| {
            let number = bucket_of(state, count);
            let place = buckets[number].get_mut(usize::from(used[number]));
            place.map(|place| (*place, used[number]) = (state, used[number] + u8::from(is_used))).is_some()
        };
        // Each bucket is split in two, so these all have room.
        for (bucket, &taken) in self.buckets().iter().zip(self.used.iter()) {
            (0..).zip(bucket).for_each(|(place, &state)| _ = copy(state, place < taken));
        }
        for &state in self.overflow.iter().filter(|&&state| !copy(state, true)) {
            overflow.insert(state, hash(state), budget)?;
        }
        *self = Self { places, first, used, overflow, len: self.len };
        Ok(())
    }
}

/// The number of a state's bucket, from the bits below those that choose the shard.
#[inline(always)]
fn bucket_of<S: State>(state: S, buckets: usize) -> usize {
    ((u128::from(spread(state) << SHARDS.ilog2()) * buckets as u128) >> 64) as usize
}

#[inline(always)]
fn holds<S: State>(bucket: &[S; WAYS], state: S) -> bool {
    bucket.iter().fold(false, |is_held, &own| is_held | (own == state))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    /// Fills shards 0 and 1 in rounds. A third of the states are in a sixteenth of the buckets, so those overflow.
    fn is_a_set<S: State>() {
        let (mut random, budget) = (fastrand::Rng::with_seed(1), &Budget::new());
        for (own, isa) in (0..2).flat_map(|own| Isa::all().map(move |isa| (own, isa))) {
            let states = (0..).map(S::from_index).filter(|&state| shard_of(state) == own).enumerate();
            let states =
                states.filter(|&(turn, state)| turn % 8 == 0 || bucket_of(state, 16) == 0).map(|(_, state)| state);
            let (states, mut shard, mut wanted) = (Vec::from_iter(states.take(600)), Shard::default(), HashSet::new());
            for round in 0..40 {
                assert!(states.iter().all(|&state| shard.contains(state) == wanted.contains(&state)));
                let drawn = Vec::from_iter((0..random.usize(1..=64)).map(|_| states[random.usize(..states.len())]));
                let new = Vec::from_iter(drawn.iter().copied().filter(|&state| wanted.insert(state)));
                let mut bins = [BudgetedVec::collect(drawn.repeat(2), budget).unwrap()];
                match round % 3 {
                    0 => bins[0].as_vec_mut().retain(|&state| shard.insert(state, budget).unwrap()),
                    1 if Shard::<S>::HAS_BUCKETS => {
                        let kept = ones(0, shard.add(&drawn, isa, budget).unwrap());
                        *bins[0].as_vec_mut() = kept.map(|place| drawn[place as usize]).collect();
                    }
                    _ => {
                        shard.drop_known(&mut bins, |state| state, budget);
                        shard.keep_added(bins[0].as_vec_mut(), |state| state, budget).unwrap();
                    }
                }
                assert_eq!(bins[0][..], new);
            }
            assert_eq!(shard.used.len() > FIRST_BUCKETS, Shard::<S>::HAS_BUCKETS);
            assert!(!shard.overflow.is_empty());
        }
    }

    #[test]
    fn a_shard_is_a_set_at_every_width() {
        is_a_set::<u32>();
        is_a_set::<u64>();
        is_a_set::<u128>();
        is_a_set::<[u64; 2]>();
        is_a_set::<[u64; 3]>();
    }

    #[test]
    fn the_states_for_free_places_are_of_two_shards() {
        assert_ne!(shard_of(0u32), shard_of(1u32));
        assert_ne!(shard_of(0u128), shard_of(1u128));
    }
}
