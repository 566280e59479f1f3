//! Takes a thick level in a small bit vector, with no atomic instruction and no test of whether a state is visited.
//!
//! Each thread sets the bits of its neighbours in a bit vector of its own, and one pass then merges those into the next
//! ball. They need no clearing, since all that they hold has been visited by then.

use super::bits::Bits;
use super::indexed::DenseLevel;
use super::level::WIDE;
use super::push::Push;
use crate::kernels::isa::Isa;
use crate::runtime::bitmap::Bitmap;
use crate::runtime::budget::Budget;
use crate::runtime::forced::Ran;
use crate::runtime::stop::Stop;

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

    pub(super) fn scatter(&mut self, level: &DenseLevel) -> Result<Option<usize>, Stop> {
        let DenseLevel { graph, direction, budget, .. } = *level;
        let threads = self.choose_workers(level.frontier_width >= WIDE, budget);
        let (ball, live, workers) = (&self.ball[..], &self.live, &mut self.workers[..threads]);
        let push = Push { direction, ball, next: self.inner.shared(), thin: false, budget };
        budget.forced().note(Ran::Scatter);
        budget.share(workers, live.tasks(budget.task_size(TASK_WORDS)), |worker, runs| {
            graph.scatter(&push, &live.list_words(runs), worker)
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
