//! Telling a host how far a search has come.

use std::sync::atomic::{AtomicU8, AtomicU32, AtomicU64, Ordering::Relaxed};
use std::thread::ThreadId;
use std::time::Duration;

use super::memory::MemoryBudget;

const REPORT_EVERY_MS: u64 = 20;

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
    /// While an index is being built, about how many percent of it are done.
    pub indexed: Option<u8>,
}

pub(crate) type Reporter<'a> = dyn Fn(Progress) + Send + Sync + 'a;

/// The progress reports of one running search.
pub(super) struct Reports<'a> {
    reporter: &'a Reporter<'a>,
    /// The only thread that may report.
    caller: ThreadId,
    reported_ms: AtomicU64,
    /// The depth to show. No search reads it.
    depth: AtomicU32,
    /// 1 more than the percent of an index that is done, or 0 if none is being built.
    indexed: AtomicU8,
    /// A side job searches between other states, so its depths are not shown.
    is_side_job: bool,
}

impl<'a> Reports<'a> {
    pub fn new(reporter: &'a Reporter<'a>) -> Self {
        let caller = std::thread::current().id();
        Self {
            reporter,
            caller,
            reported_ms: AtomicU64::new(0),
            depth: AtomicU32::new(0),
            indexed: AtomicU8::new(0),
            is_side_job: false,
        }
    }

    pub fn for_side_job(&self) -> Self {
        let (reported_ms, depth) = (self.reported_ms.load(Relaxed).into(), self.depth.load(Relaxed).into());
        Self { reported_ms, depth, indexed: AtomicU8::new(0), is_side_job: true, ..*self }
    }

    /// Takes note of when a side job last reported, so that the next report is not early.
    pub fn follow(&self, side_job: &Self) {
        self.reported_ms.fetch_max(side_job.reported_ms.load(Relaxed), Relaxed);
    }

    #[inline]
    pub fn show_depth(&self, depth: u32) {
        if !self.is_side_job {
            self.depth.store(depth, Relaxed);
        }
    }

    pub fn show_indexed(&self, percent: u8) {
        self.indexed.store(percent + 1, Relaxed);
    }

    pub fn report_if_due(&self, elapsed: Duration, visited: u64, memory: &MemoryBudget) {
        let ms = elapsed.as_millis() as u64;
        if ms >= self.reported_ms.load(Relaxed) + REPORT_EVERY_MS && std::thread::current().id() == self.caller {
            self.reported_ms.store(ms, Relaxed);
            let (depth, indexed) = (self.depth.load(Relaxed), self.indexed.load(Relaxed).checked_sub(1));
            (self.reporter)(Progress { depth, visited, memory: memory.held(), indexed });
        }
    }
}
