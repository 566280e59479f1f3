//! A word list as it was read, from which graphs and statistics are made.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

#[cfg(feature = "puzzles")]
use super::cached;
use super::graph::WordGraph;
use super::index::Index;
use super::measure::measure;
use super::packed::{Moves, PackedWords};
use super::stats::{WordStats, WordStatsOptions};
use crate::data::words::{Language, Letters, ListOptions, Spelling, WordsByLength};
use crate::data::{OptionStyle, PuzzleError, refuse};
#[cfg(feature = "puzzles")]
use crate::files::cache::Cache;
#[cfg(feature = "puzzles")]
use crate::formats::Source;
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, StateSet, Stop};

/// Which entries a [`WordList`] takes, and how it spells them. By default it takes all, and finds their column itself.
///
/// ```
/// use wavemeet::Budget;
/// use wavemeet::puzzles::{WordList, WordListOptions};
///
/// let (options, budget) = (WordListOptions::new().ignore_accents(true), Budget::new());
/// let words = WordList::new_with(["Côté", "cote", "côte"], &options, &budget)?.graph(&budget)?;
/// assert_eq!((words.len(), words.state("cote"), words.word(0).as_deref()), (1, Some(0), Some("côté")));
/// # Ok::<(), wavemeet::puzzles::PuzzleError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct WordListOptions {
    column: Option<String>,
    no_names: bool,
    clean: bool,
    language: Option<String>,
    ignore_accents: bool,
    letters: Letters,
    alphabet: String,
    pub(super) may_be_empty: bool,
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

    /// Whether to leave out English slurs and obscenities. Some harmless words go with them, and some others may stay.
    /// It is an error with another [`language`](Self::language), for which there is [`WordList::without`].
    pub fn clean(self, clean: bool) -> Self {
        Self { clean, ..self }
    }

    /// Follows a language's rules of case and its alphabet, given its BCP 47 tag: with `tr`, I is ı, and with `es`, ñ
    /// is never n.
    pub fn language(self, tag: impl Into<String>) -> Self {
        Self { language: Some(tag.into()), ..self }
    }

    /// Whether to compare letters without their accents. A word is written as the list first spells it.
    pub fn ignore_accents(self, ignore_accents: bool) -> Self {
        Self { ignore_accents, ..self }
    }

    /// Whether a letter is a grapheme cluster, such as a syllable of Hindi, and not a Unicode scalar.
    pub fn graphemes(self, graphemes: bool) -> Self {
        self.with_letters(Letters::Graphemes, graphemes)
    }

    /// Whether a letter of Korean is a jamo, and not a syllable. This and [`graphemes`](Self::graphemes) replace each other.
    pub fn jamo(self, jamo: bool) -> Self {
        self.with_letters(Letters::Jamo, jamo)
    }

    /// Takes each of these as one letter, such as `lj` or `ñ`, which keeps its accents.
    pub fn alphabet(self, letters: impl IntoIterator<Item: AsRef<str>>) -> Self {
        Self { alphabet: letters.into_iter().map(|letter| format!("{},", letter.as_ref())).collect(), ..self }
    }

    fn with_letters(self, letters: Letters, are_chosen: bool) -> Self {
        let otherwise = if self.letters == letters { Letters::Scalars } else { self.letters };
        Self { letters: if are_chosen { letters } else { otherwise }, ..self }
    }

    /// Makes a list with `build`, which adds to the warnings that it is given.
    fn load(
        &self,
        budget: &Budget,
        build: impl FnOnce(&ListOptions, &mut Vec<String>) -> Result<WordsByLength, PuzzleError>,
    ) -> Result<WordList, PuzzleError> {
        let spelling = Spelling::new(self.language.as_deref(), &self.alphabet, self.letters, self.ignore_accents)?;
        if self.clean && spelling.language.is_some_and(|language| language != Language::English) {
            refuse!("{OPT_CLEAN} knows only English words; for another language, leave words out with {OPT_EXCLUDE}");
        }
        let Self { clean: is_clean, no_names, may_be_empty, .. } = *self;
        let options = ListOptions { spelling, is_clean, column: self.column.as_deref(), no_names, may_be_empty };
        let mut warnings = Vec::new();
        let (started, words) = (budget.elapsed(), build(&options, &mut warnings));
        // A reader that met a limit saw only part of its file, so neither its words nor its error can be trusted.
        budget.check()?;
        Ok(WordList {
            words: Arc::new(words?),
            moves: Moves::default(),
            #[cfg(feature = "puzzles")]
            cache: None,
            read_time: budget.elapsed() - started,
            warnings: OptionStyle::Method.apply_to_all(&warnings),
            notes: warnings,
        })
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
/// let ladder = Search::new(&words).path(cat, dog).found().unwrap();
/// assert_eq!(words.moves(ladder.states()), ["2:o", "3:g", "1:d"]);
///
/// let words = list.edits(true).graph(&budget)?;
/// assert!(words.are_connected(words.parse("coat")?.unwrap(), words.parse("dog")?.unwrap()));
/// # Ok::<(), wavemeet::puzzles::PuzzleError>(())
/// ```
#[derive(Clone)]
pub struct WordList {
    pub(super) words: Arc<WordsByLength>,
    pub(super) moves: Moves,
    pub(super) read_time: Duration,
    #[cfg(feature = "puzzles")]
    cache: Option<Cache>,
    warnings: Vec<String>,
    /// The same, before their options are named in any style.
    notes: Vec<String>,
}

impl WordGraph {
    /// The states of those words of `list` that this graph has, to be [preferred](crate::Question::path_preferring) or
    /// taken as [common](crate::puzzles::WordDrawOptions::common).
    ///
    /// # Errors
    /// The limit that stopped it.
    pub fn states_of(&self, list: &WordList, budget: &Budget) -> Result<StateSet<u32>, Stop> {
        let mut is_member = BudgetedVec::filled(false, self.len(), budget)?;
        let lengths = || self.words.sets.iter().map(|set| set.length);
        let list = list.words.expanded(lengths().min().unwrap_or(0)..=lengths().max().unwrap_or(0), budget)?;
        let words = list.lengths().flat_map(|length| list.words(length));
        for (turn, word) in words.enumerate() {
            budget.check_at(turn)?;
            self.words.find(word).inspect(|&state| is_member[state as usize] = true);
        }
        Ok(StateSet::from_fn(move |state: u32| is_member.get(state as usize) == Some(&true)))
    }
}

impl WordList {
    /// A list of these words.
    ///
    /// # Errors
    /// If it would pass the memory limit.
    pub fn new(words: impl IntoIterator<Item = impl AsRef<str>>, budget: &Budget) -> Result<Self, PuzzleError> {
        Self::new_with(words, &WordListOptions::new(), budget)
    }

    /// Like [`new`](Self::new), with options. Those for columns and names apply only to files.
    ///
    /// # Errors
    /// If the language is no tag, or the list would pass the memory limit.
    pub fn new_with(
        words: impl IntoIterator<Item = impl AsRef<str>>,
        options: &WordListOptions,
        budget: &Budget,
    ) -> Result<Self, PuzzleError> {
        options.load(budget, |options, _| Ok(WordsByLength::of(words.into_iter(), options, budget)?))
    }

    /// The built-in English list.
    ///
    /// # Errors
    /// If it would pass the memory limit.
    pub fn english(budget: &Budget) -> Result<Self, PuzzleError> {
        Self::english_with(&WordListOptions::new(), budget)
    }

    /// Like [`english`](Self::english), with options such as [`clean`](WordListOptions::clean).
    ///
    /// # Errors
    /// If the language is no tag, or the list would pass the memory limit.
    pub fn english_with(options: &WordListOptions, budget: &Budget) -> Result<Self, PuzzleError> {
        options.load(budget, |options, _| WordsByLength::english(options, budget))
    }

    /// Reads a list in any usual form: one word a line, a table, JSON, or an array copied from a program.
    ///
    /// A Hunspell `.dic` with its `.aff` beside it is the words that they make. Those are made anew for each graph, and
    /// only at its lengths.
    ///
    /// # Errors
    /// If the source cannot be read as a list or has no such column, or a limit is reached.
    #[cfg(feature = "puzzles")]
    pub fn read(source: &Source, options: &WordListOptions, budget: &Budget) -> Result<Self, PuzzleError> {
        options.load(budget, |options, warnings| crate::formats::words::read(source, options, warnings, budget))
    }

    /// The same list, less the words of `others`. Where accents are ignored, every spelling of such a word goes.
    ///
    /// # Errors
    /// If a limit is reached.
    pub fn without(self, others: &Self, budget: &Budget) -> Result<Self, PuzzleError> {
        let (words, notes) =
            (Arc::new(self.words.without(&others.words, budget)?), [&self.notes[..], &others.notes].concat());
        Ok(Self { words, warnings: OptionStyle::Method.apply_to_all(&notes), notes, ..self })
    }

    /// Whether a move may also add or drop a letter, in this list's graphs and statistics. By default it may not.
    #[must_use]
    pub fn edits(self, edits: bool) -> Self {
        Self { moves: Moves { edits, ..self.moves }, ..self }
    }

    /// Whether a move may also rearrange the letters. By default it may not.
    #[must_use]
    pub fn anagrams(self, anagrams: bool) -> Self {
        Self { moves: Moves { anagrams, ..self.moves }, ..self }
    }

    /// Keeps the index of each of its graphs in `cache`, and takes it from there when the same words come again.
    #[must_use]
    #[cfg(feature = "puzzles")]
    pub fn with_cache(self, cache: &Cache) -> Self {
        Self { cache: Some(cache.clone()), ..self }
    }

    /// What the user should know about how the source was read, such as which entries were skipped.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.warnings.iter().map(String::as_str)
    }

    pub(crate) fn notes(&self) -> &[String] {
        &self.notes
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
        match self.words.of_length(options.length, budget) {
            Ok(words) => measure(&words, self.moves, options, budget),
            Err(reason) => WordStats { stopped: Some(reason), ..WordStats::empty() },
        }
    }

    /// The same list, with the words of a dictionary made at one length or at all.
    pub(super) fn expanded(&self, length: Option<usize>, budget: &Budget) -> Result<Self, Stop> {
        let (started, words) = (budget.elapsed(), self.words.of_length(length, budget)?);
        Ok(Self { words, read_time: self.read_time + (budget.elapsed() - started), ..self.clone() })
    }

    pub(super) fn indexed(&self, length: Option<usize>, budget: &Budget) -> Result<WordGraph, PuzzleError> {
        let words = PackedWords::new(&*self.words.of_length(length, budget)?, length, self.moves, budget)?;
        let index = self.index(&words, budget)?;
        Ok(WordGraph::from_parts(words, Some(index), Some(self.words.clone())))
    }

    fn index(&self, words: &PackedWords, budget: &Budget) -> Result<Index, Stop> {
        #[cfg(feature = "puzzles")]
        if let Some(cache) = self.cache.as_ref().filter(|_| crate::runtime::system::HAS_FILES) {
            return cached::index(words, cache, budget);
        }
        Index::new(words, budget)
    }

    /// A graph for requests. It is indexed only if that saves time and fits in memory, and it searches the whole list
    /// for suggestions only if there is a single question.
    #[cfg(feature = "puzzles")]
    pub(super) fn graph_for_requests(
        &self,
        length: Option<usize>,
        many_questions: bool,
        budget: &Budget,
    ) -> Result<WordGraph, Stop> {
        let words = PackedWords::new(&*self.words.of_length(length, budget)?, length, self.moves, budget)?;
        let is_worthwhile = many_questions || self.cache.is_some() || words.is_slow_to_probe();
        let index = match is_worthwhile.then(|| self.index(&words, budget)) {
            Some(Err(Stop::Memory)) => None,
            index => index.transpose()?,
        };
        Ok(WordGraph::from_parts(words, index, (!many_questions).then(|| self.words.clone())))
    }
}

impl fmt::Debug for WordList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WordList").field("moves", &self.moves).field("warnings", &self.warnings).finish_non_exhaustive()
    }
}
