//! Notices questions in a row that share their starts or their goals, and answers the later ones from one table.
//!
//! A table is built once the searches that it could have spared have cost as much as it will. That is never more than
//! about twice the work of the better choice. It is built sooner in a batch that is known to hold many more of them.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::context::Context;
use super::solved::Solved;
use super::table::DistanceTable;
use crate::runtime::table::{Lru, hash, new_lru};
use crate::runtime::threads::lock;
use crate::search::bfs::Problem;
use crate::search::outcome::Method;
use crate::space::cost::Cost;
use crate::space::direction::Direction;
use crate::space::state::State;

/// The ends that are remembered, and the tables. A batch is sorted so that few are enough.
const KEPT_ENDS: usize = 64;
const KEPT_TABLES: usize = 16;
/// A search of fewer states is not worth noting.
const LEAST_VISITED: u64 = 256;
/// A table of part of a space may fail, so it gets only one state for so many that searches have visited.
const VISITED_PER_TRY: u64 = 4;
/// In a batch with many questions for each end, a search counts once more for so many of them, up to the most.
const QUESTIONS_PER_WEIGHT: u64 = 16;
const MOST_WEIGHT: u64 = 8;

type TableWithEnds<S> = (Ends<Vec<S>>, Arc<DistanceTable<S>>);

pub(super) struct SharedEnds<S> {
    /// Both go by the hash of the ends.
    demands: Mutex<Lru<u64, Demand>>,
    tables: Mutex<Lru<u64, TableWithEnds<S>>>,
    has_tables: AtomicBool,
    /// How many times a search counts toward a table of the whole space.
    weight: u64,
}

/// All that a table depends on, beside the search's own settings.
#[derive(PartialEq, Hash)]
struct Ends<L> {
    direction: Direction,
    by_cost: bool,
    sources: L,
    dead: L,
}

#[derive(Clone, Copy)]
struct Demand {
    visited: u64,
    /// The most that one search has visited, and the greatest length that one has found.
    most_visited: u64,
    farthest: Cost,
    /// What `visited` must reach before a table is tried again.
    next_try: u64,
}

impl<S: State> SharedEnds<S> {
    /// Each end is expected in about so many `questions`.
    pub fn new(questions: u64) -> Self {
        let (demands, tables) = (Mutex::new(new_lru(KEPT_ENDS)), Mutex::new(new_lru(KEPT_TABLES)));
        let weight = (1 + questions / QUESTIONS_PER_WEIGHT).min(MOST_WEIGHT);
        Self { demands, tables, has_tables: false.into(), weight }
    }

    /// A table from the question's starts or to its goals, if one is kept. It may hold only the nearer states.
    pub fn table(&self, context: &Context<S>, direction: Direction) -> Option<Arc<DistanceTable<S>>> {
        let ends = self.has_tables.load(Relaxed).then(|| Ends::of(context, direction))??;
        let mut tables = lock(&self.tables);
        let (Ends { direction, by_cost, sources, dead }, table) = tables.get(&hash(&ends))?;
        (ends == Ends { direction: *direction, by_cost: *by_cost, sources, dead }).then(|| table.clone())
    }

    /// Notes a search that `visited` so many states, and builds a table if that is now due.
    pub fn note(&self, context: &mut Context<S>, solved: &Solved<()>, visited: u64) {
        // Other methods count work that is far cheaper or dearer than a table's states.
        let counts_states = matches!(
            solved.method,
            Method::Bfs | Method::Bidirectional | Method::Dijkstra | Method::BidirectionalDijkstra | Method::Guided
        );
        if visited < LEAST_VISITED || !counts_states || context.budget.is_short_of_memory() {
            return;
        }
        // The states that searches must visit to earn a table of the whole space.
        let whole = context.problem.graph.properties.bound.map_or(u64::MAX, |bound| bound / 2 / self.weight);
        for direction in [Direction::Backward, Direction::Forward] {
            let Some(ends) = Ends::of(context, direction) else { continue };
            let key = hash(&ends);
            let Some(demand) = self.add_demand(key, visited, solved.cost().unwrap_or(Cost::ZERO), whole) else {
                continue;
            };
            let Ends { by_cost, sources, dead, .. } = ends;
            let ends = Ends { direction, by_cost, sources: sources.to_vec(), dead: dead.to_vec() };
            let is_whole = demand.visited >= whole;
            let (radius, states) = (!is_whole).then_some((demand.farthest, demand.visited / VISITED_PER_TRY)).unzip();
            if let Some(table) = build(context, direction, radius, states) {
                lock(&self.tables).put(key, (ends, table));
                return self.has_tables.store(true, Relaxed);
            }
        }
    }

    /// Returns the demand if a table is due.
    fn add_demand(&self, key: u64, visited: u64, length: Cost, whole: u64) -> Option<Demand> {
        let mut demands = lock(&self.demands);
        let own = demands.get_or_insert_mut(key, || Demand {
            visited: 0,
            most_visited: 0,
            farthest: Cost::ZERO,
            next_try: 0,
        });
        (own.visited, own.most_visited, own.farthest) =
            (own.visited + visited, own.most_visited.max(visited), own.farthest.max(length));
        let demand = *own;
        // A table is at least as large as any of the searches.
        let is_due =
            own.visited >= own.next_try.max((own.most_visited * VISITED_PER_TRY).min(whole.max(own.most_visited * 2)));
        if is_due && own.visited >= whole {
            demands.pop(&key);
        } else if is_due {
            own.next_try = own.visited.saturating_mul(8).min(whole);
        }
        is_due.then_some(demand)
    }
}

impl<'a, S: State> Ends<&'a [S]> {
    /// `None` unless such a table would give the very length that a search does.
    fn of(context: &Context<'a, S>, direction: Direction) -> Option<Self> {
        let (Problem { graph, starts, goal, .. }, dead) = (context.problem, context.own_dead);
        let can_go_backward = match context.costs {
            Some(costs) => costs.moves.can_go_backward() && costs.moves.weight_units().is_exact(),
            None => graph.is_reversible(),
        };
        let is_possible = (direction == Direction::Forward || can_go_backward)
            && context.max_cost.is_none()
            && (1..=Context::<S>::MOST_ENDS).contains(&(goal.states().len() * (starts.len() + dead.len())))
            && starts.iter().chain(goal.states()).all(|&end| graph.is_start(end) && graph.is_open(end));
        is_possible.then(|| Self {
            direction,
            by_cost: context.costs.is_some(),
            sources: context.sources(direction),
            dead,
        })
    }
}

/// A table of the states within `radius`, unless it takes more than so many `states`, or meets any other limit.
fn build<S: State>(
    context: &mut Context<S>,
    direction: Direction,
    radius: Option<Cost>,
    states: Option<u64>,
) -> Option<Arc<DistanceTable<S>>> {
    let budget = &context.budget.side_job(states);
    let max_depth = radius.filter(|_| context.costs.is_none()).map(|moves| moves.to_f64() as u32);
    let problem = Problem { max_depth, ..context.problem };
    let mut job = Context { problem, max_cost: radius, cache: None, race: None, bfs: context.bfs, budget, ..*context };
    job.distances(direction).ok()
}
