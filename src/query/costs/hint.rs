//! The best next states, by cost.

use std::cell::Cell;

use super::context::CostContext;
use crate::query::context::Approach;
use crate::query::solved::Solved;
use crate::runtime::sort::sort_seldom;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::search::cost_problem::CostProblem;
use crate::search::outcome::{Method, Proof};
use crate::search::solve::Plan;
use crate::search::task::Solution;
use crate::search::tight_edges::TightEdges;
use crate::space::cost::CostError;
use crate::space::state::State;
use crate::space::units::Total;
use crate::store::weighted::{Edge, Halt};

type Next<S> = Result<Result<Vec<S>, Proof>, Halt>;

pub(super) fn best_next<S: State>(context: &mut CostContext<S>) -> Result<Solved<Vec<S>>, Halt> {
    let has_own_method =
        matches!(context.base.approach, Approach::Strategy(_) | Approach::Diagram(_) | Approach::Only(Plan::AStar(..)));
    // A search from each next state would add floats in another order.
    if has_own_method && context.problem.graph.units.is_exact() {
        let Solution { method, result, .. } = context.solve(context.problem, context.base.budget);
        match (method, result) {
            (Method::Dijkstra | Method::BidirectionalDijkstra, Ok(Ok(_))) => {}
            (method, Ok(Ok(total))) => {
                context.problem.lower_bound.set(total);
                let next = by_searches(context, total);
                return context.conclude(method, next);
            }
            (method, ended) => return context.conclude(method, ended.map(|no| no.map(|_| Vec::new()))),
        }
    }
    let next = by_tight_edges(context);
    context.conclude(Method::Dijkstra, next)
}

/// One search judges all the first moves.
fn by_tight_edges<S: State>(context: &mut CostContext<S>) -> Next<S> {
    let (problem, real) = (context.problem, context.base.real);
    let tight = match TightEdges::find(problem, context.base.budget)? {
        Ok(tight) => tight,
        Err(proof) => return Ok(Err(proof)),
    };
    best_moves(context, |_, start, edge| Ok(tight.is_first_move(real.canonical(start), real.canonical(edge.state))))
}

/// Searches from each next state, where the space's own method is far quicker than Dijkstra's.
fn by_searches<S: State>(context: &mut CostContext<S>, least: Total) -> Next<S> {
    let (problem, budget) = (context.problem, context.base.budget);
    if problem.first_goal(problem.starts).is_some() {
        return Ok(Ok(Vec::new()));
    }
    best_moves(context, |context, _, edge| {
        let max_total = match problem.graph.units.add(0, edge.weight) {
            0 => return Err(CostError::FreeMove.into()),
            first if first > least => return Ok(false),
            first => least - first,
        };
        let (starts, side_job) = (&[context.base.real.canonical(edge.state)], budget.side_job(budget.limits().states));
        let rest = CostProblem { starts, max_total, lower_bound: Cell::new(0), ..problem.clone() };
        let result = context.solve(&rest, &side_job).result;
        budget.count_side_job(&side_job)?;
        match result {
            Err(Halt::Stopped(Stop::Cost)) => Ok(false),
            result => result.map(|found| found.is_ok()),
        }
    })
}

/// The live ends of the first moves that are `is_best`. Of a start's moves into one class, only the cheapest are asked about.
fn best_moves<S: State>(
    context: &mut CostContext<S>,
    mut is_best: impl FnMut(&mut CostContext<S>, S, Edge<S>) -> Result<bool, Halt>,
) -> Next<S> {
    let (graph, real, budget) = (&context.problem.graph, context.base.real, context.base.budget);
    let (mut best, mut edges) = (BudgetedVec::default(), Vec::new());
    let rank = |edge: &Edge<S>| (real.canonical(edge.state), graph.units.add(0, edge.weight));
    for &start in context.base.real_starts.iter().filter(|&&start| real.is_start(start)) {
        graph.cheapest_edges(start, &mut edges)?;
        sort_seldom(&mut edges, |a, b| rank(a).cmp(&rank(b)));
        for class in edges.chunk_by(|a, b| rank(a).0 == rank(b).0) {
            budget.check()?;
            if !graph.graph.dead.contains(rank(&class[0]).0) && is_best(context, start, class[0])? {
                let mut cheapest = class.iter().take_while(|edge| rank(edge) == rank(&class[0]));
                cheapest.try_for_each(|edge| best.push(edge.state, budget))?;
            }
        }
    }
    best.sort_states(budget)?;
    Ok(Ok(std::mem::take(best.as_vec_mut())))
}
