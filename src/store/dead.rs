//! The states that a search must not enter.

use std::sync::{Arc, OnceLock};

use super::dead_rules::DeadRules;
use crate::files::fingerprint::Fingerprint;
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::runtime::table::{BudgetedTable, hash, hash_of, spread};
use crate::runtime::vec::BudgetedVec;
use crate::space::state::State;

/// The states that are never entered.
#[derive(Debug)]
pub(crate) struct DeadSet<S> {
    states: BudgetedTable<S>,
    rules: Option<Arc<DeadRules<S>>>,
    /// The [`filter_bit`] of each state here and in `base`, or every bit if there are rules. It spares a small set most
    /// of its look-ups.
    filter: u64,
    /// A set that this one adds to. It is not empty, and has no base of its own.
    base: Option<Arc<Self>>,
    words: OnceLock<BudgetedVec<(usize, u64)>>,
    fingerprint: OnceLock<Fingerprint>,
}

impl<S> Default for DeadSet<S> {
    fn default() -> Self {
        Self {
            states: BudgetedTable::default(),
            rules: None,
            filter: 0,
            base: None,
            words: OnceLock::new(),
            fingerprint: OnceLock::new(),
        }
    }
}

impl<S: State> DeadSet<S> {
    /// The set of `states`, with room made at once for `expected` of them.
    pub fn new(states: impl Iterator<Item = S>, expected: usize, budget: &Budget) -> Result<Self, Stop> {
        /// States are added so many at a time, which lets their cache misses overlap.
        const BATCH: usize = 256;
        let (mut dead, mut states, mut batch) = (Self::default(), states.peekable(), Vec::new());
        dead.states.reserve(expected, hash_of::<S>, budget)?;
        while states.peek().is_some() {
            budget.check()?;
            batch.clear();
            batch.extend(states.by_ref().take(BATCH));
            dead.states.keep_added(&mut batch, |state| state, budget)?;
            dead.filter = batch.iter().fold(dead.filter, |filter, &state| filter | filter_bit(state));
        }
        Ok(dead)
    }

    /// These states and some `more`, in a time that depends only on how many more.
    pub fn with(self: &Arc<Self>, more: &[S], budget: &Budget) -> Result<Self, Stop> {
        let base = (!self.is_empty()).then(|| self.clone());
        let own = Self::new(more.iter().copied(), 0, budget)?;
        Ok(Self { base, filter: self.filter | own.filter, rules: self.rules.clone(), ..own })
    }

    /// These listed states, and those that `rules` pick out.
    pub fn under(self, rules: Option<Arc<DeadRules<S>>>) -> Self {
        Self { filter: if rules.is_some() { u64::MAX } else { self.filter }, rules, ..self }
    }

    pub fn rules(&self) -> Option<&Arc<DeadRules<S>>> {
        self.rules.as_ref()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.filter == 0
    }

    #[inline(always)]
    pub fn contains(&self, state: S) -> bool {
        !self.is_empty() && self.filter & filter_bit(state) != 0 && self.look_up(state)
    }

    #[inline]
    fn look_up(&self, state: S) -> bool {
        let holds = |set: &Self| !set.states.is_empty() && set.states.contains(state, hash(state));
        holds(self)
            || self.base.as_deref().is_some_and(holds)
            || self.rules.as_ref().is_some_and(|rules| rules.contains(state))
    }

    /// The states that are listed.
    pub fn iter(&self) -> impl Iterator<Item = S> {
        self.states.iter().chain(self.base.as_ref().map(|base| base.states.iter()).unwrap_or_default()).copied()
    }

    /// The fingerprint of the listed states, and of whether there are rules. What those say is not known here.
    pub fn fingerprint(&self, budget: &Budget) -> Result<Fingerprint, Stop> {
        if let Some(&known) = self.fingerprint.get() {
            return Ok(known);
        }
        let mut states = BudgetedVec::collect(self.iter(), budget)?;
        states.sort_states(budget)?;
        Ok(*self
            .fingerprint
            .get_or_init(|| Fingerprint::new([self.rules.is_some().into()]).and_states(states.iter().copied())))
    }

    /// The listed states as the words of a bit vector that are not zero: each one's number and bits, in order.
    pub fn words(&self, budget: &Budget) -> Result<&[(usize, u64)], Stop> {
        if let Some(words) = self.words.get() {
            return Ok(words);
        }
        let words = words_of(BudgetedVec::collect(self.iter().map(S::to_index), budget)?, budget)?;
        Ok(self.words.get_or_init(|| words))
    }
}

/// The words that are not zero in a bit vector of these `indices`.
pub(crate) fn words_of(mut indices: BudgetedVec<u64>, budget: &Budget) -> Result<BudgetedVec<(usize, u64)>, Stop> {
    indices.sort_states(budget)?;
    let by_word = indices.chunk_by(|a, b| a / 64 == b / 64).map(|run| {
        let word = usize::try_from(run[0] / 64).unwrap_or(usize::MAX);
        (word, run.iter().fold(0, |bits, index| bits | 1 << (index % 64)))
    });
    BudgetedVec::collect(by_word, budget)
}

#[inline(always)]
fn filter_bit<S: State>(state: S) -> u64 {
    1 << (spread(state) >> 58)
}
