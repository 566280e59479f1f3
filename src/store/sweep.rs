//! Takes a level in a bit vector by a kernel that rewrites whole stretches of it.

use crossbeam_utils::CachePadded;

use super::bits::Bits;
use super::indexed::DenseLevel;
use crate::kernels::isa::Isa;
use crate::kernels::sweep::{Sweep, SweepInput, SweepLists, SweepOutput};
use crate::runtime::forced::Ran;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::space::bits::keep_where;

/// The words that a thread sweeps at a time.
pub(super) const TASK_WORDS: usize = 1 << 13;

impl Bits {
    pub(super) fn sweep(&mut self, sweep: &dyn Sweep, level: &DenseLevel) -> Result<Option<usize>, Stop> {
        let DenseLevel { graph, budget, depth, .. } = *level;
        let (stretch, block, words) = (sweep.stretch(), sweep.block(), self.ball.len());
        let threads = self.choose_workers(words > 2 * TASK_WORDS, budget);
        let (dead, flags) = (graph.dead_words(words, budget)?, &mut self.sweep_flags);
        if flags.has_dead.is_empty() {
            flags.has_dead = dead.by_block(words / block, block, budget)?;
        }
        if std::mem::replace(&mut flags.depth, depth) + 1 != depth || flags.is_covered.is_empty() {
            flags.is_covered = BudgetedVec::zeroed(words / block, budget)?;
            flags.changed = BudgetedVec::zeroed(words / stretch, budget)?;
            for words in self.live.runs.iter().map(|&run| self.live.words(run)) {
                flags.changed[words.start / stretch..words.end.div_ceil(stretch)].fill(true);
            }
        }

        let (changed, has_dead) = (&flags.changed[..], &flags.has_dead[..]);
        let input = SweepInput { ball: &self.ball, changed, has_dead, parity: 0, isa: Isa::of(budget) };
        let (per_task, blocks) = (budget.task_size(TASK_WORDS).div_ceil(stretch), stretch / block);
        let mut grew = BudgetedVec::zeroed(words / stretch, budget)?;
        let parts = self.inner.chunks_mut(per_task * stretch).zip(flags.is_covered.chunks_mut(per_task * blocks));
        let tasks = parts.zip(grew.chunks_mut(per_task)).zip((0..).step_by(per_task));
        budget.forced().note(Ran::Sweep);
        let with_lists = |worker| (worker, CachePadded::new(SweepLists::default()));
        let mut workers = Vec::from_iter(self.workers[..threads].iter_mut().map(with_lists));
        budget.share(&mut workers, tasks, |(worker, lists), (((next, is_covered), grew), first)| {
            let (mut dead, mut width) = (dead, 0);
            let stretches = next.chunks_exact_mut(stretch).zip(is_covered.chunks_exact_mut(blocks));
            for (((words, is_covered), grew), number) in stretches.zip(grew).zip(first..) {
                let before = &input.ball[number * stretch..][..stretch];
                if sweep.grow(&input, number, SweepOutput { before, words, is_covered }, lists) {
                    dead.clear(number * stretch, words);
                    let new = input.isa.count_new(words, before);
                    (*grew, width) = (new > 0, width + new);
                }
            }
            worker.count(width, budget)
        })?;
        if cfg!(test) && flags.is_covered.iter().zip(self.inner.chunks(block)).any(|(&is, new)| is && new[0] != 0) {
            budget.forced().note(Ran::CoveredBlock);
        }
        let live = self.workers[0].live.reserve(grew.len(), budget)?;
        live.extend(0..grew.len());
        keep_where(live, |number| grew[number]);
        flags.changed = grew;
        Ok(Some(stretch))
    }
}
