//! The options that every puzzle takes. A line of these tables is a key of a request, an argument on the command line,
//! its help and its checks.

use std::hash::{Hash, Hasher};
use std::sync::Arc;
use std::time::Duration;

use super::fields::{Field, option_table};
use super::question::QuestionKind;
use crate::Cost;
use crate::data::numbered_edges::NumberedEdges;
use crate::data::{TextList, Weights, option_name};
use crate::formats::Source;
use crate::options::{OptionSpec, PATH, Value, Values};
use crate::runtime::limits::Limits;
use crate::runtime::threads::{MAX_THREADS, Threads};

option_table! {
    /// What is asked of a loaded puzzle.
    #[derive(Clone, Debug, Default)]
    struct Query {
        /// The question that the options ask, or why they do not go together. `None` means a path.
        checked: Option<Result<QuestionKind, String>>,
    }
    "Arguments" {
        start: Option<String> = text("START", "A state").positional(),
        goal: Option<String> = text("GOAL", "The state to reach").positional(),
    }
    "States" {
        from: TextList = list("STATE", "Add a start; the nearest pair of ends wins"),
        to: TextList = list("STATE", "Add a goal"),
        to_matching: TextList = list("REGEX", "Every state in whose text this is found is a goal").leading_dash(),
        dead: TextList = list("STATE", "Never enter this state"),
    }
    "Questions (without one: a shortest path)" {
        no_path: bool = flag("Give only the distance").excludes(&["all"]),
        count: bool = flag("Count the shortest paths").question().implied_by("all"),
        all: bool = flag("List the shortest paths").question(),
        limit: Option<u64> = number("N", "List at most N paths [default: 1000], or N rows of a trace [default: 10000]")
            .goes_with(&["all", "trace"]),
        census: bool = flag("Count the states at each distance from the starts").question(),
        distances: bool = flag("Give each state's distance from the starts").question(),
        backward: bool = flag("Measure to the goals, and not from the starts")
            .goes_with(&["distances", "census", "sample"]).excludes(&["store"]),
        nearest: bool = flag("Where there is no path, lead to the reachable state that is nearest to a goal")
            .question().excludes(&["no_path"]),
        top: Option<u64> = number("K", "List the K shortest paths that repeat no state").question().excludes(&["no_path"]),
        all_states: bool = flag("List the states that lie on any shortest path").question(),
        within: Option<Cost> = cost("Settle for a path of at most F times the shortest").value_named("F").question(),
        hint: bool = flag("Give every best next state").question(),
        check: Option<Source> = file("Judge a path, one state a line").question(),
        sample: Option<u64> = number("N", "Draw N different states at the distance given by --at")
            .question().needs("at", "the distance to sample from"),
        at: Option<[u64; 2]> = range("D", "The distance to sample from; --draw also takes a range, such as 5-7").goes_with(&["sample", "draw"]),
        seed: Option<u64> = number("S", "The seed for random choices [default: 0]").goes_with(&["sample", "draw"]),
        pairs: Option<Source> = file("Answer one START GOAL a line, or a Moving AI scenario")
            .goes_with(&[PATH, "count", "hint"]),
        trace: bool = flag("Show the search step by step").question(),
    }
    "Search" {
        method: Option<Breadth> =
            choice("auto|bfs|bidirectional|diagram", "auto uses whatever proves its answer soonest [default: auto]"),
        threads: Option<u64> = number("N", "[default: one for each core]").at_most(MAX_THREADS as u64),
        max_depth: Option<u64> = number("N", "Give up on paths of more than N moves"),
        max_cost: Option<Cost> = cost("Where moves have costs, give up on paths that cost more"),
        max_states: Option<u64> = number("N", "Give up after visiting N states"),
        timeout: Option<Duration> = seconds("Give up after this long"),
        max_memory: Option<usize> = size("Such as 512M or 4G [default: 80% of what the process may use]"),
    }
    "Stored files" {
        save_table: Option<String> = path("FILE", "Save the distance from every state to the goals")
            .question().excludes(&["max_depth", "to_matching"]),
        table: Option<String> = path("FILE", "Answer from a saved table")
            .goes_with(&[PATH, "count", "all", "hint", "check"]).excludes(&["to_matching"]),
        store: Option<String> = path("DIR", "Keep a census on disk, and go on from any levels that are there")
            .goes_with(&["census"]),
        hosts: Option<Source> = file("Share that census among the processes at these addresses, one host:port a line")
            .goes_with(&["census"]).needs("rank", "this process's place among them"),
        rank: Option<u64> = number("N", "This process's line of --hosts, from 0").needs("hosts", "the addresses of all processes"),
        fingerprint: Option<String> = text("TEXT", "For a space of your own, a name for its rules. Stored files open only under the same one"),
    }
    "Output" {
        json: bool = flag("Write each answer as one line of JSON"),
        quiet: bool = flag("Show no progress and no warnings"),
    }
}

option_table! {
    /// What a puzzle is loaded from.
    #[derive(Clone, Debug, Default, PartialEq, Eq)]
    struct Setup {
        puzzle: Option<String>,
        costs: Option<Arc<Weights>>,
        numbered_edges: Option<Arc<NumberedEdges>>,
    }
    "States" {
        dead_file: Option<Source> = file("Never enter these states, one a line").adding_up(),
        allowed_file: Option<Source> = file("Enter only these states, one a line").adding_up(),
        dead_matching: TextList = list("REGEX", "Never enter a state in whose text this is found").leading_dash(),
    }
    "Files" {
        encoding: Option<String> = text("NAME", "The encoding of the files, such as koi8-r [default: UTF-8]"),
        cache: Option<String> = path("DIR", "Keep indexes and pattern tables here, for later runs"),
    }
}

/// The options that every puzzle takes, in the order in which help lists them under their headings.
///
/// ```
/// let timeout = wavemeet::request::general_options().find(|option| option.key() == "timeout").unwrap();
/// assert_eq!((timeout.value_name(), timeout.help()), (Some("SECONDS"), "Give up after this long"));
/// ```
pub fn general_options() -> impl Iterator<Item = &'static OptionSpec> {
    Query::OPTIONS.iter().chain(Setup::OPTIONS)
}

/// The value of `method`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Breadth {
    Auto,
    OneWay,
    BothWays,
    Diagram,
}

impl Field for Option<Breadth> {
    fn from_value(value: Value) -> Self {
        Some(match value.name()? {
            "bfs" => Breadth::OneWay,
            "bidirectional" => Breadth::BothWays,
            "diagram" => Breadth::Diagram,
            _ => Breadth::Auto,
        })
    }
}

impl Field for Option<Cost> {
    fn from_value(value: Value) -> Self {
        value.name()?.parse().ok()
    }
}

impl Query {
    /// The one question that is asked, if the options go together.
    pub fn question(&self) -> Result<QuestionKind, String> {
        self.checked.clone().unwrap_or(Ok(QuestionKind::Path))
    }

    #[allow(clippy::needless_update, reason = "tests add a field")]
    pub fn limits(&self) -> Limits {
        Limits {
            states: self.max_states,
            time: self.timeout,
            memory: self.max_memory,
            threads: Threads::own(self.threads.unwrap_or(0) as usize),
            ..Limits::default()
        }
    }

    pub fn only_limits(&self) -> Self {
        let Self { threads, max_states, timeout, max_memory, .. } = *self;
        Self { threads, max_states, timeout, max_memory, ..Self::default() }
    }

    /// Does it give more than limits?
    pub fn asks_anything(&self) -> bool {
        self.given_options().count() > self.only_limits().given_options().count()
    }

    /// Is it a kind of question that an index can serve?
    pub fn may_use_index(&self) -> bool {
        let has_own_way = self.table.is_some() || !matches!(self.method, None | Some(Breadth::Auto));
        matches!(self.question(), Ok(QuestionKind::Path | QuestionKind::Hint))
            && !has_own_way
            && self.max_states.is_none()
    }

    /// The option that asks the question, for a message.
    pub fn question_option(&self) -> String {
        self.given_options()
            .find(|option| option.is_question)
            .map_or_else(String::new, |option| option_name(option.key))
    }

    /// The least and the greatest distance to draw from.
    pub fn at(&self) -> [u32; 2] {
        self.at.unwrap_or_default().map(|distance| distance.try_into().unwrap_or(u32::MAX))
    }

    pub fn depth_limit(&self) -> Option<u32> {
        self.max_depth.and_then(|depth| depth.try_into().ok())
    }
}

impl Setup {
    /// The keys that were given.
    pub fn given(&self) -> impl Iterator<Item = &'static str> {
        let others = self.puzzle.iter().map(|_| "puzzle").chain(self.costs.iter().map(|_| "costs"));
        let others = others.chain(self.numbered_edges.iter().map(|_| "edges"));
        others.chain(self.given_options().map(OptionSpec::key))
    }

    /// Do questions go by the costs of moves?
    pub fn has_costs(&self) -> bool {
        self.costs.is_some() || self.own.give_costs()
    }

    /// The bytes that it holds as lists and as the content of files.
    pub fn inline_bytes(&self) -> usize {
        self.own.inline_bytes()
            + self.costs.as_deref().map_or(0, Weights::bytes)
            + self.numbered_edges.as_ref().map_or(0, |edges| size_of_val(&edges.ends[..]))
            + self.dead_file.iter().chain(&self.allowed_file).map(Source::inline_bytes).sum::<usize>()
    }
}

/// The general options are left to the comparison, since they seldom differ.
impl Hash for Setup {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.puzzle, &self.own).hash(hasher);
    }
}
