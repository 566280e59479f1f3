//! What a host, and not a request, says about how it is answered.

use std::time::Duration;

use super::options::Query;
use crate::runtime::budget::{Budget, Limits, Reporter};
use crate::runtime::memory::MemoryBudget;
use crate::{Cancel, Progress};

/// A host's hold on a request: cancellation, progress, and ceilings that the request cannot raise.
///
/// ```
/// use std::time::Duration;
/// use wavemeet::Stop;
/// use wavemeet::request::{Controls, Request, Session};
///
/// let controls = Controls::new().timeout(Duration::from_secs(60)).max_memory(1 << 20);
/// let request = Request::from_json(r#"{"puzzle": "lock", "start": "000000000000", "census": true}"#);
/// assert_eq!(Session::new().answer(&request, &controls).stopped(), Some(Stop::Memory));
/// ```
#[derive(Default)]
#[must_use]
pub struct Controls<'a> {
    pub(super) cancel: Option<Cancel>,
    reporter: Option<Box<Reporter<'a>>>,
    pub(super) timeout: Option<Duration>,
    max_memory: Option<usize>,
    pub(super) screen: Option<(usize, usize)>,
    pub(super) without_files: bool,
}

impl<'a> Controls<'a> {
    /// No cancellation, no progress, and only the request's own limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops the request when `cancel` is raised.
    pub fn cancel_with(self, cancel: &Cancel) -> Self {
        Self { cancel: Some(cancel.clone()), ..self }
    }

    /// Calls `report` about every 20 ms while the request loads or searches, on the thread that asked.
    pub fn on_progress(self, report: impl Fn(Progress) + Send + Sync + 'a) -> Self {
        Self { reporter: Some(Box::new(report)), ..self }
    }

    /// Stops the request after this long, or sooner if it says so. It covers all the lines of `pairs` together.
    pub fn timeout(self, time: Duration) -> Self {
        Self { timeout: Some(time), ..self }
    }

    /// Holds the request to so many bytes, or fewer if it says so.
    pub fn max_memory(self, bytes: usize) -> Self {
        Self { max_memory: Some(bytes), ..self }
    }

    /// Refuses a request that names a file. It can still give any file as a list of its lines.
    pub fn without_files(self) -> Self {
        Self { without_files: true, ..self }
    }

    /// Has the answer's text form draw a board or map, if that fits in so many columns and rows.
    pub fn screen(self, columns: usize, rows: usize) -> Self {
        Self { screen: Some((columns.max(1), rows)), ..self }
    }

    pub(super) fn limits(&self, query: &Query) -> Limits {
        let own = query.limits();
        Limits {
            time: own.time.into_iter().chain(self.timeout).min(),
            memory: own.memory.into_iter().chain(self.max_memory).min(),
            ..own
        }
    }

    pub(super) fn budget<'b>(&'b self, limits: Limits, memory_budget: &'b MemoryBudget) -> Budget<'b> {
        Budget::new(limits, memory_budget).with_host(self.cancel.as_ref(), self.reporter.as_deref())
    }
}
