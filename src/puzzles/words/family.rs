//! The graphs of one list that a request can ask about, and the answer to `--stats`.

use std::borrow::Cow;

use super::graph::WordGraph;
use super::list::WordList;
use super::stats::{WordStatsOptions, WordStatsRow};
use super::unlisted::{read_word, unlisted_words};
use crate::formats::options::Values;
use crate::formats::words::{MAX_LETTERS, Spelling};
use crate::formats::{PuzzleError, counted, quoted, refuse, seconds};
use crate::puzzles::erased::{AnyWidth, Built, erased};
use crate::puzzles::family::{Ends, Family, SpaceKey};
use crate::puzzles::report::{Report, field};
use crate::runtime::lazy::Lazy;
use crate::{Budget, Method};

/// One graph for each length, or with edits one for all. Each is built when a question first needs it.
pub(super) struct WordGraphs {
    list: WordList,
    /// Are enough questions expected to repay an index?
    many_questions: bool,
    /// By length. The graph of all lengths is at 0.
    graphs: Vec<Lazy<WordGraph>>,
}

#[derive(Hash)]
struct WordKey<'a> {
    length: Option<usize>,
    unlisted_starts: &'a [Cow<'a, str>],
}

impl WordGraphs {
    pub fn new(list: WordList, many_questions: bool) -> Self {
        Self { list, many_questions, graphs: std::iter::repeat_with(Lazy::default).take(MAX_LETTERS + 1).collect() }
    }

    /// The graph for a question, and the length of its words if they have only one.
    fn graph(&self, ends: Ends, budget: &Budget) -> Result<(&WordGraph, Option<usize>), PuzzleError> {
        let length = Some(read_word(ends.first(), &self.list.words.spelling)?.1).filter(|_| !self.list.moves.edits);
        let build = || self.list.graph_for_requests(length, self.many_questions, budget);
        Ok((self.graphs[length.unwrap_or(0)].get_or_build(budget, build)?, length))
    }
}

impl Family for WordGraphs {
    fn key(&self, ends: Ends, budget: &Budget) -> Result<SpaceKey, PuzzleError> {
        let (graph, length) = self.graph(ends, budget)?;
        if let Some(length) = length {
            check_lengths(ends, length, graph.spelling(), budget)?;
        }
        Ok(SpaceKey::of(WordKey { length, unlisted_starts: &unlisted_words(&graph.words, ends.starts, budget)? }))
    }

    fn build_space(&self, ends: Ends, budget: &Budget) -> Result<AnyWidth, PuzzleError> {
        let (graph, _) = self.graph(ends, budget)?;
        Ok(erased(Built::new(graph.with_starts(ends.starts, budget)?)))
    }

    /// The index of one length may fit in a core's own cache, where those of all lengths do not.
    fn cache_group(&self, line: &str) -> usize {
        line.chars().count()
    }

    fn answer_own(
        &self,
        options: &Values,
        has_dead: bool,
        notes: &mut Vec<String>,
        budget: &Budget,
    ) -> Result<Report, PuzzleError> {
        if has_dead {
            refuse!("--stats describes the whole list, and takes no dead states");
        }
        let load_time = budget.elapsed();
        let length = options.number("length").map(|length| usize::try_from(length).unwrap_or(usize::MAX));
        let stats = self.list.stats(&WordStatsOptions { length, histogram: options.flag("histogram") }, budget);
        if let Some(length) = length.filter(|_| stats.rows().is_empty() && stats.stopped().is_none()) {
            notes.push(format!("the list has no words of length {length}"));
        }
        let fields = vec![
            field("lengths", &stats.rows().iter().map(JsonRow::new).collect::<Vec<_>>()),
            field("load_seconds", &load_time.as_secs_f64()),
            field("index_seconds", &stats.index_time().as_secs_f64()),
            field("search_seconds", &stats.search_time().as_secs_f64()),
        ];
        let [load, index, search] = [load_time, stats.index_time(), stats.search_time()].map(seconds);
        let text = format!("{stats}\nload {load}, index {index}, search {search}\n");
        Ok(Report { fields, text, method: Method::Bfs, stopped: stats.stopped() })
    }
}

/// Refuses an end that is not as long as the first.
fn check_lengths(ends: Ends, length: usize, spelling: &Spelling, budget: &Budget) -> Result<(), PuzzleError> {
    for (turn, &end) in ends.starts.iter().chain(ends.goals).enumerate().skip(1) {
        budget.check_at(turn)?;
        let (_, letters) = read_word(end, spelling)?;
        if letters != length {
            let (end, letters, first) = (quoted(end), counted(letters, "letter", "letters"), quoted(ends.first()));
            refuse!("{end} has {letters}, but {first} has {length}; --edits lets a move add or drop a letter");
        }
    }
    Ok(())
}

/// A row as an answer's JSON has it. This keeps serde out of the public type.
#[derive(serde::Serialize)]
struct JsonRow<'a> {
    length: Option<usize>,
    words: usize,
    edges: usize,
    components: usize,
    largest: usize,
    isolated: usize,
    diameter: usize,
    longest: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    histogram: Option<&'a [u64]>,
}

impl<'a> JsonRow<'a> {
    fn new(row: &'a WordStatsRow) -> Self {
        let &WordStatsRow { length, words, edges, components, largest, isolated, .. } = row;
        let (diameter, longest, histogram) = (row.diameter(), row.longest(), row.histogram());
        Self { length, words, edges, components, largest, isolated, diameter, longest, histogram }
    }
}
