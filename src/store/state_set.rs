//! A set of states that is given by a rule, and not by a list.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

#[cfg(feature = "dials")]
use super::automaton::Automaton;
use crate::space::state::State;

/// Without dials, no set has one.
#[cfg(not(feature = "dials"))]
type Automaton = std::convert::Infallible;

/// The states that a rule picks out, for [`Search::avoiding_set`](crate::Search::avoiding_set) and
/// [`Question::to_set`](crate::Question::to_set).
pub struct StateSet<S> {
    /// The test keeps no state of ours, so a panic in it spoils nothing.
    pub(super) test: AssertUnwindSafe<Arc<dyn Fn(S) -> bool + Send + Sync>>,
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
