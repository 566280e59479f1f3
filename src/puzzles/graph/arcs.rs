//! The arcs of a graph in one direction, with their weights.

use crate::data::Weights;
use crate::puzzles::adjacency::Adjacency;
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
        let lists = Adjacency::new(vertices, || arcs().map(|(_, arc)| arc), budget)?;
        let Some(given) = given else { return Ok(Self { lists, weights: BudgetedVec::default() }) };
        let mut weights = BudgetedVec::filled(u64::MAX, lists.arcs(), budget)?;
        for (edge, (from, to)) in arcs() {
            budget.check_at(edge)?;
            if let Ok(place) = lists.of(from).binary_search(&to) {
                let weight = &mut weights[lists.arcs_of(from).start + place];
                *weight = given.get(edge).min(*weight);
            }
        }
        Ok(Self { lists, weights })
    }

    /// Emits each neighbour with the weight of its arc, or with 1 if there are none.
    #[inline]
    pub fn each(&self, vertex: u32, mut emit: impl FnMut(u32, u64)) {
        for (arc, &next) in self.lists.arcs_of(vertex).zip(self.lists.of(vertex)) {
            emit(next, self.weights.get(arc).copied().unwrap_or(1));
        }
    }
}
