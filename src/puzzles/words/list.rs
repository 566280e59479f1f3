//! A word list as it was read, from which graphs and statistics are made.

use std::fmt;
use std::sync::Arc;

use super::graph::WordGraph;
use super::index::Index;
use super::measure::measure;
use super::packed::PackedWords;
use super::stats::{WordStats, WordStatsOptions};
use crate::formats::words::{ListOptions, WordsByLength};
use crate::formats::{PuzzleError, Source};
use crate::{Budget, Stop};

/// Which entries of a file [`WordList::read`] takes. By default it takes all, and finds their column by itself.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct WordListOptions {
    column: Option<String>,
    no_names: bool,
}

impl WordListOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the words from this column of a table, given by its header or its number from 1.
    pub fn column(self, name_or_number: impl Into<String>) -> Self {
        Self { column: Some(name_or_number.into()), ..self }
    }

    /// Whether to skip entries that start with a capital. In a list that is mostly in capitals, those words stay.
    pub fn no_names(self, no_names: bool) -> Self {
        Self { no_names, ..self }
    }
}

/// The words of a file or of the built-in list, sorted by length but not yet indexed. Clones share the words.
///
/// Words are taken in NFC and lower case. An entry that is not 1 to 256 letters, marks and digits is left out.
///
/// ```
/// use wavemeet::puzzles::{Notation, Source, WordList, WordListOptions};
/// use wavemeet::{Budget, Search};
///
/// let (source, budget) = (Source::text("cat\ncot\ncog\ndog\ncoat\n"), Budget::new());
/// let list = WordList::read(&source, &WordListOptions::new(), &budget)?;
///
/// let words = list.graph_of_length(3, &budget)?;
/// let (cat, dog) = (words.parse("cat")?.unwrap(), words.parse("dog")?.unwrap());
/// let ladder = Search::new(&words).auto().path(cat, dog).found().unwrap();
/// assert_eq!(words.moves(ladder.states()), ["2:o", "3:g", "1:d"]);
///
/// let words = list.edits(true).graph(&budget)?;
/// assert!(words.are_connected(words.parse("coat")?.unwrap(), words.parse("dog")?.unwrap()));
/// # Ok::<(), wavemeet::puzzles::PuzzleError>(())
/// ```
#[derive(Clone)]
pub struct WordList {
    words: Arc<WordsByLength>,
    pub(super) edits: bool,
    warnings: Vec<String>,
}

impl WordList {
    /// A list of these words.
    ///
    /// # Errors
    /// If it would pass the memory limit.
    pub fn new(words: impl IntoIterator<Item = impl AsRef<str>>, budget: &Budget) -> Result<Self, PuzzleError> {
        Ok(Self::of(WordsByLength::of(words.into_iter(), budget)?, Vec::new()))
    }

    /// The built-in English list.
    ///
    /// # Errors
    /// If it would pass the memory limit.
    pub fn english(budget: &Budget) -> Result<Self, PuzzleError> {
        Ok(Self::of(WordsByLength::english(budget)?, Vec::new()))
    }

    /// Reads a list in any usual form: one word a line, a table, JSON, or an array copied from a program.
    ///
    /// # Errors
    /// If the source cannot be read as a list or has no such column, or a limit is reached.
    pub fn read(source: &Source, options: &WordListOptions, budget: &Budget) -> Result<Self, PuzzleError> {
        let options = ListOptions { source, column: options.column.as_deref(), no_names: options.no_names };
        let mut warnings = Vec::new();
        let words = WordsByLength::read(&options, &mut warnings, budget);
        // A reader that met a limit saw only part of its file, so neither its words nor its error can be trusted.
        budget.check()?;
        Ok(Self::of(words?, warnings))
    }

    /// Whether a move may also add or drop a letter, in this list's graphs and statistics. By default it may not.
    #[must_use]
    pub fn edits(self, edits: bool) -> Self {
        Self { edits, ..self }
    }

    /// What the user should know about how the source was read, such as which entries were skipped.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.warnings.iter().map(String::as_str)
    }

    /// Indexes all the words.
    ///
    /// # Errors
    /// If a limit is reached.
    pub fn graph(&self, budget: &Budget) -> Result<WordGraph, PuzzleError> {
        self.indexed(None, budget)
    }

    /// Indexes only the words of so many letters, which is quicker. The graph is empty if there are none.
    ///
    /// # Errors
    /// If a limit is reached.
    pub fn graph_of_length(&self, letters: usize, budget: &Budget) -> Result<WordGraph, PuzzleError> {
        self.indexed(Some(letters), budget)
    }

    /// Measures the graph of each length, or with [edits](Self::edits) the one graph of all. [`WordStats`] has an
    /// example. If a limit is reached, the result says so and holds the rows that were finished.
    pub fn stats(&self, options: &WordStatsOptions, budget: &Budget) -> WordStats {
        measure(&self.words, self.edits, options, budget)
    }

    fn of(words: WordsByLength, warnings: Vec<String>) -> Self {
        Self { words: Arc::new(words), edits: false, warnings }
    }

    fn indexed(&self, length: Option<usize>, budget: &Budget) -> Result<WordGraph, PuzzleError> {
        let words = PackedWords::new(&self.words, length, self.edits, budget)?;
        let index = Index::new(&words, budget)?;
        Ok(WordGraph::from_parts(words, Some(index), Some(self.words.clone())))
    }

    /// A graph for requests. It is indexed only if that saves time and fits in memory, and it searches the whole list
    /// for suggestions only if there is a single question.
    pub(super) fn graph_for_requests(
        &self,
        length: Option<usize>,
        many_questions: bool,
        budget: &Budget,
    ) -> Result<WordGraph, Stop> {
        let words = PackedWords::new(&self.words, length, self.edits, budget)?;
        let index = match (many_questions || words.is_slow_to_probe()).then(|| Index::new(&words, budget)) {
            Some(Err(Stop::Memory)) => None,
            index => index.transpose()?,
        };
        Ok(WordGraph::from_parts(words, index, (!many_questions).then(|| self.words.clone())))
    }
}

impl fmt::Debug for WordList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WordList").field("edits", &self.edits).field("warnings", &self.warnings).finish_non_exhaustive()
    }
}
