//! The moves that begin cheapest paths, from the search that found one.
//!
//! A path that comes back to a start does not count, so a move that costs nothing cannot lead a hint in a circle.

use super::stepping::{Move, Stepping};
use crate::runtime::sort::sort_seldom;
use crate::runtime::vec::BudgetedVec;
use crate::space::direction::Direction;
use crate::space::state::State;
use crate::space::units::Total;
use crate::store::reached::Way;
use crate::store::settled::NO_PARENT;
use crate::store::weighted::Halt;

/// Both lists are in order.
pub(crate) struct FirstMoves<S> {
    pub sure: Vec<Move<S>>,
    /// Those that may tie with the best, through a plateau that was too large to search.
    pub doubtful: Vec<Move<S>>,
}

impl<S: State> FirstMoves<S> {
    pub fn new(mut sure: Vec<Move<S>>, mut doubtful: Vec<Move<S>>) -> Self {
        sort_seldom(&mut sure, Ord::cmp);
        sort_seldom(&mut doubtful, Ord::cmp);
        Self { sure, doubtful }
    }

    pub fn find(search: &mut Stepping<S>) -> Result<Self, Halt> {
        let is_complete = search.find_ties(1)?;
        let mut doubtful = if is_complete { Vec::new() } else { within_bound(search)? };
        // A search from the next state could come back to its start for nothing, or add floats in another order.
        let is_exact = search.problem.graph.units.is_exact();
        if doubtful.iter().any(|&(_, first)| first == 0 || !is_exact) {
            search.find_ties(u64::MAX)?;
            doubtful.clear();
        }
        Ok(Self::new(on_paths(search)?, doubtful.into_iter().map(|(step, _)| step).collect()))
    }
}

/// Walks back from the goals through every parent.
fn on_paths<S: State>(search: &Stepping<S>) -> Result<Vec<Move<S>>, Halt> {
    let (reached, budget, mut first_moves) = (search.reached(), search.budget, Vec::new());
    let mut is_seen = BudgetedVec::filled(false, reached.nodes.len(), budget)?;
    let mut unwalked = BudgetedVec::collect(search.goals.iter().copied(), budget)?;
    while let Some(number) = unwalked.as_vec_mut().pop() {
        budget.check_at(number as usize)?;
        for parent in reached.parents(number) {
            if reached.nodes[parent as usize].parent == NO_PARENT {
                first_moves.push((reached.nodes[parent as usize].state, reached.nodes[number as usize].state));
            } else if !std::mem::replace(&mut is_seen[parent as usize], true) {
                unwalked.push(parent, budget)?;
            }
        }
    }
    Ok(first_moves)
}

/// The first moves that the heuristic does not rule out, each with its total.
fn within_bound<S: State>(search: &Stepping<S>) -> Result<Vec<(Move<S>, Total)>, Halt> {
    let (graph, mut edges, mut moves) = (&search.problem.graph, Vec::new(), Vec::new());
    let is_within = |state, total| {
        let mut way = [Way { total, state, node: NO_PARENT }];
        search
            .heuristic
            .map_or(Ok(()), |own| own.add_to_go(&mut way, graph.units))
            .map(|()| way[0].total <= search.best)
    };
    for &start in search.problem.starts {
        search.budget.check()?;
        edges.clear();
        if is_within(start, 0)? {
            graph.edges(Direction::Forward, &[start], 0, &mut edges)?;
        }
        for edge in edges.iter().filter(|edge| edge.state != start && !graph.graph.dead.contains(edge.state)) {
            let first = graph.units.add(0, edge.weight);
            moves.extend(is_within(edge.state, first)?.then_some(((start, edge.state), first)));
        }
    }
    Ok(moves)
}
