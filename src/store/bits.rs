//! A visited set for bounded spaces, at two bits a state.
//!
//! `ball` holds the states within the current depth, and `inner` those within one less. The frontier is their
//! difference. A step reads only `ball` and writes the next ball over `inner`, and then the two change places:
//!
//! ```text
//!              old   frontier   found in this step   unvisited
//! ball          1       1               0                0
//! inner         1    0, then 1          1                0
//! ```
//!
//! A search that must walk back also keeps *planes*: plane `j` holds bit `j` of each state's depth.

use std::borrow::Cow;
use std::ops::Range;

use crossbeam_utils::CachePadded;

use super::graph::past_bound;
use super::level::ListedLevels;
use super::push::WorkerScratch;
use super::select::{gather, keep_least};
use super::window_lists::WindowLists;
use crate::kernels::kernel::Kernel;
use crate::runtime::bitmap::{Bitmap, commit};
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::space::bits::ones;

/// The words that a thread takes at a time, in passes that only read and write them.
const TASK_WORDS: usize = 1 << 13;

pub(crate) struct Bits {
    pub(super) ball: Bitmap,
    pub(super) inner: Bitmap,
    planes: Vec<Bitmap>,
    most_planes: u32,
    pub(super) live: Live,
    /// The words in each run that the workers have listed in this level, if they list any.
    pub(super) listed_run_words: Option<usize>,
    pub(super) kernel: Option<Kernel>,
    pub(super) sweep_flags: SweepFlags,
    pub(super) window_lists: WindowLists,
    pub(super) workers: Vec<CachePadded<WorkerScratch>>,
}

/// Which states of a frontier to select.
#[derive(Clone, Copy)]
pub(super) enum Sieve<'a> {
    /// Those that another side has visited.
    Within(&'a Bits),
    /// Those that a function leaves, given a word's number and bits.
    Test(&'a (dyn Fn(usize, u64) -> u64 + Sync)),
}

/// What one level's sweep tells the next. [The kernels](crate::kernels::sweep) say what the flags mean.
#[derive(Default)]
pub(super) struct SweepFlags {
    /// The level that was last swept.
    pub depth: u32,
    pub changed: BudgetedVec<bool>,
    pub has_dead: BudgetedVec<bool>,
    pub is_covered: BudgetedVec<bool>,
}

/// Where the frontier lies, so that a thin level does not pay for the whole space.
pub(super) struct Live {
    /// The numbers of the runs that may hold part of it: in order if runs are longer than a word.
    pub runs: BudgetedVec<usize>,
    pub run_words: usize,
    pub all_words: usize,
}

impl Live {
    #[inline]
    pub fn words(&self, run: usize) -> Range<usize> {
        run * self.run_words..self.all_words.min((run + 1) * self.run_words)
    }

    /// The words of some runs.
    #[inline]
    pub fn list_words<'a>(&self, runs: &'a [usize]) -> Cow<'a, [usize]> {
        if self.run_words == 1 {
            return Cow::Borrowed(runs);
        }
        let mut words = Vec::with_capacity(runs.len() * self.run_words);
        runs.iter().for_each(|&run| words.extend(self.words(run)));
        Cow::Owned(words)
    }

    pub fn word_count(&self) -> usize {
        self.runs.len() * self.run_words
    }

    /// The runs in batches of about `words` words.
    pub fn tasks(&self, words: usize) -> std::slice::Chunks<'_, usize> {
        self.runs.chunks(words.div_ceil(self.run_words))
    }
}

impl Bits {
    /// Takes over the levels of a listed side, of which the frontier is at depth `last`. Depths are kept modulo 2 to the
    /// power of `most_planes`.
    pub(super) fn from_levels(
        bound: u64,
        most_planes: u32,
        (levels, last): (&dyn ListedLevels, u32),
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let words = usize::try_from(bound.div_ceil(64)).map_err(|_| Stop::Memory)?;
        let mut bits = Self {
            ball: Bitmap::new(words, budget)?,
            inner: Bitmap::staggered(words, budget)?,
            planes: Vec::new(),
            most_planes,
            listed_run_words: None,
            kernel: None,
            sweep_flags: SweepFlags::default(),
            window_lists: WindowLists::default(),
            live: Live { runs: BudgetedVec::default(), run_words: 1, all_words: words },
            workers: Vec::new(),
        };
        // Two planes are all that most searches need, and it is better to learn now that they do not fit.
        bits.add_planes(last.max(3), budget)?;
        let indices = (0..=last).flat_map(|depth| levels.indices(depth));
        commit([&mut bits.ball, &mut bits.inner].into_iter().chain(&mut bits.planes), indices, budget)?;
        for depth in 0..=last {
            let planes = bits.plane_mask(depth);
            for index in levels.indices(depth) {
                // Each state may touch a new page, which takes long enough to look at the clock.
                budget.check()?;
                if index >= bound {
                    past_bound(index);
                }
                let word = (index / 64) as usize;
                if depth < last {
                    bits.inner.insert(index);
                } else if bits.ball[word] == bits.inner[word] {
                    bits.live.runs.push(word, budget)?;
                }
                bits.ball.insert(index);
                ones(0, planes).for_each(|plane| bits.planes[plane as usize].insert(index));
            }
        }
        Ok(bits)
    }

    /// The frontier as words of a bit vector: each one's number and bits.
    pub(super) fn frontier(&self) -> impl Iterator<Item = (usize, u64)> {
        self.frontier_in(&self.live.runs)
    }

    #[inline]
    fn frontier_in<'a>(&'a self, runs: &'a [usize]) -> impl Iterator<Item = (usize, u64)> {
        let (ball, inner) = (&self.ball[..], &self.inner[..]);
        runs.iter().flat_map(|&run| self.live.words(run)).map(move |word| (word, ball[word] & !inner[word]))
    }

    pub(super) fn least_of_frontier(&self, count: usize) -> Vec<u64> {
        let mut least_words = Vec::new();
        let runs = if self.live.run_words == 1 {
            keep_least(&self.live.runs, count, &mut least_words, <[usize]>::sort_unstable);
            &least_words[..]
        } else {
            &self.live.runs[..]
        };
        self.frontier_in(runs).flat_map(|(word, bits)| ones(word, bits)).take(count).collect()
    }

    /// The states of the frontier that pass `sieve`, in order: `all`, or just the least.
    pub(super) fn select(&self, sieve: Sieve, all: bool, budget: &Budget) -> Result<BudgetedVec<u64>, Stop> {
        let (large, mut hits) = (self.live.word_count() >= 2 * TASK_WORDS, BudgetedVec::default());
        gather(self.live.tasks(budget.task_size(TASK_WORDS / 8)), large, all, &mut hits, budget, &|runs, hit| {
            let mut report = |word, bits| ones(word, bits).take(if all { 64 } else { 1 }).try_for_each(&mut *hit);
            match sieve {
                Sieve::Within(other) => {
                    let ball = &other.ball[..];
                    self.frontier_in(runs).try_for_each(|(word, bits)| report(word, bits & ball[word]))
                }
                Sieve::Test(test) => self
                    .frontier_in(runs)
                    .try_for_each(|(word, bits)| if bits == 0 { Ok(()) } else { report(word, test(word, bits)) }),
            }
        })?;
        Ok(hits)
    }

    /// The planes that hold a bit of `depth`.
    fn plane_mask(&self, depth: u32) -> u64 {
        u64::from(depth) & ((1 << self.most_planes) - 1)
    }

    fn add_planes(&mut self, depth: u32, budget: &Budget) -> Result<(), Stop> {
        while self.planes.len() < self.most_planes.min(u32::BITS - depth.leading_zeros()) as usize {
            self.planes.push(Bitmap::new(self.ball.len(), budget)?);
        }
        Ok(())
    }

    /// Writes `depth` into the planes for each state of the frontier.
    pub(super) fn record_depth(&mut self, depth: u32, budget: &Budget) -> Result<(), Stop> {
        self.add_planes(depth, budget)?;
        let (ball, inner, live) = (&self.ball[..], &self.inner[..], &self.live);
        for plane in ones(0, self.plane_mask(depth)) {
            let plane = &mut self.planes[plane as usize][..];
            if live.run_words == 1 {
                for (turn, &word) in live.runs.iter().enumerate() {
                    budget.check_at(turn)?;
                    plane[word] |= ball[word] & !inner[word];
                }
                continue;
            }
            // Runs are in order, so each task can split its own part off the plane.
            let (mut rest, mut rest_start) = (plane, 0);
            let tasks = live.tasks(budget.task_size(TASK_WORDS)).map(|runs| {
                let (start, end) = (rest_start, live.words(runs[runs.len() - 1]).end);
                let part;
                (part, rest) = std::mem::take(&mut rest).split_at_mut(end - start);
                rest_start = end;
                (runs, start, part)
            });
            budget.share(
                &mut budget.workers(live.word_count() >= 2 * TASK_WORDS),
                tasks,
                |(), (runs, start, part)| {
                    for words in runs.iter().map(|&run| live.words(run)) {
                        let sources = ball[words.clone()].iter().zip(&inner[words.clone()]);
                        part[words.start - start..]
                            .iter_mut()
                            .zip(sources)
                            .for_each(|(to, (all, old))| *to |= all & !old);
                    }
                    Ok::<(), Stop>(())
                },
            )?;
        }
        Ok(())
    }

    /// Was this state visited, at a depth that the planes cannot tell from `depth`?
    #[inline]
    pub(super) fn is_at(&self, index: u64, depth: u32) -> bool {
        self.ball.has(index) && u64::from(read_planes(&self.planes, index)) == self.plane_mask(depth)
    }

    /// The exact depths, of a side that kept them.
    pub fn into_depths(self) -> Depths {
        Depths { ball: self.ball, planes: self.planes }
    }
}

/// The depth of every visited state: one bit that says it was visited, and as many as the greatest depth needs.
pub(crate) struct Depths {
    ball: Bitmap,
    planes: Vec<Bitmap>,
}

impl Depths {
    #[inline]
    pub fn get(&self, index: u64) -> Option<u32> {
        self.ball.has(index).then(|| read_planes(&self.planes, index))
    }

    /// The bit vector of visited states, and then each plane.
    pub fn bitmaps(&self) -> Vec<&[u64]> {
        [&self.ball].into_iter().chain(&self.planes).map(|bitmap| &bitmap[..]).collect()
    }

    /// Each visited state with its depth, in order of states.
    pub fn iter(&self) -> impl Iterator<Item = (u64, u32)> {
        let indices = self.ball.iter().enumerate().flat_map(|(word, &bits)| ones(word, bits));
        indices.map(|index| (index, read_planes(&self.planes, index)))
    }

    /// The states at exactly `depth`, in order.
    pub fn at(&self, depth: u32) -> impl Iterator<Item = u64> {
        let words = if u64::from(depth) >> self.planes.len() == 0 { &self.ball[..] } else { &[] };
        words.iter().enumerate().flat_map(move |(word, &visited)| {
            let matching = self.planes.iter().enumerate().fold(visited, |matching, (j, plane)| {
                matching & if depth >> j & 1 == 1 { plane[word] } else { !plane[word] }
            });
            ones(word, matching)
        })
    }
}

#[inline]
fn read_planes(planes: &[Bitmap], index: u64) -> u32 {
    planes.iter().rfold(0, |depth, plane| depth << 1 | u32::from(plane.has(index)))
}
