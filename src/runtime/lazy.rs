//! Tables that are built on first use.

use std::sync::{Mutex, OnceLock, TryLockError};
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
        let _turn = loop {
            if let Some(value) = self.get() {
                return Ok(value);
            }
            match self.building.try_lock() {
                Ok(turn) => break turn,
                Err(TryLockError::Poisoned(turn)) => break turn.into_inner(),
                Err(TryLockError::WouldBlock) => budget.check()?,
            }
            std::thread::sleep(Duration::from_micros(200));
        };
        match self.get() {
            Some(value) => Ok(value),
            None => build().map(|value| self.value.get_or_init(|| value)),
        }
    }
}
