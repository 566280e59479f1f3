//! Answers questions from an index, by moves and by cost alike.

use super::context::{Context, Indexer};
use super::indexes::IndexSummary;
use super::search::Search;
use super::solved::Solved;
use crate::runtime::lots;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::search::index::job::{BuiltIndex, IndexJob, Means, NoIndex};
use crate::search::index::route::{Index, Route};
use crate::search::index::whole_space::SpaceHierarchy;
use crate::search::outcome::{Ending, Method, Outcome, Proof, stopped};
use crate::search::strategy::Strategy;
use crate::space::rules::Space;
use crate::space::state::{PackedBits, State};
use crate::space::units::{Total, Units};
use crate::store::weighted::{Halt, UnitWeights, WeightedGraph};

/// With more starts times goals, one search is quicker than a route for each pair.
const MOST_PAIRS: usize = 64;
/// The routes on which a new index is tried. One that visits fewer states for each is kept in any case.
const SAMPLE: usize = 32;
const MANY_VISITS: u64 = 256;
/// A search visits about so many states while an index visits one.
const VISITS_OF_SEARCH: u64 = 3;

impl<P: Space> Indexer<P::State> for P {
    fn build<'a>(&self, context: &Context<'a, P::State>) -> Result<&'a BuiltIndex<P::State>, Stop> {
        let (indexes, by_cost) = (context.index.expect("the search is indexed").0, context.costs.is_some());
        indexes.built[usize::from(by_cost)].get_or_build(context.budget, || {
            let (budget, dead) = (&context.budget.side_job(None), context.dead);
            let means = Means {
                #[cfg(feature = "storage")]
                cache: indexes.settings.cache.as_ref(),
                budget,
            };
            let is_dead = |state| dead.contains(state);
            let job = IndexJob { by_cost, is_dead: (!dead.is_empty()).then_some(&is_dead), means };
            let own =
                self.as_strategy().filter(|_| context.real.symmetry.is_none()).and_then(|own| own.own_index(&job));
            let hierarchy = || with_weights(context, |graph| BuiltIndex::new(SpaceHierarchy::new(graph, means)));
            match own.unwrap_or_else(hierarchy)? {
                BuiltIndex { index: Some(index), .. } if loses_to_search(self, &*index, context)? => {
                    BuiltIndex::none(NoIndex::NoQuicker)
                }
                built => Ok(built),
            }
        })
    }

    fn shortest(&self, context: &mut Context<P::State>, needs_path: bool) -> Result<Option<Solved<()>>, Halt> {
        let Some(index) = usable_index(context, self, needs_path)? else { return Ok(None) };
        let (starts, path) = (context.problem.starts, &mut std::mem::take(&mut context.bfs.path));
        let route = best_route(index, context, starts, needs_path.then_some(path));
        context.bfs.path = std::mem::take(path);
        Ok(conclude(context, route?))
    }

    fn hint(&self, context: &mut Context<P::State>) -> Result<Option<Solved<Vec<P::State>>>, Halt> {
        let Some(index) = usable_index(context, self, false)? else { return Ok(None) };
        let route = best_route(index, context, context.problem.starts, None)?;
        let Some(solved) = conclude(context, route) else { return Ok(None) };
        let next = match (route, &solved.outcome) {
            (Route::Found(least), Outcome::Found(())) => best_next(index, context, least)?,
            _ => Some(Vec::new()),
        };
        Ok(next.map(|next| solved.map(|()| next)))
    }
}

impl<S> From<&BuiltIndex<S>> for IndexSummary {
    fn from(built: &BuiltIndex<S>) -> Self {
        Self { bytes: built.index.as_ref().map_or(0, |index| index.bytes()), warning: built.warning }
    }
}

/// Does the index visit many states on a sample of routes, and a search hardly more? So it is on an open map with
/// scattered walls, where a search walks straight to its goal.
fn loses_to_search<P: Space>(
    space: &P,
    index: &dyn Index<P::State>,
    context: &Context<P::State>,
) -> Result<bool, Stop> {
    let (graph, by_index) = (context.real.graph, context.budget.alone());
    let bound = graph.properties.bound.unwrap_or(0).max(1);
    let states = lots::numbers(0).take(64 * SAMPLE).map(|number| P::State::from_index(number % bound));
    let ends = Vec::from_iter(states.filter(|&state| graph.is_open(state)).take(2 * SAMPLE));
    ends.as_chunks().0.iter().try_for_each(|&ends| index.route(ends, None, &by_index).map(drop))?;
    if by_index.visited() < SAMPLE as u64 * MANY_VISITS {
        return Ok(false);
    }
    let mut search = if context.costs.is_some() { Search::new(space) } else { Search::new(space).by_moves() };
    search.settings.dead = context.dead.clone();
    let by_search = context.budget.alone().max_states(VISITS_OF_SEARCH * by_index.visited());
    let is_stopped =
        |ends: &[P::State]| search.ask(&ends[..1]).to(&ends[1..]).within(&by_search).cost().cost_bound().is_some();
    let is_quick = !ends.chunks_exact(2).any(is_stopped);
    context.budget.check().map(|()| is_quick)
}

/// Lends `work` the question's moves with their weights, which are 1 if it counts moves.
fn with_weights<S: State, T>(context: &Context<S>, work: impl FnOnce(&WeightedGraph<S>) -> T) -> T {
    let (graph, symmetry) = (context.real.graph, context.real.symmetry);
    let unit_weights = UnitWeights(graph);
    let moves = context.costs.map_or(&unit_weights as _, |costs| costs.moves);
    work(&WeightedGraph { graph, moves, units: moves.weight_units(), symmetry })
}

/// The index, if there is one that may serve the question. It is built now, if it was asked for.
fn usable_index<'a, S: State>(
    context: &Context<'a, S>,
    indexer: &dyn Indexer<S>,
    needs_path: bool,
) -> Result<Option<&'a dyn Index<S>>, Stop> {
    let (indexes, problem) = (context.index.expect("the search is indexed").0, &context.problem);
    let (graph, starts, goals) = (problem.graph, problem.starts, problem.goal.states());
    let can_serve = context.may_take_shortcut()
        && context.own_dead.is_empty()
        && context.budget.limits().states.is_none()
        && (1..=MOST_PAIRS).contains(&starts.len().saturating_mul(goals.len()))
        && starts.iter().chain(goals).all(|&end| graph.is_open(end) && graph.is_start(end));
    let built = match indexes.settings.is_asked {
        _ if !can_serve => None,
        true => Some(indexer.build(context)?),
        false => indexes.built[usize::from(context.costs.is_some())].get().filter(|_| !needs_path),
    };
    Ok(built.and_then(|built| built.index.as_deref()))
}

/// The shortest route from any of `starts` to any goal. Of several, it takes the first start and then the first goal.
fn best_route<S: State>(
    index: &dyn Index<S>,
    context: &Context<S>,
    starts: &[S],
    path: Option<&mut BudgetedVec<S>>,
) -> Result<Route, Stop> {
    let (goals, budget) = (context.problem.goal.states(), context.budget);
    budget.check()?;
    let mut best = (Route::Declined, [starts[0], goals[0]]);
    if starts.len() * goals.len() > 1 {
        for ends in starts.iter().flat_map(|&start| goals.iter().map(move |&goal| [start, goal])) {
            match index.route(ends, None, budget)? {
                Route::Declined => return Ok(Route::Declined),
                route if route < best.0 => best = (route, ends),
                _ => {}
            }
        }
    }
    index.route(best.1, path, budget)
}

/// Holds a route to the question's limits. A search is left to report a cost that is too large to keep.
fn conclude<S: State>(context: &Context<S>, route: Route) -> Option<Solved<()>> {
    let (units, method) = (context.costs.map_or(Units::WHOLE, |costs| costs.moves.weight_units()), Method::Index);
    let (outcome, total) = match route {
        Route::Found(total) if total <= units.max_total() => (Outcome::Found(()), total),
        Route::Unreachable => (Outcome::Unreachable(Proof::Exhausted), 0),
        _ => return None,
    };
    if context.costs.is_some() {
        let is_too_dear = context.max_cost.is_some_and(|limit| !units.cost(total).is_within(limit));
        return Some(Solved::by_cost(
            if is_too_dear { stopped(Stop::Cost, 0) } else { outcome },
            method,
            units.cost(total),
        ));
    }
    let passed = context.problem.max_depth.filter(|&limit| total > limit.into());
    let outcome = passed.map_or(outcome, |limit| stopped(Stop::Depth, limit + 1));
    Some(Solved::by_moves(Ending { outcome, method }, |()| total as u32))
}

/// `None` if the index cannot say, or a best move costs nothing and so may lead in a circle.
fn best_next<S: State>(index: &dyn Index<S>, context: &Context<S>, least: Total) -> Result<Option<Vec<S>>, Halt> {
    let (starts, goals) = (context.problem.starts, context.problem.goal.states());
    let (mut best, mut edges) = (BudgetedVec::default(), Vec::new());
    with_weights(context, |graph| {
        for &start in if starts.iter().any(|start| goals.contains(start)) { &[] } else { starts } {
            graph.cheapest_edges(start, &mut edges)?;
            for edge in edges.iter().filter(|edge| graph.graph.is_open(edge.state)) {
                match best_route(index, context, &[edge.state], None)? {
                    Route::Found(rest) if graph.units.add(rest, edge.weight) != least => {}
                    Route::Found(rest) if rest < least => best.push(edge.state, context.budget)?,
                    Route::Unreachable => {}
                    _ => return Ok(None),
                }
            }
        }
        best.sort_states(context.budget)?;
        Ok(Some(std::mem::take(best.as_vec_mut())))
    })
}
