//! A value space whose labels say what its moves cost, as the engine sees it.

use std::cell::RefCell;

use send_wrapper::SendWrapper;

use super::numbering::Numbering;
use super::space::{ValueSpace, class_of};
use super::table::short_hash;
use crate::search::estimate::CostToGo;
use crate::space::cost::{Cost, CostError};
use crate::space::direction::Direction;
use crate::space::units::Units;
use crate::store::weighted::{Edge, WeightedMoves};

pub(super) struct Weighing<'a, P: ValueSpace, F> {
    pub numbering: &'a Numbering<'a, P>,
    /// The weight of a label.
    pub weigh: F,
    pub units: Units,
    /// Neighbours that are yet to be numbered, with their hashes.
    pub fresh: RefCell<Vec<(u32, P::State)>>,
}

impl<P: ValueSpace, F: Fn(&P::Label) -> Result<u64, CostError>> WeightedMoves<u32> for SendWrapper<Weighing<'_, P, F>> {
    fn append(&self, _: Direction, states: &[u32], first: u32, edges: &mut Vec<Edge<u32>>) -> Result<(), CostError> {
        let Weighing { numbering, weigh, fresh, .. } = &**self;
        let (space, fresh, before, mut checked) = (numbering.space, &mut *fresh.borrow_mut(), edges.len(), Ok(()));
        numbering.grow(states.len(), |table| {
            for (parent, &state) in (first..).zip(states) {
                space.moves(&table[state], |label, next| match weigh(&label) {
                    Ok(weight) => {
                        let next = class_of(space, next);
                        fresh.push((short_hash(&next), next));
                        edges.push(Edge { state, parent, weight });
                    }
                    Err(error) => checked = Err(error),
                });
            }
            table.fetch(fresh.iter().map(|&(hash, _)| hash));
            for (edge, (hash, next)) in edges[before..].iter_mut().zip(fresh.drain(..)) {
                edge.state = table.number(hash, next, space);
            }
        });
        checked
    }

    fn can_go_backward(&self) -> bool {
        false
    }

    fn weight_units(&self) -> Units {
        self.units
    }
}

/// A heuristic whose numbers have been checked.
pub(super) struct CheckedHeuristic<F>(pub F);

impl<F: Fn(u32) -> Result<Option<Cost>, CostError>> CostToGo<u32> for CheckedHeuristic<F> {
    fn cost_to_go(&self, number: u32) -> Result<Option<Cost>, CostError> {
        self.0(number)
    }
}
