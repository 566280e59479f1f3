//! Reads a graph from files.

use super::space::{EdgeList, Graph, GraphOptions};
use crate::data::{PuzzleError, Weights, counted, refuse};
use crate::formats::Source;
use crate::formats::edges::{self, EdgeOptions, Edges};
use crate::{Budget, Cost};

impl Graph {
    /// Reads an edge list, adjacency lists, a matrix, JSON, DIMACS, Matrix Market or Pajek. [Several](Source::several) add up.
    ///
    /// # Errors
    /// If the source cannot be read or is no edge list, or the budget runs out.
    pub fn read(source: &Source, options: &GraphOptions, budget: &Budget) -> Result<Self, PuzzleError> {
        Self::read_noting(source, options, None, &mut Vec::new(), budget)
    }

    /// [`read`](Self::read), which also adds its warnings to `notes`, even if it then fails.
    ///
    /// `costs` are those of the edges in order, where the file has none.
    pub(super) fn read_noting(
        source: &Source,
        options: &GraphOptions,
        costs: Option<&Weights>,
        notes: &mut Vec<String>,
        budget: &Budget,
    ) -> Result<Self, PuzzleError> {
        let (mut list, earlier) = (EdgeList::default(), notes.len());
        let columns = options.columns.as_deref();
        let layout = EdgeOptions {
            skips_first: options.header,
            has_weights: options.weights || columns.is_some_and(|columns| columns.split(',').count() > 2),
            columns,
            is_directed: (options.directed || options.undirected).then_some(options.directed),
        };
        source.parts().iter().try_for_each(|part| edges::read(part, layout, &mut list, notes, budget))?;
        if let Some(costs) = costs.filter(|costs| costs.len() != list.edges.len()) {
            refuse!("the graph has {}, but {} costs", counted(list.edges.len(), "edge", "edges"), costs.len());
        }
        if list.edges.is_empty() && list.names.texts.len() > 0 {
            notes.push(format!("{} has no edges, only names", source.name()));
        }
        list.names.check_twins(source.name(), notes, budget)?;
        Ok(list.into_graph(options, costs, notes[earlier..].to_vec(), budget)?)
    }
}

impl Edges for EdgeList {
    fn has_vertex(&self, name: &str) -> bool {
        self.names.find(name).is_some()
    }

    fn add_vertex(&mut self, name: &str, budget: &Budget) -> Result<(), PuzzleError> {
        Ok(self.names.add(name, budget).map(drop)?)
    }

    #[inline]
    fn add_edge(
        &mut self,
        ends: [&str; 2],
        cost: Option<Cost>,
        is_one_way: bool,
        budget: &Budget,
    ) -> Result<(), PuzzleError> {
        Self::add_edge(self, ends, cost, is_one_way, budget)
    }
}
