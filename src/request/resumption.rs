//! A request for a path that stops at a limit, and goes on in a later request.

use std::any::Any;
use std::sync::Mutex;

use crate::runtime::threads::lock;
use crate::{Resumable, State};

/// A [`Resumable`] for requests, whatever their puzzle. See [`Controls::resuming`](super::Controls::resuming).
#[derive(Debug, Default)]
pub struct Resumption(Mutex<Option<Box<dyn Any + Send>>>);

impl Resumption {
    /// A search that has not begun.
    pub fn new() -> Self {
        Self::default()
    }

    /// Did the last request end at its limit on time or on states, so that the next one will go on from there?
    pub fn is_paused(&self) -> bool {
        lock(&self.0).is_some()
    }

    /// Lends `work` the search, or a new one, and keeps it if it is then paused.
    pub(super) fn lend<S: State, T>(&self, work: impl FnOnce(&mut Resumable<S>) -> T) -> T {
        let mut search: Box<Resumable<S>> =
            lock(&self.0).take().and_then(|kept| kept.downcast().ok()).unwrap_or_default();
        let result = work(&mut search);
        *lock(&self.0) = search.is_paused().then_some(search);
        result
    }
}
