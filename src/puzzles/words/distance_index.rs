//! The index of a word graph: the distance between every two words of a component, modulo 3.
//!
//! A word's neighbours are one nearer to a goal, as near, or one farther. So two bits for each pair are enough to walk down
//! a shortest ladder. They come from the [bit-parallel search](super::multi_source), a block for each batch of sources:
//!
//! ```text
//! for each word of the component    | low bits, high bits | low bits, high bits | ...
//!                                     sources 0 to 63       sources 64 to 127
//! ```

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::index::{Component, joined_components};
use super::multi_source::{BATCH, Level, MultiSource, ROW_WORDS, UNPLACED};
use crate::puzzles::adjacency::{Adjacency, components};
use crate::runtime::forced::Ran;
use crate::runtime::pages::ask_for_huge_pages;
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, BuiltIndex, Index, IndexJob, Route, Stop};

/// A component is left out if it would take the table past this size, or past a quarter of the memory limit.
const MOST_BYTES: usize = 1 << 30;

/// The bits of one word and one batch.
type Block = [[u64; 2]; ROW_WORDS];

struct DistanceIndex {
    search: MultiSource,
    /// For each word, the first word of its component.
    components: BudgetedVec<u32>,
    /// Those of the components that have distances, in order.
    places: BudgetedVec<Place>,
    blocks: BudgetedVec<Block>,
}

/// Where a component's numbers and blocks begin.
#[derive(Clone, Copy)]
struct Place {
    first_number: u32,
    size: u32,
    first_block: u32,
}

/// `adjacency` is `None` for a graph with too many edges to list.
pub(super) fn index(adjacency: Option<&Adjacency>, job: &IndexJob<u32>) -> Result<BuiltIndex<u32>, Stop> {
    let mut is_whole = true;
    let built = adjacency.ok_or(Stop::Memory).and_then(|adjacency| {
        let (budget, words) = (job.means.budget, adjacency.vertices());
        let live = job.is_dead.map(|is_dead| {
            Adjacency::new(words, || adjacency.each_arc().filter(|&(a, b)| !is_dead(a) && !is_dead(b)), budget)
        });
        let live = live.transpose()?;
        let adjacency = live.as_ref().unwrap_or(adjacency);
        let first_words = components(words, adjacency.each_arc().filter(|(a, b)| a < b), budget)?;
        let mut joined = joined_components(&first_words, budget)?;
        let room = MOST_BYTES.min(budget.memory_limit() / 4) / size_of::<Block>();
        while let Some(&largest) =
            joined.first().filter(|_| joined.iter().map(|&own| blocks_of(own)).sum::<usize>() > room)
        {
            joined.as_vec_mut().retain(|component| component.size < largest.size);
            is_whole = false;
        }
        DistanceIndex::new(adjacency, first_words, &joined, job)
    });
    let mut built = BuiltIndex::new(built.map_err(Into::into))?;
    if !is_whole && built.warning.is_none() {
        built.warning = Some("a component has too many words for the index, so its ladders go by search");
    }
    Ok(built)
}

fn blocks_of(component: Component) -> usize {
    component.size.div_ceil(BATCH).saturating_mul(component.size)
}

impl DistanceIndex {
    fn new(
        adjacency: &Adjacency,
        components: BudgetedVec<u32>,
        joined: &[Component],
        job: &IndexJob<u32>,
    ) -> Result<Self, Stop> {
        let (budget, mut places, mut count) = (job.means.budget, BudgetedVec::<Place>::default(), 0);
        for &component in joined {
            let first_number = places.last().map_or(0, |last| last.first_number + last.size);
            places.push(Place { first_number, size: component.size as u32, first_block: count as u32 }, budget)?;
            count += blocks_of(component);
        }
        let (search, mut blocks) =
            (MultiSource::new(adjacency, joined, |_| true, budget)?, BudgetedVec::zeroed(count, budget)?);
        ask_for_huge_pages(blocks.as_ptr(), blocks.len());
        let fill = |blocks: &mut [Block]| fill(&search, blocks, budget);
        #[cfg(feature = "storage")]
        let fill = |blocks: &mut [Block]| {
            let words = blocks.as_flattened_mut().as_flattened_mut();
            super::cached::distances(&search.graph, words, job, |words| fill(words.as_chunks_mut().0.as_chunks_mut().0))
        };
        fill(&mut blocks)?;
        Ok(Self { search, components, places, blocks })
    }
}

/// The blocks of one batch, after the first number of its component.
type Task<'a> = (usize, &'a mut [Block]);

fn fill(search: &MultiSource, mut blocks: &mut [Block], budget: &Budget) -> Result<(), Stop> {
    let (whole, done) = (blocks.len(), AtomicUsize::new(0));
    let tasks = search
        .batches
        .iter()
        .filter_map(|batch| Some((batch.members.start, blocks.split_off_mut(..batch.members.len())?)));
    let observe = |(): &mut (), (_, blocks): &mut Task, level: &Level| {
        if level.distance == 0 {
            budget.show_indexed(done.fetch_add(blocks.len(), Relaxed), whole);
        }
        Ok(ControlFlow::Continue(()))
    };
    let arrive = |(first, blocks): &mut Task, distance: u32, word: u32, sources: [u64; ROW_WORDS]| {
        // A remainder of 1 sets the low bit, one of 2 the high bit, and one of 0 neither.
        if let Some(bit) = (distance as usize % 3).checked_sub(1) {
            blocks[word as usize - *first].iter_mut().zip(sources).for_each(|(bits, new)| bits[bit] |= new);
        }
    };
    search.run_with_arrivals(tasks, budget, observe, arrive).map(drop)
}

impl Index<u32> for DistanceIndex {
    fn route(&self, ends: [u32; 2], mut path: Option<&mut BudgetedVec<u32>>, budget: &Budget) -> Result<Route, Stop> {
        let [mut at, goal] = ends.map(|end| self.search.numbers[end as usize]);
        if goal == UNPLACED {
            let [own, other] = ends.map(|end| self.components[end as usize]);
            return Ok(if own == other { Route::Declined } else { Route::Unreachable });
        }
        let place = self.places.partition_point(|place| place.first_number <= goal) - 1;
        let Place { first_number, size, first_block } = self.places[place];
        if !(first_number..first_number + size).contains(&at) {
            return Ok(Route::Unreachable);
        }
        budget.forced().note(Ran::WordDistances);
        let blocks = &self.blocks[(first_block + goal - first_number) as usize..];
        let code = |word: u32| {
            let source = (word - first_number) as usize;
            let [low, high] = blocks[source / BATCH * size as usize][source / 64 % ROW_WORDS];
            low >> (source % 64) & 1 | (high >> (source % 64) & 1) << 1
        };
        if let Some(path) = &mut path {
            path.clear();
            path.push(ends[0], budget)?;
        }
        let (mut wanted, mut moves) = (code(at), 0);
        while at != goal {
            wanted = if wanted == 0 { 2 } else { wanted - 1 };
            at = *self.search.graph.of(at).iter().find(|&&next| code(next) == wanted).ok_or(Stop::Damaged)?;
            moves += 1;
            if let Some(path) = &mut path {
                path.push(self.search.words[at as usize], budget)?;
            }
        }
        budget.count(moves).map(|()| Route::Found(moves.into()))
    }

    fn bytes(&self) -> usize {
        let lists = self.search.graph.arrays().map(size_of_val).iter().sum::<usize>();
        size_of_val(&self.blocks[..]) + size_of_val(&self.places[..]) + 3 * size_of_val(&self.components[..]) + lists
    }
}
