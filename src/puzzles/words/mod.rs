//! Word ladders: a move changes one letter, and must lead to a word of the list.
//!
//! Reading a list only sorts its words by length. The words of one length are packed when a question first needs them.

mod diameter;
mod graph;
mod histogram;
mod index;
pub(crate) mod options;
pub(crate) mod stats;

use std::borrow::Cow;
use std::sync::Arc;

use super::family::{Ends, Family, SpaceKey};
use super::rules::{AnyRules, Moves, Rules, erased};
use crate::formats::words::{MAX_LETTERS, WordsByLength, fold};
use crate::formats::{PuzzleError, counted, push_number, quoted, refuse};
use crate::runtime::lazy::Lazy;
use crate::runtime::reservation::Reservation;
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, Proof, Space, Stop};

pub use graph::WordGraph;

const SUGGESTIONS: usize = 5;

/// The graphs of one list: one for each length, or with `edits` one for all.
pub(crate) struct WordLists {
    words_by_length: Arc<WordsByLength>,
    edits: bool,
    /// Are enough questions expected to repay an index?
    many_questions: bool,
    graphs: Vec<Lazy<Arc<WordGraph>>>,
}

impl WordLists {
    pub fn new(words_by_length: WordsByLength, edits: bool, many_questions: bool) -> Self {
        let graphs = std::iter::repeat_with(Lazy::default).take(MAX_LETTERS + 1).collect();
        Self { words_by_length: Arc::new(words_by_length), edits, many_questions, graphs }
    }

    /// The graph for a question, and the length of its words: 0 for any.
    fn graph(&self, ends: Ends, budget: &Budget) -> Result<(&Arc<WordGraph>, usize), PuzzleError> {
        let letters = word(ends.first())?.chars().count();
        let length = if self.edits { 0 } else { letters };
        let graph = self.graphs[length].get_or_build(budget, || {
            let mut graph = WordGraph::pack(&self.words_by_length, (length > 0).then_some(length), self.edits, budget)?;
            if self.many_questions || graph.is_slow_to_probe() {
                match graph.build_index(budget) {
                    Ok(()) | Err(Stop::Memory) => {}
                    Err(other) => return Err(other),
                }
            }
            Ok(Arc::new(graph))
        })?;
        Ok((graph, length))
    }

    /// The starts that are not in the list.
    fn unlisted_starts<'a>(
        graph: &WordGraph,
        ends: Ends<'a>,
        budget: &Budget,
    ) -> Result<BudgetedVec<Cow<'a, str>>, PuzzleError> {
        let mut unlisted_starts = BudgetedVec::default();
        for (turn, &start) in ends.starts.iter().enumerate() {
            budget.check_at(turn)?;
            unlisted_starts.extend(Some(word(start)?).filter(|word| graph.find(word).is_none()).as_slice(), budget)?;
        }
        unlisted_starts.sort_distinct(budget)?;
        Ok(unlisted_starts)
    }
}

/// A user's word as the list would hold it.
fn word(text: &str) -> Result<Cow<'_, str>, String> {
    match fold(text) {
        Some((word, letters)) if letters <= MAX_LETTERS => Ok(word),
        Some((_, letters)) => refuse!("{} has {letters} letters, and the limit is {MAX_LETTERS}", quoted(text)),
        None => refuse!("{} is not a word: a word is letters, marks and digits", quoted(text)),
    }
}

impl Family for WordLists {
    fn key(&self, ends: Ends, budget: &Budget) -> Result<SpaceKey, PuzzleError> {
        let (graph, length) = self.graph(ends, budget)?;
        for (turn, &end) in ends.starts.iter().chain(ends.goals).enumerate().skip(1).filter(|_| !self.edits) {
            budget.check_at(turn)?;
            let letters = word(end)?.chars().count();
            if letters != length {
                let (end, letters, first) = (quoted(end), counted(letters, "letter", "letters"), quoted(ends.first()));
                refuse!("{end} has {letters}, but {first} has {length}; --edits lets a move add or drop a letter");
            }
        }
        Ok(SpaceKey::of((length, 0, Self::unlisted_starts(graph, ends, budget)?.join(" "))))
    }

    fn build_space(&self, ends: Ends, budget: &Budget) -> Result<AnyRules, PuzzleError> {
        let (graph, _) = self.graph(ends, budget)?;
        let (mut unlisted_starts, mut reservation, mut bytes) = (Vec::new(), Reservation::default(), 0);
        for word in Self::unlisted_starts(graph, ends, budget)?.iter() {
            let neighbours = graph.near(word);
            bytes += 2 * size_of::<UnlistedStart>() + 3 * word.len() + size_of_val(&neighbours[..]) + 64;
            reservation.cover(bytes, budget).and_then(|()| budget.check())?;
            unlisted_starts.push(UnlistedStart { neighbours, word: word.to_string() });
        }
        let words_by_length = (!self.many_questions).then(|| self.words_by_length.clone());
        Ok(erased(Ladders { graph: graph.clone(), unlisted_starts, words_by_length, _reservation: reservation }))
    }

    /// The index of one length may fit in a core's own cache, where those of all lengths do not.
    fn cache_group(&self, line: &str) -> usize {
        line.chars().count()
    }

    fn word_lists(&self) -> Option<&WordLists> {
        Some(self)
    }
}

/// A start that is not in the list. It can be left, but not entered.
struct UnlistedStart {
    word: String,
    neighbours: Vec<u32>,
}

/// A list's graph, with the strangers of one question numbered after its words.
struct Ladders {
    graph: Arc<WordGraph>,
    unlisted_starts: Vec<UnlistedStart>,
    _reservation: Reservation,
    /// The whole list, where there is time to search it for suggestions.
    words_by_length: Option<Arc<WordsByLength>>,
}

impl Ladders {
    fn unlisted_start(&self, state: u32) -> Option<&UnlistedStart> {
        self.unlisted_starts.get((state as usize).checked_sub(self.graph.len())?)
    }
}

impl Space for Ladders {
    type State = u32;

    fn successors(&self, state: u32, emit: impl FnMut(u32)) {
        match self.unlisted_start(state) {
            Some(start) => start.neighbours.iter().copied().for_each(emit),
            None => self.graph.successors(state, emit),
        }
    }

    fn append_successors(&self, states: &[u32], found: &mut Vec<u32>) {
        match self.graph.adjacency() {
            Some(adjacency) if self.unlisted_starts.is_empty() => adjacency.append_neighbours(states, found),
            _ => states.iter().for_each(|&state| self.successors(state, |next| found.push(next))),
        }
    }

    fn contains(&self, state: u32) -> bool {
        (state as usize) < self.graph.len()
    }

    fn bound(&self) -> Option<u64> {
        Some((self.graph.len() + self.unlisted_starts.len()) as u64)
    }

    fn is_undirected(&self) -> bool {
        true
    }
}

impl Rules<u32> for Ladders {
    fn moves(&self) -> Moves<'_, u32> {
        (self, None)
    }

    fn parse(&self, text: &str) -> Result<Option<u32>, String> {
        let word = word(text)?;
        let unlisted_start =
            || self.unlisted_starts.binary_search_by(|unlisted_start| unlisted_start.word.as_str().cmp(&word)).ok();
        Ok(self.graph.find(&word).or_else(|| Some((self.graph.len() + unlisted_start()?) as u32)))
    }

    fn write(&self, state: u32, out: &mut String) {
        match self.unlisted_start(state) {
            Some(unlisted_start) => out.push_str(&unlisted_start.word),
            None => out.extend(self.graph.letters(state)),
        }
    }

    fn write_move(&self, from: u32, to: u32, out: &mut String) {
        // Both words are written after `out` to be compared, which spares an allocation.
        let start = out.len();
        self.write(from, out);
        let middle = out.len();
        self.write(to, out);
        let (from, to) = out[start..].split_at(middle - start);
        let same = from.chars().zip(to.chars()).take_while(|(a, b)| a == b).count();
        let (letter, growth) = (to.chars().nth(same), to.chars().count().cmp(&from.chars().count()));
        out.truncate(start);
        push_number(out, same as u64 + 1);
        out.push_str(if growth.is_gt() { ":+" } else { ":" });
        out.push(letter.filter(|_| growth.is_ge()).unwrap_or('-'));
    }

    /// The words one move away, or failing those the nearest by edit distance.
    fn suggest(&self, text: &str, budget: &Budget) -> Result<Vec<String>, Stop> {
        let Some(word) = word(text).ok().filter(|word| self.graph.find(word).is_none()) else { return Ok(Vec::new()) };
        let Some(words_by_length) = &self.words_by_length else {
            return Ok(self
                .graph
                .near(&word)
                .into_iter()
                .take(SUGGESTIONS)
                .filter_map(|id| self.graph.word(id))
                .collect());
        };
        let letters = word.chars().count();
        let (mut nearest, mut least) = (Vec::new(), usize::MAX);
        for length in [letters, letters + 1, letters - 1] {
            for (turn, other) in words_by_length.words(length).enumerate() {
                budget.check_at(turn)?;
                let distance = strsim::levenshtein(&word, other);
                if distance < least {
                    (nearest, least) = (Vec::new(), distance);
                }
                if distance == least && nearest.len() < SUGGESTIONS && !nearest.iter().any(|known| known == other) {
                    nearest.push(other.to_owned());
                }
            }
        }
        Ok(nearest)
    }

    fn invariant(&self, state: u32, _: &Budget) -> Result<Option<(u64, Proof)>, Stop> {
        let component = self.graph.index().and_then(|index| index.components.get(state as usize));
        Ok(component.map(|&component| (component.into(), Proof::Exhausted)))
    }
}
