//! Stopping a search from another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// A flag that stops searches from another thread. Clones share it, and once raised it stays raised.
///
/// ```
/// use wavemeet::{Cancel, Outcome, Search, Stop, from_fn};
///
/// let endless = from_fn(|n: u64| [n + 1]);
/// let cancel = Cancel::new();
/// let search = Search::new(&endless).cancel_with(&cancel);
/// std::thread::spawn(move || cancel.cancel());
/// assert!(matches!(search.distance(1, 0), Outcome::Stopped { reason: Stop::Cancelled, .. }));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A flag that is not yet raised.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every search that holds this flag, now or later.
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// A guard that raises the flag when it is dropped, as in a panic.
    pub(crate) fn on_drop(&self) -> CancelOnDrop<'_> {
        CancelOnDrop(self)
    }

    /// Has the flag been raised?
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

pub(crate) struct CancelOnDrop<'a>(&'a Cancel);

impl Drop for CancelOnDrop<'_> {
    fn drop(&mut self) {
        self.0.cancel();
    }
}
