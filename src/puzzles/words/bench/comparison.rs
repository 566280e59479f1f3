//! Benchmarks of several lists as one table, and the short titles by which they go.

use std::fmt;

use super::results::{WordBench, WordBenchRow};
use crate::data::{Plain, counted, grouped, seconds, write_table};

const TITLE_LETTERS: usize = 28;

impl WordBench {
    /// A Markdown table with a row for each of these lists, under its name. Its form may change.
    pub fn comparison<'a>(lists: impl IntoIterator<Item = (&'a str, &'a Self)>) -> String {
        Comparison(titled(lists)).to_string()
    }

    pub(super) fn fastest(&self, is_wanted: impl Fn(&WordBenchRow) -> bool) -> Option<&WordBenchRow> {
        self.rows.iter().filter(|row| is_wanted(row)).max_by(|a, b| a.per_second.total_cmp(&b.per_second))
    }
}

struct Comparison<'a>(Vec<(String, &'a WordBench)>);

impl fmt::Display for Comparison<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells = |(title, bench): &(String, &WordBench)| {
            let [words, components, diameter] = [bench.words, bench.components, bench.diameter].map(grouped);
            let [rate, spread, method] = bench.fastest(|_| true).map_or_else(Default::default, |row| {
                let method = format!("{}, {}", row.method, counted(row.threads, "thread", "threads"));
                [grouped(row.per_second.round()), row.spread_text(), method]
            });
            let load = seconds(bench.read_time + bench.index_time);
            [words, grouped(bench.edges), components, diameter, load, rate, spread, method, title.clone()]
        };
        let header = ["words", "edges", "components", "diameter", "load", "best ladders/s", "spread", "by", "list"];
        write_table(header, self.0.iter().map(cells), f)
    }
}

/// Names each list by the fewest last parts of its path that tell it from the others. A long title loses its middle.
pub(super) fn titled<'a>(lists: impl IntoIterator<Item = (&'a str, &'a WordBench)>) -> Vec<(String, &'a WordBench)> {
    let lists = Vec::from_iter(lists);
    let tail = |name: &'a str, parts: usize| {
        name.rmatch_indices(['/', '\\']).nth(parts).map_or(name, |(at, _)| &name[at + 1..])
    };
    let title = |name: &'a str| {
        let is_own =
            |&parts: &usize| lists.iter().all(|&(other, _)| other == name || tail(other, parts) != tail(name, parts));
        let letters = Vec::from_iter(Plain(tail(name, (0..).find(is_own).unwrap_or(0))).to_string().chars());
        match letters.len() > TITLE_LETTERS {
            true => [&letters[..TITLE_LETTERS / 2], &['…'], &letters[letters.len() + 1 - TITLE_LETTERS / 2..]]
                .concat()
                .iter()
                .collect(),
            false => letters.iter().collect(),
        }
    };
    lists.iter().map(|&(name, bench)| (title(name), bench)).collect()
}
