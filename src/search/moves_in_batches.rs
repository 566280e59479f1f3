//! A* by moves for a space that must be expanded many states at a time: [`Stepping`], with a weight of 1 for each move.

use std::cell::Cell;

use super::bfs::{Bfs, Goal, Problem};
use super::cost_problem::CostProblem;
use super::estimate::Heuristic;
use super::outcome::Outcome;
use super::stepping::Stepping;
use super::turns::Resume;
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::space::state::State;
use crate::space::units::{Total, Units};
use crate::store::weighted::{UnitWeights, WeightedGraph};

/// Like [`a_star::by_moves`](super::a_star::by_moves).
pub(crate) fn by_moves<S: State>(
    bfs: &mut Bfs<S>,
    problem: &Problem<S>,
    heuristic: Heuristic<S>,
    budget: &Budget,
) -> Result<Outcome<u32>, Stop> {
    let Problem { graph, starts, goal, max_depth, .. } = *problem;
    let mut goals = BudgetedVec::collect(goal.states().iter().copied().filter(|&goal| graph.is_open(goal)), budget)?;
    goals.sort_states(budget)?;
    let weighted = CostProblem {
        graph: WeightedGraph { graph, moves: &UnitWeights(graph), units: Units::WHOLE, symmetry: None },
        starts: &BudgetedVec::collect(starts.iter().copied().filter(|&start| graph.is_start(start)), budget)?,
        goals: &goals,
        test: if let Goal::Test(test) = goal { Some(test) } else { None },
        needs_path: true,
        max_total: max_depth.map_or(Total::MAX, Total::from),
        lower_bound: Cell::new(0),
    };
    let ended =
        Stepping::begin(bfs, &weighted, Some(heuristic), None, budget).and_then(|mut search| search.finish(bfs));
    bfs.prove_within(weighted.lower_bound.get().try_into().unwrap_or(u32::MAX), problem, budget)?;
    Ok(ended?.map(|moves| moves as u32))
}
