//! The count of memory in use.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::stop::Stop;

/// The bytes held by all the reservations of one search, or of one loaded puzzle. Clones share the count.
#[derive(Clone, Debug, Default)]
pub(crate) struct MemoryBudget(Arc<AtomicUsize>);

impl MemoryBudget {
    pub fn held(&self) -> usize {
        self.0.load(Relaxed)
    }

    /// Counts `new` bytes in place of `old`, unless that would raise the count past `limit`.
    pub(super) fn exchange(&self, old: usize, new: usize, limit: usize) -> Result<(), Stop> {
        let changed = |held: usize| (held - old).checked_add(new).filter(|&total| total <= limit || total <= held);
        self.0.fetch_update(Relaxed, Relaxed, changed).map(drop).map_err(|_| Stop::Memory)
    }

    pub(super) fn release(&self, bytes: usize) {
        self.0.fetch_sub(bytes, Relaxed);
    }
}
