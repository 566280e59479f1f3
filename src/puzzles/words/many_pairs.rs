//! The distances of many pairs, from far fewer searches.
//!
//! A search from one word answers every pair that the word is in. So a small set of words is chosen that touches every
//! pair, and those are the sources of a bit-parallel search. That is done in each component where it is less work than
//! a search for each pair.

use std::ops::ControlFlow;

use super::graph::WordGraph;
use super::index::{Component, joined_components};
use super::multi_source::{BATCH, MultiSource};
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, Outcome, Search, Stop};

/// A component with fewer pairs than this is not considered.
pub(super) const FEWEST_PAIRS: usize = 1024;
/// So many pairs of a component are searched for singly, to estimate the work of the rest.
const SAMPLE: usize = 16;
/// A batch takes about as long, for each word of its component and each move of a usual ladder, as a single search
/// takes to visit so many words.
const BATCH_COST: u64 = 4;

/// The pairs that are worth answering together, ready to be.
pub(super) struct SharedSearch {
    search: MultiSource,
    /// In the order of their sources' batches.
    pairs: BudgetedVec<Pair>,
    batch_sizes: BudgetedVec<usize>,
}

#[derive(Clone, Copy, Default)]
struct Pair {
    /// Its place among all the pairs that were given.
    place: u32,
    /// The place of its source in its batch, and once it is answered, its distance.
    source_or_distance: u32,
    /// The number of its other end.
    target: u32,
}

impl SharedSearch {
    /// `None` if every pair is quicker to answer alone. `pairs` are fewer than 2^32.
    pub fn new(graph: &WordGraph, pairs: &[(u32, u32)], budget: &Budget) -> Result<Option<Self>, Stop> {
        let Some((adjacency, first_words)) = graph.listed().filter(|_| pairs.len() >= FEWEST_PAIRS) else {
            return Ok(None);
        };
        let is_joined =
            |&(_, &(a, b)): &(u32, &(u32, u32))| a != b && (a as usize) < graph.len() && graph.are_connected(a, b);
        let joined =
            BudgetedVec::collect((0..).zip(pairs).filter(is_joined).map(|(place, &(a, b))| (place, [a, b])), budget)?;
        let is_source = cover(&joined, graph.len(), budget)?;

        // For each component, at its first word: its pairs and its sources.
        let mut counts = BudgetedVec::filled([0; 2], graph.len(), budget)?;
        joined.iter().for_each(|&(_, [a, _])| counts[first_words[a as usize] as usize][0] += 1);
        first_words.iter().zip(is_source.iter()).for_each(|(&first, &is)| counts[first as usize][1] += u32::from(is));
        let mut components = Vec::new();
        for &component in joined_components(first_words, budget)?.iter() {
            let counts = counts[component.first_word as usize].map(u64::from);
            let own =
                joined.iter().map(|pair| pair.1).filter(|&[a, _]| first_words[a as usize] == component.first_word);
            if counts[0] >= FEWEST_PAIRS as u64 && is_worth_sharing(graph, component, counts, own, budget)? {
                components.push(component);
            }
        }
        if components.is_empty() {
            return Ok(None);
        }
        let search = MultiSource::new(adjacency, &components, |word| is_source[word as usize], budget)?;
        Self::sort_into_batches(search, &joined, budget).map(Some)
    }

    fn sort_into_batches(search: MultiSource, joined: &[(u32, [u32; 2])], budget: &Budget) -> Result<Self, Stop> {
        // For each source, its batch and its place there.
        let mut slots = BudgetedVec::filled(None, search.numbers.len(), budget)?;
        for (number, batch) in (0u32..).zip(search.batches.iter()) {
            for (place, &source) in (0u32..).zip(&search.sources[batch.sources.clone()]) {
                slots[search.words[source as usize] as usize] = Some((number, place));
            }
        }
        let slotted = || {
            budget.limit(joined.iter()).filter_map(|&(place, [a, b])| {
                let from = |source: u32, target: u32| Some((slots[source as usize]?, target));
                let ((batch, source), target) = from(a, b).or_else(|| from(b, a))?;
                Some((
                    batch as usize,
                    Pair { place, source_or_distance: source, target: search.numbers[target as usize] },
                ))
            })
        };
        let mut batch_sizes = BudgetedVec::filled(0, search.batches.len(), budget)?;
        slotted().for_each(|(batch, _)| batch_sizes[batch] += 1);
        budget.check()?;
        let starts = batch_sizes.iter().scan(0, |end, size| Some(std::mem::replace(end, *end + size)));
        let mut next = BudgetedVec::collect(starts, budget)?;
        let mut pairs = BudgetedVec::filled(Pair::default(), batch_sizes.iter().sum(), budget)?;
        for (batch, pair) in slotted() {
            pairs[next[batch]] = pair;
            next[batch] += 1;
        }
        budget.check().map(|()| Self { search, pairs, batch_sizes })
    }

    /// Calls `take` with the place and the distance of each of its pairs.
    pub fn run(mut self, budget: &Budget, mut take: impl FnMut(usize, u32)) -> Result<(), Stop> {
        let mut rest = &mut self.pairs[..];
        let tasks = self.batch_sizes.iter().filter_map(|&size| rest.split_off_mut(..size));
        self.search.run(tasks, budget, |(), open: &mut &mut [Pair], level| {
            // The pairs that this level answers move to the front, and are split off.
            let mut answered = 0;
            for at in 0..open.len() {
                if level.has_reached(open[at].source_or_distance as usize, open[at].target) {
                    open[at].source_or_distance = level.distance;
                    open.swap(answered, at);
                    answered += 1;
                }
            }
            *open = &mut std::mem::take(open)[answered..];
            Ok(if open.is_empty() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        self.pairs.iter().for_each(|pair| take(pair.place as usize, pair.source_or_distance));
        Ok(())
    }
}

/// Marks words so that every pair has one. It takes the end that is in more pairs, first where the other is in few.
fn cover(pairs: &[(u32, [u32; 2])], words: usize, budget: &Budget) -> Result<BudgetedVec<bool>, Stop> {
    let (mut counts, mut is_taken) =
        (BudgetedVec::filled(0u32, words, budget)?, BudgetedVec::filled(false, words, budget)?);
    pairs.iter().flat_map(|pair| pair.1).for_each(|word| counts[word as usize] += 1);
    for few in [1, 2, u32::MAX] {
        budget.check()?;
        for [a, b] in pairs.iter().map(|pair| pair.1.map(|word| word as usize)) {
            if !is_taken[a] && !is_taken[b] && counts[a].min(counts[b]) <= few {
                is_taken[if counts[a] >= counts[b] { a } else { b }] = true;
            }
        }
    }
    Ok(is_taken)
}

fn is_worth_sharing(
    graph: &WordGraph,
    component: Component,
    [pairs, sources]: [u64; 2],
    own_pairs: impl Iterator<Item = [u32; 2]>,
    budget: &Budget,
) -> Result<bool, Stop> {
    let (mut solver, sample, mut moves) = (Search::new(graph).bidirectional().into_solver(), budget.alone(), 0);
    for [start, goal] in own_pairs.step_by(pairs as usize / SAMPLE).take(SAMPLE) {
        match solver.ask(&[start]).to(&[goal]).within(&sample).distance().outcome {
            Outcome::Stopped { reason, .. } => return Err(reason),
            distance => moves += distance.found().map_or(0, u64::from),
        }
    }
    let together = u128::from(sources.div_ceil(BATCH as u64) * moves * BATCH_COST) * component.size as u128;
    Ok(together < u128::from(pairs) * u128::from(sample.visited()))
}

impl WordGraph {
    /// The fewest moves for each pair of a start and a goal, or `None` where there is no ladder.
    ///
    /// It uses all threads. Many pairs share their searches, which is far quicker than [`Search::pairs`].
    ///
    /// ```
    /// use wavemeet::Budget;
    /// use wavemeet::puzzles::WordGraph;
    ///
    /// let words = WordGraph::new(["cat", "cot", "cog", "gnu"])?;
    /// let [cat, cog, gnu] = ["cat", "cog", "gnu"].map(|word| words.state(word).unwrap());
    /// assert_eq!(words.distances(&[(cat, cog), (cat, gnu)], &Budget::new())?, [Some(2), None]);
    /// # Ok::<(), wavemeet::Stop>(())
    /// ```
    ///
    /// # Errors
    /// The limit that stopped it.
    pub fn distances(&self, pairs: &[(u32, u32)], budget: &Budget) -> Result<Vec<Option<u32>>, Stop> {
        const WINDOW: usize = 1 << 22;
        let (mut distances, search) = (vec![None; pairs.len()], Search::new(self));
        let mut solvers: Vec<_> = (0..budget.thread_count(pairs.len() > 64)).map(|_| search.solver()).collect();
        for (pairs, distances) in pairs.chunks(WINDOW).zip(distances.chunks_mut(WINDOW)) {
            if let Some(shared) = SharedSearch::new(self, pairs, budget)? {
                shared.run(budget, |place, distance| distances[place] = Some(distance))?;
            }
            budget.share(
                &mut solvers,
                pairs.chunks(64).zip(distances.chunks_mut(64)),
                |solver, (pairs, distances)| {
                    let alone = budget.alone();
                    for (&(start, goal), distance) in pairs.iter().zip(distances).filter(|(_, known)| known.is_none()) {
                        *distance = match solver.ask(&[start]).to(&[goal]).within(&alone).distance().outcome {
                            Outcome::Stopped { reason, .. } => return Err(reason),
                            outcome => outcome.found(),
                        };
                    }
                    budget.count_side_job(&alone)
                },
            )?;
        }
        Ok(distances)
    }
}
