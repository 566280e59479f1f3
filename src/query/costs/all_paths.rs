//! Finds every cheapest path, and under a heuristic every path of fewest moves.

use std::cell::Cell;

use super::context::{CostContext, with_lengths};
use crate::query::context::Context;
use crate::query::solved::Solved;
use crate::search::estimate::CostHeuristic;
use crate::search::outcome::Ending;
use crate::search::solve::Plan;
use crate::search::stepping::{Stepping, Ties};
use crate::search::task::{Solution, Task};
use crate::search::tight_edges::TightEdges;
use crate::space::cost::CostError;
use crate::space::state::State;
use crate::store::weighted::Halt;

pub(super) fn by_cost<S: State>(context: &mut CostContext<S>) -> Result<Solved<TightEdges<S>>, Halt> {
    let (problem, budget) = (context.problem, context.base.budget);
    if problem.graph.symmetry.is_some() {
        return Err(CostError::Symmetry.into());
    }
    let (mut solution, mut edges) = with_ties(|ties| context.solve(problem, Some(ties), budget));
    // A space's own method may find the cost without a search of ours.
    if let (Ok(Ok(_)), None) = (&solution.result, &edges) {
        let bfs = &mut *context.base.bfs;
        (solution, edges) =
            with_ties(|ties| Task::by_cost(bfs, problem, Some(ties), None, budget).run_by_cost(Plan::Bfs));
    }
    conclude(context, solution, edges)
}

/// Searches by A*, with each move costing 1. There must be no symmetry.
pub(in crate::query) fn by_moves<S: State>(
    base: &mut Context<S>,
    heuristic: CostHeuristic<S>,
) -> Result<Ending<TightEdges<S>>, Halt> {
    let solved = with_lengths(base, |context| {
        let CostContext { base: Context { bfs, budget, .. }, problem } = context;
        let (solution, edges) =
            with_ties(|ties| Task::by_cost(bfs, problem, Some(ties), None, budget).a_star(heuristic));
        conclude(context, solution, edges)
    })?;
    Ok(Ending { outcome: solved.outcome, method: solved.method })
}

fn with_ties<S: State>(solve: impl FnOnce(Ties<S>) -> Solution) -> (Solution, Option<TightEdges<S>>) {
    let found = Cell::new(None);
    let read = |search: &mut Stepping<S>| TightEdges::find(search).map(|edges| found.set(Some(edges)));
    (solve(Ties { first_moves: None, read: &read }), found.take())
}

fn conclude<S: State>(
    context: &CostContext<S>,
    Solution { method, result, .. }: Solution,
    edges: Option<TightEdges<S>>,
) -> Result<Solved<TightEdges<S>>, Halt> {
    let found = |total| {
        context.problem.lower_bound.set(total);
        edges.expect("the search has read its ties")
    };
    context.conclude(method, result.map(|least| least.map(found)))
}
