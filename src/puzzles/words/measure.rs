//! Computes the statistics of a word list.

use std::cmp::Reverse;

use super::all_pairs::histogram;
use super::diameter::{FarPair, farthest_pairs, ladder};
use super::index::{Component, Index, joined_components};
use super::packed::{Moves, PackedWords};
use super::stats::{WordStats, WordStatsOptions, WordStatsRow};
use crate::data::words::WordsByLength;
use crate::puzzles::adjacency::Adjacency;
use crate::runtime::reservation::Reservation;
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, Stop};

/// The most text whose graphs are in memory together.
const GROUP_BYTES: usize = 4 << 20;

/// Measures each length that `options` asks for, until a limit is reached.
///
/// Lengths with few words are measured side by side, a thread each. One with many is alone in memory, and has all the
/// threads.
pub(super) fn measure(words: &WordsByLength, moves: Moves, options: &WordStatsOptions, budget: &Budget) -> WordStats {
    let lengths: Vec<Option<usize>> = match options.length {
        None if moves.edits => vec![None],
        wanted => words.lengths().map(Some).filter(|&own| wanted.is_none() || own == wanted).collect(),
    };
    let room = GROUP_BYTES.min(budget.memory_limit() / 64);
    let (mut stats, mut rest) = (WordStats::empty(), &lengths[..]);
    while !rest.is_empty() && stats.stopped.is_none() {
        let totals = rest.iter().scan(0, |bytes, length| {
            *bytes += length.map_or(0, |length| words.text(length).len());
            Some(*bytes)
        });
        let group;
        (group, rest) = rest.split_at(totals.take_while(|&bytes| bytes <= room).count().max(1));
        stats.stopped = add_rows(&mut stats, words, moves, group, options, budget).err();
    }
    stats
}

fn add_rows(
    stats: &mut WordStats,
    words: &WordsByLength,
    moves: Moves,
    lengths: &[Option<usize>],
    options: &WordStatsOptions,
    budget: &Budget,
) -> Result<(), Stop> {
    let started = budget.elapsed();
    let graphs = budget.side_by_side(lengths, |&length, budget| Listed::new(words, length, moves, budget))?;
    let indexed = budget.elapsed();
    let rows = budget.side_by_side(&graphs, |graph, budget| graph.row(options.hardest, budget))?;
    for ((mut row, components, pairs), graph) in rows.into_iter().zip(&graphs) {
        row.histogram = options.histogram.then(|| histogram(&graph.adjacency, &components, budget)).transpose()?;
        stats.rows.push(row);
        let _room = Reservation::new((stats.hardest.len() + pairs.len()) * 256, budget)?;
        let spelled = |&(moves, [start, goal]): &FarPair| (graph.words.word(start), graph.words.word(goal), moves);
        stats.hardest.extend(pairs.iter().take(options.hardest).map(spelled));
        stats.hardest.sort_by_key(|pair| Reverse(pair.2));
        stats.hardest.truncate(options.hardest);
    }
    stats.index_time += indexed - started;
    stats.search_time += budget.elapsed() - indexed;
    Ok(())
}

/// The graph of one row, with all its edges listed.
struct Listed {
    length: Option<usize>,
    words: PackedWords,
    adjacency: Adjacency,
    /// For each word, the first word of its component.
    components: BudgetedVec<u32>,
}

impl Listed {
    fn new(words: &WordsByLength, length: Option<usize>, moves: Moves, budget: &Budget) -> Result<Self, Stop> {
        let words = PackedWords::new(words, length, moves, budget)?;
        let Index { adjacency, components, .. } = Index::with_all_edges(&words, budget)?;
        Ok(Self { length, words, adjacency: adjacency.expect("the edges were just listed"), components })
    }

    /// A row without its histogram, the components that a histogram needs, and the `hardest` pairs.
    fn row(
        &self,
        hardest: usize,
        budget: &Budget,
    ) -> Result<(WordStatsRow, BudgetedVec<Component>, Vec<FarPair>), Stop> {
        let components = joined_components(&self.components, budget)?;
        let isolated = self.words.len() - components.iter().map(|component| component.size).sum::<usize>();
        let pairs = farthest_pairs(&self.adjacency, &components, hardest.max(1), budget)?;
        let ladder = ladder(&self.adjacency, pairs.first().map_or([0, 0], |pair| pair.1), budget)?;
        let is_word = |&&state: &&u32| (state as usize) < self.words.len();
        let row = WordStatsRow {
            length: self.length,
            words: self.words.len(),
            edges: self.adjacency.arcs() / 2,
            components: components.len() + isolated,
            largest: components.first().map_or(isolated.min(1), |largest| largest.size),
            isolated,
            longest: ladder.iter().filter(is_word).map(|&state| self.words.word(state)).collect(),
            histogram: None,
        };
        Ok((row, components, pairs))
    }
}
