//! The best next states, by cost.

use std::cell::Cell;

use super::context::CostContext;
use crate::query::solved::Solved;
use crate::query::table::DistanceTable;
use crate::runtime::sort::sort_seldom;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::search::cost_problem::CostProblem;
use crate::search::first_moves::FirstMoves;
use crate::search::outcome::Method;
use crate::search::stepping::Ties;
use crate::search::task::Solution;
use crate::space::direction::Direction;
use crate::space::state::State;
use crate::space::units::Total;
use crate::space::weight::Edge;
use crate::store::weighted::Halt;

/// One search judges the first moves. Any that it leaves in doubt gets a search of its own.
pub(super) fn best_next<S: State>(context: &mut CostContext<S>) -> Result<Solved<Vec<S>>, Halt> {
    let (problem, real, budget) = (context.problem, context.base.real, context.base.budget);
    if let Some(table) = context.base.shared_table(Direction::Backward)
        && let Some(next) = by_table(context, &table)?
    {
        return context.conclude(Method::Table, Ok(Ok(next)));
    }
    let (found, visited) = (Cell::new(None), budget.visited());
    let ties = Ties {
        first_moves: Some(&|sure| found.set(Some(FirstMoves::new(sure, Vec::new())))),
        read: &|search| FirstMoves::find(search).map(|moves| found.set(Some(moves))),
    };
    let Solution { method, result, .. } = context.solve(problem, Some(ties), budget);
    let Ok(Ok(least)) = result else { return context.conclude(method, result.map(|no| no.map(|_| Vec::new()))) };
    problem.lower_bound.set(least);
    #[cfg(feature = "dials")]
    if let Some(next) = context.base.free_hint(method).map_err(Halt::from).transpose() {
        return context.conclude(method, next.map(Ok));
    }
    let found = found.take();
    let next = best_moves(context, |context, start, edge| {
        let step = (real.canonical(start), real.canonical(edge.state));
        match &found {
            Some(moves) if moves.sure.binary_search(&step).is_ok() => Ok(true),
            Some(moves) if moves.doubtful.binary_search(&step).is_err() => Ok(false),
            _ => is_within(context, step.1, least.checked_sub(problem.graph.units.add(0, edge.weight))),
        }
    });
    let solved = context.conclude(method, next.map(Ok))?;
    context.base.note_search(&solved.clone().map(drop), visited);
    Ok(solved)
}

/// `None` if the table holds no start, or a best move costs nothing and so may lead in a circle.
fn by_table<S: State>(context: &mut CostContext<S>, table: &DistanceTable<S>) -> Result<Option<Vec<S>>, Halt> {
    let (problem, mut has_free_move) = (context.problem, false);
    let Some(least) = problem.starts.iter().filter_map(|&start| table.total(start)).min() else { return Ok(None) };
    problem.lower_bound.set(least);
    let next = best_moves(context, |_, _, edge| {
        let is_best = table.total(edge.state).is_some_and(|rest| problem.graph.units.add(rest, edge.weight) == least);
        has_free_move |= is_best && problem.graph.units.add(0, edge.weight) == 0;
        Ok(is_best)
    })?;
    Ok((!has_free_move).then_some(next))
}

/// Is there a path from `start` of at most `max_total`?
fn is_within<S: State>(context: &mut CostContext<S>, start: S, max_total: Option<Total>) -> Result<bool, Halt> {
    let (Some(max_total), budget) = (max_total, context.base.budget) else { return Ok(false) };
    let (starts, side_job) = (&[start], budget.side_job(budget.limits().states));
    let rest = CostProblem { starts, max_total, lower_bound: Cell::new(0), ..context.problem.clone() };
    let result = context.solve(&rest, None, &side_job).result;
    budget.count_side_job(&side_job)?;
    match result {
        Err(Halt::Stopped(Stop::Cost)) => Ok(false),
        result => result.map(|found| found.is_ok()),
    }
}

/// The live ends of the first moves that are `is_best`. Of a start's moves into one class, only the cheapest are asked about.
fn best_moves<S: State>(
    context: &mut CostContext<S>,
    mut is_best: impl FnMut(&mut CostContext<S>, S, Edge<S>) -> Result<bool, Halt>,
) -> Result<Vec<S>, Halt> {
    let (problem, real, budget) = (context.problem, context.base.real, context.base.budget);
    if problem.first_goal(problem.starts).is_some() {
        return Ok(Vec::new());
    }
    let (graph, mut best, mut edges) = (&problem.graph, BudgetedVec::default(), Vec::new());
    let rank = |edge: &Edge<S>| (real.canonical(edge.state), graph.units.add(0, edge.weight));
    for &start in context.base.real_starts.iter().filter(|&&start| real.is_start(start)) {
        graph.cheapest_edges(start, &mut edges)?;
        if real.symmetry.is_some() {
            sort_seldom(&mut edges, |a, b| rank(a).cmp(&rank(b)));
        }
        for class in edges.chunk_by(|a, b| rank(a).0 == rank(b).0) {
            budget.check()?;
            if !graph.graph.dead.contains(rank(&class[0]).0) && is_best(context, start, class[0])? {
                let mut cheapest = class.iter().take_while(|edge| rank(edge) == rank(&class[0]));
                cheapest.try_for_each(|edge| best.push(edge.state, budget))?;
            }
        }
    }
    best.sort_states(budget)?;
    Ok(std::mem::take(best.as_vec_mut()))
}
