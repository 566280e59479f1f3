//! What a search keeps from one question for the next. It changes how fast an answer comes, and never the answer.

use std::sync::{Arc, Mutex};

use super::table::DistanceTable;
use crate::runtime::budget::Budget;
use crate::runtime::lazy::Lazy;
use crate::runtime::stop::Stop;
use crate::runtime::table::{Lru, hash, new_lru};
use crate::runtime::threads::lock;
use crate::search::bfs::{Bfs, Problem};
use crate::search::branches::Branches;
use crate::search::outcome::{Ending, Method, stopped};
use crate::space::direction::Direction;
use crate::space::state::State;

const KEPT_TABLES: usize = 8;

/// Behind this trait, its code is compiled only for a program that asks for a cache.
pub(super) trait Cache<S>: Send + Sync {
    /// A new cache that holds nothing.
    fn emptied(&self) -> Arc<dyn Cache<S>>;

    fn kept_table(&self, key: &TableKey<S>) -> Option<Arc<DistanceTable<S>>>;

    /// Notes that this table is wanted, and says whether it lately was before.
    fn is_wanted_again(&self, key: &TableKey<S>) -> bool;

    /// The table for `key`. A new one is kept only while memory is plentiful.
    fn table(&self, key: TableKey<S>, budget: &Budget, build: Build<S>) -> Result<Arc<DistanceTable<S>>, Stop>;

    /// Searches without the space's dead-end branches, if it has enough. The first question finds them, within `whole`.
    fn solve_in_maze(&self, bfs: &mut Bfs<S>, problem: Problem<S>, budget: &Budget, whole: &Budget) -> Option<Ending>;
}

type Build<'a, S> = &'a dyn Fn() -> Result<DistanceTable<S>, Stop>;

struct Kept<S> {
    tables: Mutex<Lru<TableKey<S>, Arc<DistanceTable<S>>>>,
    /// Hashes of the keys of tables that were lately wanted.
    wanted: Mutex<Lru<u64, ()>>,
    branches: Lazy<Option<Branches>>,
}

/// All that a distance table depends on, beside the search's own settings.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct TableKey<S> {
    pub direction: Direction,
    pub sources: Vec<S>,
    /// The question's own dead states.
    pub dead: Vec<S>,
    pub max_depth: Option<u32>,
}

pub(super) fn new_cache<S: State>() -> Arc<dyn Cache<S>> {
    let (tables, wanted) = (Mutex::new(new_lru(KEPT_TABLES)), Mutex::new(new_lru(KEPT_TABLES)));
    Arc::new(Kept { tables, wanted, branches: Lazy::default() })
}

impl<S: State> Cache<S> for Kept<S> {
    fn emptied(&self) -> Arc<dyn Cache<S>> {
        new_cache()
    }

    fn kept_table(&self, key: &TableKey<S>) -> Option<Arc<DistanceTable<S>>> {
        lock(&self.tables).get(key).cloned()
    }

    fn is_wanted_again(&self, key: &TableKey<S>) -> bool {
        lock(&self.wanted).put(hash(key), ()).is_some()
    }

    fn table(&self, key: TableKey<S>, budget: &Budget, build: Build<S>) -> Result<Arc<DistanceTable<S>>, Stop> {
        if let Some(table) = self.kept_table(&key) {
            return Ok(table);
        } else if budget.is_short_of_memory() {
            lock(&self.tables).clear();
        }
        let table = Arc::new(build()?);
        if !budget.is_short_of_memory() {
            lock(&self.tables).put(key, table.clone());
        }
        Ok(table)
    }

    fn solve_in_maze(&self, bfs: &mut Bfs<S>, problem: Problem<S>, budget: &Budget, whole: &Budget) -> Option<Ending> {
        let find = || match Branches::find(&problem.graph, whole) {
            Err(Stop::Memory) => Ok(None),
            found => found,
        };
        match self.branches.get_or_build(whole, find) {
            Ok(branches) => branches.as_ref()?.solve(bfs, problem, budget),
            Err(reason) => Some(Ending { outcome: stopped(reason, 0), method: Method::Table }),
        }
    }
}
