//! Keeps puzzles loaded from one request to the next.

use std::fmt;
use std::sync::{Arc, Mutex};

use ahash::RandomState;
use lru::LruCache;

use super::admit::{admit, refusal};
use super::answer::Answer;
use super::controls::Controls;
use super::named::Named;
use super::options::{Request, Setup};
use super::puzzle::Puzzle;
use super::stamp::Stamp;
use crate::runtime::limits::Limits;
use crate::runtime::memory::MemoryBudget;
use crate::runtime::table::HASHER;
use crate::runtime::threads::lock;

const KEPT_PUZZLES: usize = 16;
/// Puzzles that are not in use may hold this much in all, and at most a quarter of the current request's limit.
const KEPT_BYTES: usize = 1 << 30;

/// Answers any request, from any number of threads.
///
/// The 16 puzzles last used stay loaded with their indexes and tables, as long as they take little of the memory limit.
/// A file that has changed is read again. A puzzle that is given a `name` stays until a request says to `forget` it.
/// The [module](super) has an example.
pub struct Session {
    /// [`Self::look_up`] trims it.
    kept: Mutex<LruCache<Setup, Entry, RandomState>>,
    named: Named,
}

struct Entry {
    puzzle: Arc<Puzzle>,
    /// Those of its files, when they were read.
    stamps: Vec<Stamp>,
}

impl Session {
    /// A session with nothing loaded.
    pub fn new() -> Self {
        Self { kept: Mutex::new(LruCache::unbounded_with_hasher(HASHER)), named: Named::default() }
    }

    /// Answers a request. The answer that loads a puzzle also carries the warnings about its files.
    pub fn answer(&self, request: &Request, controls: &Controls) -> Answer {
        if let Some(name) = &request.name {
            return self.named.answer(name, request, controls).unwrap_or_else(|refusal| *refusal);
        } else if let Err(failure) = admit(request, controls) {
            return refusal(request, controls, failure);
        }
        let limits = controls.limits(&request.query);
        let stamps: Option<Vec<Stamp>> =
            request.setup.files().filter(|&file| Some(file) != request.setup.cache.as_deref()).map(Stamp::of).collect();
        let (known, idle_bytes) = self.look_up(&request.setup, stamps.as_deref(), limits.max_memory());
        let limits = Limits { memory: Some(limits.max_memory() - idle_bytes), ..limits };
        if let Some(puzzle) = known {
            return puzzle.answer_admitted(request, controls, &controls.budget(limits, &puzzle.memory_budget));
        }
        let memory_budget = MemoryBudget::default();
        let budget = controls.budget(limits, &memory_budget);
        let puzzle = match Puzzle::read(request, controls, true, &budget) {
            Ok(puzzle) => Arc::new(puzzle),
            Err(failure) => return refusal(request, controls, failure),
        };
        if let Some(stamps) = stamps {
            lock(&self.kept).put(request.setup.clone(), Entry { puzzle: puzzle.clone(), stamps });
        }
        let mut answer = puzzle.answer_admitted(request, controls, &budget);
        answer.warnings.splice(..0, puzzle.warnings.iter().cloned());
        answer
    }

    /// Finds the puzzle for this setup, if it is loaded and its files are unchanged. Then drops the least recently used
    /// of the others until they are within their limits, and also returns the bytes that the rest hold.
    fn look_up(&self, setup: &Setup, stamps: Option<&[Stamp]>, max_memory: usize) -> (Option<Arc<Puzzle>>, usize) {
        let mut kept = lock(&self.kept);
        let known = kept.get(setup).filter(|entry| Some(&entry.stamps[..]) == stamps).map(|entry| entry.puzzle.clone());
        if known.is_none() {
            kept.pop(setup);
        }
        loop {
            // `get` moved the known puzzle to the front.
            let idle = kept.iter().skip(usize::from(known.is_some()));
            let count = idle.len();
            let bytes = idle.map(|(setup, entry)| setup.inline_bytes() + entry.puzzle.memory_budget.held()).sum();
            if count < KEPT_PUZZLES && bytes <= KEPT_BYTES.min(max_memory / 4) {
                return (known, bytes);
            }
            kept.pop_lru();
        }
    }
}

impl Default for Session {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Session {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let loaded = lock(&self.kept).len();
        f.debug_struct("Session").field("loaded", &loaded).finish_non_exhaustive()
    }
}
