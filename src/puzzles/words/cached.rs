//! Keeps a word graph's edges and its distances in a cache. `docs/formats.md` has the layouts.

use super::index::Index;
use super::packed::PackedWords;
use crate::files::cache::Cache;
use crate::puzzles::adjacency::Adjacency;
use crate::runtime::forced::Ran;
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, Fingerprint, IndexJob, Stop};

/// The index from the cache, or else a new one, which is then kept there.
pub(super) fn index(words: &PackedWords, cache: &Cache, budget: &Budget) -> Result<Index, Stop> {
    let entry = cache.entry("words", words.graph_fingerprint().and("index"));
    if let Some(index) = entry.load(budget)?.and_then(|file| read(file.untested(), budget).transpose()) {
        return index;
    }
    let index = Index::new(words, budget)?;
    entry.save(budget, |writer| {
        writer.put_words([index.edges])?;
        let lists = index.adjacency.as_ref().map(Adjacency::arrays).unwrap_or_default();
        [&index.components[..]].into_iter().chain(lists).try_for_each(|array| {
            writer.put_words([array.len() as u64])?;
            array.iter().try_for_each(|&number| writer.put_state(number))
        })
    });
    Ok(index)
}

/// Fills the table of a `graph`'s distances from the cache, or else has it filled, and keeps it there.
pub(super) fn distances(
    graph: &Adjacency,
    table: &mut [u64],
    job: &IndexJob<u32>,
    fill: impl FnOnce(&mut [u64]) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let (Some(cache), budget) = (job.means.cache, job.means.budget) else { return fill(table) };
    let and_array = |before: Fingerprint, array: &[u32]| before.and_numbers(array.iter().copied());
    let entry = cache.entry("distances", graph.arrays().into_iter().fold(Fingerprint::new("distances"), and_array));
    if let Some(file) = entry.load(budget)?.filter(|file| file.untested().len() == size_of_val(table)) {
        budget.forced().note(Ran::CachedIndex);
        let words = file.untested().as_chunks().0;
        return budget.fill(table, |place| u64::from_le_bytes(words[place]));
    }
    fill(table)?;
    entry.save(budget, |writer| writer.put_words(table.iter().copied()));
    Ok(())
}

/// `None` if the bytes are too few.
fn read(bytes: &[u8], budget: &Budget) -> Result<Option<Index>, Stop> {
    let Some((&edges, mut rest)) = bytes.split_first_chunk() else { return Ok(None) };
    let mut array = || {
        let length = u64::from_le_bytes(rest.split_off(..8)?.try_into().ok()?);
        let numbers = rest.split_off(..usize::try_from(length).ok()?.checked_mul(4)?)?.as_chunks().0;
        let mut array = BudgetedVec::default();
        let filled = array
            .reserve(numbers.len(), budget)
            .map(|array| array.extend(numbers.iter().map(|&number| u32::from_le_bytes(number))));
        Some(filled.map(|()| array))
    };
    let (Some(components), Some(starts), Some(neighbours)) = (array(), array(), array()) else { return Ok(None) };
    let lists = Some([starts?, neighbours?]).filter(|[starts, _]| !starts.is_empty());
    Ok(Some(Index {
        adjacency: lists.map(Adjacency::from_arrays),
        components: components?,
        edges: u64::from_le_bytes(edges),
    }))
}
