//! What a request is answered with.

use std::fmt;
use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use serde_json::value::RawValue;

use super::options::Question;
use crate::formats::{PuzzleError, Strings};
use crate::puzzles::words::stats::Stats;
use crate::runtime::memory::BudgetedVec;
use crate::search::outcome::named_enum;
use crate::{Direction, Method, Outcome, Proof, Stop, Verdict};

named_enum! {
    /// How a request ended.
    Status {
        /// A shortest path was found, or its length, count or first moves.
        Found = "found",
        /// A question with no goal was answered in full, or a path was checked.
        Complete = "complete",
        /// It is proved that there is no path.
        Unreachable = "unreachable",
        /// The input was bad.
        Error = "error",
        /// A limit was reached. A path may exist.
        Stopped = "stopped",
    }
}

#[derive(Clone, Debug, Default)]
pub(super) enum End {
    Found,
    #[default]
    Complete,
    Unreachable(Proof),
    Error(String),
    Stopped(Stop),
}

/// The answer to a [`Request`](super::Request).
///
/// The methods give the fields that most programs need, and [`write_json`](Self::write_json) gives them all.
///
/// ```
/// use wavemeet::request::{Controls, Request, Session};
///
/// let request = Request::from_json(r#"{"id": 7, "puzzle": "lock", "start": "00", "goal": "09"}"#);
/// let answer = Session::new().answer(&request, &Controls::new());
/// assert!(answer.path().unwrap().eq(["00", "09"]) && answer.moves().unwrap().eq(["2-"]));
///
/// let mut line = Vec::new();
/// answer.write_json(&mut line)?;
/// assert!(line.starts_with(br#"{"id":7,"status":"found","distance":1,"#));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Default)]
pub struct Answer {
    pub(super) id: Option<Box<RawValue>>,
    pub(super) question: Question,
    pub(super) end: End,
    pub(super) distance: Option<u32>,
    pub(super) lower_bound: Option<u32>,
    /// The states and the moves between them.
    pub(super) path: Option<(Strings, Strings)>,
    pub(super) picture: Option<String>,
    pub(super) count: Option<String>,
    pub(super) paths: Option<Listing>,
    /// The levels, and the farthest states.
    pub(super) census: Option<(Vec<u64>, Strings)>,
    pub(super) distances: Option<Box<dyn DistanceList>>,
    /// The next states of a hint, or the samples.
    pub(super) states: Option<Strings>,
    pub(super) check: Option<Check>,
    pub(super) stats: Option<Box<Stats>>,
    pub(super) trace: Option<Box<TraceTable>>,
    pub(super) suggestions: Vec<(String, Vec<String>)>,
    pub(super) warnings: Vec<String>,
    pub(super) method: Option<Method>,
    pub(super) visited: u64,
    pub(super) load_time: Duration,
    pub(super) time: Duration,
    pub(super) writing: WritingLimit,
}

/// The time that a question left for writing out lists that are made as they are written.
#[derive(Default)]
pub(super) struct WritingLimit {
    pub time: Option<Duration>,
    /// Does a list that is cut short make the answer a stopped one?
    pub stops_answer: bool,
    is_late: AtomicBool,
}

impl WritingLimit {
    /// The items that come in time. The clock is read once for every `stride` of them.
    pub fn due<T>(&self, items: impl Iterator<Item = T>, stride: usize) -> impl Iterator<Item = T> {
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
pub(super) trait PathList: Send + Sync {
    fn iter(self: Arc<Self>) -> Box<dyn Iterator<Item = Vec<String>> + Send>;
}

/// Shortest paths, and how far to go in writing them out.
pub(super) struct Listing {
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
pub(super) trait DistanceList: Send + Sync {
    /// Each state with its distance, nearest first. A grid has a field in their place.
    fn iter(&self) -> Box<dyn Iterator<Item = (String, u32)> + '_>;

    /// A grid's rows and columns.
    fn size(&self) -> Option<(usize, usize)>;

    fn at(&self, row: usize, column: usize) -> Option<u32>;

    fn farthest(&self) -> usize;
}

/// The distance of each cell of a grid. See [`Answer::distance_field`].
#[derive(Clone, Copy)]
pub struct DistanceField<'a> {
    list: &'a dyn DistanceList,
    size: (usize, usize),
}

impl DistanceField<'_> {
    /// The grid's rows and columns.
    pub fn size(&self) -> (usize, usize) {
        self.size
    }

    pub(super) fn farthest(&self) -> usize {
        self.list.farthest()
    }

    /// A cell's distance, or `None` for a wall, a cell out of reach and a cell outside the grid.
    pub fn get(&self, row: usize, column: usize) -> Option<u32> {
        (row < self.size.0 && column < self.size.1).then(|| self.list.at(row, column))?
    }
}

pub(super) struct Check {
    pub moves: usize,
    pub bad_step: Option<usize>,
}

/// A trace with its states as text. Each row's lie together in `states`: its own, then those of its three lists.
#[derive(Default)]
pub(super) struct TraceTable {
    pub rows: BudgetedVec<TraceLine>,
    pub states: Strings,
    pub is_cut: bool,
}

pub(super) struct TraceLine {
    pub side: Direction,
    pub distance: u32,
    pub state: usize,
    /// Where each list ends: the neighbours that it discovered, that were visited already, and that are dead.
    pub ends: [usize; 3],
}

impl TraceTable {
    pub fn lists(&self, line: &TraceLine) -> [impl Iterator<Item = &str> + Clone; 3] {
        let [discovered, known, dead] = line.ends;
        [line.state + 1..discovered, discovered..known, known..dead]
            .map(|list| list.map(|state| self.states.get(state)))
    }
}

impl TraceLine {
    pub fn side_name(&self) -> &'static str {
        if self.side == Direction::Forward { "forward" } else { "backward" }
    }
}

impl Answer {
    /// An answer that reports bad input, for a front end that refuses a request before it can be read.
    pub fn error(message: impl Into<String>) -> Self {
        Self { end: End::Error(message.into()), ..Self::default() }
    }

    /// How the request ended.
    pub fn status(&self) -> Status {
        match self.end {
            _ if self.stopped().is_some() => Status::Stopped,
            End::Found => Status::Found,
            End::Complete => Status::Complete,
            End::Unreachable(_) => Status::Unreachable,
            End::Error(_) => Status::Error,
            End::Stopped(_) => Status::Stopped,
        }
    }

    /// What was wrong with the input, if anything.
    pub fn message(&self) -> Option<&str> {
        if let End::Error(message) = &self.end { Some(message) } else { None }
    }

    /// Why there is no path, if that was proved.
    pub fn proof(&self) -> Option<Proof> {
        if let End::Unreachable(proof) = self.end { Some(proof) } else { None }
    }

    /// The limit that stopped the request, if one did. Writing out `distances` can use up the time too.
    pub fn stopped(&self) -> Option<Stop> {
        match self.end {
            _ if self.writing.stops_answer && self.writing.is_late() => Some(Stop::Time),
            End::Stopped(reason) => Some(reason),
            _ => None,
        }
    }

    /// The fewest moves, if they were found.
    pub fn distance(&self) -> Option<u32> {
        self.distance
    }

    /// For a stopped search for a path: no path has fewer moves than this.
    pub fn lower_bound(&self) -> Option<u32> {
        self.lower_bound
    }

    /// The method that ran, if the request came as far as a search.
    pub fn method(&self) -> Option<Method> {
        self.method
    }

    /// For `hint`, the best next states. For `sample`, the states drawn.
    pub fn states(&self) -> Option<impl ExactSizeIterator<Item = &str>> {
        self.states.as_ref().map(Strings::iter)
    }

    /// For `check`: what the path is. A legal path has no verdict if the search for a shorter one was stopped.
    pub fn verdict(&self) -> Option<Verdict> {
        let check = self.check.as_ref()?;
        match check.bad_step {
            Some(step) => Some(Verdict::Illegal { step }),
            None if self.stopped().is_some() => None,
            None if self.distance == Some(check.moves as u32) => Some(Verdict::Shortest),
            None => Some(Verdict::Longer),
        }
    }

    /// The states of the path, both ends included.
    pub fn path(&self) -> Option<impl ExactSizeIterator<Item = &str>> {
        self.path.as_ref().map(|(states, _)| states.iter())
    }

    /// The name of each move of the path.
    pub fn moves(&self) -> Option<impl ExactSizeIterator<Item = &str>> {
        self.path.as_ref().map(|(_, moves)| moves.iter())
    }

    /// For `count` and `all`: the number of shortest paths, in decimal.
    pub fn count(&self) -> Option<&str> {
        self.count.as_deref()
    }

    /// For `all`: every shortest path, each made when it is asked for. `limit` and `timeout` do not apply.
    pub fn paths(&self) -> Option<impl Iterator<Item = Vec<String>> + Send + use<>> {
        self.paths.as_ref().map(|listing| listing.paths.clone().iter())
    }

    /// For `census`: the number of states in each finished level.
    pub fn levels(&self) -> Option<&[u64]> {
        self.census.as_ref().map(|(levels, _)| &levels[..])
    }

    /// For `distances` on a grid: the distance of each cell.
    pub fn distance_field(&self) -> Option<DistanceField<'_>> {
        let list = self.distances.as_deref()?;
        Some(DistanceField { list, size: list.size()? })
    }

    /// What the user should know about how their files were read.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.warnings.iter().map(String::as_str)
    }

    /// Writes the answer as one line of JSON. It is streamed, and for `all` and `distances` it can be very long.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write_json(&self, mut out: impl Write) -> io::Result<()> {
        super::json::write(self, &mut out)
    }

    /// Writes the answer for a person to read. The form may change between releases.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write_text(&self, mut out: impl Write) -> io::Result<()> {
        super::prose::write(self, &mut out)
    }

    /// Records how a search for a path ended, and returns what it found.
    pub(super) fn settle<T>(&mut self, outcome: Outcome<T>, method: Method) -> Option<T> {
        self.method = Some(method);
        (self.end, self.lower_bound) = match outcome {
            Outcome::Found(_) => (End::Found, None),
            Outcome::Unreachable(proof) => (End::Unreachable(proof), None),
            Outcome::Stopped { reason, lower_bound } => (End::Stopped(reason), Some(lower_bound)),
        };
        outcome.found()
    }

    /// Records a failure. A distance that was already proved stays as the lower bound.
    pub(super) fn fail(&mut self, failure: PuzzleError) {
        let known = self.distance.take().or(self.lower_bound);
        (self.path, self.picture, self.distances) = (None, None, None);
        (self.end, self.lower_bound) = match failure {
            PuzzleError::Input(message) => (End::Error(message), None),
            PuzzleError::Stopped(reason) => (End::Stopped(reason), Some(known.unwrap_or(0))),
        };
        if self.question == Question::Census && self.stopped().is_some() {
            self.census.get_or_insert_default();
        }
    }
}

impl fmt::Debug for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Answer").field("end", &self.end).field("distance", &self.distance).finish_non_exhaustive()
    }
}
