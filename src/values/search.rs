//! A search of values: a space, a method and limits.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::batch::{LookUpShared, look_up_shared};
use super::question::ValueQuestion;
use super::setup::Setup;
use super::space::ValueSpace;
use super::terms::ValueTerms;
use super::weights::OfSpace;
use crate::query::settings::Settings;
use crate::runtime::cancel::Cancel;
use crate::runtime::progress::Progress;
use crate::runtime::threads::Threads;

/// A [`ValueSpace`] with a method and limits, ready to be asked. It is to values what [`Search`](crate::Search) is to
/// packed states.
///
/// One question gives the same answer on any number of threads, whatever was asked before. A panic in your code
/// reaches the caller, and leaves the search usable.
///
/// ```
/// use wavemeet::{Outcome, Stop, ValueSearch, from_value_fn};
///
/// let lists = from_value_fn(|list: &Vec<u8>| [0, 1].map(|bit| [&list[..], &[bit]].concat()));
/// let search = ValueSearch::new(lists.with_heap_bytes(Vec::capacity)).max_memory(1 << 20);
/// assert_eq!(search.distance(&vec![], &vec![1, 0, 1]), Outcome::Found(3));
/// assert!(matches!(search.distance(&vec![], &vec![2]), Outcome::Stopped { reason: Stop::Memory, .. }));
/// ```
#[must_use]
pub struct ValueSearch<'a, P: ValueSpace> {
    pub(super) setup: Setup<'a, P>,
}

impl<'a, P: ValueSpace> ValueSearch<'a, P> {
    /// A one-way search on all threads, with the default memory limit and no other.
    ///
    /// It takes a space or a reference to one.
    pub fn new(space: P) -> Self
    where
        P: Sync,
        P::State: Send + Sync,
    {
        Self::sharing(space, Some(look_up_shared))
    }

    /// Like [`new`](Self::new), but the space and its states never leave the calling thread, and so need not be `Send`
    /// or `Sync`.
    ///
    /// ```
    /// use std::rc::Rc;
    /// use wavemeet::{ValueSearch, from_value_fn};
    ///
    /// let words = from_value_fn(|word: &Rc<str>| ["a", "b"].map(|letter| Rc::from(format!("{word}{letter}"))));
    /// assert_eq!(ValueSearch::local(words).distance(&"".into(), &"abba".into()).found(), Some(4));
    /// ```
    pub fn local(space: P) -> Self {
        Self::sharing(space, None)
    }

    /// The space that is searched.
    pub fn space(&self) -> &P {
        &self.setup.space
    }

    /// Begins a question from any of `starts`.
    pub fn ask<'q>(&'q self, starts: &'q [P::State]) -> ValueQuestion<'q, P> {
        ValueQuestion { terms: ValueTerms::new(&self.setup, starts), weights: OfSpace }
    }

    /// Counts moves in every question, whatever they cost.
    pub fn by_moves(mut self) -> Self {
        self.setup.counts_moves = true;
        self
    }

    /// Searches from both ends where it can: the goals are listed, and the space is undirected or has predecessors.
    pub fn bidirectional(mut self) -> Self {
        self.setup.is_bidirectional = true;
        self
    }

    /// Adds dead states, which are never entered. A dead start or goal has no path, even to itself.
    ///
    /// Each question takes time in proportion to their number. For very many, leave them out of the space's moves.
    pub fn avoiding(mut self, states: impl IntoIterator<Item = P::State>) -> Self {
        Arc::make_mut(&mut self.setup.dead).extend(states);
        self
    }

    /// Runs on so many threads of its own, as [`Search::threads`](crate::Search::threads) does. A
    /// [`local`](Self::local) search stays on one.
    pub fn threads(mut self, threads: usize) -> Self {
        self.setup.settings.limits.threads = Threads::own(threads);
        self
    }

    /// Gives up on paths of more than so many moves. A path of exactly that many is found.
    pub fn max_depth(mut self, moves: u32) -> Self {
        self.setup.settings.max_depth = Some(moves);
        self
    }

    /// Gives up on a question once it has visited more than so many states.
    pub fn max_states(mut self, states: u64) -> Self {
        self.setup.settings.limits.states = Some(states);
        self
    }

    /// Gives up on a question after this long. The clock is read between batches of states.
    pub fn timeout(mut self, time: Duration) -> Self {
        self.setup.settings.limits.time = Some(time);
        self
    }

    /// Gives up rather than hold more than so many bytes, for all of this search's running questions and tables
    /// together. The default is 80% of what the process may use.
    ///
    /// What states hold on the heap counts only if [`ValueSpace::heap_bytes`] tells of it. Memory is claimed a batch
    /// ahead, by the states so far, so one batch of far larger or far more states can pass the limit.
    pub fn max_memory(mut self, bytes: usize) -> Self {
        self.setup.settings.limits.memory = Some(bytes);
        self
    }

    /// Gives up when `cancel` is raised. It replaces any earlier flag.
    pub fn cancel_with(mut self, cancel: &Cancel) -> Self {
        self.setup.settings.cancel = Some(cancel.clone());
        self
    }

    /// Calls `report` about every 20 ms while a question runs, on the thread that asked it.
    pub fn on_progress(mut self, report: impl Fn(Progress) + Send + Sync + 'a) -> Self {
        self.setup.settings.reporter = Some(Arc::new(report));
        self
    }

    fn sharing(space: P, look_up_shared: Option<LookUpShared<P>>) -> Self {
        let (space, dead, settings) = (Arc::new(space), Arc::default(), Settings::default());
        Self { setup: Setup { space, look_up_shared, dead, is_bidirectional: false, counts_moves: false, settings } }
    }
}

/// A clone shares the space, the dead states and the memory limit.
impl<P: ValueSpace> Clone for ValueSearch<'_, P> {
    fn clone(&self) -> Self {
        Self { setup: self.setup.clone() }
    }
}

impl<P: ValueSpace> fmt::Debug for ValueSearch<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Settings { limits, max_depth, .. } = &self.setup.settings;
        f.debug_struct("ValueSearch").field("limits", limits).field("max_depth", max_depth).finish_non_exhaustive()
    }
}
