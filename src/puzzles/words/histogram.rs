//! How many pairs of words lie at each distance, by bit-parallel search from many sources at once.
//!
//! Each word has a row with one bit for each source of a batch, set once that source has reached it. A level ORs each
//! word's neighbours into its row, and the new bits are the pairs at that distance.
//!
//! A word has work to do only between the arrival of the first source and of the last. So the sources of a batch are
//! chosen close together, which keeps that span to a few levels, and words are renumbered batch by batch, which keeps
//! the rows in use close together in memory.

use crossbeam_utils::CachePadded;

use super::index::Component;
use crate::kernels::isa::Isa;
use crate::puzzles::adjacency::Adjacency;
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, Stop};

const ROW_WORDS: usize = 8;
const BATCH: usize = ROW_WORDS * 64;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Row([u64; ROW_WORDS]);

/// Unordered pairs at distance 1, 2 and so on.
pub(super) fn histogram(adjacency: &Adjacency, components: &[Component], budget: &Budget) -> Result<Vec<u64>, Stop> {
    let order = order_by_batches(adjacency, components, budget)?;
    let mut numbers = BudgetedVec::filled(0, adjacency.vertices(), budget)?;
    (0..).zip(order.iter()).for_each(|(number, &word)| numbers[word as usize] = number);
    let numbers = &numbers;
    let arcs = || {
        (0..)
            .zip(order.iter())
            .flat_map(|(from, &word)| adjacency.of(word).iter().map(move |&to| (from, numbers[to as usize])))
    };
    let renumbered = Adjacency::new(order.len(), arcs, budget)?;

    let mut end = 0;
    let batches = components.iter().flat_map(|component| {
        end += component.size;
        let members = end - component.size..end;
        members.clone().step_by(BATCH).map(move |first| (members.clone(), first..members.end.min(first + BATCH)))
    });
    let mut workers = budget.workers::<CachePadded<Batch>>(order.len() > BATCH);
    budget
        .share(&mut workers, batches, |batch, (members, sources)| batch.run(&renumbered, members, sources, budget))?;
    let levels = workers.iter().map(|batch| batch.pairs.len()).max().unwrap_or(0);
    let ordered_pairs = |level| workers.iter().filter_map(|batch| batch.pairs.get(level)).sum::<u64>();
    Ok((0..levels).map(|level| ordered_pairs(level) / 2).filter(|&pairs| pairs > 0).collect())
}

/// The words of each component in turn, so that each batch is the unplaced words nearest to some word.
fn order_by_batches(
    adjacency: &Adjacency,
    components: &[Component],
    budget: &Budget,
) -> Result<BudgetedVec<u32>, Stop> {
    let mut is_placed = BudgetedVec::filled(false, adjacency.vertices(), budget)?;
    let mut seen_by = BudgetedVec::filled(0u32, adjacency.vertices(), budget)?;
    let (mut order, mut queue, mut search) = (BudgetedVec::default(), BudgetedVec::default(), 0);
    for component in components {
        // A first search only lists the component. Each later one starts from the farthest word that is left.
        let (mut members, end) = (BudgetedVec::default(), order.len() + component.size);
        let mut seed = Some(component.first_word);
        while let Some(start) = seed {
            budget.check()?;
            search += 1;
            queue.clear();
            queue.push(start, budget)?;
            seen_by[start as usize] = search;
            let (mut next, full) = (0, end.min(order.len() + BATCH));
            while next < queue.len() && order.len() < full {
                let word = queue[next];
                next += 1;
                if !members.is_empty() && !std::mem::replace(&mut is_placed[word as usize], true) {
                    order.push(word, budget)?;
                }
                for &other in adjacency.of(word) {
                    if std::mem::replace(&mut seen_by[other as usize], search) != search {
                        queue.push(other, budget)?;
                    }
                }
            }
            if members.is_empty() {
                std::mem::swap(&mut members, &mut queue);
            }
            while members.as_vec_mut().pop_if(|word| is_placed[*word as usize]).is_some() {}
            seed = members.last().copied();
        }
    }
    Ok(order)
}

#[derive(Default)]
struct Batch {
    /// Ordered pairs at distance 1, 2 and so on, over all this thread's batches.
    pairs: Vec<u64>,
    rows: BudgetedVec<Row>,
    /// How many sources have reached each word, or `None` while no neighbour has been reached.
    reached: BudgetedVec<Option<u16>>,
    /// The words that some source is next to and some has yet to reach, and their rows for the next level.
    active: BudgetedVec<u32>,
    joining: BudgetedVec<u32>,
    next_rows: BudgetedVec<Row>,
}

impl Batch {
    fn run(
        &mut self,
        graph: &Adjacency,
        members: std::ops::Range<usize>,
        sources: std::ops::Range<usize>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        self.rows.resize(graph.vertices(), Row::default(), budget)?;
        self.reached.resize(graph.vertices(), None, budget)?;
        self.next_rows.resize(members.len().max(self.next_rows.len()), Row::default(), budget)?;
        let (rows, reached, next_rows) = (&mut self.rows[..], &mut self.reached[..], &mut self.next_rows[..]);
        let (active, joining) =
            (self.active.reserve(members.len(), budget)?, self.joining.reserve(members.len(), budget)?);
        rows[members.clone()].fill(Row::default());
        reached[members].fill(None);
        for (bit, source) in sources.clone().enumerate() {
            rows[source].0[bit / 64] = 1 << (bit % 64);
            reached[source] = Some(1);
            active.push(source as u32);
        }
        sources.clone().for_each(|source| wake(graph.of(source as u32), reached, active));
        for level in 0.. {
            if active.is_empty() {
                break;
            }
            budget.check()?;
            let new_pairs = Isa::of(budget).run(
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
                        rows[word as usize] = row;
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
            self.pairs.resize(self.pairs.len().max(level + 1), 0);
            self.pairs[level] += new_pairs;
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
