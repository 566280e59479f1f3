//! Bit-parallel search from 512 sources at once.
//!
//! Each word has a row with one bit for each source of a batch, set once that source has reached it. A level ORs each
//! word's neighbours into its row, and the new bits are the pairs at that distance.
//!
//! A word has work to do only between the arrival of the first source and of the last. So the sources of a batch are
//! chosen close together, which keeps that span to a few levels, and words are renumbered batch by batch, which keeps
//! the rows in use close together in memory.

use std::ops::{ControlFlow, Range};

use crossbeam_utils::CachePadded;

use super::index::Component;
use crate::kernels::isa::Isa;
use crate::puzzles::adjacency::Adjacency;
use crate::runtime::forced::Ran;
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, Stop};

pub(super) const ROW_WORDS: usize = 8;
pub(super) const BATCH: usize = ROW_WORDS * 64;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Row([u64; ROW_WORDS]);

/// Some components, renumbered, with their sources divided into batches.
pub(super) struct MultiSource {
    pub graph: Adjacency,
    /// The word that each number stands for, and the number of each word of these components.
    pub words: BudgetedVec<u32>,
    pub numbers: BudgetedVec<u32>,
    /// The numbers of the sources, batch by batch.
    pub sources: BudgetedVec<u32>,
    pub batches: BudgetedVec<Batch>,
}

#[derive(Clone)]
pub(super) struct Batch {
    /// The numbers of its component.
    pub members: Range<usize>,
    /// Its part of [`MultiSource::sources`].
    pub sources: Range<usize>,
}

/// How a batch stands after a level.
pub(super) struct Level<'a> {
    pub distance: u32,
    /// The pairs of a source and a word at this distance.
    pub new_pairs: u64,
    /// Words that some source has yet to reach. Each such word is among them by the level before it is first reached.
    pub unfinished: &'a [u32],
    rows: &'a [Row],
}

impl Level<'_> {
    /// Is a word within this distance of the source that has this place in the batch?
    #[inline]
    pub fn has_reached(&self, source: usize, number: u32) -> bool {
        self.rows[number as usize].0[source / 64] >> (source % 64) & 1 == 1
    }
}

impl MultiSource {
    /// Each batch takes the unplaced words nearest to some word, until it has enough sources.
    pub fn new(
        adjacency: &Adjacency,
        components: &[Component],
        is_source: impl Fn(u32) -> bool,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let mut numbers = BudgetedVec::filled(UNPLACED, adjacency.vertices(), budget)?;
        let mut seen_by = BudgetedVec::filled(0u32, adjacency.vertices(), budget)?;
        let [mut words, mut sources, mut queue, mut members] = <[BudgetedVec<u32>; 4]>::default();
        let (mut batches, mut search) = (BudgetedVec::default(), 0);
        for component in components {
            let range = words.len()..words.len() + component.size;
            queue.resize(component.size + 1, 0, budget)?;
            // A first search only lists the component. Each later one starts from the farthest word that is left.
            let mut seed = Some(component.first_word);
            while let Some(start) = seed {
                budget.check()?;
                search += 1;
                (queue[0], seen_by[start as usize]) = (start, search);
                let (mut next, mut end, first) = (0, 1, sources.len());
                while next < end && words.len() < range.end && sources.len() < first + BATCH {
                    let word = queue[next];
                    next += 1;
                    if !members.is_empty() && numbers[word as usize] == UNPLACED {
                        numbers[word as usize] = words.len() as u32;
                        words.push(word, budget)?;
                        sources.extend(is_source(word).then_some(numbers[word as usize]).as_slice(), budget)?;
                    }
                    for &other in adjacency.of(word) {
                        queue[end] = other;
                        end += usize::from(std::mem::replace(&mut seen_by[other as usize], search) != search);
                    }
                }
                if members.is_empty() {
                    members.extend(&queue[..end], budget)?;
                } else if sources.len() > first {
                    batches.push(Batch { members: range.clone(), sources: first..sources.len() }, budget)?;
                }
                while members.as_vec_mut().pop_if(|word| numbers[*word as usize] != UNPLACED).is_some() {}
                seed = members.last().copied();
            }
        }
        Ok(Self { graph: adjacency.renumbered(&words, &numbers, budget)?, words, numbers, sources, batches })
    }

    /// Runs each batch on some thread. `observe` sees its levels from 0, with the batch's task and that thread's tally.
    pub fn run<T: Send, W: Default + Send>(
        &self,
        tasks: impl Iterator<Item = T> + Send,
        budget: &Budget,
        observe: impl Fn(&mut W, &mut T, &Level) -> Result<ControlFlow<()>, Stop> + Sync,
    ) -> Result<Vec<W>, Stop> {
        self.run_with_arrivals(tasks, budget, observe, |_, _, _, _| {})
    }

    /// Like [`run`](Self::run). `arrive` is also given a distance from 1, the number of a word, and a bit for each source at
    /// that distance from it.
    pub fn run_with_arrivals<T: Send, W: Default + Send>(
        &self,
        tasks: impl Iterator<Item = T> + Send,
        budget: &Budget,
        observe: impl Fn(&mut W, &mut T, &Level) -> Result<ControlFlow<()>, Stop> + Sync,
        arrive: impl Fn(&mut T, u32, u32, [u64; ROW_WORDS]) + Sync,
    ) -> Result<Vec<W>, Stop> {
        budget.forced().note(Ran::MultiSource);
        let mut workers = budget.workers::<CachePadded<(Buffers, W)>>(self.words.len() > BATCH);
        budget.share(&mut workers, self.batches.iter().zip(tasks), |worker, (batch, mut task)| {
            let ((buffers, tally), sources) = (&mut **worker, &self.sources[batch.sources.clone()]);
            let observe = |task: &mut T, level: &Level| observe(tally, task, level);
            buffers.run(&self.graph, (batch.members.clone(), sources), &mut task, budget, observe, &arrive)
        })?;
        Ok(workers.into_iter().map(|worker| worker.into_inner().1).collect())
    }
}

/// The number of a word that is in none of the components.
pub(super) const UNPLACED: u32 = u32::MAX;

#[derive(Default)]
struct Buffers {
    rows: BudgetedVec<Row>,
    /// How many sources have reached each word, or `None` while no neighbour has been reached.
    reached: BudgetedVec<Option<u16>>,
    /// The words that some source is next to and some has yet to reach, and their rows for the next level.
    active: BudgetedVec<u32>,
    joining: BudgetedVec<u32>,
    next_rows: BudgetedVec<Row>,
}

impl Buffers {
    fn run<T>(
        &mut self,
        graph: &Adjacency,
        (members, sources): (Range<usize>, &[u32]),
        task: &mut T,
        budget: &Budget,
        mut observe: impl FnMut(&mut T, &Level) -> Result<ControlFlow<()>, Stop>,
        arrive: impl Fn(&mut T, u32, u32, [u64; ROW_WORDS]),
    ) -> Result<(), Stop> {
        self.rows.resize(graph.vertices(), Row::default(), budget)?;
        self.reached.resize(graph.vertices(), None, budget)?;
        self.next_rows.resize(members.len().max(self.next_rows.len()), Row::default(), budget)?;
        let (rows, reached, next_rows) = (&mut self.rows[..], &mut self.reached[..], &mut self.next_rows[..]);
        self.active.clear();
        let (active, joining) =
            (self.active.reserve(members.len(), budget)?, self.joining.reserve(members.len(), budget)?);
        rows[members.clone()].fill(Row::default());
        reached[members].fill(None);
        for (bit, &source) in sources.iter().enumerate() {
            rows[source as usize].0[bit / 64] = 1 << (bit % 64);
            reached[source as usize] = Some(1);
            active.push(source);
        }
        sources.iter().for_each(|&source| wake(graph.of(source), reached, active));

        let mut new_pairs = sources.len() as u64;
        for distance in 0.. {
            if observe(task, &Level { distance, new_pairs, unfinished: active, rows })?.is_break() || active.is_empty()
            {
                break;
            }
            budget.check()?;
            new_pairs = Isa::of(budget).run(
                #[inline(always)]
                || {
                    for (&word, next) in active.iter().zip(next_rows.iter_mut()) {
                        *next = graph.of(word).iter().fold(rows[word as usize], |row, &other| {
                            Row(std::array::from_fn(|i| row.0[i] | rows[other as usize].0[i]))
                        });
                    }
                    let (mut new_pairs, mut kept) = (0, 0);
                    for i in 0..active.len() {
                        let (word, row) = (active[i], next_rows[i]);
                        let count = row.0.iter().map(|bits| bits.count_ones() as u16).sum::<u16>();
                        let before = reached[word as usize].replace(count).unwrap_or(0);
                        let old = std::mem::replace(&mut rows[word as usize], row);
                        arrive(task, distance + 1, word, std::array::from_fn(|i| row.0[i] ^ old.0[i]));
                        new_pairs += u64::from(count - before);
                        if before == 0 {
                            wake(graph.of(word), reached, joining);
                        }
                        active[kept] = word;
                        kept += usize::from(usize::from(count) < sources.len());
                    }
                    active.truncate(kept);
                    new_pairs
                },
            );
            active.append(joining);
        }
        Ok(())
    }
}

/// Adds to `active` those of `words` that have never been in it.
#[inline(always)]
fn wake(words: &[u32], reached: &mut [Option<u16>], active: &mut Vec<u32>) {
    for &word in words {
        if reached[word as usize].is_none() {
            reached[word as usize] = Some(0);
            active.push(word);
        }
    }
}
