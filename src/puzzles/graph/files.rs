//! Reads a graph from files, or takes it as numbers.

use std::num::NonZero;

use super::layout::GraphOptions;
use super::space::{EdgeList, Graph, state};
use super::texts::{Texts, plain_number};
use super::vertex::Vertex;
use crate::data::numbered_edges::NumberedEdges;
use crate::data::{OptionStyle, PuzzleError, Weights, counted, refuse};
use crate::formats::Source;
use crate::formats::edges::{self, EdgeOptions, Edges};
use crate::puzzles::notation::Notation;
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, Cost, Outcome, Path, State, Stop};

/// Names that are numbers below this are looked up in an array.
const FIRST_VALUES: usize = 1 << 12;
/// Each vertex raises that limit by so much, which keeps the array in proportion to the graph.
const VALUES_PER_VERTEX: usize = 4;

impl Graph {
    /// Reads an edge list, adjacency lists, a matrix, JSON, DIMACS, Matrix Market or Pajek. [Several](Source::several) add up.
    ///
    /// # Errors
    /// If the source cannot be read or is no edge list, or the budget runs out.
    pub fn read(source: &Source, options: &GraphOptions, budget: &Budget) -> Result<Self, PuzzleError> {
        Self::read_noting(source, options, None, &mut Vec::new(), budget)
    }

    /// The vertex with this name, if there is one. Names are compared in NFC.
    pub fn state(&self, name: &str) -> Option<Vertex> {
        self.names().find(name).map(state)
    }

    /// A shortest path between two names, or where edges have costs a cheapest one. An end that is no vertex is blocked.
    pub fn path(&self, start: &str, goal: &str) -> Outcome<Path<&str>> {
        self.named_path(self.state(start), self.state(goal))
    }
}

impl<S: State> Graph<str, S> {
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
        let (mut loader, earlier) = (Loader::default(), notes.len());
        let columns = options.columns.as_deref();
        let layout = EdgeOptions {
            skips_first: options.header,
            has_weights: options.weights || columns.is_some_and(|columns| columns.split(',').count() > 2),
            columns,
            is_directed: (options.directed || options.undirected).then_some(options.directed),
        };
        source.parts().iter().try_for_each(|part| edges::read(part, layout, &mut loader, notes, budget))?;
        let Loader { names, list, .. } = loader;
        check_count(costs, list.edges.len())?;
        if list.edges.is_empty() && names.texts.len() > 0 {
            notes.push(format!("{} has no edges, only names", source.name()));
        }
        names.check_twins(source.name(), notes, budget)?;
        Ok(list.into_graph(
            (names.texts.len(), names),
            options,
            costs,
            OptionStyle::Method.apply_to_all(&notes[earlier..]),
            budget,
        )?)
    }
}

impl<S: State> Graph<str, S> {
    /// A graph whose vertices are named by their numbers. `costs` are those of the edges in order.
    pub(super) fn numbered(
        edges: &NumberedEdges,
        options: &GraphOptions,
        costs: Option<&Weights>,
        budget: &Budget,
    ) -> Result<Self, PuzzleError> {
        check_count(costs, edges.ends.len())?;
        let names = (edges.vertices as usize, Texts::numbered(edges.vertices, budget)?);
        let one_way = options.directed.then_some(|_| true);
        Ok(Self::from_edges(names, &edges.ends, one_way, costs, Vec::new(), budget)?)
    }
}

fn check_count(costs: Option<&Weights>, edges: usize) -> Result<(), String> {
    match costs.filter(|costs| costs.len() != edges) {
        Some(costs) => refuse!("the graph has {}, but {} costs", counted(edges, "edge", "edges"), costs.len()),
        None => Ok(()),
    }
}

impl<S: State> Notation for Graph<str, S> {
    fn parse(&self, text: &str) -> Result<Option<S>, PuzzleError> {
        self.parsed(text, self.names().find(text))
    }

    fn write(&self, vertex: S, out: &mut String) {
        out.push_str(self.name_of(vertex));
    }

    fn write_part(&self, part: usize, vertex: u32, out: &mut String) -> bool {
        (part == 0 && (vertex as usize) < self.len()).then(|| self.write(S::from_index(vertex.into()), out)).is_some()
    }
}

/// What has been read so far.
#[derive(Default)]
struct Loader {
    names: Texts,
    list: EdgeList,
    /// For a name that is a small whole number, one more than its vertex. This spares most files their hashing.
    by_value: BudgetedVec<Option<NonZero<u32>>>,
}

impl Loader {
    #[inline]
    fn vertex(&mut self, name: &str, budget: &Budget) -> Result<u32, Stop> {
        let most = FIRST_VALUES + VALUES_PER_VERTEX * self.names.texts.len();
        let Some(value) = plain_number(name).filter(|&value| value < most) else { return self.names.add(name, budget) };
        if let Some(&Some(after)) = self.by_value.get(value) {
            return Ok(after.get() - 1);
        }
        let vertex = self.names.add(name, budget)?;
        self.by_value.resize(self.by_value.len().max(value + 1), None, budget)?;
        self.by_value[value] = NonZero::new(vertex.wrapping_add(1));
        Ok(vertex)
    }
}

impl Edges for Loader {
    fn has_vertex(&self, name: &str) -> bool {
        self.names.find(name).is_some()
    }

    fn add_vertex(&mut self, name: &str, budget: &Budget) -> Result<(), PuzzleError> {
        Ok(self.vertex(name, budget).map(drop)?)
    }

    #[inline]
    fn add_edge(
        &mut self,
        [from, to]: [&str; 2],
        cost: Option<Cost>,
        is_one_way: bool,
        budget: &Budget,
    ) -> Result<(), PuzzleError> {
        let ends = (self.vertex(from, budget)?, self.vertex(to, budget)?);
        self.list.add(ends, cost, is_one_way, budget)
    }
}
