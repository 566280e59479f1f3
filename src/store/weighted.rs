//! A weighted space behind a trait object, as the methods of search see it.

use std::fmt;

use super::graph::Graph;
use crate::runtime::budget::Budget;
use crate::runtime::sort::sort_seldom;
use crate::runtime::stop::Stop;
use crate::space::cost::CostError;
use crate::space::direction::Direction;
use crate::space::edges::units_of;
use crate::space::rules::Weighted;
use crate::space::state::State;
use crate::space::symmetry::Symmetry;
use crate::space::units::{Total, Units};
use crate::space::weight::{Edge, WeightBits};

/// Why a question ended without an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Halt {
    /// A limit was reached.
    Stopped(Stop),
    /// A cost is bad, or a sum cannot be kept.
    Failed(CostError),
}

impl fmt::Display for Halt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stopped(reason) => write!(f, "stopped: {reason}"),
            Self::Failed(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for Halt {}

impl From<Stop> for Halt {
    fn from(reason: Stop) -> Self {
        Self::Stopped(reason)
    }
}

/// Only the kind of a [`CostError`] is kept.
impl From<Halt> for Stop {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Stopped(reason) => reason,
            Halt::Failed(CostError::CountsMoves(_)) => Self::CountsMoves,
            Halt::Failed(_) => Self::BadCost,
        }
    }
}

impl From<CostError> for Halt {
    fn from(error: CostError) -> Self {
        Self::Failed(error)
    }
}

/// [`Weighted`], as a trait object.
pub(crate) trait WeightedMoves<S>: Sync {
    /// Appends the moves that leave or enter `states`, which are numbered from `first`.
    fn append(&self, direction: Direction, states: &[S], first: u32, edges: &mut Vec<Edge<S>>)
    -> Result<(), CostError>;
    fn can_go_backward(&self) -> bool;
    fn weight_units(&self) -> Units;
}

impl<P: Weighted> WeightedMoves<P::State> for P {
    fn append(
        &self,
        direction: Direction,
        states: &[P::State],
        first: u32,
        edges: &mut Vec<Edge<P::State>>,
    ) -> Result<(), CostError> {
        if self.append_edges(direction, states, first, edges) {
            return Ok(());
        }
        self.prefetch(states);
        // A local vector keeps its length in a register.
        let (mut list, mut checked) = (std::mem::take(edges), Ok(()));
        for (parent, &state) in (first..).zip(states) {
            let add = |state, weight: P::Weight| match weight.to_bits() {
                Ok(weight) => list.push(Edge { state, parent, weight }),
                Err(error) => checked = Err(error),
            };
            match direction {
                Direction::Forward => self.weighted_successors(state, add),
                Direction::Backward => self.weighted_predecessors(state, add),
            }
        }
        *edges = list;
        checked
    }

    fn can_go_backward(&self) -> bool {
        self.has_weighted_predecessors()
    }

    fn weight_units(&self) -> Units {
        units_of(self)
    }
}

/// A space's moves, each with the weight 1.
pub(crate) struct UnitWeights<'a, S>(pub Graph<'a, S>);

impl<S: State> WeightedMoves<S> for UnitWeights<'_, S> {
    fn append(&self, way: Direction, states: &[S], first: u32, edges: &mut Vec<Edge<S>>) -> Result<(), CostError> {
        let mut found = Vec::with_capacity(8 * states.len());
        if way == Direction::Backward || states.len() == 1 {
            for (parent, state) in (first..).zip(states.chunks(1)) {
                self.0.neighbours_with_dead(way, state, &mut found);
                edges.extend(found.iter().map(|&state| Edge { state, parent, weight: 1 }));
            }
            return Ok(());
        }
        let mut parents = Vec::with_capacity(found.capacity() + 8);
        self.0.successors.append_with_parents(states, &mut found, &mut parents);
        edges.extend(found.into_iter().zip(parents).map(|(state, parent)| Edge {
            state,
            parent: first + parent,
            weight: 1,
        }));
        Ok(())
    }

    fn can_go_backward(&self) -> bool {
        self.0.is_reversible()
    }

    fn weight_units(&self) -> Units {
        Units::WHOLE
    }
}

/// A [`Graph`] with the weights of its moves.
#[derive(Clone, Copy)]
pub(crate) struct WeightedGraph<'a, S> {
    pub graph: Graph<'a, S>,
    pub moves: &'a dyn WeightedMoves<S>,
    pub units: Units,
    pub symmetry: Option<&'a Symmetry<S>>,
}

impl<S: State> WeightedGraph<'_, S> {
    /// Replaces `edges` by the moves of `states`, which are numbered from `first`. Dead states are among their ends.
    /// Under a symmetry, each end is a canonical state.
    #[inline]
    pub fn edges(
        &self,
        direction: Direction,
        states: &[S],
        first: u32,
        edges: &mut Vec<Edge<S>>,
    ) -> Result<(), CostError> {
        self.real_edges(direction, states, first, edges)?;
        if let Some(symmetry) = self.symmetry {
            edges.iter_mut().for_each(|edge| symmetry.canonicalise(std::slice::from_mut(&mut edge.state)));
        }
        Ok(())
    }

    /// Replaces `edges` by the cheapest real move from `state` to each other state, in the order of those.
    pub fn cheapest_edges(&self, state: S, edges: &mut Vec<Edge<S>>) -> Result<(), CostError> {
        self.real_edges(Direction::Forward, &[state], 0, edges)?;
        edges.retain(|edge| edge.state != state);
        let rank = |edge: &Edge<S>| (edge.state, self.units.add(0, edge.weight));
        sort_seldom(edges, |a, b| rank(a).cmp(&rank(b)));
        edges.dedup_by_key(|edge| edge.state);
        Ok(())
    }

    /// The total after a legal path, which may be one of classes, if it is `before` at its first state.
    pub fn total_along(&self, before: Total, path: &[S], budget: &Budget) -> Result<Total, Halt> {
        let (mut edges, mut total) = (Vec::new(), before);
        for (turn, step) in path.windows(2).enumerate() {
            budget.check_at(turn * 64 + 63)?;
            self.edges(Direction::Forward, &step[..1], 0, &mut edges)?;
            let mut next = [step[1]];
            self.symmetry.inspect(|symmetry| symmetry.canonicalise(&mut next));
            let totals =
                edges.iter().filter(|edge| edge.state == next[0]).map(|edge| self.units.add(total, edge.weight));
            total = totals.min().expect("a successor has no weight");
            if total > self.units.max_total() {
                return Err(CostError::Overflow.into());
            }
        }
        Ok(total)
    }

    #[inline]
    fn real_edges(
        &self,
        direction: Direction,
        states: &[S],
        first: u32,
        edges: &mut Vec<Edge<S>>,
    ) -> Result<(), CostError> {
        edges.clear();
        self.moves.append(direction, states, first, edges)?;
        // Integers that a space calls floats may be any bits.
        match edges.iter().filter(|_| !self.units.is_exact()).find(|edge| edge.weight > f64::MAX.to_bits()) {
            Some(edge) => Err(CostError::invalid(f64::from_bits(edge.weight))),
            None => Ok(()),
        }
    }
}
