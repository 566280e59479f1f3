//! The three ways to take a level in a bit vector, and the choice among them.
//!
//! - *Push* expands the frontier's live words. It costs what the frontier holds.
//! - *Pull* asks each unvisited state for a visited predecessor, and stops at the first (Beamer's bottom-up step).
//! - *Sweep* lets a kernel move whole stretches of words. Each stretch has one owner, so it needs no atomics.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crossbeam_utils::CachePadded;

use super::bits::Bits;
use super::graph::{BatchSize, Graph, past_bound};
use super::moves::Predecessors;
use super::side::WIDE;
use crate::kernels::isa::Isa;
use crate::kernels::kernel::Kernel;
use crate::kernels::sweep::{Sweep, SweepInput};
use crate::kernels::tiles::TileSteps;
use crate::runtime::budget::Budget;
use crate::runtime::forced::Ran;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::space::bits::{keep_where, ones};
use crate::space::direction::Direction;
use crate::space::plane::Plane;
use crate::space::state::State;
use crate::space::structure::Structure;

/// The words in a run, where a level is too thick to list word by word.
const THICK_RUN: usize = 64;
/// The words of the frontier that a thread pushes or pulls at a time.
const TASK_WORDS: usize = 256;
/// The words that a thread sweeps at a time.
const SWEEP_WORDS: usize = 1 << 13;

/// What one thread has found in a level.
#[derive(Default)]
pub(super) struct WorkerScratch {
    live: BudgetedVec<usize>,
    width: u64,
    batch_size: BatchSize,
    notes: Vec<usize>,
}

impl WorkerScratch {
    fn count(&mut self, states: u64, budget: &Budget) -> Result<(), Stop> {
        self.width += states;
        budget.count(states)
    }
}

impl Bits {
    /// Takes a level, given the states in the frontier and in the ball. Returns the states in the new frontier.
    pub(super) fn advance<S: State>(
        &mut self,
        graph: &Graph<S>,
        direction: Direction,
        (width, visited): (u64, u64),

        budget: &Budget,
    ) -> Result<u64, Stop> {
        let (properties, words) = (graph.properties, self.ball.len() as u64);
        let unvisited = properties.bound.unwrap_or(u64::MAX) - visited;
        // Lists of predecessors may leave out a start that no move enters, so the first level is never pulled.
        let may_pull =
            properties.gapless && visited > width && (direction == Direction::Forward || properties.undirected);
        let forced = budget.forced();
        match (self.kernel.clone().as_deref(), properties.structure, graph.predecessors) {
            // Pushing one state costs about as much as sweeping 256 words.
            (Some(Kernel::Sweep(sweep)), ..) if forced.sweeps.unwrap_or(width >= words / 256) => {
                self.sweep(&**sweep, graph, budget)?;
            }
            (Some(Kernel::Tiles(steps)), Some(Structure::Plane(plane)), _)
                if forced.sweeps != Some(false) && graph.dead.is_empty() =>
            {
                self.push(graph, direction, Some((steps, plane)), width, budget)?;
            }
            // A state that a pull does not reach costs as much as pushing one, so few may be left.
            (.., Some(predecessors)) if may_pull && forced.pulls.unwrap_or(width >= words && width >= unvisited) => {
                self.pull(predecessors, graph, budget)?;
            }
            _ => self.push(graph, direction, None, width, budget)?,
        }
        std::mem::swap(&mut self.ball, &mut self.inner);
        Ok(self.workers.iter_mut().map(|worker| std::mem::take(&mut worker.width)).sum())
    }

    /// Readies the threads for a level, and returns how many take part.
    fn choose_workers(&mut self, large: bool, budget: &Budget) -> usize {
        let threads = budget.thread_count(large);
        if self.workers.len() < threads {
            self.workers.resize_with(threads, CachePadded::default);
        }
        threads
    }

    /// Makes the runs that the threads listed the live ones.
    fn gather_live(&mut self, run_words: usize, budget: &Budget) -> Result<(), Stop> {
        self.live.run_words = run_words;
        self.live.runs.clear();
        std::mem::swap(&mut self.live.runs, &mut self.workers[0].live);
        for worker in &mut self.workers[1..] {
            self.live.runs.extend(&worker.live, budget)?;
            worker.live.clear();
        }
        if run_words > 1 { self.live.runs.sort_distinct(budget) } else { Ok(()) }
    }

    fn make_all_live(&mut self, budget: &Budget) -> Result<(), Stop> {
        let runs = self.ball.len().div_ceil(THICK_RUN);
        self.workers[0].live.reserve(runs, budget)?.extend(0..runs);
        self.gather_live(THICK_RUN, budget)
    }

    fn push<S: State>(
        &mut self,
        graph: &Graph<S>,
        direction: Direction,
        tiles: Option<(&TileSteps, &Plane)>,
        width: u64,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let live_words = width.min(self.live.word_count() as u64);
        let thin = live_words <= self.ball.len() as u64 / 16;
        let threads = self.choose_workers(if tiles.is_some() { live_words >= WIDE * 4 } else { width >= WIDE }, budget);
        let push = Push { graph, direction, ball: &self.ball, next: self.inner.shared(), thin, budget };
        let live = &self.live;
        budget.forced().note(if tiles.is_some() { Ran::Tiles } else { Ran::Push });
        budget.share(&mut self.workers[..threads], live.tasks(budget.task_size(TASK_WORDS)), |worker, runs| {
            let mut listed = Vec::new();
            let words = if live.run_words == 1 {
                runs
            } else {
                listed.extend(runs.iter().flat_map(|&run| live.words(run)));
                &listed
            };
            match (tiles, threads > 1) {
                (Some(tiles), true) => push.tiles::<true>(tiles, words, worker),
                (Some(tiles), false) => push.tiles::<false>(tiles, words, worker),
                (None, true) => push.states::<true>(words, worker),
                (None, false) => push.states::<false>(words, worker),
            }
        })?;
        if thin { self.gather_live(1, budget) } else { self.make_all_live(budget) }
    }

    fn pull<S: State>(
        &mut self,
        predecessors: &dyn Predecessors<S>,
        graph: &Graph<S>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let threads = self.choose_workers(self.ball.len() > TASK_WORDS, budget);
        let (ball, dead) = (&self.ball[..], graph.dead.words(budget)?);
        let per_task = budget.task_size(THICK_RUN);
        let tasks = self.inner.chunks_mut(per_task).zip((0..).step_by(per_task));
        budget.forced().note(Ran::Pull);
        budget.share(&mut self.workers[..threads], tasks, |worker, (next, start)| {
            next.copy_from_slice(&ball[start..][..next.len()]);
            predecessors.pull(ball, start, next);
            clear_dead(dead, start, next);
            worker.count(Isa::of(budget).count_new(next, &ball[start..]), budget)
        })?;
        self.make_all_live(budget)
    }

    fn sweep<S: State>(&mut self, sweep: &dyn Sweep, graph: &Graph<S>, budget: &Budget) -> Result<(), Stop> {
        let (stretch, isa) = (sweep.stretch(), Isa::of(budget));
        let mut changed = BudgetedVec::filled(false, self.ball.len() / stretch, budget)?;
        for words in self.live.runs.iter().map(|&run| self.live.words(run)) {
            changed[words.start / stretch..words.end.div_ceil(stretch)].fill(true);
        }
        let threads = self.choose_workers(self.ball.len() > 2 * SWEEP_WORDS, budget);
        let (level, dead) = (SweepInput { ball: &self.ball, changed: &changed, isa }, graph.dead.words(budget)?);
        let per_task = budget.task_size(SWEEP_WORDS).div_ceil(stretch);
        budget.forced().note(Ran::Sweep);
        let tasks = self.inner.chunks_mut(per_task * stretch).zip((0..).step_by(per_task));
        budget.share(&mut self.workers[..threads], tasks, |worker, (next, first)| {
            let (mut dead, mut width) = (dead, 0);
            for (next, number) in next.chunks_exact_mut(stretch).zip(first..) {
                if sweep.grow(&level, number, next) {
                    dead = clear_dead(dead, number * stretch, next);
                    let new = isa.count_new(next, &level.ball[number * stretch..]);
                    if new > 0 {
                        worker.live.push(number, budget)?;
                        width += new;
                    }
                }
            }
            worker.count(width, budget)
        })?;
        self.gather_live(stretch, budget)
    }
}

/// Clears the dead states in `words`, which begin at word number `start`. Returns the dead words after them.
#[inline]
fn clear_dead<'a>(mut dead: &'a [(usize, u64)], start: usize, words: &mut [u64]) -> &'a [(usize, u64)] {
    if dead.first().is_some_and(|&(word, _)| word < start) {
        dead = &dead[dead.partition_point(|&(word, _)| word < start)..];
    }
    while let Some(&(word, bits)) = dead.first().filter(|&&(word, _)| word < start + words.len()) {
        words[word - start] &= !bits;
        dead = &dead[1..];
    }
    dead
}

/// One level's push. `SHARED` says whether other threads write to `next` too.
struct Push<'a, S> {
    graph: &'a Graph<'a, S>,
    direction: Direction,
    ball: &'a [u64],
    next: &'a [AtomicU64],
    /// Is the new frontier to be listed word by word?
    thin: bool,
    budget: &'a Budget<'a>,
}

impl<S: State> Push<'_, S> {
    /// Sets `bits` in a word of the next ball, and returns the word as it was.
    #[inline(always)]
    fn set<const SHARED: bool>(word: &AtomicU64, bits: u64) -> u64 {
        let old = word.load(Relaxed);
        if !SHARED {
            word.store(old | bits, Relaxed);
        } else if bits & !old != 0 {
            return word.fetch_or(bits, Relaxed);
        }
        old
    }

    /// Copies the frontier's part of a word into the next ball, and returns it.
    #[inline(always)]
    fn retire<const SHARED: bool>(&self, word: usize) -> u64 {
        self.ball[word] & !Self::set::<SHARED>(&self.next[word], self.ball[word])
    }

    fn states<const SHARED: bool>(&self, words: &[usize], worker: &mut WorkerScratch) -> Result<(), Stop> {
        let (mut states, mut found) = (Vec::new(), Vec::new());
        for &word in words {
            ones(word, self.retire::<SHARED>(word)).for_each(|index| states.push(S::from_index(index)));
        }
        let (ball, next, bound) = (self.ball, self.next, self.graph.properties.bound.unwrap_or(0));
        let mut rest = &states[..];
        while !rest.is_empty() {
            let batch;
            (batch, rest) = rest.split_at(worker.batch_size.batch().min(rest.len()));
            self.graph.neighbours(self.direction, batch, &mut found);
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
                let old = Self::set::<SHARED>(&next[word], bit);
                new += u64::from(old & bit == 0);
                if self.thin && old & !ball[word] == 0 {
                    live.push(word);
                }
            }
            worker.count(new, self.budget).and_then(|()| self.budget.check())?;
        }
        Ok(())
    }

    fn tiles<const SHARED: bool>(
        &self,
        (steps, plane): (&TileSteps, &Plane),
        words: &[usize],
        worker: &mut WorkerScratch,
    ) -> Result<(), Stop> {
        /// A batch of tiles reaches fewer others than this: 25 each at most, where the plane wraps.
        const NOTES: usize = 2048;
        worker.notes.resize(NOTES, 0);
        let (ball, next) = (self.ball, &self.next[..self.ball.len()]);
        let mut width = 0;
        for batch in words.chunks(64) {
            let notes: &mut [usize; NOTES] = (&mut worker.notes[..]).try_into().expect("it was just sized");
            let (new, noted) = Isa::of(self.budget).run(
                #[inline(always)]
                || {
                    let (mut new, mut noted) = (0, 0);
                    let frontier = batch.iter().map(|&tile| (tile, self.retire::<SHARED>(tile)));
                    steps.spread(
                        plane,
                        frontier,
                        #[inline(always)]
                        |tile, cells| {
                            let (known, cells) = (ball[tile], cells & !ball[tile]);
                            if cells == 0 {
                                return;
                            }
                            let old = Self::set::<SHARED>(&next[tile], cells);
                            new += u64::from((cells & !old).count_ones());
                            // Whether a tile has just become live cannot be predicted, so it is noted either way.
                            notes[noted % NOTES] = tile;
                            noted += usize::from(old & !known == 0);
                        },
                    );
                    (new, noted)
                },
            );
            width += new;
            worker.live.extend(&notes[..if self.thin { noted } else { 0 }], self.budget)?;
        }
        worker.count(width, self.budget)
    }
}
