//! Tables that are built on first use.

use std::sync::{Mutex, MutexGuard, OnceLock, TryLockError};
use std::time::Duration;

use super::budget::Budget;
use super::stop::Stop;

/// A value that one thread builds while the others wait within their own limits. A failed build can be tried again.
pub(crate) struct Lazy<T> {
    value: OnceLock<T>,
    /// Held by the thread that is building.
    building: Mutex<()>,
}

impl<T> Default for Lazy<T> {
    fn default() -> Self {
        Self { value: OnceLock::new(), building: Mutex::new(()) }
    }
}

impl<T> Lazy<T> {
    #[inline]
    pub fn get(&self) -> Option<&T> {
        self.value.get()
    }

    pub fn get_or_build<E: From<Stop>>(&self, budget: &Budget, build: impl FnOnce() -> Result<T, E>) -> Result<&T, E> {
        if let Some(value) = self.get() {
            return Ok(value);
        }
        let _turn = wait_for_turn(&self.building, budget)?;
        match self.get() {
            Some(value) => Ok(value),
            None => build().map(|value| self.value.get_or_init(|| value)),
        }
    }
}

fn wait_for_turn<'a>(building: &'a Mutex<()>, budget: &Budget) -> Result<MutexGuard<'a, ()>, Stop> {
    loop {
        match building.try_lock() {
            Ok(turn) => return Ok(turn),
            Err(TryLockError::Poisoned(turn)) => return Ok(turn.into_inner()),
            Err(TryLockError::WouldBlock) => budget.check()?,
        }
        std::thread::sleep(Duration::from_micros(200));
    }
}
