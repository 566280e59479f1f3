//! What every reader of graphs hands its vertices and edges to.

use crate::formats::costs::CostReader;
use crate::formats::{PuzzleError, Text, counted, quoted, refuse};
use crate::{Budget, Cost};

/// A file may declare so many vertices that it does not list.
const MOST_DECLARED: u64 = 1 << 26;

/// How a graph's file is read.
#[derive(Clone, Copy)]
pub(crate) struct EdgeOptions<'a> {
    pub skips_first: bool,
    pub has_weights: bool,
    /// The columns of the two names and any weight, with commas between.
    pub columns: Option<&'a str>,
    /// What the user said, if anything.
    pub is_directed: Option<bool>,
}

/// A graph that is being collected.
pub(crate) trait Edges {
    fn add_vertex(&mut self, name: &str, budget: &Budget) -> Result<(), PuzzleError>;

    fn add_edge(
        &mut self,
        ends: [&str; 2],
        cost: Option<Cost>,
        is_one_way: bool,
        budget: &Budget,
    ) -> Result<(), PuzzleError>;
}

/// One file on its way into a graph.
pub(super) struct Sink<'a> {
    pub text: &'a Text,
    pub options: EdgeOptions<'a>,
    pub budget: &'a Budget<'a>,
    notes: &'a mut Vec<String>,
    graph: &'a mut dyn Edges,
    is_one_way: bool,
    costs: CostReader,
    has_unused_weights: bool,
    edges: u64,
}

impl<'a> Sink<'a> {
    pub fn new(
        text: &'a Text,
        options: EdgeOptions<'a>,
        graph: &'a mut dyn Edges,
        notes: &'a mut Vec<String>,
        budget: &'a Budget<'a>,
    ) -> Self {
        let (is_one_way, costs) = (options.is_directed == Some(true), CostReader::default());
        Self { text, options, budget, notes, graph, is_one_way, costs, has_unused_weights: false, edges: 0 }
    }

    pub fn warn(&mut self, message: impl std::fmt::Display) {
        self.notes.push(format!("{}: {message}", self.text.name));
    }

    /// The file says that its edges are directed, or that they are not. Its user may overrule it.
    pub fn believe(&mut self, is_directed: bool) {
        self.is_one_way = self.options.is_directed.unwrap_or(is_directed);
        if self.is_one_way && !is_directed {
            self.warn("it says that it is undirected, but --directed makes each edge lead one way");
        }
    }

    /// From here on the format itself gives edges a direction, or none. An edge with none has no first end.
    pub fn set_arcs(&mut self, are_arcs: bool) {
        self.is_one_way = are_arcs && self.options.is_directed != Some(false);
    }

    pub fn vertex(&mut self, name: &str) -> Result<(), PuzzleError> {
        self.graph.add_vertex(name, self.budget)
    }

    /// Adds an edge. Its `weight` is the text of a cost, if the file has one.
    #[inline]
    pub fn edge(&mut self, from: &str, to: &str, weight: Option<&str>) -> Result<(), PuzzleError> {
        let cost = self.options.has_weights.then(|| self.costs.read(weight.unwrap_or(""))).transpose()?;
        self.has_unused_weights |= cost.is_none() && weight.is_some();
        self.edges += 1;
        self.graph.add_edge([from, to], cost, self.is_one_way, self.budget)
    }

    /// Adds the vertices 1 to `count`, which a file declares.
    pub fn declare_vertices(&mut self, count: u64) -> Result<(), PuzzleError> {
        check_declared(count)?;
        (1..=count).try_for_each(|number| {
            self.budget.check_at(number as usize)?;
            self.vertex(itoa::Buffer::new().format(number))
        })
    }

    /// Warns if a file has fewer edges than it declares. Some count each edge from both its ends.
    pub fn expect_edges(&mut self, declared: u64) {
        if self.edges < declared && self.edges * 2 != declared {
            self.warn(format!(
                "it declares {}, but has {}; it may be cut short",
                counted(declared, "edge", "edges"),
                self.edges
            ));
        }
    }

    /// Calls `read` with each line that is not blank, and adds the line's number to any error.
    pub fn each_line(
        &mut self,
        mut read: impl FnMut(&mut Self, &'a str) -> Result<(), PuzzleError>,
    ) -> Result<(), PuzzleError> {
        let text = self.text;
        for (number, line) in text.lines(self.budget) {
            read(self, line).map_err(|error| error.map_message(|fault| text.fault(number, fault)))?;
        }
        Ok(self.budget.check()?)
    }

    pub fn finish(mut self) {
        self.notes.extend(self.costs.warning(&self.text.name));
        if self.has_unused_weights {
            self.warn(
                "its weights were ignored; every edge counts as one move, unless --weights makes the numbers costs",
            );
        }
    }
}

pub(super) fn check_declared(vertices: u64) -> Result<u64, String> {
    if vertices > MOST_DECLARED {
        refuse!("it declares {vertices} vertices, and the limit is {MOST_DECLARED}");
    }
    Ok(vertices)
}

/// Checks the number of a vertex, in a file that has so many `vertices`.
pub(super) fn vertex_number(cell: &str, vertices: u64) -> Result<u64, String> {
    let number = cell.parse().ok().filter(|number| (1..=vertices).contains(number));
    number.ok_or_else(|| format!("{} is no vertex from 1 to {vertices}", quoted(cell)))
}

impl Sink<'_> {
    /// Adds an edge between two numbered vertices, in a file that has so many.
    pub fn numbered_edge(&mut self, ends: [&str; 2], vertices: u64, weight: Option<&str>) -> Result<(), PuzzleError> {
        let (from, to) = (vertex_number(ends[0], vertices)?, vertex_number(ends[1], vertices)?);
        self.edge(itoa::Buffer::new().format(from), itoa::Buffer::new().format(to), weight)
    }
}
