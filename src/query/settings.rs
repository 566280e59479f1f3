//! The settings of a search that do not depend on the type of its space.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::context::Cache;
use super::indexes::Indexes;
use crate::runtime::budget::Budget;
use crate::runtime::cancel::Cancel;
use crate::runtime::limits::Limits;
use crate::runtime::memory::MemoryBudget;
use crate::runtime::progress::Reporter;
use crate::space::state::State;
use crate::space::symmetry::Symmetry;
use crate::store::dead::DeadSet;
use crate::store::dead_rules::DeadRules;
use crate::store::state_set::StateSet;

#[derive(Clone)]
pub(crate) struct Settings<'a, S> {
    pub dead: Arc<DeadSet<S>>,
    /// If there is one, `dead` holds the canonical state of each dead state too.
    pub symmetry: Option<Symmetry<S>>,
    pub max_depth: Option<u32>,
    pub limits: Limits,
    pub cancel: Option<Cancel>,
    pub reporter: Option<Arc<Reporter<'a>>>,
    pub memory_budget: MemoryBudget,
    /// It tells this space with these dead states from any other.
    pub version: u64,
    pub(super) cache: Option<Arc<dyn Cache<S>>>,
    pub(super) indexes: Option<Arc<Indexes<S>>>,
}

impl<S> Default for Settings<'_, S> {
    fn default() -> Self {
        let (dead, limits, memory_budget) = Default::default();
        Self {
            dead,
            symmetry: None,
            max_depth: None,
            limits,
            cancel: None,
            reporter: None,
            memory_budget,
            version: new_version(),
            cache: None,
            indexes: None,
        }
    }
}

impl<S: State> Settings<'_, S> {
    /// Starts the budget of one question.
    pub fn budget(&self) -> Budget<'_> {
        Budget::with_limits(self.limits, &self.memory_budget).with_host(self.cancel.as_ref(), self.reporter.as_deref())
    }

    /// Replaces the rules for dead states, and keeps the listed ones.
    pub fn set_dead_rules(&mut self, sets: Vec<StateSet<S>>) {
        let listed = DeadSet::new(self.dead.iter(), 0, &Budget::unlimited(&self.memory_budget));
        let dead = listed.expect("the dead states do not fit in memory").under(Some(Arc::new(DeadRules::new(sets))));
        self.dead = Arc::new(dead);
    }

    /// Forgets what earlier questions worked out, because the space or its dead states have changed.
    pub fn clear_cache(&mut self) {
        if let Some(rules) = self.dead.rules().filter(|rules| rules.has_bits()) {
            self.set_dead_rules(rules.sets.clone());
        }
        self.version = new_version();
        self.cache = self.cache.as_ref().map(|cache| cache.emptied());
        self.indexes = self.indexes.as_ref().map(|indexes| Arc::new(Indexes::new(indexes.settings.clone())));
    }
}

fn new_version() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Relaxed)
}
