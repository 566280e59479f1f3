//! Chooses how to find all the shortest paths: by levels, by formula or under a heuristic.

use std::borrow::BorrowMut;
use std::sync::Arc;

use super::context::{Approach, Context};
use super::costs;
use super::question::{Buffers, Question};
use super::shortest_paths::{Lifting, Paths, ShortestPaths};
use super::solved::{Report, Solved};
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::search::bfs::Problem;
use crate::search::estimate::{DEAD_END, Estimate, InTotals, NO_WAY};
use crate::search::outcome::{Attempt, Ending, Method, Outcome, stopped};
use crate::search::path_layers::PathLayers;
use crate::search::solve::Plan;
use crate::search::task::Task;
use crate::space::direction::Direction;
use crate::space::state::State;
use crate::space::units::Total;
use crate::store::side::Keep;
use crate::store::weighted::Halt;

/// Where a formula or a bound may serve, a search by levels may first visit so many states. It is quicker among many dead ones.
const STATES_BEFORE_FORMULA: u64 = 1 << 12;
/// A smaller space is soon searched by levels. A search for one path may then visit only one in so many of its states.
const LARGEST_SWEPT: u64 = 1 << 26;
const SHARE_FOR_ONE_PATH: u64 = 64;

impl<S: State, B: BorrowMut<Buffers<S>>, E: Report> Question<'_, S, B, E> {
    /// Counts the shortest paths, and keeps what it takes to list them.
    ///
    /// Under a [`Strategy`](crate::Strategy), paths of moves that commute, as those of [dials](crate::DialSpace) do, are counted by formula,
    /// unless there are rules for dead states, or the listed ones force a detour.
    ///
    /// By cost, it fails under a symmetry, and if a move on a cheapest path costs nothing.
    ///
    /// ```
    /// let space = wavemeet::from_fn(|lamps: u32| [lamps | 1, lamps | 2, lamps | 4]);
    /// let paths = wavemeet::Search::new(&space).ask(&[0]).to(&[7]).all_paths().found().unwrap();
    /// assert_eq!(paths.count().to_u128(), Some(6));
    /// assert_eq!(paths.iter(&space).next().unwrap(), [0, 1, 3, 7]);
    /// ```
    pub fn all_paths(mut self) -> E::Answer<ShortestPaths<S>> {
        E::answer(self.search(all_paths))
    }

    /// Every state that lies on some shortest path, the ends included, in order. No path is listed to find them.
    ///
    /// It fails where [`all_paths`](Self::all_paths) does. Under a symmetry, it gives canonical states.
    ///
    /// ```
    /// let space = wavemeet::from_fn(|n: u32| [n + 1, n + 3]);
    /// assert_eq!(wavemeet::Search::new(&space).ask(&[0]).to(&[4]).all_states().found().unwrap(), [0, 1, 3, 4]);
    /// ```
    pub fn all_states(mut self) -> E::Answer<Vec<S>> {
        E::answer(self.search(|context| Ok(all_paths(context)?.then(|paths| paths.states(context.budget)))))
    }
}

impl<'s, S: State, E: Report> Question<'_, S, &'s mut Buffers<S>, E> {
    /// Among the shortest paths, one with the fewest states that fail `is_preferred`. It is always found by levels, so
    /// a question that goes by cost refuses this.
    ///
    /// ```
    /// let ring = wavemeet::from_fn(|n: u32| [(n + 1) % 4, (n + 3) % 4]);
    /// let mut solver = wavemeet::Search::new(&ring).into_solver();
    /// assert_eq!(solver.ask(&[0]).to(&[2]).path_preferring(|n| n != 1).found(), Some(&[0, 3, 2][..]));
    /// ```
    pub fn path_preferring(mut self, is_preferred: impl Fn(S) -> bool) -> E::Answer<&'s [S]> {
        let counts_moves = self.terms.require_moves("a preference among paths");
        let solved = self.search(|context| {
            counts_moves?;
            let Context { problem, budget, .. } = *context;
            let ending = context.separate(&problem, budget).unwrap_or_else(|| {
                let (every_path, plan) = (Problem { keep: Keep::Path, all_meetings: true, ..problem }, context.plan());
                let Ending { outcome, method } = context.bfs.solve(every_path, plan, None, budget);
                let outcome = outcome.then(|distance| {
                    context.bfs.path = PathLayers::preferred_path(context.bfs, &problem.graph, &is_preferred, budget)?;
                    Ok(distance)
                });
                context.lift_path(Ending { outcome, method })
            });
            Ok(Solved::by_moves(ending, |&moves| moves))
        });
        let path = &self.buffers.0.path[..];
        E::answer(solved.map(|solved| solved.map(|_| path)))
    }
}

fn all_paths<S: State>(context: &mut Context<S>) -> Result<Solved<ShortestPaths<S>>, Halt> {
    let share = |paths| ShortestPaths { paths: Arc::new(paths) };
    if let Some(costs) = context.costs {
        #[cfg(feature = "dials")]
        if let Some((free, cost)) = context.free_paths_by_cost(costs.moves.weight_units())? {
            return Ok(Solved::by_cost(Outcome::Found(share(Paths::Free(free))), Method::Algebra, cost));
        }
        let tight = costs.methods.all_paths(context)?;
        return Ok(tight.then(|edges| edges.count(context.budget).map(|count| share(Paths::Tight(edges, count)))));
    }
    let ending = match context.separate(&context.problem, context.budget) {
        Some(separated) => separated,
        None => find_paths(context)?,
    };
    Ok(Solved::by_moves(ending.map(share), ShortestPaths::distance))
}

fn find_paths<S: State>(context: &mut Context<S>) -> Result<Ending<Paths<S>>, Halt> {
    let (problem, plan, budget, lifting) = (context.problem, context.plan(), context.budget, Lifting::of(context)?);
    if let Some(table) = context.saved {
        let solved = table.path_layers(context.bfs, problem, budget);
        return Ok(solved.map(|layers| Paths::Layers(layers, lifting)));
    }
    if let (Plan::AStar(heuristic, _), None) = (plan, &lifting) {
        return under_heuristic(context, &|state| heuristic.moves_to_go(state));
    }
    if let Some(ending) = by_own_method(context) {
        return Ok(ending.map(|layers| Paths::Layers(layers, None)));
    }
    let is_guided =
        matches!(context.approach, Approach::Strategy(_) | Approach::Plan(Plan::Guided(..) | Plan::Deepening(..)));
    let by_levels = |context: &mut Context<S>| {
        PathLayers::find(context.bfs, problem, plan, budget).map(|layers| Paths::Layers(layers, lifting))
    };
    #[cfg(feature = "dials")]
    if let Some(algebra) = context.algebra()? {
        return Ok(context.paths_by_algebra(&algebra, is_guided)?.unwrap_or_else(|| by_levels(context)));
    }
    let Some(bound) = context.bound.filter(|_| is_guided) else { return Ok(by_levels(context)) };
    match by_few_levels(context, 0)? {
        Some(ending) => Ok(ending),
        None => Ok(like_one_path(context, bound)?.unwrap_or_else(|| by_levels(context))),
    }
}

/// The layers, if a search by levels finds them within a few states, or within so many.
pub(super) fn by_few_levels<S: State>(context: &mut Context<S>, states: u64) -> Result<Option<Ending<Paths<S>>>, Stop> {
    let (problem, plan, budget) = (context.problem, context.plan(), context.budget);
    let side_job =
        budget.side_job(Some(states.clamp(STATES_BEFORE_FORMULA, LARGEST_SWEPT).min(budget.max_candidates())));
    let mut solved = PathLayers::find(context.bfs, problem, plan, &side_job);
    if matches!(solved.stop(), Some(Stop::States | Stop::Memory)) {
        return Ok(None);
    }
    budget.count_side_job(&side_job).map(|()| Some(solved.map(|layers| Paths::Layers(layers, None))))
}

/// The layers from the space's own method, if that lists the paths or shows that there are none to find.
fn by_own_method<S: State>(context: &mut Context<S>) -> Option<Ending<PathLayers<S>>> {
    let (Approach::Strategy(strategy), problem, budget) = (context.approach, context.problem, context.budget) else {
        return None;
    };
    let side_job = budget.side_job(budget.limits().states);
    let Ending { outcome, method } = strategy.list_task(Task::new(context.bfs, problem, None, &side_job))?.by_moves();
    if !matches!(method, Method::Deepening | Method::Algebra) {
        return None;
    }
    let (paths, counted) = (std::mem::take(&mut context.bfs.path), budget.count_side_job(&side_job));
    let layers =
        |distance| counted.and_then(|()| PathLayers::of_paths(&paths, distance as usize, &problem.graph, budget));
    Some(Ending { outcome: outcome.then(layers), method })
}

/// Looks for one path by the search's own method. If that ends by a proof, the space's `bound` or a diagram, the same
/// serves for all paths.
pub(super) fn like_one_path<S: State>(
    context: &mut Context<S>,
    bound: &dyn Estimate<S>,
) -> Result<Option<Ending<Paths<S>>>, Halt> {
    let (problem, budget) = (context.problem, context.budget);
    let share = problem
        .graph
        .properties
        .bound
        .filter(|&states| states < LARGEST_SWEPT)
        .map(|states| states / SHARE_FOR_ONE_PATH);
    let side_job = budget.side_job(share.into_iter().chain(budget.limits().states).min());
    let Ending { outcome, method } = context.solve(problem, &side_job);
    #[cfg(feature = "dials")]
    if let (Some(diagram), Outcome::Found(_)) =
        (context.race.take().as_ref().and_then(|race| race.finished()), &outcome)
    {
        let exact = |state| diagram.by_moves().distance(state).unwrap_or(DEAD_END);
        return Ok(Some(Ending { method, ..under_heuristic(context, &exact)? }));
    }
    Ok(match (outcome, method) {
        (Outcome::Unreachable(proof), _) => Some(Ending { outcome: Outcome::Unreachable(proof), method }),
        // Algebra stops only where a search cannot end.
        (Outcome::Stopped { reason: Stop::States | Stop::Memory, .. }, method)
            if method != Method::Algebra || share.is_some() =>
        {
            None
        }
        (Outcome::Stopped { reason, lower_bound }, _) => Some(Ending { outcome: stopped(reason, lower_bound), method }),
        (_, Method::Algebra) if share.is_some() => None,
        (_, Method::Guided | Method::Deepening | Method::Algebra) => {
            let goals = BudgetedVec::collect(
                problem.goal.states().iter().copied().filter(|&goal| problem.graph.is_open(goal)),
                budget,
            )?;
            let to_go = |state| {
                goals.iter().map(|&goal| bound.toward(Direction::Forward, state, goal)).fold(DEAD_END, u32::min)
            };
            Some(under_heuristic(context, &to_go)?)
        }
        _ => None,
    })
}

fn under_heuristic<S: State>(context: &mut Context<S>, to_go: &dyn Fn(S) -> u32) -> Result<Ending<Paths<S>>, Halt> {
    let in_totals = InTotals(|state| Some(to_go(state)).filter(|&moves| moves != DEAD_END).map_or(NO_WAY, Total::from));
    let ending = costs::all_paths::by_moves(context, &in_totals)?;
    let Ending { outcome, method } =
        ending.map(|edges| edges.count(context.budget).map(|count| Paths::Tight(edges, count)));
    let outcome = match outcome {
        Outcome::Found(counted) => Outcome::Found(counted?),
        Outcome::Unreachable(proof) => Outcome::Unreachable(proof),
        Outcome::Stopped { reason, lower_bound } => stopped(reason, lower_bound),
    };
    Ok(Ending { outcome, method })
}
