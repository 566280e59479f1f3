//! One slice of a search for a path.

use super::context::{CostContext, with_lengths};
use crate::query::context::Context;
use crate::query::solved::Solved;
use crate::search::outcome::Method;
use crate::search::slices::Slice;
use crate::search::stepping::Stepping;
use crate::space::state::State;
use crate::space::units::Total;
use crate::store::weighted::Halt;

/// Leaves any path in `base.bfs.path`. `proved` is the lower bound from the earlier slices, and is raised.
pub(in crate::query) fn run<S: State>(
    base: &mut Context<S>,
    slice: Slice,
    proved: &mut Total,
) -> Result<Solved<()>, Halt> {
    with_lengths(base, |context| {
        let (problem, budget) = (context.problem, context.base.budget);
        if let Some(solved) = slice.suspended.is_none().then(|| context.without_search()).flatten() {
            return solved;
        }
        problem.lower_bound.set(*proved);
        let (method, result) = match context.map().filter(|map| map.can_route(problem, budget)) {
            Some(map) => (Method::Guided, map.route_in_slice(context.base.bfs, problem, slice, budget)),
            None => {
                let (heuristic, CostContext { base, .. }) = (context.heuristic()?, &mut *context);
                let method = if heuristic.is_some() { Method::Guided } else { Method::Dijkstra };
                (method, Stepping::run_slice(base.bfs, problem, heuristic.as_deref(), slice, budget))
            }
        };
        *proved = problem.lower_bound.get();
        context.with_result(method, result)
    })
}
