//! The budget, which every long loop asks whether to go on.

use std::borrow::Cow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use web_time::Instant;

use super::cancel::Cancel;
use super::forced::Forced;
use super::limits::Limits;
use super::memory::MemoryBudget;
use super::progress::{Reporter, Reports};
use super::stop::Stop;
use super::threads::Threads;

/// Where no state limit is set, methods that use too little memory to be stopped by it stop here.
const DEFAULT_CANDIDATES: u64 = 10_000_000_000;

/// Limits on a piece of work, and what has been used of them. Its clock starts when it is made.
///
/// A [`Search`](crate::Search) makes one for each question. Make your own to read a puzzle within limits, or to hold
/// several questions to one limit.
///
/// ```
/// use std::time::Duration;
/// use wavemeet::{Budget, Stop};
///
/// let budget = Budget::new().timeout(Duration::from_secs(60)).max_states(100);
/// assert_eq!((budget.count(100), budget.count(1)), (Ok(()), Err(Stop::States)));
/// ```
#[must_use]
pub struct Budget<'a> {
    limits: Limits,
    memory_limit: usize,
    memory_budget: Cow<'a, MemoryBudget>,
    cancel: Option<&'a Cancel>,
    /// Raised by work that holds memory for the search, and cannot itself report a stop.
    is_full: Option<&'a Cancel>,
    reports: Option<Reports<'a>>,
    started: Instant,
    visited: AtomicU64,
}

impl<'a> Budget<'a> {
    /// A budget with the default memory limit and no other.
    pub fn new() -> Self {
        Self::start(Limits::default(), Cow::Owned(MemoryBudget::default()))
    }

    /// Stops the work once it has visited more than so many states.
    pub fn max_states(self, states: u64) -> Self {
        Self { limits: Limits { states: Some(states), ..self.limits }, ..self }
    }

    /// Stops the work this long after the budget was made.
    pub fn timeout(self, time: Duration) -> Self {
        Self { limits: Limits { time: Some(time), ..self.limits }, ..self }
    }

    /// Stops the work rather than hold more than so many bytes.
    pub fn max_memory(self, bytes: usize) -> Self {
        let limits = Limits { memory: Some(bytes), ..self.limits };
        Self { limits, memory_limit: limits.max_memory(), ..self }
    }

    /// Gives the work so many threads of its own, as [`Search::threads`](crate::Search::threads) does.
    pub fn threads(self, threads: usize) -> Self {
        Self { limits: Limits { threads: Threads::own(threads), ..self.limits }, ..self }
    }

    /// Stops the work when `cancel` is raised.
    pub fn cancel_with(self, cancel: &'a Cancel) -> Self {
        Self { cancel: Some(cancel), ..self }
    }

    /// The time since the budget was made.
    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// The states that have been counted.
    pub fn visited(&self) -> u64 {
        self.visited.load(Relaxed)
    }

    /// Counts newly visited states against their limit, and checks the other limits every 64 states.
    ///
    /// # Errors
    /// The limit that has been reached.
    #[inline]
    pub fn count(&self, states: u64) -> Result<(), Stop> {
        self.check_count(self.visited.fetch_add(states, Relaxed), states)
    }

    /// Checks the clock and the cancel flag, and reports progress when it is due.
    ///
    /// # Errors
    /// The limit that has been reached.
    #[inline]
    pub fn check(&self) -> Result<(), Stop> {
        if self.limits.time.is_some() || self.reports.is_some() {
            self.check_clock()?;
        }
        if self.is_full.is_some_and(Cancel::is_cancelled) {
            return Err(Stop::Memory);
        }
        if self.cancel.is_some_and(Cancel::is_cancelled) { Err(Stop::Cancelled) } else { Ok(()) }
    }
}

impl<'a> Budget<'a> {
    /// A budget whose memory is counted together with all that holds a share of `memory_budget`.
    pub(crate) fn with_limits(limits: Limits, memory_budget: &'a MemoryBudget) -> Self {
        Self::start(limits, Cow::Borrowed(memory_budget))
    }

    /// A budget that stops nothing, for calls that have no way to report a stop.
    pub(crate) fn unlimited(memory_budget: &'a MemoryBudget) -> Self {
        let limits = Limits { memory: Some(0), ..Limits::default() };
        Self { memory_limit: usize::MAX, ..Self::with_limits(limits, memory_budget) }
    }

    fn start(limits: Limits, memory_budget: Cow<'a, MemoryBudget>) -> Self {
        let (memory_limit, started) = (limits.max_memory(), Instant::now());
        Self {
            limits,
            memory_limit,
            memory_budget,
            cancel: None,
            is_full: None,
            reports: None,
            started,
            visited: AtomicU64::new(0),
        }
    }

    pub(crate) fn with_host(self, cancel: Option<&'a Cancel>, reporter: Option<&'a Reporter<'a>>) -> Self {
        Self { cancel, reports: reporter.map(Reports::new), ..self }
    }

    /// Stops for lack of memory once `is_full` is raised. One state may then be large or slow to make, so every count
    /// checks all the limits.
    pub(crate) fn with_memory_flag(self, is_full: &'a Cancel) -> Self {
        Self { is_full: Some(is_full), ..self }
    }

    /// A budget for a side job: the same clock, memory and host, but its own count of states and its own limit on them.
    pub(crate) fn side_job(&self, states: Option<u64>) -> Budget<'_> {
        Budget {
            limits: Limits { states, ..self.limits },
            memory_budget: Cow::Borrowed(&self.memory_budget),
            reports: self.reports.as_ref().map(Reports::for_side_job),
            visited: AtomicU64::new(0),
            ..*self
        }
    }

    /// A budget for a side job with no limit on time or on states.
    pub(crate) fn untimed(&self) -> Budget<'_> {
        let job = self.side_job(None);
        Budget { limits: Limits { time: None, ..job.limits }, ..job }
    }

    /// A budget for a short job that must be finished, whatever the time and though the work is cancelled.
    pub(crate) fn without_time_limit(&self) -> Budget<'_> {
        Budget { cancel: None, ..self.untimed() }
    }

    /// A budget for a side job that has one thread to itself.
    pub(crate) fn alone(&self) -> Budget<'_> {
        let job = self.side_job(None);
        Budget { limits: Limits { threads: Threads::ONE, ..job.limits }, ..job }
    }

    /// Adds the states that a side job visited to this budget's own.
    pub(crate) fn count_side_job(&self, side_job: &Budget) -> Result<(), Stop> {
        if let (Some(own), Some(other)) = (&self.reports, &side_job.reports) {
            own.follow(other);
        }
        self.count(side_job.visited())
    }

    #[inline]
    pub(crate) fn limits(&self) -> &Limits {
        &self.limits
    }

    pub(crate) fn memory_budget(&self) -> &MemoryBudget {
        &self.memory_budget
    }

    pub(crate) fn memory_limit(&self) -> usize {
        self.memory_limit
    }

    /// Is so much of the memory in use that nothing should be kept only for later questions?
    pub(crate) fn is_short_of_memory(&self) -> bool {
        self.memory_budget.held() > self.memory_limit / 4
    }

    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.limits.time.map(|limit| limit.saturating_sub(self.elapsed()))
    }

    /// The state limit for methods that use little memory.
    pub(crate) fn max_candidates(&self) -> u64 {
        self.limits.states.unwrap_or(DEFAULT_CANDIDATES)
    }

    #[inline(always)]
    pub(crate) fn forced(&self) -> Forced {
        #[cfg(test)]
        return self.limits.forced.0;
        #[cfg(not(test))]
        Forced::default()
    }

    /// Sets the depth that progress reports show.
    #[inline]
    pub(crate) fn show_depth(&self, depth: u32) {
        if let Some(reports) = &self.reports {
            reports.show_depth(depth);
        }
    }

    /// Makes progress reports show that so much of an index is `done`.
    pub(crate) fn show_indexed(&self, done: usize, whole: usize) {
        if let Some(reports) = &self.reports {
            reports.show_indexed((done as u64 * 100 / whole.max(1) as u64) as u8);
        }
    }

    /// [`count`](Self::count) where no other thread is counting, which spares a locked instruction.
    #[inline]
    pub(crate) fn count_alone(&self, states: u64) -> Result<(), Stop> {
        let before = self.visited();
        self.visited.store(before + states, Relaxed);
        self.check_count(before, states)
    }

    /// [`check`](Self::check) for a loop of short turns: it checks on one `turn` in 1,024.
    #[inline]
    pub(crate) fn check_at(&self, turn: usize) -> Result<(), Stop> {
        if turn % 1024 == 1023 { self.check_seldom() } else { Ok(()) }
    }

    /// [`check`](Self::check) as a call, so that hundreds of loops need not each hold a copy.
    #[cold]
    #[inline(never)]
    fn check_seldom(&self) -> Result<(), Stop> {
        self.check()
    }

    /// Ends `items` early when the time runs out or the work is cancelled, which every later check will then report.
    ///
    /// It is for items that are filtered or skipped, where no loop body sees each one.
    pub(crate) fn limit<I: Iterator + Clone>(&self, items: I) -> impl Iterator<Item = I::Item> + Clone {
        items.enumerate().map_while(|(turn, item)| self.check_at(turn).ok().map(|()| item))
    }

    #[inline]
    fn check_count(&self, before: u64, states: u64) -> Result<(), Stop> {
        match before.saturating_add(states) {
            now if self.limits.states.is_some_and(|limit| now > limit) => Err(Stop::States),
            now if now / 64 != before / 64 || self.is_full.is_some() => self.check(),
            _ => Ok(()),
        }
    }

    fn check_clock(&self) -> Result<(), Stop> {
        let elapsed = self.elapsed();
        if let Some(reports) = &self.reports {
            reports.report_if_due(elapsed, self.visited(), &self.memory_budget);
        }
        if self.limits.time.is_some_and(|limit| elapsed >= limit) { Err(Stop::Time) } else { Ok(()) }
    }
}

impl Default for Budget<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Budget<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Budget").field("limits", &self.limits).field("visited", &self.visited).finish_non_exhaustive()
    }
}
