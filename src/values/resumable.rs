//! A search for a path of values that stops at a limit, and goes on in a later call.

use std::fmt;

use super::path::ValuePath;
use super::question::{Answer, ValueQuestion};
use super::space::ValueSpace;
use super::table::Table;
use super::weights::Weights;
use crate::query::resumable::Resumable;
use crate::query::solved::{Report, conclude};

/// A [`Resumable`] for states that are values of the type `S`. It keeps those that the search has met.
pub struct ValueResumable<S> {
    search: Resumable<u32>,
    values: Table<S>,
    /// That of the search which numbered the values.
    version: u64,
}

impl<S> ValueResumable<S> {
    /// A search that has not begun.
    pub fn new() -> Self {
        Self { search: Resumable::new(), values: Table::default(), version: 0 }
    }

    /// See [`Resumable::is_paused`].
    pub fn is_paused(&self) -> bool {
        self.search.is_paused()
    }

    /// The states that were visited since the search began.
    pub fn visited(&self) -> u64 {
        self.search.visited()
    }
}

impl<P: ValueSpace, W: Weights<P>> ValueQuestion<'_, P, W> {
    /// See [`Question::resume`](crate::Question::resume).
    pub fn resume(self, search: &mut ValueResumable<P::State>) -> Answer<P, W, ValuePath<P::State, P::Label>> {
        // After a panic in the space, the search begins again.
        let (mut own, version) = (std::mem::take(search), self.terms.setup.settings.version);
        if !own.is_paused() || own.version != version {
            own = ValueResumable { version, ..ValueResumable::new() };
        }
        let solved = self.terms.run_again(&mut own.values, self.weights(), |question, asked| {
            Ok(question.resume(&mut own.search)?.map(|path| self.play(asked, path)))
        });
        *search = if own.is_paused() { own } else { ValueResumable { values: Table::default(), ..own } };
        W::Error::answer(conclude(solved))
    }
}

impl<S> Default for ValueResumable<S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S> fmt::Debug for ValueResumable<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.search.fmt(f)
    }
}
