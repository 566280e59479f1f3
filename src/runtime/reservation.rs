//! Keeps the memory limit by counting before allocating.
//!
//! Whatever grows with the input or the search holds a [`Reservation`]. One that would pass the limit is refused, and
//! so is an allocation that the system refuses: both end the search with [`Stop::Memory`].

use super::budget::Budget;
use super::memory::MemoryBudget;
use super::stop::Stop;

/// A claim on memory, given back when dropped.
#[derive(Debug, Default)]
pub(crate) struct Reservation {
    memory_budget: Option<MemoryBudget>,
    bytes: usize,
}

impl Reservation {
    pub const NONE: Self = Self { memory_budget: None, bytes: 0 };

    pub fn new(bytes: usize, budget: &Budget) -> Result<Self, Stop> {
        let mut reservation = Self::default();
        reservation.resize(bytes, budget)?;
        Ok(reservation)
    }

    pub fn is_empty(&self) -> bool {
        self.bytes == 0
    }

    /// Changes the claim to `bytes` in all.
    #[inline(never)]
    pub fn resize(&mut self, bytes: usize, budget: &Budget) -> Result<(), Stop> {
        // Small claims are not counted, so that threads with small questions do not contend for the shared count.
        if self.bytes == 0 && bytes <= 2048 {
            return Ok(());
        }
        let memory_budget = self.memory_budget.get_or_insert_with(|| budget.memory_budget().clone());
        memory_budget.exchange(self.bytes, bytes, budget.memory_limit())?;
        self.bytes = bytes;
        Ok(())
    }

    /// Raises the claim to at least `bytes`, in steps, so that it is cheap to call for each item of a collection.
    pub fn cover(&mut self, bytes: usize, budget: &Budget) -> Result<(), Stop> {
        if bytes <= self.bytes { Ok(()) } else { self.resize(bytes.saturating_add(bytes / 8 + 4096), budget) }
    }
}

/// Every vector and table has one, so what is inlined into their drops is kept to a test and a call.
impl Drop for Reservation {
    #[inline]
    fn drop(&mut self) {
        if let Some(memory_budget) = self.memory_budget.take() {
            memory_budget.release(self.bytes);
        }
    }
}
