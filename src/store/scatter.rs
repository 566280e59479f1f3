//! Takes a thick level in a small bit vector, with no atomic instruction and no test of whether a state is visited.
//!
//! Each thread sets the bits of its neighbours in a bit vector of its own, and one pass then merges those into the next
//! ball. They need no clearing, since all that they hold has been visited by then.

use super::bits::Bits;
use super::graph::past_bound;
use super::level::{Level, WIDE};
use super::push::WorkerScratch;
use crate::kernels::isa::Isa;
use crate::runtime::bitmap::Bitmap;
use crate::runtime::budget::Budget;
use crate::runtime::forced::Ran;
use crate::runtime::stop::Stop;
use crate::space::bits::ones;
use crate::space::state::State;

/// Beyond this, a copy for each thread takes more memory than its speed is worth.
const MOST_WORDS: usize = 1 << 20;
const TASK_WORDS: usize = 256;

impl Bits {
    /// Gives each thread a bit vector, if a frontier of this `width` repays merging them and memory is plentiful.
    pub(super) fn prepare_scatter(&mut self, width: u64, budget: &Budget) -> bool {
        let (words, threads) = (self.ball.len(), budget.thread_count(true));
        // States are counted only in the merge, which is too late for a limit on them.
        let fits = words <= MOST_WORDS && words * threads <= budget.memory_limit() / 128;
        let is_worthwhile = || fits && budget.limits().states.is_none() && width >= (words * threads / 8) as u64;
        if !budget.forced().scatters.unwrap_or_else(is_worthwhile) {
            return false;
        }
        self.choose_workers(true, budget);
        self.workers[..threads].iter_mut().all(|worker| {
            worker.reached = worker.reached.take().or_else(|| Bitmap::new(words, budget).ok());
            worker.reached.is_some()
        })
    }

    pub(super) fn scatter<S: State>(&mut self, level: &Level<S>) -> Result<Option<usize>, Stop> {
        let Level { graph, direction, budget, .. } = *level;
        let threads = self.choose_workers(level.frontier_width >= WIDE, budget);
        let (ball, inner, live, workers) = (&self.ball[..], &self.inner[..], &self.live, &mut self.workers[..threads]);
        let bound = graph.properties.bound.unwrap_or(0);
        budget.forced().note(Ran::Scatter);
        budget.share(workers, live.tasks(budget.task_size(TASK_WORDS)), |worker, runs| {
            let WorkerScratch { reached: Some(reached), batch_size, .. } = &mut **worker else { unreachable!() };
            let (reached, mut states, mut found) = (&mut reached[..], Vec::new(), Vec::new());
            for word in runs.iter().flat_map(|&run| live.words(run)) {
                ones(word, ball[word] & !inner[word]).for_each(|index| states.push(S::from_index(index)));
            }
            let mut rest = &states[..];
            while let Some(batch) = batch_size.take(&mut rest) {
                graph.neighbours(direction, batch, &mut found);
                batch_size.adjust(batch.len(), &found);
                set_all(reached, &found, bound, Isa::of(budget));
                budget.check()?;
            }
            Ok::<(), Stop>(())
        })?;

        let all_reached = Vec::from_iter(workers.iter_mut().map(|worker| worker.reached.take()));
        let tasks = self.inner.chunks_mut(TASK_WORDS * 8).zip((0..).step_by(TASK_WORDS * 8));
        budget.share(workers, tasks, |worker, (next, start)| {
            next.copy_from_slice(&ball[start..][..next.len()]);
            for reached in all_reached.iter().flatten() {
                next.iter_mut().zip(&reached[start..]).for_each(|(next, reached)| *next |= reached);
            }
            worker.count(Isa::of(budget).count_new(next, &ball[start..]), budget)
        })?;
        workers.iter_mut().zip(all_reached).for_each(|(worker, reached)| worker.reached = reached);
        Ok(None)
    }
}

fn set_all<S: State>(words: &mut [u64], states: &[S], bound: u64, isa: Isa) {
    isa.run(
        #[inline(always)]
        move || {
            // Locals stay in registers.
            let (words, bound) = (words, bound);
            for &state in states {
                match state.to_index() {
                    index if index < bound => words[(index / 64) as usize] |= 1 << (index % 64),
                    _ => past_bound(state),
                }
            }
        },
    );
}
