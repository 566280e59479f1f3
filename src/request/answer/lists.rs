//! Lists that can be too long to hold as text, and so are produced while the answer is written.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// The part of the time limit that is left for writing out such a list.
#[derive(Default)]
pub(crate) struct WritingLimit {
    pub time: Option<Duration>,
    /// Does a list that is cut short make the answer a stopped one?
    pub stops_answer: bool,
    is_late: AtomicBool,
}

impl WritingLimit {
    /// Takes items until the time runs out. The clock is read once for every `stride` of them.
    pub fn take_in_time<T>(&self, items: impl Iterator<Item = T>, stride: usize) -> impl Iterator<Item = T> {
        let started = Instant::now();
        self.is_late.store(false, Relaxed);
        let is_in_time = move |&(turn, _): &(usize, T)| {
            let is_late = turn % stride == stride - 1 && self.time.is_some_and(|time| started.elapsed() > time);
            self.is_late.store(is_late, Relaxed);
            !is_late
        };
        items.enumerate().take_while(is_in_time).map(|(_, item)| item)
    }

    /// Was the last list cut short?
    pub fn is_late(&self) -> bool {
        self.is_late.load(Relaxed)
    }
}

/// Shortest paths, made on demand.
pub(crate) trait PathList: Send + Sync {
    fn iter(self: Arc<Self>) -> Box<dyn Iterator<Item = Vec<String>> + Send>;
}

/// Shortest paths, and how many of them to write.
pub(crate) struct Listing {
    pub paths: Arc<dyn PathList>,
    pub limit: u64,
}

impl Listing {
    /// The paths to write.
    pub fn first(&self) -> impl Iterator<Item = Vec<String>> {
        self.paths.clone().iter().take(usize::try_from(self.limit).unwrap_or(usize::MAX))
    }
}

/// Distances, turned into text on demand.
pub(crate) trait DistanceList: Send + Sync {
    /// Each state with its distance, nearest first. A grid is read with `at` instead.
    fn iter(&self) -> Box<dyn Iterator<Item = (String, u32)> + '_>;

    /// A grid's rows and columns.
    fn size(&self) -> Option<(usize, usize)>;

    fn at(&self, row: usize, column: usize) -> Option<u32>;

    /// The greatest distance.
    fn farthest(&self) -> usize;
}

/// The distance of each cell of a grid. See [`Answer::distance_field`](crate::request::Answer::distance_field).
#[derive(Clone, Copy)]
pub struct DistanceField<'a> {
    pub(super) list: &'a dyn DistanceList,
    pub(super) size: (usize, usize),
}

impl DistanceField<'_> {
    /// The grid's rows and columns.
    pub fn size(&self) -> (usize, usize) {
        self.size
    }

    pub(crate) fn farthest(&self) -> usize {
        self.list.farthest()
    }

    /// A cell's distance, or `None` for a wall, a cell out of reach and a cell outside the grid.
    pub fn get(&self, row: usize, column: usize) -> Option<u32> {
        (row < self.size.0 && column < self.size.1).then(|| self.list.at(row, column))?
    }
}

impl fmt::Debug for DistanceField<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DistanceField").field("size", &self.size).finish_non_exhaustive()
    }
}
