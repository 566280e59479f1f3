//! The arcs of a graph in one direction, with their weights.

use crate::data::Weights;
use crate::puzzles::adjacency::Adjacency;
use crate::runtime::lists::Lists;
use crate::runtime::prefetch::prefetch;
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, Stop};

pub(super) struct Arcs {
    pub lists: Adjacency,
    /// For each arc, the least weight that it was given. Empty in a graph without weights.
    weights: BudgetedVec<u64>,
}

impl Arcs {
    /// Each of `arcs` comes with the number of its edge in `given`.
    pub fn new<I: Iterator<Item = (usize, (u32, u32))>>(
        vertices: usize,
        arcs: impl Fn() -> I,
        given: Option<&Weights>,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let Some(given) = given else {
            let lists = Adjacency::new(vertices, || arcs().map(|(_, arc)| arc), budget)?;
            return Ok(Self { lists, weights: BudgetedVec::default() });
        };
        // Each arc takes its weight along, since finding it again would be a cache miss.
        let (weight, [mut starts, mut neighbours]) = (given.look_up(), <[BudgetedVec<u32>; 2]>::default());
        let mut grouped =
            Lists::grouped(vertices, || arcs().map(|(edge, (from, to))| (from, (to, weight(edge)))), budget)?;
        let mut weights = BudgetedVec::default();
        let kept = (neighbours.reserve(grouped.items.len(), budget)?, weights.reserve(grouped.items.len(), budget)?);
        for vertex in 0..vertices as u32 {
            budget.check_at(vertex as usize)?;
            starts.push(kept.0.len() as u32, budget)?;
            let (list, mut last) = (grouped.of_mut(vertex), vertex);
            list.sort_unstable();
            for &(to, weight) in list.iter().filter(|&&(to, _)| to != vertex && std::mem::replace(&mut last, to) != to)
            {
                kept.0.push(to);
                kept.1.push(weight);
            }
        }
        starts.push(neighbours.len() as u32, budget)?;
        Ok(Self { lists: Adjacency::from_arrays([starts, neighbours]), weights })
    }

    #[inline]
    pub fn prefetch(&self, vertex: u32) {
        let [starts, neighbours] = self.lists.arrays();
        prefetch(neighbours, starts[vertex as usize] as usize);
        prefetch(&self.weights, starts[vertex as usize] as usize);
    }

    /// Emits each neighbour with the weight of its arc, or with 1 if there are none.
    #[inline]
    pub fn each(&self, vertex: u32, mut emit: impl FnMut(u32, u64)) {
        for (arc, &next) in self.lists.arcs_of(vertex).zip(self.lists.of(vertex)) {
            emit(next, self.weights.get(arc).copied().unwrap_or(1));
        }
    }
}
