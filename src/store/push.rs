//! Takes a level in a bit vector by expanding each state of the frontier.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::graph::{BatchSize, Graph, past_bound};
use crate::kernels::isa::Isa;
use crate::kernels::tiles::{BATCH, NOTES, TileLevel, TileSteps};
use crate::runtime::bitmap::{Bitmap, set_bits, take_frontier};
use crate::runtime::budget::Budget;
use crate::runtime::prefetch::prefetch;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::space::bits::{keep_where, ones};
use crate::space::direction::Direction;
use crate::space::plane::Plane;
use crate::space::state::State;

/// One level's push. `SHARED` says whether other threads write to `next` too.
pub(super) struct Push<'a> {
    pub direction: Direction,
    /// The states visited before this level, and after it.
    pub ball: &'a [u64],
    pub next: &'a [AtomicU64],
    /// Is the new frontier to be listed word by word?
    pub thin: bool,
    pub budget: &'a Budget<'a>,
}

impl Push<'_> {
    pub fn states<S: State, const SHARED: bool>(
        &self,
        graph: &Graph<S>,
        words: &[usize],
        worker: &mut WorkerScratch,
    ) -> Result<(), Stop> {
        let (mut states, mut found) = (Vec::new(), Vec::new());
        for &word in words {
            ones(word, take_frontier::<SHARED>(self.ball[word], &self.next[word]))
                .for_each(|index| states.push(S::from_index(index)));
        }
        let (ball, next, bound) = (self.ball, self.next, graph.properties.bound.unwrap_or(0));
        let mut rest = &states[..];
        while let Some(batch) = worker.batch_size.take(graph.properties.batch, &mut rest) {
            graph.neighbours(self.direction, batch, &mut found);
            worker.batch_size.adjust(batch.len(), &found);
            keep_where(&mut found, |state| {
                let index = state.to_index();
                if index >= bound {
                    past_bound(state);
                }
                let word = (index / 64) as usize;
                (ball[word] | next[word].load(Relaxed)) >> (index % 64) & 1 == 0
            });
            let live = worker.live.reserve(if self.thin { found.len() } else { 0 }, self.budget)?;
            let mut new = 0;
            for index in found.iter().map(|state| state.to_index()) {
                let (word, bit) = ((index / 64) as usize, 1 << (index % 64));
                let old = set_bits::<SHARED>(&next[word], bit);
                new += u64::from(old & bit == 0);
                if self.thin && old & !ball[word] == 0 {
                    live.push(word);
                }
            }
            worker.count(new, self.budget).and_then(|()| self.budget.check())?;
        }
        Ok(())
    }

    /// Sets the bits of the neighbours of the frontier in the worker's own bit vector. No thread writes to `next` meanwhile.
    pub fn scatter<S: State>(&self, graph: &Graph<S>, words: &[usize], worker: &mut WorkerScratch) -> Result<(), Stop> {
        let WorkerScratch { reached: Some(reached), batch_size, .. } = worker else { unreachable!() };
        let (reached, mut states, mut found) = (&mut reached[..], Vec::new(), Vec::new());
        for &word in words {
            ones(word, self.ball[word] & !self.next[word].load(Relaxed))
                .for_each(|index| states.push(S::from_index(index)));
        }
        let mut rest = &states[..];
        while let Some(batch) = batch_size.take(graph.properties.batch, &mut rest) {
            graph.neighbours(self.direction, batch, &mut found);
            batch_size.adjust(batch.len(), &found);
            set_all(reached, &found, graph.properties.bound.unwrap_or(0), Isa::of(self.budget));
            self.budget.check()?;
        }
        Ok(())
    }

    pub fn tiles(
        &self,
        (steps, plane): (&TileSteps, &Plane),
        is_shared: bool,
        words: &[usize],
        worker: &mut WorkerScratch,
    ) -> Result<(), Stop> {
        worker.notes.resize(NOTES, 0);
        let (level, mut width) = (TileLevel { plane, ball: self.ball, next: self.next, isa: Isa::of(self.budget) }, 0);
        for batch in words.chunks(BATCH) {
            let notes: &mut [usize; NOTES] = (&mut worker.notes[..]).try_into().expect("it was just sized");
            let (new, noted) = steps.push[usize::from(is_shared)](steps, &level, batch, notes);
            width += new;
            worker.live.extend(&notes[..if self.thin { noted } else { 0 }], self.budget)?;
        }
        worker.count(width, self.budget)
    }
}

/// Sets the bit of each state. Cache misses tend to come in runs, and then do not overlap with the hits. So while the first
/// half of `states` is set, the second is prefetched from several places at once.
fn set_all<S: State>(words: &mut [u64], states: &[S], bound: u64, isa: Isa) {
    const PLACES: usize = 8;
    isa.run(
        #[inline(always)]
        move || {
            // Locals stay in registers.
            let (words, bound, turns) = (words, bound, states.len() / (2 * PLACES));
            let set = |words: &mut [u64], state: &S| match state.to_index() {
                index if index < bound => words[(index / 64) as usize] |= 1 << (index % 64),
                _ => past_bound(*state),
            };
            let (first, second) = states.split_at(turns * PLACES);
            for (turn, states) in first.as_chunks::<PLACES>().0.iter().enumerate() {
                (0..PLACES).for_each(|place| prefetch(words, (second[place * turns + turn].to_index() / 64) as usize));
                states.iter().for_each(|state| set(words, state));
            }
            second.iter().for_each(|state| set(words, state));
        },
    );
}

/// What one thread has found in a level.
#[derive(Default)]
pub(super) struct WorkerScratch {
    /// The runs of words in which it found new states.
    pub live: BudgetedVec<usize>,
    pub width: u64,
    pub batch_size: BatchSize,
    /// Every state that it has scattered, in this level or an earlier one.
    pub reached: Option<Bitmap>,
    notes: Vec<usize>,
}

impl WorkerScratch {
    pub fn count(&mut self, states: u64, budget: &Budget) -> Result<(), Stop> {
        self.width += states;
        budget.count(states)
    }
}
