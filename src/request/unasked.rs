//! Decides when a batch that wants only distances tries an index that no one asked for. No distance depends on that.

use std::time::Duration;

use crate::Budget;

/// A try may take this share of the time that searches would, and this much memory.
const SHARE_OF_TIME: u32 = 8;
const MOST_BYTES: usize = 1 << 30;
/// With less time than this it is not tried.
const LEAST_TIME: Duration = Duration::from_millis(20);

#[derive(Default)]
pub(super) struct Unasked {
    /// The time that the last try was given.
    allowed: Duration,
}

impl Unasked {
    /// The budget for a try, if the searches that are still to come would take `expected`, and that is worth one.
    pub fn budget<'a>(&mut self, expected: Duration, whole: &'a Budget) -> Option<Budget<'a>> {
        let time = whole.time_left().map_or(expected, |left| left.min(expected)) / SHARE_OF_TIME;
        if time < LEAST_TIME.max(4 * self.allowed) {
            return None;
        }
        self.allowed = time;
        let memory = whole.memory_limit().min(whole.memory_budget().held().saturating_add(MOST_BYTES));
        Some(whole.side_job(None).timeout(whole.elapsed() + time).max_memory(memory))
    }
}
