//! An answer's fields, and the methods that read them.

use std::fmt;
use std::time::Duration;

use serde_json::value::RawValue;

use super::census::CensusFields;
use super::lists::{CostField, DistanceField, DistanceList, Field, Listing, NextSteps, VertexField, WritingLimit};
use super::trace::TraceTable;
use crate::data::{OptionStyle, PuzzleError, Strings};
use crate::puzzles::report::Report;
use crate::request::options::QuestionKind;
use crate::runtime::named::named_enum;
use crate::runtime::vec::BudgetedVec;
use crate::{BigCount, Cost, Method, Outcome, Proof, Solved, Stop, Verdict};

named_enum! {
    /// How a request ended.
    Status {
        /// A shortest path was found, or its length, count or first moves.
        Found = "found",
        /// A path was found that is within a factor of the shortest.
        Approximate = "approximate",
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
pub(crate) enum End {
    Found,
    Approximate,
    #[default]
    Complete,
    Unreachable(Proof),
    Error(String),
    Stopped(Stop),
}

/// The answer to a [`Request`](crate::request::Request).
///
/// The methods give the fields that most programs need, and [`write_json`](Self::write_json) gives them all.
/// It displays as a summary of one line, and is an [`Error`](std::error::Error) so that `?` can pass on a refusal.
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
    pub(crate) id: Option<Box<RawValue>>,
    pub(crate) question: QuestionKind,
    /// The one goal of a line of pairs that names none.
    pub(crate) implied_goal: Option<String>,
    pub(crate) end: End,
    pub(crate) distance: Option<u32>,
    pub(crate) lower_bound: Option<u32>,
    /// Does the question go by the costs of moves?
    pub(crate) has_costs: bool,
    pub(crate) cost: Option<Cost>,
    pub(crate) cost_bound: Option<Cost>,
    /// The states and the moves between them.
    pub(crate) path: Option<(Strings, Strings)>,
    pub(crate) picture: Option<String>,
    pub(crate) count: Option<String>,
    pub(crate) paths: Option<Listing>,
    pub(crate) ranked: BudgetedVec<RankedPath>,
    pub(crate) nearest: Option<Box<NearestFields>>,
    pub(crate) census: Option<CensusFields>,
    pub(crate) distances: Option<Box<dyn DistanceList>>,
    /// The next states of a hint, the samples, or the states on shortest paths.
    pub(crate) states: Option<Strings>,
    /// The move to each next state of a hint, if it has one start.
    pub(crate) next_moves: Option<Strings>,
    /// Are the moves steps on a grid?
    pub(crate) has_steps: bool,
    /// What is wrong with a blocked end, if that is known.
    pub(crate) blocked: Option<&'static str>,
    /// The first few goals, if none is in the list.
    pub(crate) unlisted: Vec<String>,
    pub(crate) is_of_graph: bool,
    pub(crate) check: Option<Check>,
    /// The answer to a puzzle's own question.
    pub(crate) report: Option<Box<Report>>,
    pub(crate) trace: Option<Box<TraceTable>>,
    pub(crate) suggestions: Vec<(String, Vec<String>)>,
    pub(crate) warnings: Vec<String>,
    pub(crate) method: Option<Method>,
    pub(crate) visited: u64,
    pub(crate) load_time: Duration,
    pub(crate) time: Duration,
    pub(crate) writing: WritingLimit,
}

/// One of the paths of `top`, with its moves or cost.
pub(crate) struct RankedPath {
    pub length: Cost,
    pub states: Strings,
    pub moves: Strings,
}

/// The way to the reachable state that is nearest to a goal.
pub(crate) struct NearestFields {
    pub gap: Cost,
    pub distance: u32,
    pub cost: Option<Cost>,
    pub states: Strings,
    pub moves: Strings,
}

/// What `check` found out about the path that it was given.
pub(crate) struct Check {
    pub moves: usize,
    pub cost: Option<Cost>,
    /// The first illegal move, from 1, or 0 if an end is wrong.
    pub bad_step: Option<usize>,
    /// The states on both sides of that move, or the two ends.
    pub around: Option<[String; 2]>,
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
            End::Approximate => Status::Approximate,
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

    /// The limit that stopped the request, if one did. Writing out `distances` or `export` can use up the time too.
    pub fn stopped(&self) -> Option<Stop> {
        match self.end {
            _ if self.writing.stops_answer && self.writing.is_late() => Some(Stop::Time),
            End::Stopped(reason) => Some(reason),
            _ => None,
        }
    }

    /// The fewest moves, if they were found. Where moves have costs, the moves of the path that is given.
    pub fn distance(&self) -> Option<u32> {
        self.distance
    }

    /// For a stopped search or an approximate path: no path has fewer moves than this.
    pub fn lower_bound(&self) -> Option<u32> {
        self.lower_bound
    }

    /// Where moves have costs: the least cost, if it was found.
    pub fn cost(&self) -> Option<Cost> {
        self.cost
    }

    /// Likewise where moves have costs: no path costs less than this.
    pub fn cost_bound(&self) -> Option<Cost> {
        self.cost_bound
    }

    /// The method that ran, if the request came as far as a search.
    pub fn method(&self) -> Option<Method> {
        self.method
    }

    /// For `hint`, the best next states. For `sample`, the states drawn. For `all_states`, those. Or a state's neighbours.
    pub fn states(&self) -> Option<impl ExactSizeIterator<Item = &str>> {
        self.states.as_ref().map(Strings::iter)
    }

    /// For `check`: what the path is. A legal path has no verdict if the search for a shorter one was stopped.
    pub fn verdict(&self) -> Option<Verdict> {
        let check = self.check.as_ref()?;
        match check.bad_step {
            Some(step) => Some(Verdict::Illegal { step }),
            None if self.stopped().is_some() => None,
            None if self.distance == Some(check.moves as u32) || self.has_costs && self.cost == check.cost => {
                Some(Verdict::Shortest)
            }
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
        self.paths.as_ref().map(|listing| listing.paths.clone().iter(None).map_while(Result::ok))
    }

    /// For `census` and `save_table`: the number of states in each finished level, or `u64::MAX` where there are more.
    pub fn levels(&self) -> Option<&[u64]> {
        self.census.as_ref().map(|census| &census.levels[..])
    }

    /// For a `census` with a `store`: the last level that an earlier run had finished.
    pub fn resumed_at(&self) -> Option<u32> {
        self.census.as_ref()?.resumed_at
    }

    /// For a `census` of more than 2^53 states: the exact number in each level.
    pub fn huge_levels(&self) -> Option<&[BigCount]> {
        Some(&self.census.as_ref()?.huge.as_ref()?.0)
    }

    /// For `distances` on a map without costs: the distance of each cell. Layers of voxels stand one below another.
    pub fn distance_field(&self) -> Option<DistanceField<'_>> {
        self.field().filter(|_| !self.has_costs).map(DistanceField)
    }

    /// For `distances` on a grid with costs: the least cost of each cell.
    pub fn cost_field(&self) -> Option<CostField<'_>> {
        self.field().filter(|_| self.has_costs).map(CostField)
    }

    /// For `distances` with `backward` on a map: the next step from each cell.
    pub fn next_steps(&self) -> Option<NextSteps<'_>> {
        self.field().filter(|field| field.list.has_next_steps()).map(NextSteps)
    }

    pub(super) fn field(&self) -> Option<Field<'_>> {
        Field::of(self.distances.as_deref()?)
    }

    /// The answer to `distances` on a graph.
    pub fn vertex_field(&self) -> Option<VertexField<'_>> {
        self.distances.as_deref().filter(|_| self.is_of_graph).map(VertexField)
    }

    /// The first goals that are not in the word list, if that is why there is no path.
    pub fn unlisted(&self) -> impl Iterator<Item = &str> {
        self.unlisted.iter().map(String::as_str)
    }

    /// The states that were visited.
    pub fn visited(&self) -> u64 {
        self.visited
    }

    /// What the user should know about how their files were read.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.warnings.iter().map(String::as_str)
    }

    /// Records how a search for a path ended with the length that it proved, and returns what it found.
    pub(crate) fn settle<T>(&mut self, solved: Solved<T>) -> Option<T> {
        match self.has_costs {
            true => (self.cost, self.cost_bound) = (solved.cost(), solved.cost_bound()),
            false => self.distance = solved.distance(),
        }
        self.settle_outcome(solved.outcome, solved.method)
    }

    pub(crate) fn settle_outcome<T>(&mut self, outcome: Outcome<T>, method: Method) -> Option<T> {
        self.method = Some(method);
        (self.end, self.lower_bound) = match outcome {
            Outcome::Found(_) => (End::Found, None),
            Outcome::Unreachable(proof) => (End::Unreachable(proof), None),
            Outcome::Stopped { reason, lower_bound } => {
                (End::Stopped(reason), (!self.has_costs).then_some(lower_bound))
            }
        };
        outcome.found()
    }

    /// Writes the options that its messages name in a front end's style. It is the last step of every answer.
    pub(crate) fn name_options(&mut self, style: OptionStyle) {
        let error = if let End::Error(message) = &mut self.end { Some(message) } else { None };
        self.warnings.iter_mut().chain(error).for_each(|message| *message = style.apply(message));
    }

    /// Records a failure. A distance or cost that was already proved stays as the lower bound.
    pub(crate) fn fail(&mut self, failure: PuzzleError) {
        if let End::Approximate = self.end {
            (self.distance, self.cost) = (None, None);
        }
        let known = self.distance.take().or(self.lower_bound);
        (self.path, self.picture, self.distances) = (None, None, None);
        let known_cost = self.cost.take().or(self.cost_bound).unwrap_or(Cost::ZERO);
        (self.end, self.lower_bound, self.cost_bound) = match failure {
            PuzzleError::Input(message) => (End::Error(message.0), None, None),
            PuzzleError::Stopped(reason) if self.has_costs => (End::Stopped(reason), None, Some(known_cost)),
            PuzzleError::Stopped(reason) => (End::Stopped(reason), Some(known.unwrap_or(0)), None),
        };
        if self.question == QuestionKind::Census && self.stopped().is_some() {
            self.census.get_or_insert_default();
        }
    }
}

impl fmt::Debug for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Answer").field("end", &self.end).field("distance", &self.distance).finish_non_exhaustive()
    }
}
