//! Limits, and the budget that keeps them while a search runs.

use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use super::forced::{Forced, Ran};
use super::memory::MemoryBudget;
use super::system::{address_space_limit, default_memory_limit};
use super::threads::{Threads, lock};
use crate::search::outcome::Stop;

/// Where no state limit is set, methods that use too little memory to be stopped by it stop here.
const DEFAULT_CANDIDATES: u64 = 10_000_000_000;
const REPORT_EVERY_MS: u64 = 20;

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

    /// Has the flag been raised?
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// How far a running search has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The depth that the search is working on. No shorter path exists.
    pub depth: u32,
    /// The states visited so far.
    pub visited: u64,
    /// The bytes that count toward the memory limit.
    pub memory: usize,
}

pub(crate) type Reporter<'a> = dyn Fn(Progress) + Send + Sync + 'a;

/// What a search may use. The depth limit is part of the question, and not here.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(test), derive(Default))]
pub(crate) struct Limits {
    pub states: Option<u64>,
    pub time: Option<Duration>,
    pub memory: Option<usize>,
    pub threads: Threads,

    #[cfg(test)]
    pub forced: Forced,
}

#[cfg(test)]
impl Default for Limits {
    fn default() -> Self {
        let forced = super::forced::FORCED.get();
        Self { states: None, time: None, memory: None, threads: Threads::default(), forced }
    }
}

impl Limits {
    pub fn max_memory(&self) -> usize {
        self.memory.map_or_else(default_memory_limit, |bytes| bytes.min(address_space_limit()))
    }
}

/// One running search's limits, counters and threads. Every loop that can run long asks it whether to go on.
pub(crate) struct Budget<'a> {
    limits: Limits,
    max_memory: usize,
    memory_budget: &'a MemoryBudget,
    cancel: Option<&'a Cancel>,
    /// Who is told of progress, and the only thread that may tell them.
    reporter: Option<(&'a Reporter<'a>, ThreadId)>,
    started: Instant,
    reported_ms: AtomicU64,
    visited: AtomicU64,
    /// The depth that progress reports show. No search reads it.
    depth: AtomicU32,
    /// A side job searches between other states, so its depths are not shown.
    is_side_job: bool,
}

impl<'a> Budget<'a> {
    pub fn new(limits: Limits, memory_budget: &'a MemoryBudget) -> Self {
        Self {
            limits,
            max_memory: limits.max_memory(),
            memory_budget,
            cancel: None,
            reporter: None,
            started: Instant::now(),
            reported_ms: AtomicU64::new(0),
            visited: AtomicU64::new(0),
            depth: AtomicU32::new(0),
            is_side_job: false,
        }
    }

    /// A budget that stops nothing, for calls that have no way to report a stop.
    pub fn unlimited(memory_budget: &'a MemoryBudget) -> Self {
        Self { max_memory: usize::MAX, ..Self::new(Limits { memory: Some(0), ..Limits::default() }, memory_budget) }
    }

    pub fn with_host(self, cancel: Option<&'a Cancel>, reporter: Option<&'a Reporter<'a>>) -> Self {
        Self { cancel, reporter: reporter.map(|reporter| (reporter, thread::current().id())), ..self }
    }

    /// A budget for a side job: the same clock, memory and host, but its own count of states and its own limit on them.
    pub fn side_job(&self, states: Option<u64>) -> Self {
        Self {
            limits: Limits { states, ..self.limits },
            reported_ms: AtomicU64::new(self.reported_ms.load(Relaxed)),
            visited: AtomicU64::new(0),
            depth: AtomicU32::new(self.depth.load(Relaxed)),
            is_side_job: true,
            ..*self
        }
    }

    /// A budget for a side job that has one thread to itself.
    #[cfg(feature = "puzzles")]
    pub fn alone(&self) -> Self {
        Self { limits: Limits { threads: Threads::Own(1), ..self.limits }, ..self.side_job(None) }
    }

    /// Adds the states that a side job visited to this budget's own.
    #[cfg(feature = "puzzles")]
    pub fn count_side_job(&self, side_job: &Self) -> Result<(), Stop> {
        self.reported_ms.fetch_max(side_job.reported_ms.load(Relaxed), Relaxed);
        self.count(side_job.visited())
    }

    pub fn memory_budget(&self) -> &MemoryBudget {
        self.memory_budget
    }

    pub fn max_memory(&self) -> usize {
        self.max_memory
    }

    #[inline(always)]
    pub fn forced(&self) -> Forced {
        #[cfg(test)]
        return self.limits.forced;
        #[cfg(not(test))]
        Forced::default()
    }

    /// The size of a thread's task, which is `usual` outside tests.
    #[inline(always)]
    pub fn task_size(&self, usual: usize) -> usize {
        if self.forced().is_parallel { 1 } else { usual }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    #[cfg(feature = "puzzles")]
    pub fn time_left(&self) -> Option<Duration> {
        self.limits.time.map(|limit| limit.saturating_sub(self.elapsed()))
    }

    pub fn visited(&self) -> u64 {
        self.visited.load(Relaxed)
    }

    #[cfg(feature = "puzzles")]
    pub fn max_states(&self) -> Option<u64> {
        self.limits.states
    }

    /// The state limit for methods that use little memory.
    pub fn max_candidates(&self) -> u64 {
        self.limits.states.unwrap_or(DEFAULT_CANDIDATES)
    }

    /// Sets the depth that progress reports show.
    #[inline]
    pub fn show_depth(&self, depth: u32) {
        if !self.is_side_job {
            self.depth.store(depth, Relaxed);
        }
    }

    /// Counts newly visited states against their limit, and looks at the other limits every 64 states.
    #[inline]
    pub fn count(&self, states: u64) -> Result<(), Stop> {
        self.check_count(self.visited.fetch_add(states, Relaxed), states)
    }

    /// [`count`](Self::count) where no other thread is counting, which spares a locked instruction.
    #[inline]
    pub fn count_alone(&self, states: u64) -> Result<(), Stop> {
        let before = self.visited();
        self.visited.store(before + states, Relaxed);
        self.check_count(before, states)
    }

    #[inline]
    fn check_count(&self, before: u64, states: u64) -> Result<(), Stop> {
        match before + states {
            now if self.limits.states.is_some_and(|limit| now > limit) => Err(Stop::States),
            now if now / 64 != before / 64 => self.check(),
            _ => Ok(()),
        }
    }

    /// Looks at the clock and the cancel flag, and reports progress when it is due.
    #[inline]
    pub fn check(&self) -> Result<(), Stop> {
        if self.limits.time.is_some() || self.reporter.is_some() {
            self.check_clock()?;
        }
        if self.cancel.is_some_and(Cancel::is_cancelled) { Err(Stop::Cancelled) } else { Ok(()) }
    }

    /// [`check`](Self::check) for a loop of short turns: it looks on one `turn` in 1,024.
    #[inline]
    pub fn check_at(&self, turn: usize) -> Result<(), Stop> {
        if turn % 1024 == 1023 { self.check() } else { Ok(()) }
    }

    /// Ends `items` early when the time runs out or the search is cancelled, which every later look will then report.
    ///
    /// It is for items that are filtered or skipped, where no loop body sees each one.
    #[cfg(feature = "puzzles")]
    pub fn limit<I: Iterator + Clone>(&self, items: I) -> impl Iterator<Item = I::Item> + Clone {
        items.enumerate().map_while(|(turn, item)| self.check_at(turn).ok().map(|()| item))
    }

    fn check_clock(&self) -> Result<(), Stop> {
        let elapsed = self.elapsed();
        let ms = elapsed.as_millis() as u64;
        if let Some((report, caller)) = self.reporter
            && ms >= self.reported_ms.load(Relaxed) + REPORT_EVERY_MS
            && thread::current().id() == caller
        {
            self.reported_ms.store(ms, Relaxed);
            report(Progress {
                depth: self.depth.load(Relaxed),
                visited: self.visited(),
                memory: self.memory_budget.held(),
            });
        }
        if self.limits.time.is_some_and(|limit| elapsed >= limit) { Err(Stop::Time) } else { Ok(()) }
    }

    /// How many threads a job gets: all of them if it is `large` enough to repay waking them.
    #[inline]
    pub fn threads(&self, large: bool) -> usize {
        if large || self.forced().is_parallel { self.limits.threads.size() } else { 1 }
    }

    /// Fresh scratch for each thread that a job gets.
    pub fn workers<W: Default>(&self, large: bool) -> Vec<W> {
        std::iter::repeat_with(W::default).take(self.threads(large)).collect()
    }

    /// Runs `work` on every task, one thread to a worker, with a look at the limits between tasks.
    ///
    /// Tasks start in order. The first error ends the job.
    pub fn share<W: Send, T, E: From<Stop> + Send>(
        &self,
        workers: &mut [W],
        tasks: impl Iterator<Item = T> + Send,
        work: impl Fn(&mut W, T) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        if let [worker] = workers {
            return tasks.enumerate().try_for_each(|(number, task)| {
                if number > 0 {
                    self.check()?;
                }
                work(worker, task)
            });
        }
        let helpers = workers.len() - 1;
        self.forced().note(Ran::SeveralThreads);
        let (workers, tasks, is_over) = (Mutex::new(workers.iter_mut()), Mutex::new(Ok(tasks.fuse())), Cancel::new());
        let next_task = || lock(&tasks).as_mut().ok().filter(|_| !is_over.is_cancelled()).and_then(Iterator::next);
        self.limits.threads.run(helpers, &|| {
            let Some(worker) = lock(&workers).next() else { return };
            // A thread leaves when no task is left, or in a panic, which the others need not work on through.
            let _leaving = CancelOnDrop(&is_over);
            while let Some(task) = next_task() {
                if let Err(error) = self.check().map_err(E::from).and_then(|()| work(worker, task)) {
                    let mut tasks = lock(&tasks);
                    if tasks.is_ok() {
                        *tasks = Err(error);
                    }
                }
            }
        });
        tasks.into_inner().unwrap_or_else(|poisoned| poisoned.into_inner()).map(drop)
    }
}

struct CancelOnDrop<'a>(&'a Cancel);

impl Drop for CancelOnDrop<'_> {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

/// One thread's scratch, on cache lines of its own so that neighbours in a list do not slow each other.
#[derive(Default)]
#[repr(align(128))]
pub(crate) struct CachePadded<T>(pub T);
