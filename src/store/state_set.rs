//! A set of states that is given by a rule, and not by a list.

use std::fmt;
use std::hash::Hash;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use super::automaton::Automaton;
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::space::dial_space::DialSpace;
use crate::space::dials::structure::Dials;
use crate::space::state::State;

/// A set of no more states than this is also kept as a list, so that a search can start from them.
const MOST_LISTED: usize = 1024;

/// The states that a rule picks out, for [`Search::avoiding_set`](crate::Search::avoiding_set) and
/// [`Question::to_set`](crate::Question::to_set).
///
/// ```
/// use wavemeet::{Budget, DialMove, DialSpace, Search, StateSet};
///
/// // Sixty counters of 0 to 4, of which no two neighbours may both be odd.
/// let counters = DialSpace::<[u64; 3]>::new(&[5; 60], (0..60).map(|dial| DialMove::new().slide(dial, 1)))?;
/// let read = |&(was_odd, is_bad): &(bool, bool), _, count: u32| (count % 2 == 1, is_bad || was_odd && count % 2 == 1);
/// let clashes = StateSet::from_automaton(&counters, (false, false), read, |&(_, is_bad)| is_bad, &Budget::new())?;
/// assert!(clashes.contains(counters.state(&[1; 60])));
///
/// let census = Search::new(&counters).avoiding_set(&clashes).census([counters.state(&[0; 60])]);
/// assert_eq!((census.levels().len(), census.levels()[2]), (241, 60 + 60 * 59 / 2 - 59));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct StateSet<S> {
    /// The test keeps no state of ours, so a panic in it spoils nothing.
    test: AssertUnwindSafe<Arc<dyn Fn(S) -> bool + Send + Sync>>,
    /// If there is one, the set is its states and those that are `listed`.
    pub(crate) automaton: Option<Arc<Automaton>>,
    pub(crate) listed: Arc<[S]>,
    /// Does `listed` hold the whole set?
    pub(crate) is_listed: bool,
}

impl<S: State> StateSet<S> {
    /// The states that pass a test, in any space. The test is given only states that a search meets, or that the space
    /// [contains](crate::Space::contains).
    pub fn from_fn(test: impl Fn(S) -> bool + Send + Sync + 'static) -> Self {
        Self { test: AssertUnwindSafe(Arc::new(test)), automaton: None, listed: Arc::default(), is_listed: false }
    }

    #[cfg(feature = "puzzles")]
    pub(crate) fn empty() -> Self {
        Self { is_listed: true, ..Self::from_fn(|_| false) }
    }

    /// The states of some dials that an automaton accepts. Sweeps and decision diagrams take such a set as a whole.
    ///
    /// The automaton begins in `start`, and `step` gives its next state from a dial's number and position, for each dial
    /// in order. It should remember little, since each of its states at each dial is visited.
    ///
    /// # Errors
    /// The limit that stopped it.
    pub fn from_automaton<Q: Clone + Eq + Hash>(
        space: &DialSpace<S>,
        start: Q,
        step: impl FnMut(&Q, usize, u32) -> Q,
        accepts: impl FnMut(&Q) -> bool,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let automaton = Arc::new(Automaton::build(&space.dials.layout, start, step, accepts, budget)?);
        let (few, own) =
            (Some(automaton.states(MOST_LISTED + 1)).filter(|few| few.len() <= MOST_LISTED), automaton.clone());
        let set = Self::from_fn(move |state| own.contains(state));
        Ok(Self { automaton: Some(automaton), is_listed: few.is_some(), listed: few.unwrap_or_default().into(), ..set })
    }

    /// This set and some more states.
    #[must_use]
    pub fn with(&self, states: &[S]) -> Self {
        let (rule, mut sorted) = (self.test.0.clone(), states.to_vec());
        S::sort(&mut sorted);
        let Self { test, .. } = Self::from_fn(move |state| sorted.binary_search(&state).is_ok() || rule(state));
        Self { test, listed: [&self.listed, states].concat().into(), ..self.clone() }
    }

    /// Is this state in the set?
    #[inline]
    pub fn contains(&self, state: S) -> bool {
        self.test()(state)
    }

    /// The set's automaton, if it has one that reads these dials.
    pub(crate) fn automaton_for(&self, dials: &Dials) -> Option<&Automaton> {
        self.automaton.as_deref().filter(|own| own.layout == dials.layout)
    }

    #[inline]
    pub(crate) fn test(&self) -> &(dyn Fn(S) -> bool + Sync) {
        &*self.test.0
    }
}

impl<S> Clone for StateSet<S> {
    fn clone(&self) -> Self {
        let (test, automaton, listed) =
            (AssertUnwindSafe(self.test.0.clone()), self.automaton.clone(), self.listed.clone());
        Self { test, automaton, listed, is_listed: self.is_listed }
    }
}

impl<S> fmt::Debug for StateSet<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StateSet").field("has_automaton", &self.automaton.is_some()).finish_non_exhaustive()
    }
}
