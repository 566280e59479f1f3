//! Bit-parallel search from 512 sources at once.
//!
//! Each word has a row with one bit for each source of a batch, set once that source has reached it. A level ORs each
//! word's neighbours into its row, and the new bits are the pairs at that distance.
//!
//! A word has work to do only between the arrival of the first source and of the last. So the sources of a batch are
//! chosen close together, which keeps that span to a few levels, and words are renumbered batch by batch, which keeps
//! the rows in use close together in memory. Nearby words are taken in order of their degrees, so that the processor can
//! predict where each list of neighbours ends.

use std::ops::{ControlFlow, Range};

use crossbeam_utils::CachePadded;

use super::index::Component;
use crate::kernels::isa::Isa;
use crate::puzzles::adjacency::Adjacency;
use crate::runtime::forced::Ran;
use crate::runtime::vec::BudgetedVec;
use crate::space::bits::ones;
use crate::space::state::PackedBits;
use crate::{Budget, Stop};

pub(super) const ROW_WORDS: usize = 8;
pub(super) const BATCH: usize = ROW_WORDS * 64;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Row([u64; ROW_WORDS]);

impl Row {
    /// `==` would copy both rows out of their registers.
    #[inline(always)]
    fn is(self, other: &Self) -> bool {
        (0..ROW_WORDS).fold(true, |is_same, i| is_same & (self.0[i] == other.0[i]))
    }
}

/// Some components, renumbered, with their sources divided into batches.
pub(super) struct MultiSource {
    pub graph: Adjacency,
    /// The word that each number stands for, and the number of each word of these components.
    pub words: BudgetedVec<u32>,
    pub numbers: BudgetedVec<u32>,
    /// The numbers of the sources, batch by batch.
    pub sources: BudgetedVec<u32>,
    pub batches: BudgetedVec<Batch>,
    /// The numbers in the order in which a level takes them, and the turn of each number. A component keeps its range.
    order: BudgetedVec<u32>,
    turns: BudgetedVec<u32>,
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
    rows: [&'a [Row]; 2],
}

impl Level<'_> {
    /// Is a word within this distance of the source that has this place in the batch?
    #[inline]
    pub fn has_reached(&self, source: usize, number: u32) -> bool {
        let [now, before] = self.rows.map(|rows| rows[number as usize].0[source / 64]);
        (now | before) >> (source % 64) & 1 == 1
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
        let graph = adjacency.renumbered(&words, &numbers, budget)?;
        let (order, turns) = order_by_degree(&graph, components, budget)?;
        Ok(Self { graph, words, numbers, sources, batches, order, turns })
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
            let (buffers, tally) = &mut **worker;
            let observe = |task: &mut T, level: &Level| observe(tally, task, level);
            buffers.run(self, batch, &mut task, budget, observe, &arrive)
        })?;
        Ok(workers.into_iter().map(|worker| worker.into_inner().1).collect())
    }
}

/// The number of a word that is in none of the components.
pub(super) const UNPLACED: u32 = u32::MAX;

/// Sorts each run of nearby numbers by degree. Returns that order, and its inverse.
fn order_by_degree(
    graph: &Adjacency,
    components: &[Component],
    budget: &Budget,
) -> Result<(BudgetedVec<u32>, BudgetedVec<u32>), Stop> {
    const NEARBY: usize = 2048;
    let mut order = BudgetedVec::collect(0..graph.vertices() as u32, budget)?;
    let (mut turns, mut rest) = (BudgetedVec::zeroed(order.len(), budget)?, &mut order[..]);
    for numbers in components.iter().filter_map(|component| rest.split_off_mut(..component.size)) {
        for nearby in numbers.chunks_mut(NEARBY) {
            budget.check()?;
            let mut keys =
                Vec::from_iter(nearby.iter().map(|&own| (graph.of(own).len() as u64) << 32 | u64::from(own)));
            u64::sort(&mut keys);
            nearby.iter_mut().zip(keys).for_each(|(number, key)| *number = key as u32);
        }
    }
    (0..).zip(order.iter()).for_each(|(turn, &number)| turns[number as usize] = turn);
    Ok((order, turns))
}

#[derive(Default)]
struct Buffers {
    /// A level reads one and writes the other. A finished word is whole in one of them, and its neighbours finish before
    /// they would read the other.
    rows: [BudgetedVec<Row>; 2],
    /// A bit for each turn: has a source come next to that word, and have all sources reached it?
    woken: BudgetedVec<u64>,
    finished: BudgetedVec<u64>,
    /// The words that are woken and not finished, and those that this level reaches for the first time.
    active: BudgetedVec<u32>,
    newly_reached: BudgetedVec<u32>,
}

impl Buffers {
    fn run<T>(
        &mut self,
        MultiSource { graph, sources, order, turns, .. }: &MultiSource,
        Batch { members, sources: own }: &Batch,
        task: &mut T,
        budget: &Budget,
        mut observe: impl FnMut(&mut T, &Level) -> Result<ControlFlow<()>, Stop>,
        arrive: impl Fn(&mut T, u32, u32, [u64; ROW_WORDS]),
    ) -> Result<(), Stop> {
        let (sources, words) = (&sources[own.clone()], members.start / 64..members.end.div_ceil(64));
        let [rows, next_rows] = self.rows.each_mut().map(|rows| cleared(rows, members.clone(), budget));
        let (mut rows, mut next_rows, mut full) = (rows?, next_rows?, Row::default());
        let (woken, finished) =
            (cleared(&mut self.woken, words.clone(), budget)?, cleared(&mut self.finished, words.clone(), budget)?);
        let newly_reached = cleared(&mut self.newly_reached, 0..members.len() + 1, budget)?;
        let mark = |bits: &mut [u64], number: u32, is_set: bool| {
            let turn = turns[number as usize];
            bits[turn as usize / 64] |= u64::from(is_set) << (turn % 64);
        };
        for (bit, &source) in sources.iter().enumerate() {
            rows[source as usize].0[bit / 64] = 1 << (bit % 64);
            full.0[bit / 64] |= 1 << (bit % 64);
            newly_reached[bit] = source;
            mark(woken, source, true);
        }

        let (mut new_pairs, mut new_words) = (sources.len() as u64, sources.len());
        for distance in 0.. {
            newly_reached[..new_words]
                .iter()
                .flat_map(|&word| graph.of(word))
                .for_each(|&next| mark(woken, next, true));
            self.active.clear();
            let active = self.active.reserve(members.len(), budget)?;
            for word in words.clone() {
                ones(word, woken[word] & !finished[word]).for_each(|turn| active.push(order[turn as usize]));
            }
            let level = Level { distance, new_pairs, unfinished: active, rows: [rows, next_rows] };
            if observe(task, &level)?.is_break() || active.is_empty() {
                break;
            }
            budget.check()?;
            (new_pairs, new_words) = Isa::of(budget).run(
                #[inline(always)]
                || {
                    let (rows, next_rows, mut new_pairs, mut new_words) = (&*rows, &mut *next_rows, [0; ROW_WORDS], 0);
                    for &word in active.iter() {
                        let old = rows[word as usize];
                        let row = graph.of(word).iter().fold(old, |row, &other| {
                            Row(std::array::from_fn(|i| row.0[i] | rows[other as usize].0[i]))
                        });
                        next_rows[word as usize] = row;
                        let new: [u64; ROW_WORDS] = std::array::from_fn(|i| row.0[i] ^ old.0[i]);
                        arrive(task, distance + 1, word, new);
                        (0..ROW_WORDS).for_each(|i| new_pairs[i] += u64::from(new[i].count_ones()));
                        newly_reached[new_words] = word;
                        new_words += usize::from(old.is(&Row::default()));
                        mark(finished, word, row.is(&full));
                    }
                    (new_pairs.iter().sum(), new_words)
                },
            );
            std::mem::swap(&mut rows, &mut next_rows);
        }
        Ok(())
    }
}

/// Lengthens a buffer to the end of `range`, and clears that range.
fn cleared<'a, T: Copy + Default>(
    buffer: &'a mut BudgetedVec<T>,
    range: Range<usize>,
    budget: &Budget,
) -> Result<&'a mut [T], Stop> {
    buffer.resize(range.end.max(buffer.len()), T::default(), budget)?;
    buffer[range].fill(T::default());
    Ok(buffer)
}
