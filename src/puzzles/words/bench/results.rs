//! What a benchmark of a word list measured, and its table.

use std::fmt;
use std::time::Duration;

use crate::data::{counted, grouped, seconds, write_table};

/// The figures of [`WordList::bench`](crate::puzzles::WordList::bench). It displays as a table, whose form may change.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WordBench {
    /// The number of different words.
    pub words: usize,
    /// The number of unordered pairs of words that are one move apart.
    pub edges: u64,
    /// The number of connected components, single words included.
    pub components: usize,
    /// The number of words in the largest component.
    pub largest: usize,
    /// The greatest distance between two words.
    pub diameter: usize,
    /// The time that the list took to read.
    pub read_time: Duration,
    /// The time that its graph took to build.
    pub index_time: Duration,
    /// What the rows of the method `index` had built for them, if there are rows.
    pub distance_index: Option<WordBenchIndex>,
    /// The ladders that each row found.
    pub queries: usize,
    /// How often each row was timed.
    pub repeats: usize,
    /// One for each method and number of threads. There are none if no two words are connected.
    pub rows: Vec<WordBenchRow>,
}

/// The [index](crate::Search::indexed) of a benchmark.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct WordBenchIndex {
    /// The time that it took to build, on all threads.
    pub time: Duration,
    /// The memory that it holds.
    pub bytes: usize,
    /// Why some ladders went by search, if they did.
    pub warning: Option<&'static str>,
}

/// How one method did on one number of threads. Each ladder has a thread to itself.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WordBenchRow {
    /// `bfs`, `bidirectional`, `auto` or `index`.
    pub method: &'static str,
    /// The number of threads.
    pub threads: usize,
    /// The ladders found in a second, in the median of the repeats. The times below are those of that repeat.
    pub per_second: f64,
    /// The least and the greatest such rate of any repeat.
    pub spread: [f64; 2],
    /// The median time for a ladder.
    pub p50: Duration,
    /// The time that 99% of the ladders stayed within.
    pub p99: Duration,
    /// The states visited for all the ladders.
    pub visited: u64,
    /// The most memory that the budget counted: that of the searches, the graph and whatever else it was used for.
    pub peak_bytes: usize,
    /// The moves in all the ladders, which is the same in every row.
    pub total_distance: u64,
}

impl WordBenchRow {
    pub(super) fn spread_text(&self) -> String {
        let [below, above] = self.spread.map(|rate| (100.0 * (rate / self.per_second - 1.0)).abs());
        format!("-{below:.0}% +{above:.0}%")
    }
}

impl fmt::Display for WordBench {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (words, edges) = (counted(self.words, "word", "words"), counted(self.edges, "edge", "edges"));
        let components = counted(self.components, "component", "components");
        writeln!(
            f,
            "{words}, {edges}, {components}, the largest of {}, diameter {}",
            grouped(self.largest),
            self.diameter
        )?;
        writeln!(f, "read in {}, edges listed in {}", seconds(self.read_time), seconds(self.index_time))?;
        if let Some(WordBenchIndex { time, bytes, warning }) = self.distance_index {
            let warning = warning.map(|warning| format!("; {warning}")).unwrap_or_default();
            writeln!(f, "index built in {}, of {} MiB{warning}", seconds(time), mebibytes(bytes))?;
        }
        let Some(first) = self.rows.first() else { return Ok(()) };
        let moves = first.total_distance as f64 / self.queries as f64;
        writeln!(
            f,
            "{} of {moves:.1} moves on average; all methods agree\n",
            counted(self.queries, "ladder", "ladders")
        )?;

        let micros = |time: Duration| format!("{:.1}", time.as_secs_f64() * 1e6);
        let cells = |row: &WordBenchRow| {
            [
                row.threads.to_string(),
                grouped(row.per_second.round()),
                row.spread_text(),
                micros(row.p50),
                micros(row.p99),
                grouped(row.visited / self.queries as u64),
                mebibytes(row.peak_bytes),
                row.method.to_owned(),
            ]
        };
        let header = ["threads", "ladders/s", "spread", "median µs", "p99 µs", "visited each", "peak MiB", "method"];
        write_table(header, self.rows.iter().map(cells), f)
    }
}

fn mebibytes(bytes: usize) -> String {
    format!("{:.1}", bytes as f64 / f64::from(1 << 20))
}
