//! The shape of a list's whole graph, length by length.

use std::time::Duration;

use super::WordLists;
use super::diameter::longest_ladder;
use super::graph::WordGraph;
use super::histogram::histogram;
use crate::Stop;
use crate::engine::memory::Stock;
use crate::engine::watch::Watch;

#[derive(Debug, Default)]
pub(crate) struct Stats {
    pub rows: Vec<Row>,
    pub index_time: Duration,
    pub search_time: Duration,
}

#[derive(Debug, serde::Serialize)]
pub(crate) struct Row {
    /// `None` for the one graph that edits make of all lengths.
    pub length: Option<usize>,
    pub words: usize,
    pub edges: usize,
    pub components: usize,
    pub largest: usize,
    pub isolated: usize,
    pub diameter: usize,
    pub longest: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub histogram: Option<Vec<u64>>,
}

/// A component of more than one word.
#[derive(Clone, Copy)]
pub(super) struct Component {
    pub first_word: u32,
    pub size: usize,
}

impl Stats {
    /// Adds a row for one length, or for each. Only one graph is in memory at a time.
    pub fn measure(
        &mut self,
        lists: &WordLists,
        length: Option<usize>,
        with_histogram: bool,
        watch: &Watch,
    ) -> Result<(), Stop> {
        let lengths: Vec<Option<usize>> = match length {
            None if lists.edits => vec![None],
            _ => lists.shelves.lengths().map(Some).filter(|&own| length.is_none() || own == length).collect(),
        };
        for length in lengths {
            let started = watch.elapsed();
            let mut graph = WordGraph::pack(&lists.shelves, length, lists.edits, watch)?;
            graph.build_index(watch)?;
            let indexed = watch.elapsed();
            self.rows.push(Row::new(&graph, length, with_histogram, watch)?);
            self.index_time += indexed - started;
            self.search_time += watch.elapsed() - indexed;
        }
        Ok(())
    }
}

impl Row {
    fn new(graph: &WordGraph, length: Option<usize>, with_histogram: bool, watch: &Watch) -> Result<Self, Stop> {
        let index = graph.index().expect("the caller built it");
        let mut sizes = Stock::filled(0u32, graph.len(), watch)?;
        index.components.iter().for_each(|&first_word| sizes[first_word as usize] += 1);
        let isolated = sizes.iter().filter(|&&size| size == 1).count();
        let joined = (0..).zip(sizes.iter()).filter(|&(_, &size)| size > 1);
        let mut components =
            Stock::collect(joined.map(|(first_word, &size)| Component { first_word, size: size as usize }), watch)?;
        components.sort_unstable_by_key(|component| (std::cmp::Reverse(component.size), component.first_word));
        let ladder = longest_ladder(&index.adjacency, &components, watch)?;
        Ok(Self {
            length,
            words: graph.len(),
            edges: index.adjacency.arcs() / 2,
            components: components.len() + isolated,
            largest: components.first().map_or(isolated.min(1), |largest| largest.size),
            isolated,
            diameter: ladder.len() - 1,
            longest: ladder.iter().filter_map(|&state| graph.word(state)).collect(),
            histogram: with_histogram.then(|| histogram(&index.adjacency, &components, watch)).transpose()?,
        })
    }
}
