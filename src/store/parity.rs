//! The visited states of a census in a bipartite space, at one bit a state.
//!
//! The even states lie in one bit vector and the odd ones in another. The frontier is all in one of them, and a level
//! sweeps that one into the other. So it takes half the work and half the memory of a sweep in [`Bits`](super::bits::Bits).

use crossbeam_utils::CachePadded;

use super::dead::words_of;
use super::dead_words::DeadWords;
use super::indexed::Indexed;
use super::level::ListedLevels;
use super::sweep::TASK_WORDS;
use crate::kernels::isa::Isa;
use crate::kernels::parity::ParitySplit;
use crate::kernels::sweep::{SweepInput, SweepLists, SweepOutput};
use crate::runtime::bitmap::{Bitmap, commit};
use crate::runtime::budget::Budget;
use crate::runtime::forced::Ran;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::space::bits::ones;
use crate::space::state::PackedBits;

/// Where fewer than one stretch in this many has changed, it is quicker to follow their moves than to try every stretch.
const THIN: usize = 32;

pub(crate) struct ParityBits {
    split: ParitySplit,
    /// The frontier is in the first.
    halves: [Half; 2],
    /// For each stretch: does it hold part of the frontier?
    changed: BudgetedVec<bool>,
    /// For each block: are the frontier's states there covered? The level that writes a half sets these flags, and the
    /// next level, which reads that half, obeys them. So one list serves both halves.
    is_covered: BudgetedVec<bool>,
    workers: Vec<CachePadded<Worker>>,
}

struct Half {
    parity: usize,
    visited: Bitmap,
    dead: BudgetedVec<(usize, u64)>,
    has_dead: BudgetedVec<bool>,
    /// For each stretch, its live states that are still to be visited. One that has none is not swept.
    unvisited: BudgetedVec<u64>,
}

struct Worker {
    lists: SweepLists,
    /// A stretch with its new states.
    grown: Bitmap,
    width: u64,
    least: Least,
}

/// The least new states that a thread has found, in order.
#[derive(Default)]
struct Least {
    states: Vec<u64>,
    /// How many are wanted. It drops to 0 when the thread has passed them, since it takes its stretches in order.
    wanted: usize,
}

impl ParityBits {
    /// Takes over the levels of a listed side. Returns `None` if the space has no [`ParitySplit`], if the starts differ
    /// in parity, or if a limit is reached.
    pub(super) fn from_levels(
        graph: &dyn Indexed,
        (levels, last): (&dyn ListedLevels, u32),
        budget: &Budget,
    ) -> Option<Self> {
        let split = ParitySplit::new(graph.properties().structure?)?;
        let first = split.parity(levels.indices(0).next()?);
        let are_alike = levels.indices(0).all(|start| split.parity(start) == first);
        are_alike.then(|| Self::new(graph, split, (first + last as usize) % 2, (levels, last), budget).ok())?
    }

    fn new(
        graph: &dyn Indexed,
        split: ParitySplit,
        frontier_parity: usize,
        (levels, last): (&dyn ListedLevels, u32),
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let words = usize::try_from(split.bound / 64).map_err(|_| Stop::Memory)?;
        let (stretch, block) = (split.sweep.stretch(), split.sweep.block());
        let mut dead_in = <[BudgetedVec<u64>; 2]>::default();
        for dead in graph.dead_words(2 * words, budget)?.listed_states().filter(|&dead| dead / 2 < split.bound) {
            dead_in[split.parity(dead)].push(split.index(dead), budget)?;
        }
        let mut half = |parity: usize, visited: Bitmap| {
            let dead = words_of(std::mem::take(&mut dead_in[parity]), budget)?;
            let has_dead = DeadWords::listed(&dead).by_block(words / block, block, budget)?;
            let mut unvisited = BudgetedVec::filled(split.sweep.states(), split.stretches, budget)?;
            for &(word, bits) in dead.iter() {
                unvisited[word / stretch] -= ones(word, bits).filter(|&index| split.holds(index)).count() as u64;
            }
            Ok::<_, Stop>(Half { parity, visited, dead, has_dead, unvisited })
        };
        let mut halves = [
            half(frontier_parity, Bitmap::new(words, budget)?)?,
            half(1 - frontier_parity, Bitmap::staggered(words, budget)?)?,
        ];
        let mut changed = BudgetedVec::zeroed(words / stretch, budget)?;
        for (age, depth) in (0..=last).rev().enumerate() {
            let indices = BudgetedVec::collect(levels.indices(depth).map(|index| split.index(index)), budget)?;
            if age == 0 {
                commit(halves.iter_mut().map(|half| &mut half.visited), indices.iter().copied(), budget)?;
                indices.iter().for_each(|&index| changed[(index / 64) as usize / stretch] = true);
            }
            for &index in indices.iter() {
                budget.check()?;
                halves[age % 2].visited.insert(index);
                halves[age % 2].unvisited[(index / 64) as usize / stretch] -= u64::from(split.holds(index));
            }
        }
        let worker = |_| {
            let grown = Bitmap::new(stretch, budget)?;
            Ok::<_, Stop>(CachePadded::new(Worker {
                lists: SweepLists::default(),
                grown,
                width: 0,
                least: Least::default(),
            }))
        };
        let workers = (0..budget.thread_count(words > 2 * TASK_WORDS)).map(worker).collect::<Result<_, _>>()?;
        Ok(Self { split, halves, changed, is_covered: BudgetedVec::zeroed(words / block, budget)?, workers })
    }

    /// Adds the next level. Returns its width, and its `count` least states in order.
    pub fn advance(&mut self, count: usize, budget: &Budget) -> Result<(u64, Vec<u64>), Stop> {
        // A stretch is marked if it must be swept, and stays marked if it grows.
        let mut marks = self.stretches_to_sweep(budget)?;
        let (split, sweep, [from, into]) = (&self.split, &*self.split.sweep, &mut self.halves);
        let (stretch, blocks, parity) = (sweep.stretch(), sweep.stretch() / sweep.block(), into.parity);
        let (changed, has_dead, dead) = (&self.changed[..], &into.has_dead[..], DeadWords::listed(&into.dead));
        let input = SweepInput { ball: &from.visited, changed, has_dead, parity, isa: Isa::of(budget) };

        let per_task = budget.task_size(TASK_WORDS).div_ceil(stretch);
        let parts = into.visited.chunks_mut(per_task * stretch).zip(self.is_covered.chunks_mut(per_task * blocks));
        let tasks =
            parts.zip(marks.chunks_mut(per_task).zip(into.unvisited.chunks_mut(per_task))).zip((0..).step_by(per_task));
        for worker in &mut self.workers {
            (worker.lists, worker.least) = (SweepLists::default(), Least { states: Vec::new(), wanted: count });
        }
        budget.forced().note(Ran::ParitySweep);
        budget.share(&mut self.workers, tasks, |worker, (((visited, is_covered), (marks, unvisited)), first)| {
            let (Worker { lists, grown, least, .. }, mut dead, mut width) = (&mut **worker, dead, 0);
            let stretches = visited.chunks_exact_mut(stretch).zip(is_covered.chunks_exact_mut(blocks));
            for (((before, is_covered), (mark, unvisited)), number) in
                stretches.zip(marks.iter_mut().zip(unvisited)).zip(first..)
            {
                if std::mem::take(mark)
                    && *unvisited > 0
                    && sweep.grow(&input, number, SweepOutput { before, words: grown, is_covered }, lists)
                {
                    dead.clear(number * stretch, grown);
                    let new = input.isa.count_new(grown, before);
                    if new > 0 {
                        if least.wanted > 0 {
                            let words = grown.iter().zip(&*before).zip(number * stretch..);
                            least.add(words.flat_map(|((now, before), word)| ones(word, now & !before)), split, parity);
                        }
                        before.copy_from_slice(grown);
                        (*mark, *unvisited, width) = (true, *unvisited - new, width + new);
                    }
                }
            }
            worker.width += width;
            budget.count(width)
        })?;
        self.changed = marks;
        self.halves.swap(0, 1);

        let mut least = Vec::from_iter(self.workers.iter_mut().flat_map(|worker| worker.least.states.drain(..)));
        u64::sort(&mut least);
        least.truncate(count);
        Ok((self.workers.iter_mut().map(|worker| std::mem::take(&mut worker.width)).sum(), least))
    }

    fn stretches_to_sweep(&self, budget: &Budget) -> Result<BudgetedVec<bool>, Stop> {
        let (all, changed) = (self.changed.len(), (0..).zip(self.changed.iter()).filter(|stretch| *stretch.1));
        let (is_thin, sweep) = (changed.clone().nth(all / THIN).is_none(), &self.split.sweep);
        let mut marks = BudgetedVec::filled(!is_thin, all, budget)?;
        if is_thin {
            let targets = |(stretch, _)| (0..sweep.ways()).filter_map(move |way| sweep.target(stretch, way));
            changed.flat_map(targets).for_each(|target| marks[target] = true);
        }
        Ok(marks)
    }
}

impl Least {
    /// Offers the states of this `parity` at some `indices`, which are greater than all before them.
    fn add(&mut self, mut indices: impl Iterator<Item = u64>, split: &ParitySplit, parity: usize) {
        while self.wanted > 0
            && let Some(index) = indices.next()
        {
            if self.states.get(self.wanted - 1).is_some_and(|&last| last < split.pair(index)[0]) {
                self.wanted = 0;
            } else {
                let state = split.state(index, parity);
                self.states.insert(self.states.partition_point(|&other| other < state), state);
                self.states.truncate(self.wanted);
            }
        }
    }
}
