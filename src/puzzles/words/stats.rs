//! The shape of a list's whole graph, length by length.

use std::time::Duration;

use super::WordLists;
use super::diameter::longest_ladder;
use super::graph::WordGraph;
use super::histogram::histogram;
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, Stop};

/// The most text whose graphs are in memory together.
const GROUP_BYTES: usize = 4 << 20;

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
    /// Adds a row for one length, or for each.
    ///
    /// Short shelves are measured side by side, a thread each. A long one is alone in memory, and has all the threads.
    pub fn measure(
        &mut self,
        lists: &WordLists,
        length: Option<usize>,
        with_histogram: bool,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let lengths: Vec<Option<usize>> = match length {
            None if lists.edits => vec![None],
            _ => lists.words_by_length.lengths().map(Some).filter(|&own| length.is_none() || own == length).collect(),
        };
        let room = GROUP_BYTES.min(budget.memory_limit() / 64);
        let mut rest = &lengths[..];
        while !rest.is_empty() {
            let totals = rest.iter().scan(0, |bytes, length| {
                *bytes += length.map_or(0, |length| lists.words_by_length.text(length).len());
                Some(*bytes)
            });
            let group;
            (group, rest) = rest.split_at(totals.take_while(|&bytes| bytes <= room).count().max(1));
            self.measure_group(lists, group, with_histogram, budget)?;
        }
        Ok(())
    }

    fn measure_group(
        &mut self,
        lists: &WordLists,
        lengths: &[Option<usize>],
        with_histogram: bool,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let started = budget.elapsed();
        let graphs = side_by_side(lengths, budget, |&length, budget| {
            let mut graph = WordGraph::pack(&lists.words_by_length, length, lists.edits, budget)?;
            graph.list_edges(budget).map(|()| (length, graph))
        })?;
        let indexed = budget.elapsed();
        let rows = side_by_side(&graphs, budget, |(length, graph), budget| Row::new(graph, *length, budget))?;
        for ((mut row, components), (_, graph)) in rows.into_iter().zip(&graphs) {
            let adjacency = graph.adjacency().expect("the edges were just listed");
            row.histogram = with_histogram.then(|| histogram(adjacency, &components, budget)).transpose()?;
            self.rows.push(row);
        }
        self.index_time += indexed - started;
        self.search_time += budget.elapsed() - indexed;
        Ok(())
    }
}

/// Does `work` on each item: on one with all the threads, or on several with a thread each.
fn side_by_side<T: Sync, R: Send>(
    items: &[T],
    budget: &Budget,
    work: impl Fn(&T, &Budget) -> Result<R, Stop> + Sync,
) -> Result<Vec<R>, Stop> {
    if let [item] = items {
        return Ok(vec![work(item, budget)?]);
    }
    let mut results: Vec<Option<R>> = items.iter().map(|_| None).collect();
    budget.share(&mut budget.workers(true), items.iter().zip(&mut results).rev(), |(), (item, result)| {
        let alone = budget.alone();
        *result = Some(work(item, &alone)?);
        budget.count_side_job(&alone)
    })?;
    Ok(results.into_iter().flatten().collect())
}

impl Row {
    /// A row without its histogram, and the components that a histogram needs.
    fn new(graph: &WordGraph, length: Option<usize>, budget: &Budget) -> Result<(Self, BudgetedVec<Component>), Stop> {
        let (index, adjacency) = graph.index().zip(graph.adjacency()).expect("the caller listed the edges");
        let mut sizes = BudgetedVec::filled(0u32, graph.len(), budget)?;
        index.components.iter().for_each(|&first_word| sizes[first_word as usize] += 1);
        let isolated = sizes.iter().filter(|&&size| size == 1).count();
        let joined = (0..).zip(sizes.iter()).filter(|&(_, &size)| size > 1);
        let mut components = BudgetedVec::collect(
            joined.map(|(first_word, &size)| Component { first_word, size: size as usize }),
            budget,
        )?;
        components.sort_unstable_by_key(|component| (std::cmp::Reverse(component.size), component.first_word));
        let ladder = longest_ladder(adjacency, &components, budget)?;
        let row = Self {
            length,
            words: graph.len(),
            edges: adjacency.arcs() / 2,
            components: components.len() + isolated,
            largest: components.first().map_or(isolated.min(1), |largest| largest.size),
            isolated,
            diameter: ladder.len() - 1,
            longest: ladder.iter().filter_map(|&state| graph.word(state)).collect(),
            histogram: None,
        };
        Ok((row, components))
    }
}
