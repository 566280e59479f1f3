//! A visited set for sparse spaces: one hash table while it is small, then 256 shards.
//!
//! In a wide level, each shard absorbs its [`Bins`] on one thread. That needs no atomics, and a shard stays in the cache
//! while it is filled.

use std::sync::Mutex;

use super::bins::{Bins, SHARDS, shard_of};
use super::found::Found;
use super::level::Level;
use super::shard::Shard;
use super::slots::{SLOTS, Slots};
use super::visited::VisitedSet;
use crate::runtime::budget::Budget;
use crate::runtime::forced::Ran;
use crate::runtime::stop::Stop;
use crate::runtime::table::{BudgetedTable, hash};
use crate::runtime::threads::lock;
use crate::runtime::vec::BudgetedVec;
use crate::space::state::State;

/// The bytes of successors in one round, while the set is small.
const ROUND_BYTES: usize = 24 << 20;
/// One table gives way to shards at so many bytes of states, so that growing it never stalls a search for long.
const LARGEST_SINGLE: usize = 1 << 20;
/// One table gets slots once it has so many states, which repay filling them.
const FEWEST_FOR_SLOTS: usize = 100;

type WithParents<S> = BudgetedVec<(S, u32)>;

pub(super) struct Hashed<S> {
    single: BudgetedTable<S>,
    /// Empty, or all that is in use.
    shards: Vec<Shard<S>>,
    /// While there is a filler, these hold states that the table lacks. Afterward they hold those last found.
    slots: Slots<S>,
    filler: Option<S>,
    bins: Bins<S, S>,
    bins_with_parents: Bins<S, (S, u32)>,
    /// For each shard, its share of the level so far with parents.
    fresh: Vec<WithParents<S>>,
}

impl<S> Default for Hashed<S> {
    fn default() -> Self {
        let (single, shards, slots, bins, bins_with_parents, fresh) = Default::default();
        Self { single, shards, slots, filler: None, bins, bins_with_parents, fresh }
    }
}

impl<S: State> Hashed<S> {
    pub fn clear(&mut self) {
        if !self.single.is_empty() {
            self.single.clear();
        }
        self.shards.clear();
        self.slots.clear();
        self.filler = None;
        self.bins.clear();
        self.bins_with_parents.clear();
        self.fresh.clear();
    }

    /// Adds the unvisited ones among `found`, and drops the others.
    pub fn keep_new(&mut self, found: &mut Found<S>, budget: &Budget) -> Result<(), Stop> {
        match self.single.len() {
            len if len * size_of::<S>() >= LARGEST_SINGLE => self.split(budget)?,
            len if len >= SLOTS / 8 && self.filler.is_some() => self.flush_slots(budget)?,
            len if len >= FEWEST_FOR_SLOTS && self.slots.is_empty() && Slots::<S>::ARE_WORTHWHILE => self.start_slots(),
            _ => {}
        }
        let mut grown = Ok(());
        let mut insert = |table: &mut BudgetedTable<S>, state| {
            table.insert(state, hash(state), budget).map_err(|reason| grown = Err(reason)) == Ok(true)
        };
        if let Some(filler) = self.filler {
            found.keep(self.slots.owner(filler, |state| insert(&mut self.single, state)));
            return grown;
        } else if !self.slots.is_empty() {
            found.keep(self.slots.writer());
        }
        if self.shards.is_empty() {
            found.keep(|state| insert(&mut self.single, state));
        } else {
            found.keep(|state| {
                self.shards[shard_of(state)].insert(state, budget).map_err(|reason| grown = Err(reason)) == Ok(true)
            });
        }
        grown
    }

    /// From here on a new state goes into the table only if its slots are taken, so a small search seldom grows the table.
    fn start_slots(&mut self) {
        let filler = *self.filler.insert(*self.single.iter().next().expect("it is not empty"));
        self.slots.fill(filler);
        self.single.iter().copied().map(self.slots.owner(filler, |_| false)).for_each(drop);
    }

    /// Adds to the table the states that only the slots hold.
    fn flush_slots(&mut self, budget: &Budget) -> Result<(), Stop> {
        let Some(filler) = self.filler else { return Ok(()) };
        for &state in self.slots.states().iter().filter(|&&state| state != filler) {
            self.single.insert(state, hash(state), budget)?;
        }
        self.filler = None;
        Ok(())
    }

    fn split(&mut self, budget: &Budget) -> Result<(), Stop> {
        self.flush_slots(budget)?;
        self.shards.resize_with(SHARDS, Shard::default);
        for &state in std::mem::take(&mut self.single).iter() {
            self.shards[shard_of(state)].insert(state, budget)?;
        }
        Ok(())
    }

    /// Rounds grow with the set, so that each shard gets enough look-ups to repay bringing it into the cache.
    fn round_bytes(&self, budget: &Budget) -> usize {
        let held: usize = self.shards.iter().map(|shard| shard.bytes()).sum();
        let spare = budget.memory_limit().saturating_sub(budget.memory_budget().held());
        ROUND_BYTES.min(budget.memory_limit() / 16).max((held / 4).min(spare / 8))
    }

    /// Empties each inbox into its shard, and lists the states that were new, in any order.
    fn absorb_states(&mut self, level: &mut Level<S>) -> Result<(), Stop> {
        let (budget, list) = (level.budget, Mutex::new(&mut level.lists.states));
        let tasks = self.shards.iter_mut().zip(self.bins.inboxes());
        budget.share(&mut budget.workers(true), tasks, |(), (shard, bins)| {
            shard.drop_known(bins, |state| state, budget);
            for bin in bins {
                shard.keep_added(bin.as_vec_mut(), |state| state, budget)?;
                lock(&list).extend(bin, budget)?;
                budget.count(bin.len() as u64)?;
                bin.clear();
            }
            Ok(())
        })
    }

    /// Like [`absorb_states`](Self::absorb_states), but the same on any number of threads: a state keeps its earliest
    /// parent, and the level is listed by shard and then by parent.
    fn absorb_with_parents(&mut self, level: &mut Level<S>) -> Result<(), Stop> {
        let budget = level.budget;
        self.fresh.resize_with(SHARDS, Default::default);
        let tasks = self.shards.iter_mut().zip(&mut self.fresh).zip(self.bins_with_parents.inboxes());
        let mut workers = budget.workers::<WithParents<S>>(true);
        budget.share(&mut workers, tasks, |unvisited, ((shard, fresh), bins)| {
            shard.drop_known(bins, |(state, _)| state, budget);
            merge_by_parent(bins, unvisited, budget)?;
            shard.keep_added(unvisited.as_vec_mut(), |(state, _)| state, budget)?;
            fresh.extend(unvisited, budget)?;
            budget.count(unvisited.len() as u64)
        })?;
        for fresh in self.fresh.iter_mut().filter(|_| level.unexpanded.is_empty()) {
            level.lists.states.reserve(fresh.len(), budget)?.extend(fresh.iter().map(|&(state, _)| state));
            level.lists.parents.reserve(fresh.len(), budget)?.extend(fresh.iter().map(|&(_, parent)| parent));
            fresh.clear();
        }
        Ok(())
    }

    fn swap_bins(&mut self) {
        self.bins.swap();
        self.bins_with_parents.swap();
    }
}

/// Replaces `merged` by what the bins hold, in order of parents, and empties them.
///
/// A thread takes its tasks in order, so each bin is in order already, and has long runs that no other breaks into.
fn merge_by_parent<S: State>(
    bins: &mut [WithParents<S>],
    merged: &mut WithParents<S>,
    budget: &Budget,
) -> Result<(), Stop> {
    merged.clear();
    let merged = merged.reserve(bins.iter().map(|bin| bin.len()).sum(), budget)?;
    let mut rests = Vec::from_iter(bins.iter().map(|bin| &bin[..]).filter(|bin| !bin.is_empty()));
    while !rests.is_empty() {
        let (mut first, mut limit) = (0, u32::MAX);
        for (other, rest) in rests.iter().enumerate().skip(1) {
            limit = limit.min(rest[0].1.max(rests[first][0].1));
            first = if rest[0].1 < rests[first][0].1 { other } else { first };
        }
        let rest = rests[first];
        let (run, later) = rest.split_at(rest.iter().position(|&(_, parent)| parent > limit).unwrap_or(rest.len()));
        merged.extend_from_slice(run);
        rests[first] = later;
        if later.is_empty() {
            rests.swap_remove(first);
        }
    }
    bins.iter_mut().for_each(BudgetedVec::clear);
    Ok(())
}

impl<S: State> VisitedSet<S> for Hashed<S> {
    #[inline]
    fn contains(&self, state: S) -> bool {
        match self.shards.get(shard_of(state)) {
            Some(shard) => shard.contains(state),
            None => self.filler.is_some() && self.slots.holds(state) || self.single.contains(state, hash(state)),
        }
    }

    #[inline]
    fn expand(&mut self, level: &mut Level<S>) -> Result<(), Stop> {
        level.budget.forced().note(if level.is_shared { Ran::Shards } else { Ran::OneTable });
        if !level.is_shared {
            level.expand_batch();
            return Ok(());
        }
        self.split(level.budget)?;
        let bytes = self.round_bytes(level.budget);
        if level.records_parents {
            self.bins_with_parents
                .fill(level, bytes, |found, i, batch| (found.states[i], batch as u32 + found.parents[i]))
        } else {
            self.bins.fill(level, bytes, |found, i, _| found.states[i])
        }
    }

    #[inline]
    fn exchange(&mut self, level: &mut Level<S>) -> Result<(), Stop> {
        if level.is_shared {
            self.swap_bins();
        }
        Ok(())
    }

    #[inline]
    fn absorb(&mut self, level: &mut Level<S>) -> Result<(), Stop> {
        if !level.is_shared {
            self.keep_new(&mut level.batch.found, level.budget)?;
            return level.list_batch();
        }
        if level.records_parents { self.absorb_with_parents(level) } else { self.absorb_states(level) }?;
        level.width = level.lists.last().len() as u64;
        // The empty bins go back to their threads.
        self.swap_bins();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bins_merge_in_order_of_parents() {
        let (mut random, budget) = (fastrand::Rng::with_seed(1), &Budget::new());
        for threads in 1..6 {
            let (mut bins, mut merged) =
                (Vec::from_iter((0..threads).map(|_| WithParents::default())), Default::default());
            let found = Vec::from_iter((0..600u32).map(|state| (state, state / 3)));
            found.chunks(6).for_each(|task| bins[random.usize(..threads)].extend(task, budget).unwrap());
            merge_by_parent(&mut bins, &mut merged, budget).unwrap();
            assert!(merged[..] == found && bins.iter().all(|bin| bin.is_empty()));
        }
    }
}
