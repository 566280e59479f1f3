//! A visited set for sparse spaces: one hash table while it is small, then 256 shards.
//!
//! In a round of a wide level, each thread expands part of the frontier and sorts the neighbours into bins of its own,
//! one for each shard. Each shard then gets its bins from all threads, and absorbs them on one thread. That needs no
//! atomics, and a shard stays in the cache while it is filled.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crossbeam_utils::CachePadded;

use super::graph::{BatchSize, Graph};
use super::level::Level;
use super::visited::VisitedSet;
use crate::runtime::budget::Budget;
use crate::runtime::forced::Ran;
use crate::runtime::stop::Stop;
use crate::runtime::table::{BudgetedTable, hash};
use crate::runtime::threads::lock;
use crate::runtime::vec::BudgetedVec;
use crate::space::direction::Direction;
use crate::space::state::State;

const SHARDS: usize = 256;
/// The bytes of successors in one round, while the set is small.
const ROUND_BYTES: usize = 12 << 20;
/// About one core's share of the last-level cache.
const CACHE_BYTES: usize = 5 << 20;
/// One table gives way to shards at so many bytes of states, so that growing it never stalls a search for long.
const LARGEST_SINGLE: usize = 1 << 20;

/// hashbrown uses the lowest bits of a hash and the top seven, so shards use some in between.
#[inline]
fn shard_of(hash: u64) -> usize {
    (hash >> 48) as usize % SHARDS
}

pub(super) struct Hashed<S> {
    single: BudgetedTable<S>,
    /// Empty, or all that is in use.
    shards: Vec<BudgetedTable<S>>,
    expanders: Vec<CachePadded<Expander<S>>>,
    /// For each shard in turn, a bin from each thread.
    inboxes: Vec<BudgetedVec<S>>,
}

struct Expander<S> {
    bins: [BudgetedVec<S>; SHARDS],
    found: Vec<S>,
    batch_size: BatchSize,
}

impl<S> Default for Expander<S> {
    fn default() -> Self {
        Self {
            bins: std::array::from_fn(|_| BudgetedVec::default()),
            found: Vec::new(),
            batch_size: BatchSize::default(),
        }
    }
}

impl<S> Default for Hashed<S> {
    fn default() -> Self {
        Self { single: BudgetedTable::default(), shards: Vec::new(), expanders: Vec::new(), inboxes: Vec::new() }
    }
}

impl<S: State> Hashed<S> {
    pub fn clear(&mut self) {
        if !self.single.is_empty() {
            self.single.clear();
        }
        self.shards.clear();
        self.expanders.clear();
        self.inboxes.clear();
    }

    /// Adds the unvisited ones among `states`, and drops the others.
    pub fn keep_new(&mut self, states: &mut Vec<S>, budget: &Budget) -> Result<(), Stop> {
        if self.single.len() * size_of::<S>() >= LARGEST_SINGLE {
            self.split(budget)?;
        }
        let mut kept = 0;
        for i in 0..states.len() {
            let (state, hash) = (states[i], hash(states[i]));
            states[kept] = state;
            let table = self.shards.get_mut(shard_of(hash)).unwrap_or(&mut self.single);
            kept += usize::from(table.insert(state, hash, budget)?);
        }
        states.truncate(kept);
        Ok(())
    }

    fn split(&mut self, budget: &Budget) -> Result<(), Stop> {
        self.shards.resize_with(SHARDS, BudgetedTable::default);
        for &state in std::mem::take(&mut self.single).iter() {
            let hash = hash(state);
            self.shards[shard_of(hash)].insert(state, hash, budget)?;
        }
        Ok(())
    }

    /// Sorts the neighbours of the first states of `frontier` into bins, until those are full. Returns how many states.
    fn fill_bins(
        &mut self,
        graph: &Graph<S>,
        direction: Direction,
        frontier: &[S],
        budget: &Budget,
    ) -> Result<usize, Stop> {
        // Rounds grow with the set, so that each shard gets enough look-ups to repay bringing it into the cache.
        let held: usize = self.shards.iter().map(|shard| shard.allocation_size()).sum();
        let spare = budget.memory_limit().saturating_sub(budget.memory_budget().held());
        let room = ROUND_BYTES.min(budget.memory_limit() / 16).max((held / 4).min(spare / 8)) / size_of::<S>();
        let binned = AtomicUsize::new(0);
        let mut taken = 0;
        let tasks = frontier
            .chunks(self.expanders.iter().map(|expander| expander.batch_size.batch()).max().unwrap_or(1) * 4)
            .take_while(|_| binned.load(Relaxed) <= room)
            .inspect(|states| taken += states.len());
        budget.share(&mut self.expanders, tasks, |expander, mut states| {
            let expander = &mut **expander;
            while !states.is_empty() {
                let (batch, rest) = states.split_at(expander.batch_size.batch().min(states.len()));
                graph.neighbours(direction, batch, &mut expander.found);
                expander.batch_size.adjust(batch.len(), &expander.found);
                for &state in &expander.found {
                    expander.bins[shard_of(hash(state))].push(state, budget)?;
                }
                binned.fetch_add(expander.found.len(), Relaxed);
                budget.check()?;
                states = rest;
            }
            Ok::<(), Stop>(())
        })?;
        Ok(taken)
    }

    /// Swaps each thread's bins with its places in the shards' inboxes.
    fn swap_bins(&mut self) {
        let threads = self.expanders.len();
        self.inboxes.resize_with(SHARDS * threads, BudgetedVec::default);
        for (thread, expander) in self.expanders.iter_mut().enumerate() {
            for (bin, inbox) in expander.bins.iter_mut().zip(self.inboxes.chunks_mut(threads)) {
                std::mem::swap(bin, &mut inbox[thread]);
            }
        }
    }

    /// Empties each inbox into its shard, and queues the states that were new.
    fn empty_inboxes(&mut self, queue: &mut BudgetedVec<S>, budget: &Budget) -> Result<(), Stop> {
        let tasks = self.shards.iter_mut().zip(self.inboxes.chunks_mut(self.expanders.len()));
        let queue = Mutex::new(queue);
        budget.share(&mut budget.workers(true), tasks, |(), (shard, bins)| {
            if bins.iter().map(|bin| bin.len()).sum::<usize>() * 8 >= shard.len()
                && shard.allocation_size() <= CACHE_BYTES
            {
                shard.warm();
            }
            for bin in bins {
                shard.keep_new(bin.as_vec_mut(), budget)?;
                lock(&queue).extend(bin, budget)?;
                budget.count(bin.len() as u64)?;
                bin.clear();
            }
            Ok(())
        })
    }
}

impl<S: State> VisitedSet<S> for Hashed<S> {
    #[inline]
    fn contains(&self, state: S) -> bool {
        let hash = hash(state);
        self.shards.get(shard_of(hash)).unwrap_or(&self.single).contains(state, hash)
    }

    #[inline]
    fn expand(&mut self, level: &mut Level<S>) -> Result<(), Stop> {
        level.budget.forced().note(if level.is_shared { Ran::Shards } else { Ran::OneTable });
        if !level.is_shared {
            level.expand_batch();
            return Ok(());
        }
        self.split(level.budget)?;
        self.expanders.resize_with(level.budget.thread_count(true), CachePadded::default);
        let frontier = &level.lists.states[level.unexpanded.clone()];
        level.unexpanded.start += self.fill_bins(level.graph, level.direction, frontier, level.budget)?;
        Ok(())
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
        self.empty_inboxes(&mut level.lists.states, level.budget)?;
        level.width = level.lists.last().len() as u64;
        // The empty bins go back to their threads.
        self.swap_bins();
        Ok(())
    }
}
