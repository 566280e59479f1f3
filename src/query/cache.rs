//! What a search keeps from one question for the next. It changes how fast an answer comes, and never the answer.

use std::sync::{Arc, Mutex};

use super::context::{Cache, Context};
use super::shared_ends::SharedEnds;
use super::solved::Solved;
use super::table::DistanceTable;
use crate::runtime::budget::Budget;
use crate::runtime::lazy::Lazy;
use crate::runtime::stop::Stop;
use crate::runtime::table::{Lru, hash, new_lru};
use crate::runtime::threads::lock;
use crate::search::bfs::{Bfs, Goal, Problem};
use crate::search::index::branches::Branches;
use crate::search::index::route::{Index, Route};
use crate::search::outcome::{Ending, Method, Outcome, Proof, stopped};
use crate::space::direction::Direction;
use crate::space::state::State;
use crate::store::side::Keep;

const KEPT_TABLES: usize = 8;
/// A table toward goals is built at their second hint only for a space this small, which takes a fraction of a second.
const LARGEST_UNASKED: u64 = 1 << 22;

struct Kept<S> {
    tables: Mutex<Lru<TableKey<S>, Arc<DistanceTable<S>>>>,
    /// Hashes of the keys of tables that were lately wanted.
    wanted: Mutex<Lru<u64, ()>>,
    shared_ends: SharedEnds<S>,
    /// `None` in a cache for one batch, which does not look for a maze's dead ends.
    branches: Option<Lazy<Option<Branches>>>,
}

/// All that a table of moves depends on, beside the search's own settings.
#[derive(PartialEq, Eq, Hash)]
struct TableKey<S> {
    direction: Direction,
    sources: Vec<S>,
    /// The question's own dead states.
    dead: Vec<S>,
    max_depth: Option<u32>,
}

impl<S: State> TableKey<S> {
    fn of(context: &Context<S>, direction: Direction, max_depth: Option<u32>) -> Option<Self> {
        let (sources, dead) = (context.sources(direction), context.own_dead);
        let is_small = sources.len() + dead.len() <= Context::<S>::MOST_ENDS;
        is_small.then(|| Self { direction, sources: sources.to_vec(), dead: dead.to_vec(), max_depth })
    }
}

pub(super) fn new_cache<S: State>() -> Arc<dyn Cache<S>> {
    Kept::shared(SharedEnds::new(1), Some(Lazy::default()))
}

/// A cache for one batch, in which each shared start or goal has about so many `questions`.
pub(super) fn cache_for_batch<S: State>(questions: usize) -> Arc<dyn Cache<S>> {
    Kept::shared(SharedEnds::new(questions as u64), None)
}

impl<S: State> Kept<S> {
    fn shared(shared_ends: SharedEnds<S>, branches: Option<Lazy<Option<Branches>>>) -> Arc<dyn Cache<S>> {
        let (tables, wanted) = (Mutex::new(new_lru(KEPT_TABLES)), Mutex::new(new_lru(KEPT_TABLES)));
        Arc::new(Self { tables, wanted, shared_ends, branches })
    }
}

impl<S: State> Cache<S> for Kept<S> {
    fn emptied(&self) -> Arc<dyn Cache<S>> {
        new_cache()
    }

    fn table(
        &self,
        context: &Context<S>,
        direction: Direction,
        max_depth: Option<u32>,
        budget: &Budget,
    ) -> Result<Arc<DistanceTable<S>>, Stop> {
        let key = TableKey::of(context, direction, max_depth);
        if let Some(table) = key.as_ref().and_then(|key| lock(&self.tables).get(key).cloned()) {
            return Ok(table);
        } else if budget.is_short_of_memory() {
            lock(&self.tables).clear();
        }
        let table = context.new_table(direction, max_depth, budget)?;
        if let Some(key) = key.filter(|_| !budget.is_short_of_memory()) {
            lock(&self.tables).put(key, table.clone());
        }
        Ok(table)
    }

    fn table_if_worthwhile(&self, context: &Context<S>) -> Result<Option<Arc<DistanceTable<S>>>, Stop> {
        let Problem { graph, goal, .. } = context.problem;
        let is_small = graph.properties.bound.is_some_and(|bound| bound <= LARGEST_UNASKED);
        let is_possible = is_small && graph.is_reversible() && !goal.states().is_empty();
        let Some(key) = TableKey::of(context, Direction::Backward, None).filter(|_| is_possible) else {
            return Ok(None);
        };
        if lock(&self.wanted).put(hash(&key), ()).is_none() || context.has_tight_limits() {
            return Ok(lock(&self.tables).get(&key).cloned());
        }
        match self.table(context, Direction::Backward, None, &context.budget.side_job(None)) {
            Err(Stop::Memory) => Ok(None),
            table => table.map(Some),
        }
    }

    fn shared_table(&self, context: &Context<S>, direction: Direction) -> Option<Arc<DistanceTable<S>>> {
        self.shared_ends.table(context, direction)
    }

    fn note_search(&self, context: &mut Context<S>, solved: &Solved<()>, visited: u64) {
        self.shared_ends.note(context, solved, visited);
    }

    fn solve_in_maze(&self, bfs: &mut Bfs<S>, problem: Problem<S>, budget: &Budget, whole: &Budget) -> Option<Ending> {
        let (&[start], Goal::States(&[goal]), None) = (problem.starts, problem.goal, problem.max_depth) else {
            return None;
        };
        let ends = Some([start, goal]).filter(|ends| ends.iter().all(|&end| problem.graph.is_open(end)))?;
        let find = || match Branches::find(&problem.graph, whole) {
            Err(Stop::Memory) => Ok(None),
            found => found,
        };
        let branches = self.branches.as_ref()?.get_or_build(whole, find).map(Option::as_ref).transpose()?;
        let path = (problem.keep != Keep::Nothing).then_some(&mut bfs.path);
        let outcome = match branches.and_then(|branches| branches.route(ends, path, budget)) {
            Ok(Route::Found(moves)) => Outcome::Found(moves as u32),
            Ok(Route::Unreachable) => Outcome::Unreachable(Proof::Exhausted),
            Ok(Route::Declined) => return None,
            Err(reason) => stopped(reason, 0),
        };
        Some(Ending { outcome, method: Method::Index })
    }
}
