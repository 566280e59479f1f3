//! Keeps puzzles loaded from one request to the next.

use std::fs;
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use super::answer::Answer;
use super::controls::Controls;
use super::options::{Request, Setup};
use super::puzzle::{Puzzle, admit, refusal};
use crate::runtime::budget::Limits;
use crate::runtime::memory::MemoryBudget;
use crate::runtime::threads::lock;

const KEPT_PUZZLES: usize = 16;
/// Puzzles that are not in use may hold this much in all, and at most a quarter of the current request's limit.
const KEPT_BYTES: usize = 1 << 30;
/// A file changed this lately could change again without its time moving, so it is read again the next time.
const CLOCK_TICK: Duration = Duration::from_millis(20);

/// Answers any request, from any number of threads.
///
/// The 16 puzzles last used stay loaded with their indexes and tables, as long as they take little of the memory limit.
/// A file that has changed is read again. The [module](super) has an example.
#[derive(Default)]
pub struct Session {
    /// The latest first.
    kept: Mutex<Vec<Entry>>,
}

struct Entry {
    setup: Setup,
    stamps: Vec<Stamp>,
    puzzle: Arc<Puzzle>,
}

impl Entry {
    fn bytes(&self) -> usize {
        self.puzzle.memory_budget.held() + self.setup.inline_bytes()
    }
}

/// What shows that a file has changed: its size, its time, and on Unix the time at which its inode last changed.
#[derive(PartialEq)]
struct Stamp(u64, SystemTime, (i64, i64));

impl Stamp {
    /// `None` for a file whose changes would not show, such as a pipe.
    fn of(file: &str) -> Option<Self> {
        let metadata = fs::metadata(file).ok().filter(fs::Metadata::is_file)?;
        let modified = metadata.modified().ok().filter(|time| !time.elapsed().is_ok_and(|age| age < CLOCK_TICK))?;
        #[cfg(unix)]
        let changed = {
            use std::os::unix::fs::MetadataExt;
            (metadata.ctime(), metadata.ctime_nsec())
        };
        #[cfg(not(unix))]
        let changed = (0, 0);
        Some(Self(metadata.len(), modified, changed))
    }
}

impl Session {
    /// A session with nothing loaded.
    pub fn new() -> Self {
        Self::default()
    }

    /// Answers a request. The answer that loads a puzzle also carries the warnings about its files.
    pub fn answer(&self, request: &Request, controls: &Controls) -> Answer {
        if let Err(failure) = admit(request, controls) {
            return refusal(request, failure);
        }
        let limits = controls.limits(&request.query);
        let stamps: Option<Vec<Stamp>> = request.setup.files().map(Stamp::of).collect();
        let (known, idle_bytes) = self.look_up(&request.setup, stamps.as_deref(), limits.max_memory());
        let limits = Limits { memory: Some(limits.max_memory() - idle_bytes), ..limits };
        if let Some(puzzle) = known {
            return puzzle.answer_admitted(request, controls, &controls.budget(limits, &puzzle.memory_budget));
        }
        let memory_budget = MemoryBudget::default();
        let budget = controls.budget(limits, &memory_budget);
        let puzzle = match Puzzle::read(request, true, &budget) {
            Ok(puzzle) => Arc::new(puzzle),
            Err(failure) => return refusal(request, failure),
        };
        if let Some(stamps) = stamps {
            lock(&self.kept).insert(0, Entry { setup: request.setup.clone(), stamps, puzzle: puzzle.clone() });
        }
        let mut answer = puzzle.answer_admitted(request, controls, &budget);
        answer.warnings.splice(..0, puzzle.warnings.iter().cloned());
        answer
    }

    /// The puzzle for this setup if it is loaded and fresh, and the bytes that the others hold once they are trimmed.
    fn look_up(&self, setup: &Setup, stamps: Option<&[Stamp]>, max_memory: usize) -> (Option<Arc<Puzzle>>, usize) {
        let mut kept = lock(&self.kept);
        if let Some(found) = kept.iter().position(|entry| entry.setup == *setup) {
            kept[..=found].rotate_right(1);
            if Some(&kept[0].stamps[..]) != stamps {
                kept.remove(0);
            }
        }
        let known = kept.first().filter(|entry| entry.setup == *setup).map(|entry| entry.puzzle.clone());
        let first_idle = usize::from(known.is_some());
        kept.truncate(first_idle + KEPT_PUZZLES - 1);
        loop {
            let idle_bytes = kept[first_idle..].iter().map(Entry::bytes).sum();
            if idle_bytes <= KEPT_BYTES.min(max_memory / 4) {
                return (known, idle_bytes);
            }
            kept.pop();
        }
    }
}
