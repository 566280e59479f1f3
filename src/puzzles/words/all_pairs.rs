//! What a search from every word finds: the pairs at each distance, and each word's eccentricity.

use std::iter::repeat;
use std::ops::ControlFlow;

use super::index::Component;
use super::multi_source::MultiSource;
use crate::puzzles::adjacency::Adjacency;
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, Stop};

/// Unordered pairs at distance 1, 2 and so on.
pub(super) fn histogram(adjacency: &Adjacency, components: &[Component], budget: &Budget) -> Result<Vec<u64>, Stop> {
    let search = MultiSource::new(adjacency, components, |_| true, budget)?;
    let tallies = search.run(repeat(()), budget, |pairs: &mut Vec<u64>, (), level| {
        pairs.resize(pairs.len().max(level.distance as usize + 1), 0);
        pairs[level.distance as usize] += level.new_pairs;
        Ok(ControlFlow::Continue(()))
    })?;
    let ordered_pairs = |distance| tallies.iter().filter_map(|pairs| pairs.get(distance)).sum::<u64>();
    Ok((1..).map(|distance| ordered_pairs(distance) / 2).take_while(|&pairs| pairs > 0).collect())
}

/// Each word's greatest distance to another.
pub(super) fn eccentricities(
    adjacency: &Adjacency,
    components: &[Component],
    budget: &Budget,
) -> Result<BudgetedVec<u32>, Stop> {
    let search = MultiSource::new(adjacency, components, |_| true, budget)?;
    let tallies = search.run(repeat(()), budget, |least: &mut BudgetedVec<u32>, (), level| {
        least.resize(search.words.len(), 0, budget)?;
        for &number in level.unfinished {
            least[number as usize] = least[number as usize].max(level.distance + 1);
        }
        Ok(ControlFlow::Continue(()))
    })?;
    let mut all = BudgetedVec::filled(0, adjacency.vertices(), budget)?;
    for (&word, &least) in tallies.iter().flat_map(|least| search.words.iter().zip(least.iter())) {
        all[word as usize] = least.max(all[word as usize]);
    }
    Ok(all)
}
