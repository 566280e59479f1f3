//! A finished diagram, and the distances and paths that it gives.

use super::layer::{Edge, Nodes};
use super::value::Value;
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::space::dials::structure::Dials;
use crate::space::direction::Direction;
use crate::space::state::State;

/// The distance of every state from some starts, or to some goals.
pub(crate) struct Diagram<V = u32> {
    pub(super) dials: Dials,
    pub(super) layers: Vec<Nodes<V>>,
    pub(super) root: Edge<V>,
    /// What each move adds to a distance, which is at least 1.
    pub(super) weights: Vec<V>,
}

impl<V: Value> Diagram<V> {
    pub fn distance<S: State>(&self, state: S) -> Option<V> {
        let mut edges = self.layers.iter().zip(self.dials.layout.positions(state));
        let root = Some(self.root).filter(|root| !root.is_nowhere() && self.dials.layout.holds(state))?;
        let end = edges.try_fold(root, |edge, (layer, position)| {
            Some(layer.edges.get(edge.node)[position as usize].plus(edge.value)).filter(|next| !next.is_nowhere())
        });
        end.map(|edge| edge.value)
    }

    /// The greatest distance, if any state has one.
    pub fn greatest(&self) -> Option<V> {
        (!self.root.is_nowhere()).then(|| self.root.value + self.greatest_below(0, self.root.node))
    }

    /// The greatest value of a node of this dial.
    pub(super) fn greatest_below(&self, dial: usize, node: u32) -> V {
        self.layers.get(dial).map_or(V::ZERO, |layer| layer.greatest[node as usize])
    }

    /// The edges of a node that lead somewhere, each with its position.
    pub(super) fn edges(&self, dial: usize, node: u32) -> impl Iterator<Item = (u32, Edge<V>)> {
        (0..).zip(self.layers[dial].edges.get(node).iter().copied()).filter(|(_, edge)| !edge.is_nowhere())
    }

    /// The least distance of any of `starts` in a diagram toward goals, and if it is wanted a `path` of that length.
    pub fn solve<S: State>(
        &self,
        starts: &[S],
        path: Option<&mut BudgetedVec<S>>,
        budget: &Budget,
    ) -> Result<Option<V>, Stop> {
        let nearest = budget.limit(starts.iter()).filter_map(|&start| Some((self.distance(start)?, start))).min();
        budget.check()?;
        let Some((distance, mut state)) = nearest else { return Ok(None) };
        let Some(path) = path else { return Ok(Some(distance)) };
        let (moves, mut left, mut last) = (self.dials.moves(Direction::Forward), distance, 0);
        path.clear();
        path.push(state, budget)?;
        while left > V::ZERO {
            budget.check()?;
            // The last move often works again, or else one of its neighbours.
            let step = (last..moves.len()).chain(0..last).find_map(|number| {
                let next = self.dials.take(&moves[number], state, |dial| self.dials.layout.position(&state, dial))?;
                (self.distance(next)? + self.weights[number] == left).then_some((number, next))
            });
            (last, state) = step.expect("a state with a distance has a move toward a goal");
            left = left - self.weights[last];
            path.push(state, budget)?;
        }
        Ok(Some(distance))
    }
}

/// A diagram with values of either width.
pub(crate) enum AnyDiagram {
    Narrow(Diagram<u32>),
    Wide(Diagram<u64>),
}

impl AnyDiagram {
    /// It must count moves.
    pub fn by_moves(&self) -> &Diagram {
        if let Self::Narrow(diagram) = self { diagram } else { unreachable!("only costs need wide values") }
    }

    pub fn distance<S: State>(&self, state: S) -> Option<u64> {
        match self {
            Self::Narrow(diagram) => diagram.distance(state).map(u64::from),
            Self::Wide(diagram) => diagram.distance(state),
        }
    }

    /// See [`Diagram::solve`].
    pub fn solve<S: State>(
        &self,
        starts: &[S],
        path: Option<&mut BudgetedVec<S>>,
        budget: &Budget,
    ) -> Result<Option<u64>, Stop> {
        match self {
            Self::Narrow(diagram) => Ok(diagram.solve(starts, path, budget)?.map(u64::from)),
            Self::Wide(diagram) => diagram.solve(starts, path, budget),
        }
    }
}
