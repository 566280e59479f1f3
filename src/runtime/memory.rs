//! The count of memory in use.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::stop::Stop;

/// The bytes held by all the reservations of one search, or of one loaded puzzle. Clones share the count.
#[derive(Clone, Debug, Default)]
pub(crate) struct MemoryBudget(Arc<Counts>);

#[derive(Debug, Default)]
struct Counts {
    held: AtomicUsize,
    peak: AtomicUsize,
}

impl MemoryBudget {
    pub fn held(&self) -> usize {
        self.0.held.load(Relaxed)
    }

    /// The most that was held since this was last called.
    pub fn take_peak(&self) -> usize {
        self.0.peak.swap(self.held(), Relaxed)
    }

    /// Counts `new` bytes in place of `old`, unless that would raise the count past `limit`.
    pub(super) fn exchange(&self, old: usize, new: usize, limit: usize) -> Result<(), Stop> {
        let changed = |held: usize| (held - old).checked_add(new).filter(|&total| total <= limit || total <= held);
        let before = self.0.held.fetch_update(Relaxed, Relaxed, changed).map_err(|_| Stop::Memory)?;
        self.0.peak.fetch_max(before - old + new, Relaxed);
        Ok(())
    }

    /// A C function cannot unwind. That spares every drop of a vector or a table its code for cleaning up after a panic.
    #[expect(improper_ctypes_definitions, reason = "only Rust calls it")]
    #[inline(never)]
    pub(super) extern "C" fn release(self, bytes: usize) {
        self.0.held.fetch_sub(bytes, Relaxed);
    }
}
