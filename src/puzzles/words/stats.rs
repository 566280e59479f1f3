//! The statistics of a word list, and their table.

use std::fmt;
use std::time::Duration;

use crate::Stop;
use crate::data::{Bars, grouped, write_table};

/// What [`WordList::stats`](crate::puzzles::WordList::stats) measures. By default: every length, with no histogram.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct WordStatsOptions {
    pub(super) length: Option<usize>,
    pub(super) histogram: bool,
    pub(super) hardest: usize,
}

impl WordStatsOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Measures only the words of so many letters. If there are none, there is no row.
    pub fn length(self, letters: usize) -> Self {
        Self { length: Some(letters), ..self }
    }

    /// Whether to count the pairs of words at each distance, which takes much longer than the rest.
    pub fn histogram(self, histogram: bool) -> Self {
        Self { histogram, ..self }
    }

    /// Also finds so many pairs that are farthest apart.
    pub fn hardest(self, pairs: usize) -> Self {
        Self { hardest: pairs, ..self }
    }
}

/// The size and shape of a word list's graphs. It displays as a Markdown table, whose form may change.
///
/// ```
/// use wavemeet::Budget;
/// use wavemeet::puzzles::{WordList, WordStatsOptions};
///
/// let budget = Budget::new();
/// let list = WordList::new(["cat", "cot", "cog", "gnu"], &budget)?;
/// let stats = list.stats(&WordStatsOptions::new().histogram(true), &budget);
/// assert_eq!(stats.stopped(), None);
///
/// let row = &stats.rows()[0];
/// assert_eq!((row.length(), row.words(), row.components(), row.diameter()), (Some(3), 4, 2, 2));
/// assert_eq!(row.histogram(), Some(&[2, 1][..]));
/// # Ok::<(), wavemeet::puzzles::PuzzleError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct WordStats {
    pub(super) rows: Vec<WordStatsRow>,
    pub(super) hardest: Vec<(String, String, u32)>,
    pub(super) stopped: Option<Stop>,
    pub(super) index_time: Duration,
    pub(super) search_time: Duration,
}

impl WordStats {
    pub(super) fn empty() -> Self {
        Self {
            rows: Vec::new(),
            hardest: Vec::new(),
            stopped: None,
            index_time: Duration::ZERO,
            search_time: Duration::ZERO,
        }
    }

    /// A row for each length that has words, shortest first. If the work was stopped, the last rows are missing.
    pub fn rows(&self) -> &[WordStatsRow] {
        &self.rows
    }

    /// The pairs that are [farthest apart](WordStatsOptions::hardest) in those rows, with their distances, greatest first.
    pub fn hardest(&self) -> &[(String, String, u32)] {
        &self.hardest
    }

    /// The limit that stopped the work, if one did.
    pub fn stopped(&self) -> Option<Stop> {
        self.stopped
    }

    /// The time spent listing edges and components.
    pub fn index_time(&self) -> Duration {
        self.index_time
    }

    /// The time spent on diameters and histograms.
    pub fn search_time(&self) -> Duration {
        self.search_time
    }
}

/// The figures for one graph of [`WordStats`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WordStatsRow {
    pub(super) length: Option<usize>,
    pub(super) words: usize,
    pub(super) edges: usize,
    pub(super) components: usize,
    pub(super) largest: usize,
    pub(super) isolated: usize,
    pub(super) longest: Vec<String>,
    pub(super) histogram: Option<Vec<u64>>,
}

impl WordStatsRow {
    /// The letters in each word, or `None` for the one graph that edits make of all lengths.
    pub fn length(&self) -> Option<usize> {
        self.length
    }

    /// The number of different words.
    pub fn words(&self) -> usize {
        self.words
    }

    /// The number of unordered pairs of words that are one move apart.
    pub fn edges(&self) -> usize {
        self.edges
    }

    /// The number of connected components, single words included.
    pub fn components(&self) -> usize {
        self.components
    }

    /// The number of words in the largest component.
    pub fn largest(&self) -> usize {
        self.largest
    }

    /// The number of words that have no neighbour.
    pub fn isolated(&self) -> usize {
        self.isolated
    }

    /// The greatest distance between two words that have a ladder.
    pub fn diameter(&self) -> usize {
        self.longest.len().saturating_sub(1)
    }

    /// A shortest ladder between two words that are the diameter apart, both included.
    pub fn longest(&self) -> &[String] {
        &self.longest
    }

    /// The number of unordered pairs at distance 1, 2 and so on, if that was asked for.
    pub fn histogram(&self) -> Option<&[u64]> {
        self.histogram.as_deref()
    }

    fn label(&self) -> String {
        self.length.map_or("any".to_owned(), |length| length.to_string())
    }

    fn cells(&self) -> [String; 8] {
        let [words, edges, components, largest, isolated, diameter] =
            [self.words, self.edges, self.components, self.largest, self.isolated, self.diameter()].map(grouped);
        let ends = match &self.longest[..] {
            [first, .., last] => format!("{first} → {last}"),
            _ => String::new(),
        };
        [self.label(), words, edges, components, largest, isolated, diameter, ends]
    }
}

impl fmt::Display for WordStats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let header = ["length", "words", "edges", "components", "largest", "isolated", "diameter", "a longest ladder"];
        write_table(header, self.rows.iter().map(WordStatsRow::cells), f)?;
        if let Some(row) = self.rows.iter().max_by_key(|row| row.diameter()).filter(|row| row.diameter() > 0) {
            writeln!(f, "\nThe longest of all: {}", row.longest.join(" → "))?;
        }
        if !self.hardest.is_empty() {
            let cells = |(start, goal, moves): &(String, String, u32)| [moves.to_string(), format!("{start} → {goal}")];
            writeln!(f)?;
            write_table(["moves", "the hardest pairs"], self.hardest.iter().map(cells), f)?;
        }
        for row in &self.rows {
            if let Some(counts @ [_, ..]) = row.histogram() {
                write!(f, "\nPairs at each distance, length {}:\n{}", row.label(), Bars { counts, first: 1 })?;
            }
        }
        Ok(())
    }
}
