//! What a search keeps from one question for the next. It changes how fast an answer comes, and never the answer.

use std::sync::{Arc, Mutex};

use super::table::DistanceTable;
use crate::runtime::budget::Budget;
use crate::runtime::lazy::Lazy;
use crate::runtime::stop::Stop;
use crate::runtime::table::{Lru, hash, new_lru};
use crate::runtime::threads::lock;
use crate::search::branches::Branches;
use crate::space::direction::Direction;
use crate::space::state::State;
use crate::store::graph::Graph;

const KEPT_TABLES: usize = 8;

pub(super) struct Cache<S> {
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

impl<S: State> Cache<S> {
    pub fn new() -> Self {
        Self {
            tables: Mutex::new(new_lru(KEPT_TABLES)),
            wanted: Mutex::new(new_lru(KEPT_TABLES)),
            branches: Lazy::default(),
        }
    }

    pub fn kept_table(&self, key: &TableKey<S>) -> Option<Arc<DistanceTable<S>>> {
        lock(&self.tables).get(key).cloned()
    }

    /// Notes that this table is wanted, and says whether it lately was before.
    pub fn is_wanted_again(&self, key: &TableKey<S>) -> bool {
        lock(&self.wanted).put(hash(key), ()).is_some()
    }

    /// The table for `key`. A new one is kept only while memory is plentiful.
    pub fn table(
        &self,
        key: TableKey<S>,
        budget: &Budget,
        build: impl FnOnce() -> Result<DistanceTable<S>, Stop>,
    ) -> Result<Arc<DistanceTable<S>>, Stop> {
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

    /// The dead-end branches of the space, which the first question that asks for them finds.
    pub fn branches(&self, graph: &Graph<S>, budget: &Budget) -> Result<Option<&Branches>, Stop> {
        let find = || match Branches::find(graph, budget) {
            Err(Stop::Memory) => Ok(None),
            found => found,
        };
        self.branches.get_or_build(budget, find).map(Option::as_ref)
    }
}
