//! A value space whose labels say what its moves cost, as the engine sees it.

use std::cell::RefCell;

use send_wrapper::SendWrapper;

use super::numbering::Numbering;
use super::space::{ValueSpace, class_of};
use super::table::Fresh;
use super::weights::Weights;
use crate::space::cost::CostError;
use crate::space::direction::Direction;
use crate::space::units::Units;
use crate::space::weight::Edge;
use crate::store::weighted::WeightedMoves;

pub(super) struct Weighing<'a, P: ValueSpace, W> {
    pub numbering: &'a Numbering<'a, P>,
    pub weights: &'a W,
    pub fresh: RefCell<Fresh<P::State>>,
}

impl<P: ValueSpace, W: Weights<P>> WeightedMoves<u32> for SendWrapper<Weighing<'_, P, W>> {
    fn append(&self, way: Direction, states: &[u32], first: u32, edges: &mut Vec<Edge<u32>>) -> Result<(), CostError> {
        let Weighing { numbering, weights, fresh } = &**self;
        let (space, fresh, before, mut checked) = (numbering.space, &mut *fresh.borrow_mut(), edges.len(), Ok(()));
        numbering.grow(states.len(), |table| {
            // Local vectors keep their lengths in registers.
            let (mut values, mut list) = (std::mem::take(&mut fresh.values), std::mem::take(edges));
            for (parent, &state) in (first..).zip(states) {
                let add = |label, other| match weights.weight(&label) {
                    Ok(weight) => {
                        values.push((0, other));
                        list.push(Edge { state, parent, weight });
                    }
                    Err(error) => checked = Err(error),
                };
                match way {
                    Direction::Forward => space.moves(&table[state], add),
                    Direction::Backward => moves_into(space, &table[state], add),
                }
            }
            (fresh.values, *edges) = (values, list);
            let edges = &mut edges[before..];
            table.prepare(fresh, space);
            table.number_all(fresh, space, |place, number| edges[place].state = number);
        });
        checked
    }

    fn can_go_backward(&self) -> bool {
        self.numbering.space.has_predecessors() || self.numbering.space.is_undirected()
    }

    fn weight_units(&self) -> Units {
        self.weights.units()
    }
}

/// Emits each move into `class`: its label, and the state that it leaves. Only that state's own moves have the label.
fn moves_into<P: ValueSpace>(space: &P, class: &P::State, mut emit: impl FnMut(P::Label, P::State)) {
    let mut predecessors = Vec::new();
    match space.has_predecessors() {
        true => space.predecessors(class, |before| predecessors.push(before)),
        false => space.moves(class, |_, before| predecessors.push(before)),
    }
    for before in predecessors {
        space.moves(&before, |label, next| {
            if class_of(space, next) == *class {
                emit(label, before.clone());
            }
        });
    }
}
