//! A graph's vertices and edges.

use std::fmt;
use std::sync::Arc;

use super::names::Names;
use crate::formats::{self, PuzzleError, Source, Text, quoted, refuse};
use crate::puzzles::adjacency::Adjacency;
use crate::puzzles::notation::Notation;
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, Reversible, Space, Stop, Strategy};

/// A graph with named vertices, in which a move follows an edge.
///
/// A state is a vertex's number, from 0 in the order of first mention. A move is named after the vertex that it enters.
/// Clones share the graph.
///
/// ```
/// use wavemeet::Search;
/// use wavemeet::puzzles::{Graph, GraphOptions, Notation};
///
/// let friends = Graph::new([("alice", "bob"), ("carol", "bob"), ("carol", "dave")], &GraphOptions::new())?;
/// let (alice, dave) = (friends.parse("alice")?.unwrap(), friends.parse("dave")?.unwrap());
/// let path = Search::new(&friends).auto().path(alice, dave).found().unwrap();
/// assert_eq!(friends.moves(path.states()), ["bob", "carol", "dave"]);
/// # Ok::<(), wavemeet::puzzles::PuzzleError>(())
/// ```
#[derive(Clone)]
pub struct Graph(Arc<Shared>);

struct Shared {
    names: Names,
    outgoing: Adjacency,
    /// For a directed graph, the arcs that enter each vertex.
    incoming: Option<Adjacency>,
    warnings: Vec<String>,
}

/// How the edges of a [`Graph`] are read.
///
/// ```
/// use wavemeet::Budget;
/// use wavemeet::puzzles::{Graph, GraphOptions, Source};
///
/// let options = GraphOptions::new().directed(true).header(true);
/// let calls = Graph::read(&Source::text("caller,callee\nmain,parse\n"), &options, &Budget::new())?;
/// assert_eq!((calls.len(), calls.name(0)), (2, Some("main")));
/// # Ok::<(), wavemeet::puzzles::PuzzleError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct GraphOptions {
    directed: bool,
    header: bool,
}

impl GraphOptions {
    /// Edges lead both ways, and a file's first line is skipped only if it is a known header, such as `source,target`.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets whether an edge leads only from its first name to its second.
    pub fn directed(self, directed: bool) -> Self {
        Self { directed, ..self }
    }

    /// Sets whether a file's first line is skipped, whatever it holds.
    pub fn header(self, header: bool) -> Self {
        Self { header, ..self }
    }
}

impl Graph {
    /// A graph with an edge between each pair of names. A pair of one name twice adds the vertex and no edge.
    ///
    /// # Errors
    /// If the graph passes the default memory limit.
    pub fn new(
        edges: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
        options: &GraphOptions,
    ) -> Result<Self, PuzzleError> {
        let (mut list, budget) = (EdgeList::default(), &Budget::new());
        edges.into_iter().try_for_each(|(from, to)| list.add(from.as_ref(), Some(to.as_ref()), budget))?;
        Ok(list.into_graph(options, Vec::new(), budget)?)
    }

    /// Reads a table with two names a line, or a JSON array of edges. A line with one name is a lone vertex.
    ///
    /// # Errors
    /// If the source cannot be read or is no edge list, or the budget runs out.
    pub fn read(source: &Source, options: &GraphOptions, budget: &Budget) -> Result<Self, PuzzleError> {
        Self::read_noting(source, options, &mut Vec::new(), budget)
    }

    /// [`read`](Self::read), which also adds its warnings to `notes`, even if it then fails.
    pub(super) fn read_noting(
        source: &Source,
        options: &GraphOptions,
        notes: &mut Vec<String>,
        budget: &Budget,
    ) -> Result<Self, PuzzleError> {
        let (mut list, earlier) = (EdgeList::default(), notes.len());
        let text = Text::read(source, notes, budget)?;
        formats::edges::read(&text, options.header, notes, budget, |from, to| list.add(from, to, budget))?;
        notes.extend(list.warning(&text.name));
        Ok(list.into_graph(options, notes[earlier..].to_vec(), budget)?)
    }

    /// The number of vertices.
    #[inline]
    pub fn len(&self) -> usize {
        self.0.outgoing.vertices()
    }

    /// Is there no vertex?
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The state of the vertex with this name, if there is one.
    pub fn state(&self, name: &str) -> Option<u32> {
        self.0.names.find(name)
    }

    /// The name of a state, if it is a vertex.
    pub fn name(&self, state: u32) -> Option<&str> {
        self.contains(state).then(|| self.0.names.texts.get(state as usize))
    }

    /// What the reader skipped, or suspects to be a mistake.
    pub fn warnings(&self) -> &[String] {
        &self.0.warnings
    }

    #[inline]
    fn incoming(&self) -> &Adjacency {
        self.0.incoming.as_ref().unwrap_or(&self.0.outgoing)
    }
}

/// The vertices and edges that have been given so far.
#[derive(Default)]
struct EdgeList {
    names: Names,
    edges: BudgetedVec<(u32, u32)>,
}

impl EdgeList {
    /// Adds an edge, or without `to` a lone vertex.
    #[inline]
    fn add(&mut self, from: &str, to: Option<&str>, budget: &Budget) -> Result<(), Stop> {
        let from = self.names.add(from, budget)?;
        to.map_or(Ok(()), |to| self.edges.push((from, self.names.add(to, budget)?), budget))
    }

    /// A sign that `file` was not read as its author meant.
    fn warning(&self, file: &str) -> Option<String> {
        if self.edges.is_empty() && self.names.texts.len() > 0 {
            return Some(format!("{file} has no edges: each line was read as one name"));
        }
        let name = self.names.texts.iter().find(|name| name.starts_with('#'))?;
        Some(format!("{file}: a line that opens with {} is a comment, unless it is quoted", quoted(name)))
    }

    fn into_graph(self, options: &GraphOptions, warnings: Vec<String>, budget: &Budget) -> Result<Graph, Stop> {
        let Self { names, edges } = self;
        let vertices = names.texts.len();
        let (along, against) = (|| edges.iter().copied(), || edges.iter().map(|&(from, to)| (to, from)));
        let (outgoing, incoming) = if options.directed {
            (Adjacency::new(vertices, along, budget)?, Some(Adjacency::new(vertices, against, budget)?))
        } else {
            (Adjacency::new(vertices, || along().chain(against()), budget)?, None)
        };
        Ok(Graph(Arc::new(Shared { names, outgoing, incoming, warnings })))
    }
}

impl Space for Graph {
    type State = u32;

    fn successors(&self, vertex: u32, emit: impl FnMut(u32)) {
        self.0.outgoing.of(vertex).iter().copied().for_each(emit);
    }

    #[inline]
    fn contains(&self, vertex: u32) -> bool {
        (vertex as usize) < self.len()
    }

    fn can_leave(&self, vertex: u32) -> bool {
        self.contains(vertex)
    }

    fn bound(&self) -> Option<u64> {
        Some(self.len() as u64)
    }

    fn is_undirected(&self) -> bool {
        self.0.incoming.is_none()
    }

    fn is_gapless(&self) -> bool {
        true
    }
}

impl Reversible for Graph {
    fn predecessors(&self, vertex: u32, emit: impl FnMut(u32)) {
        self.incoming().of(vertex).iter().copied().for_each(emit);
    }

    fn any_predecessor(&self, vertex: u32, test: impl FnMut(u32) -> bool) -> bool {
        self.incoming().of(vertex).iter().copied().any(test)
    }
}

impl Strategy for Graph {}

impl Notation for Graph {
    fn parse(&self, text: &str) -> Result<Option<u32>, PuzzleError> {
        match self.state(text) {
            None => refuse!("the graph has no vertex {}", quoted(text)),
            vertex => Ok(vertex),
        }
    }

    fn write(&self, vertex: u32, out: &mut String) {
        out.push_str(self.0.names.texts.get(vertex as usize));
    }
}

impl fmt::Debug for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let directed = !self.is_undirected();
        f.debug_struct("Graph").field("vertices", &self.len()).field("directed", &directed).finish_non_exhaustive()
    }
}
