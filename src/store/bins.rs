//! The expand and exchange steps of a wide level, for a visited set in shards.
//!
//! Each thread expands part of the frontier and sorts the neighbours into bins of its own, one for each shard. Each
//! shard then gets its bins from all threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crossbeam_utils::CachePadded;

use super::found::Found;
use super::graph::BatchSize;
use super::level::Level;
use crate::runtime::prefetch::prefetch;
use crate::runtime::stop::Stop;
use crate::runtime::table::spread;
use crate::runtime::vec::BudgetedVec;
use crate::space::state::State;

pub(super) const SHARDS: usize = 256;

/// The shard that owns a state.
#[inline]
pub(super) fn shard_of<S: State>(state: S) -> usize {
    (spread(state) >> (64 - SHARDS.ilog2())) as usize
}

/// Bins of `T`, which is a state, or a state with its parent.
pub(super) struct Bins<S, T> {
    expanders: Vec<CachePadded<Expander<S, T>>>,
    /// For each shard in turn, a bin from each thread.
    inboxes: Vec<BudgetedVec<T>>,
}

struct Expander<S, T> {
    bins: [BudgetedVec<T>; SHARDS],
    found: Found<S>,
    batch_size: BatchSize,
}

impl<S, T> Default for Expander<S, T> {
    fn default() -> Self {
        let bins = [const { BudgetedVec::new() }; SHARDS];
        Self { bins, found: Found::default(), batch_size: BatchSize::default() }
    }
}

impl<S, T> Default for Bins<S, T> {
    fn default() -> Self {
        Self { expanders: Vec::new(), inboxes: Vec::new() }
    }
}

impl<S: State, T: Send> Bins<S, T> {
    pub fn clear(&mut self) {
        self.expanders.clear();
        self.inboxes.clear();
    }

    /// Expands more of the frontier, until the bins hold about so many `bytes`.
    ///
    /// `item` makes what a bin holds from a batch's neighbours, the place of one among them, and the place of the batch
    /// in the frontier.
    pub fn fill(
        &mut self,
        level: &mut Level<S>,
        bytes: usize,
        item: impl Fn(&Found<S>, usize, usize) -> T + Sync,
    ) -> Result<(), Stop> {
        let Level { graph, direction, budget, records_parents, .. } = *level;
        self.expanders.resize_with(budget.thread_count(true), CachePadded::default);
        let batch = self.expanders.iter().map(|expander| expander.batch_size.batch(graph)).max().unwrap_or(1);
        let task_size = graph.properties.batch.unwrap_or(4 * batch);
        let (binned, mut taken) = (AtomicUsize::new(0), 0);
        let tasks = level.lists.states[level.unexpanded.clone()]
            .chunks(task_size)
            .take_while(|_| binned.load(Relaxed) <= bytes / size_of::<T>())
            .inspect(|states| taken += states.len())
            .zip((level.expanded()..).step_by(task_size));
        budget.share(&mut self.expanders, tasks, |expander, (mut states, mut place)| {
            let Expander { bins, found, batch_size } = &mut **expander;
            while let Some(batch) = batch_size.take(graph.properties.batch, &mut states) {
                graph.expand(direction, batch, records_parents, found);
                batch_size.adjust(batch.len(), &found.states);
                for (i, &state) in found.states.iter().enumerate() {
                    let bin = &mut bins[shard_of(state)];
                    // The processor cannot follow so many streams by itself.
                    prefetch(bin, bin.len() + 96 / size_of::<T>() + 1);
                    bin.push(item(found, i, place), budget)?;
                }
                binned.fetch_add(found.states.len(), Relaxed);
                budget.check()?;
                place += batch.len();
            }
            Ok::<(), Stop>(())
        })?;
        level.unexpanded.start += taken;
        Ok(())
    }

    /// Swaps each thread's bins with its places in the shards' inboxes.
    pub fn swap(&mut self) {
        let threads = self.expanders.len();
        self.inboxes.resize_with(SHARDS * threads, BudgetedVec::default);
        for (thread, expander) in self.expanders.iter_mut().enumerate() {
            for (bin, inbox) in expander.bins.iter_mut().zip(self.inboxes.chunks_mut(threads)) {
                std::mem::swap(bin, &mut inbox[thread]);
            }
        }
    }

    /// Each shard's bins.
    pub fn inboxes(&mut self) -> impl Iterator<Item = &mut [BudgetedVec<T>]> + Send {
        self.inboxes.chunks_mut(self.expanders.len())
    }
}
