//! The graphs of one list that a request can ask about.

use std::borrow::Cow;

use super::graph::WordGraph;
use super::list::{WordList, WordListOptions};
use super::many_pairs::{FEWEST_PAIRS, SharedSearch};
use super::packed::{Moves, PackedWords};
use super::reports;
use super::unlisted::{read_word, unlisted_words};
use crate::data::words::{MAX_LETTERS, Spelling};
use crate::data::{PuzzleError, Strings, counted, quoted, refuse};
use crate::options::Values;
use crate::puzzles::erased::{AnyWidth, Built, erased};
use crate::puzzles::family::{Ends, Family, GivenEnds, ManyDistances, OwnQuestion, PairAt, SpaceKey};
use crate::puzzles::report::Report;
use crate::runtime::lazy::Lazy;
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, Stop};

/// One graph for each length, or with edits one for all. Each is built when a question first needs it.
pub(super) struct WordGraphs {
    list: WordList,
    /// How a further file of words is read.
    spelling: WordListOptions,
    /// The words that a ladder should keep to where it can.
    preferred: Option<WordList>,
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
    pub fn new(list: WordList, spelling: WordListOptions, preferred: Option<WordList>, many_questions: bool) -> Self {
        Self {
            list,
            spelling,
            preferred,
            many_questions,
            graphs: std::iter::repeat_with(Lazy::default).take(MAX_LETTERS + 1).collect(),
        }
    }

    /// The length of the words that a word may lead to, if they have only one.
    fn length(&self, word: &str) -> Result<Option<usize>, String> {
        Ok(Some(read_word(word, &self.list.words.spelling)?.1).filter(|_| !self.list.moves.edits))
    }

    fn graph(&self, length: Option<usize>, budget: &Budget) -> Result<&WordGraph, Stop> {
        let build = || self.list.graph_for_requests(length, self.many_questions, budget);
        self.graphs[length.unwrap_or(0)].get_or_build(budget, build)
    }
}

impl ManyDistances for WordGraphs {
    fn fill(&self, pair_at: &PairAt, distances: &mut [Option<u32>], budget: &Budget) -> Result<(), Stop> {
        // The place of each pair's graph in `self.graphs`.
        let mut lengths = BudgetedVec::filled(None, distances.len(), budget)?;
        budget.fill(&mut lengths, |place| Some(self.length(pair_at(place)?[0]).ok()?.unwrap_or(0) as u16))?;
        let mut counts = [0; MAX_LETTERS + 1];
        lengths.iter().flatten().for_each(|&length| counts[usize::from(length)] += 1);
        let mut common = Vec::from_iter((0..=MAX_LETTERS).filter(|&length| counts[length] >= FEWEST_PAIRS));
        common.sort_by_key(|&length| counts[length]);

        let searches = budget.side_by_side(&common, |&length, budget| {
            let graph = self.graph(Some(length).filter(|&length| length > 0), budget)?;
            let places = BudgetedVec::collect(
                (0..lengths.len() as u32).filter(|&place| lengths[place as usize] == Some(length as u16)),
                budget,
            )?;
            let mut pairs = BudgetedVec::filled((0, 0), places.len(), budget)?;
            let states = |[start, goal]: [&str; 2]| Some((graph.state(start)?, graph.state(goal)?));
            // A pair of one word twice is never shared, so it stands in for one that is not in the list.
            budget.fill(&mut pairs, |at| pair_at(places[at] as usize).and_then(states).unwrap_or((0, 0)))?;
            Ok(SharedSearch::new(graph, &pairs, budget)?.map(|search| (search, places)))
        })?;
        searches.into_iter().flatten().try_for_each(|(search, places)| {
            search.run(budget, |at, distance| distances[places[at] as usize] = Some(distance))
        })
    }
}

impl Family for WordGraphs {
    fn complete(
        &self,
        ends: &mut GivenEnds,
        _: &Values,
        notes: &mut Vec<String>,
        budget: &Budget,
    ) -> Result<(), PuzzleError> {
        let length = self.length(ends.first_start()?)?;
        let graph = self.graph(length, budget)?;
        let is_unlisted = |start: &&str| graph.state(start).is_none() && self.length(start) == Ok(length);
        if let Some(start) = budget.limit(ends.starts()).find(is_unlisted) {
            notes.push(format!("the start {} is not in the list", quoted(start)));
        }
        Ok(())
    }
    fn key(&self, ends: Ends, budget: &Budget) -> Result<SpaceKey, PuzzleError> {
        let length = self.length(ends.first())?;
        let graph = self.graph(length, budget)?;
        if let Some(length) = length {
            check_lengths(ends, length, graph.spelling(), budget)?;
        }
        Ok(SpaceKey::of(WordKey { length, unlisted_starts: &unlisted_words(&graph.words, ends.starts, budget)? }))
    }

    fn build_space(&self, ends: Ends, budget: &Budget) -> Result<AnyWidth, PuzzleError> {
        let graph = self.graph(self.length(ends.first())?, budget)?;
        let preferred = self.preferred.as_ref().map(|list| graph.states_of(list, budget)).transpose()?;
        Ok(erased(Built { preferred, ..Built::indexable(graph.with_starts(ends.starts, budget)?) }))
    }

    /// The edges of one length may fit in a core's own cache, where those of all lengths do not.
    fn group(&self, start: &str) -> usize {
        match start.is_ascii() && self.list.words.spelling.is_compared_as_written(start) && !self.list.moves.edits {
            true => start.len(),
            false => self.length(start).ok().flatten().unwrap_or(0),
        }
    }

    fn indexed_starts(&self) -> Vec<String> {
        // A dictionary makes no words before a question needs them.
        let firsts = (1..=MAX_LETTERS)
            .filter(|_| self.list.words.forms.is_empty())
            .filter_map(|length| self.list.words.words(length).next());
        firsts.take(if self.list.moves.edits { 1 } else { MAX_LETTERS }).map(str::to_owned).collect()
    }

    fn listed_states(&self, budget: &Budget) -> Result<Option<Strings>, Stop> {
        let (words, mut texts) = (
            PackedWords::new(&*self.list.words.of_length(None, budget)?, None, Moves::default(), budget)?,
            Strings::default(),
        );
        budget.limit(0..words.len() as u32).try_for_each(|state| texts.push(&words.word(state), budget))?;
        budget.check().map(|()| Some(texts))
    }

    fn many_distances(&self) -> Option<&dyn ManyDistances> {
        Some(self)
    }

    fn answer_own(
        &self,
        question: OwnQuestion,
        notes: &mut Vec<String>,
        budget: &Budget,
    ) -> Result<Report, PuzzleError> {
        reports::answer(&self.list, &self.spelling, question, notes, budget)
    }
}

/// Refuses an end that is not as long as the first.
fn check_lengths(ends: Ends, length: usize, spelling: &Spelling, budget: &Budget) -> Result<(), PuzzleError> {
    for (turn, &end) in ends.starts.iter().chain(ends.goals).enumerate().skip(1) {
        budget.check_at(turn)?;
        let (_, letters) = read_word(end, spelling)?;
        if letters != length {
            let (end, letters, first) = (quoted(end), counted(letters, "letter", "letters"), quoted(ends.first()));
            refuse!("{end} has {letters}, but {first} has {length}; {OPT_EDITS} lets a move add or drop a letter");
        }
    }
    Ok(())
}
