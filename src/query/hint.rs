//! The best next states.

use std::borrow::BorrowMut;

use super::context::Context;
use super::question::{Buffers, Question};
use super::solved::{Report, Solved};
use super::table::DistanceTable;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::search::bfs::Problem;
use crate::search::outcome::{Method, Outcome};
use crate::search::path_layers::PathLayers;
use crate::space::state::State;
use crate::store::side::Keep;

/// A hint searches from each of this many next states. More are quicker to judge together.
const FEW_CANDIDATES: usize = 8;

impl<S: State, B: BorrowMut<Buffers<S>>, E: Report> Question<'_, S, B, E> {
    /// Every state that a shortest path goes to first, in order. There are none if a start is a goal.
    ///
    /// A path that comes back to a start does not count, even by moves that cost nothing.
    pub fn hint(mut self) -> E::Answer<Vec<S>> {
        E::answer(self.search(|context| {
            if let Some((_, indexer)) = context.index
                && let Some(solved) = indexer.hint(context)?
            {
                return Ok(solved);
            } else if let Some(costs) = context.costs {
                return costs.methods.hint(context);
            }
            let table = context.table_if_worthwhile()?;
            let solved = Solved::by_moves(context.distance(table.as_deref()), |&moves| moves);
            let method = solved.method;
            Ok(solved.then(|distance| {
                #[cfg(feature = "dials")]
                if let Some(next) = context.free_hint(method)? {
                    return Ok(next);
                }
                Ok(std::mem::take(best_next(context, distance, table.as_deref(), method)?.as_vec_mut()))
            }))
        }))
    }
}

/// The best next states, once `method` has found the distance.
fn best_next<S: State>(
    context: &mut Context<S>,
    distance: u32,
    table: Option<&DistanceTable<S>>,
    method: Method,
) -> Result<BudgetedVec<S>, Stop> {
    let (graph, starts, budget) = (context.real, context.real_starts, context.budget);
    let _list = context.problem.graph.reserve_lists(|| 1, budget)?;
    let (mut candidates, mut near) = (BudgetedVec::default(), Vec::new());
    let may_be_within = |state, moves| context.bound.is_none_or(|bound| context.bound_to_goals(bound, state) <= moves);
    for &start in
        starts.iter().filter(|&&start| distance > 0 && graph.is_start(start) && may_be_within(start, distance))
    {
        budget.check()?;
        graph.distinct_successors(start, &mut near);
        near.retain(|&next| may_be_within(next, distance - 1));
        candidates.extend(&near, budget)?;
    }
    candidates.sort_states(budget)?;
    let levels_suffice = matches!(method, Method::Bfs | Method::Bidirectional | Method::Table | Method::Index);
    let are_many = table.is_none() && context.saved.is_none() && levels_suffice && candidates.len() > FEW_CANDIDATES;
    let layer = match if are_many { first_layer(context)? } else { None } {
        Some(best) if graph.symmetry.is_none() => return Ok(best),
        layer => layer,
    };
    let mut best = BudgetedVec::default();
    for &next in candidates.iter() {
        let is_best = match (table, &layer) {
            (Some(table), _) => table.distance(next) == Some(distance - 1),
            (None, Some(layer)) => layer.binary_search(&graph.canonical(next)).is_ok(),
            (None, None) => is_within(context, graph.canonical(next), distance - 1)?,
        };
        best.extend(is_best.then_some(next).as_slice(), budget)?;
    }
    Ok(best)
}

/// All the best next states from one search, or `None` if that takes too much memory.
fn first_layer<S: State>(context: &mut Context<S>) -> Result<Option<BudgetedVec<S>>, Stop> {
    let (side_job, plan) = (context.budget.side_job(context.budget.limits().states), context.plan());
    let problem = Problem { keep: Keep::Path, all_meetings: true, ..context.problem };
    let met = context.bfs.solve(problem, plan, None, &side_job).outcome;
    let layer = met.then(|_| PathLayers::first_step(context.bfs, &problem.graph, &side_job));
    context.budget.count_side_job(&side_job)?;
    match layer {
        Outcome::Stopped { reason, .. } if reason != Stop::Memory => Err(reason),
        layer => Ok(layer.found()),
    }
}

/// Is there a path of at most so many moves from `start` to a goal?
fn is_within<S: State>(context: &mut Context<S>, start: S, moves: u32) -> Result<bool, Stop> {
    let (budget, starts) = (context.budget, [start]);
    let side_job = budget.side_job(budget.limits().states);
    let outcome =
        context.solve(Problem { starts: &starts, max_depth: Some(moves), ..context.problem }, &side_job).outcome;
    budget.count_side_job(&side_job)?;
    match outcome {
        Outcome::Found(_) => Ok(true),
        Outcome::Unreachable(_) | Outcome::Stopped { reason: Stop::Depth, .. } => Ok(false),
        Outcome::Stopped { reason, .. } => Err(reason),
    }
}
