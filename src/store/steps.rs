//! The four ways to take a level in a bit vector, and the choice among them.
//!
//! - *Push* expands the frontier's live words. It costs what the frontier holds.
//! - *Scatter* does the same for a thick level, into a bit vector for each thread.
//! - *Pull* asks each unvisited state for a visited predecessor, and stops at the first (Beamer's bottom-up step).
//! - *Sweep* lets a kernel move whole stretches of words. Each stretch has one owner, so it needs no atomics.

use crossbeam_utils::CachePadded;

use super::bits::Bits;
use super::indexed::{Dead, DenseLevel, Indexed};
use super::level::{Level, WIDE};
use super::push::Push;
use super::visited::VisitedSet;
use crate::kernels::isa::Isa;
use crate::kernels::kernel::Kernel;
use crate::kernels::tiles::TileSteps;
use crate::runtime::budget::Budget;
use crate::runtime::forced::Ran;
use crate::runtime::stop::Stop;
use crate::space::direction::Direction;
use crate::space::plane::Plane;
use crate::space::state::State;
use crate::space::structure::Structure;

/// The words in a run, where a level is too thick to list word by word.
const THICK_RUN: usize = 64;
/// The words of the frontier that a thread pushes or pulls at a time.
const TASK_WORDS: usize = 256;

/// A level is one round. All threads write to one bit vector, so a state's owner is the word that holds it.
impl<S: State> VisitedSet<S> for Bits {
    #[inline]
    fn contains(&self, state: S) -> bool {
        self.ball.has(state.to_index())
    }

    fn expand(&mut self, level: &mut Level<S>) -> Result<(), Stop> {
        let Level { graph, direction, budget, depth, frontier_width, visited, .. } = *level;
        self.take_step(&DenseLevel { graph, direction, budget, depth, frontier_width, visited })
    }

    fn exchange(&mut self, level: &mut Level<S>) -> Result<(), Stop> {
        self.join_lists(level.budget)
    }

    fn absorb(&mut self, level: &mut Level<S>) -> Result<(), Stop> {
        level.width = self.close_level(level.depth, level.budget)?;
        Ok(())
    }
}

impl Bits {
    fn take_step(&mut self, level: &DenseLevel) -> Result<(), Stop> {
        let kernel = self.kernel.take();
        let run_words = self.take_best_step(kernel.as_ref(), level);
        self.kernel = kernel;
        run_words.map(|run_words| self.listed_run_words = run_words)
    }

    /// Joins the threads' lists of where the new frontier lies.
    fn join_lists(&mut self, budget: &Budget) -> Result<(), Stop> {
        let (first, others) = self.workers.split_first_mut().expect("a level has a worker");
        if self.listed_run_words.is_none() {
            let runs = self.ball.len().div_ceil(THICK_RUN);
            first.live.reserve(runs, budget)?.extend(0..runs);
        }
        self.live.run_words = self.listed_run_words.unwrap_or(THICK_RUN);
        self.live.runs.clear();
        std::mem::swap(&mut self.live.runs, &mut first.live);
        for worker in others {
            self.live.runs.extend(&worker.live, budget)?;
            worker.live.clear();
        }
        Ok(())
    }

    /// Makes the new states the frontier, and returns how many they are.
    fn close_level(&mut self, depth: u32, budget: &Budget) -> Result<u64, Stop> {
        std::mem::swap(&mut self.ball, &mut self.inner);
        let width = self.workers.iter_mut().map(|worker| std::mem::take(&mut worker.width)).sum();
        self.record_depth(depth, budget).map(|()| width)
    }
}

/// Each step returns the words in each run that the threads have listed, or `None` if the new frontier may lie anywhere.
impl Bits {
    fn take_best_step(&mut self, kernel: Option<&Kernel>, level: &DenseLevel) -> Result<Option<usize>, Stop> {
        let DenseLevel { graph, direction, budget, frontier_width: width, visited, .. } = *level;
        let (properties, words) = (graph.properties(), self.ball.len() as u64);
        let unvisited = properties.bound.unwrap_or(u64::MAX) - visited;
        // Lists of predecessors may leave out a start that no move enters, so the first level is never pulled.
        let may_pull =
            properties.gapless && visited > width && (direction == Direction::Forward || properties.undirected);
        let forced = budget.forced();
        match (kernel, properties.structure) {
            #[cfg(feature = "dials")]
            (Some(Kernel::Sweep(sweep)), ..) if wants_sweep(graph, width, words, budget) => self.sweep(&**sweep, level),
            (Some(Kernel::Tiles(steps)), Some(Structure::Plane(plane)))
                if forced.sweeps != Some(false) && graph.dead() == Dead::None =>
            {
                self.push(graph, direction, Some((steps, plane)), width, budget)
            }
            // A state that a pull does not reach costs as much as pushing one, so few may be left.
            _ if may_pull && forced.pulls.unwrap_or(width >= words && width >= unvisited) && graph.can_pull() => {
                self.pull(graph, budget)
            }
            _ if self.prepare_scatter(width, budget) => self.scatter(level),
            _ => self.push(graph, direction, None, width, budget),
        }
    }

    /// Readies the threads for a level, and returns how many take part.
    pub(super) fn choose_workers(&mut self, large: bool, budget: &Budget) -> usize {
        let threads = budget.thread_count(large);
        if self.workers.len() < threads {
            self.workers.resize_with(threads, CachePadded::default);
        }
        threads
    }

    fn push(
        &mut self,
        graph: &dyn Indexed,
        direction: Direction,
        tiles: Option<(&TileSteps, &Plane)>,
        width: u64,
        budget: &Budget,
    ) -> Result<Option<usize>, Stop> {
        let live_words = width.min(self.live.word_count() as u64);
        let thin = live_words <= self.ball.len() as u64 / 16;
        let threads = self.choose_workers(if tiles.is_some() { live_words >= WIDE * 4 } else { width >= WIDE }, budget);
        let push = Push { direction, ball: &self.ball, next: self.inner.shared(), thin, budget };
        let live = &self.live;
        budget.forced().note(if tiles.is_some() { Ran::Tiles } else { Ran::Push });
        budget.share(&mut self.workers[..threads], live.tasks(budget.task_size(TASK_WORDS)), |worker, runs| {
            let words = &live.list_words(runs);
            match tiles {
                Some(tiles) => push.tiles(tiles, threads > 1, words, worker),
                None => graph.push(&push, threads > 1, words, worker),
            }
        })?;
        Ok(thin.then_some(1))
    }

    fn pull(&mut self, graph: &dyn Indexed, budget: &Budget) -> Result<Option<usize>, Stop> {
        let threads = self.choose_workers(self.ball.len() > TASK_WORDS, budget);
        let (ball, dead) = (&self.ball[..], graph.dead_words(self.ball.len(), budget)?);
        let per_task = budget.task_size(THICK_RUN);
        let tasks = self.inner.chunks_mut(per_task).zip((0..).step_by(per_task));
        budget.forced().note(Ran::Pull);
        budget.share(&mut self.workers[..threads], tasks, |worker, (next, start)| {
            next.copy_from_slice(&ball[start..][..next.len()]);
            graph.pull(ball, start, next);
            { dead }.clear(start, next);
            worker.count(Isa::of(budget).count_new(next, &ball[start..]), budget)
        })?;
        Ok(None)
    }
}

/// Is it quicker to sweep so many `words` than to push a frontier of this `width`?
pub(super) fn wants_sweep(graph: &dyn Indexed, width: u64, words: u64, budget: &Budget) -> bool {
    let words_per_push = if graph.dead() == Dead::Tested { 2 } else { 256 };
    budget.forced().sweeps.unwrap_or(width >= words / words_per_push)
}
