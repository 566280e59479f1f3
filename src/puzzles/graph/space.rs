//! A graph's vertices and edges.

use std::fmt;
use std::sync::Arc;

use super::arcs::Arcs;
use super::names::Names;
use crate::data::{PuzzleError, Weights, quoted, refuse};
use crate::puzzles::notation::Notation;
use crate::runtime::reservation::Reservation;
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, Cost, Fingerprint, Fingerprinted, Reversible, Space, Stop, Strategy, Units, Weighted};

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
    outgoing: Arcs,
    /// For a directed graph, the arcs that enter each vertex.
    incoming: Option<Arcs>,
    units: Units,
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
    pub(super) directed: bool,
    pub(super) undirected: bool,
    pub(super) header: bool,
    pub(super) weights: bool,
    pub(super) columns: Option<String>,
}

impl GraphOptions {
    /// Edges lead both ways unless a file says otherwise, and its first line is skipped only if it is a known header,
    /// such as `source,target`.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets whether an edge leads only from its first name to its second.
    pub fn directed(self, directed: bool) -> Self {
        Self { directed, ..self }
    }

    /// Sets whether edges lead both ways even in a file that says it is directed.
    pub fn undirected(self, undirected: bool) -> Self {
        Self { undirected, ..self }
    }

    /// Picks the columns of the two names and of any weight, by header or by number from 1, as in `"2,3,km"`.
    pub fn columns(self, columns: impl Into<String>) -> Self {
        Self { columns: Some(columns.into()), ..self }
    }

    /// Sets whether a file's first line is skipped, whatever it holds.
    pub fn header(self, header: bool) -> Self {
        Self { header, ..self }
    }

    /// Sets whether a file gives each edge a cost, in the column headed `weight` or `cost`, or the third of three.
    pub fn weights(self, weights: bool) -> Self {
        Self { weights, ..self }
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
        edges
            .into_iter()
            .try_for_each(|(from, to)| list.add_edge([from.as_ref(), to.as_ref()], None, options.directed, budget))?;
        Ok(list.into_graph(options, None, Vec::new(), budget)?)
    }

    /// Like [`new`](Self::new), with a cost for each edge. Of parallel edges, the cheapest counts.
    ///
    /// ```
    /// use wavemeet::Search;
    /// use wavemeet::puzzles::{Graph, GraphOptions};
    ///
    /// let roads = Graph::with_costs([("a", "b", 3), ("b", "c", 4), ("a", "c", 9)], &GraphOptions::new())?;
    /// let cheapest = Search::new(&roads).auto().cheapest_path(roads.state("a").unwrap(), roads.state("c").unwrap())?;
    /// assert_eq!(cheapest.cost().unwrap(), 7);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Also if a cost is too large to be kept exactly.
    pub fn with_costs(
        edges: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>, impl Into<Cost>)>,
        options: &GraphOptions,
    ) -> Result<Self, PuzzleError> {
        let (mut list, budget) = (EdgeList::default(), &Budget::new());
        for (from, to, cost) in edges {
            list.add_edge([from.as_ref(), to.as_ref()], Some(cost.into()), options.directed, budget)?;
        }
        Ok(list.into_graph(options, None, Vec::new(), budget)?)
    }

    /// The number of vertices.
    #[inline]
    pub fn len(&self) -> usize {
        self.0.outgoing.lists.vertices()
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
    fn incoming(&self) -> &Arcs {
        self.0.incoming.as_ref().unwrap_or(&self.0.outgoing)
    }
}

/// The vertices and edges that have been given so far.
#[derive(Default)]
pub(super) struct EdgeList {
    pub names: Names,
    pub edges: BudgetedVec<(u32, u32)>,
    are_one_way: BudgetedVec<bool>,
    /// Empty, or one for each edge.
    weights: Weights,
    reservation: Reservation,
}

impl EdgeList {
    #[inline]
    pub fn add_edge(
        &mut self,
        [from, to]: [&str; 2],
        cost: Option<Cost>,
        is_one_way: bool,
        budget: &Budget,
    ) -> Result<(), PuzzleError> {
        if let Some(cost) = cost {
            self.weights.push(cost)?;
            self.reservation.cover(self.weights.bytes(), budget)?;
        }
        self.edges.push((self.names.add(from, budget)?, self.names.add(to, budget)?), budget)?;
        Ok(self.are_one_way.push(is_one_way, budget)?)
    }

    pub fn into_graph(
        self,
        options: &GraphOptions,
        costs: Option<&Weights>,
        warnings: Vec<String>,
        budget: &Budget,
    ) -> Result<Graph, Stop> {
        let Self { names, edges, are_one_way, weights, .. } = self;
        let (vertices, weights) = (names.texts.len(), costs.or(Some(&weights)).filter(|weights| weights.len() > 0));
        let arcs = || {
            let along = edges.iter().copied().enumerate();
            along
                .clone()
                .chain(along.filter(|&(edge, _)| !are_one_way[edge]).map(|(edge, (from, to))| (edge, (to, from))))
        };
        let (outgoing, reversed) =
            (Arcs::new(vertices, arcs, weights, budget)?, || arcs().map(|(edge, (from, to))| (edge, (to, from))));
        let is_directed = options.directed || are_one_way.contains(&true);
        let incoming = is_directed.then(|| Arcs::new(vertices, reversed, weights, budget)).transpose()?;
        let units = weights.map_or(Units::WHOLE, Weights::units);
        Ok(Graph(Arc::new(Shared { names, outgoing, incoming, units, warnings })))
    }
}

impl Space for Graph {
    type State = u32;

    fn successors(&self, vertex: u32, emit: impl FnMut(u32)) {
        self.0.outgoing.lists.of(vertex).iter().copied().for_each(emit);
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
        self.incoming().lists.of(vertex).iter().copied().for_each(emit);
    }

    fn any_predecessor(&self, vertex: u32, test: impl FnMut(u32) -> bool) -> bool {
        self.incoming().lists.of(vertex).iter().copied().any(test)
    }
}

/// In a graph without costs, each edge costs 1.
impl Weighted for Graph {
    type Weight = u64;

    #[inline]
    fn weighted_successors(&self, vertex: u32, emit: impl FnMut(u32, u64)) {
        self.0.outgoing.each(vertex, emit);
    }

    fn has_weighted_predecessors(&self) -> bool {
        true
    }

    #[inline]
    fn weighted_predecessors(&self, vertex: u32, emit: impl FnMut(u32, u64)) {
        self.incoming().each(vertex, emit);
    }

    fn units(&self) -> Units {
        self.0.units
    }
}

impl Strategy for Graph {}

impl Notation for Graph {
    fn parse(&self, text: &str) -> Result<Option<u32>, PuzzleError> {
        match self.state(text) {
            None if self.is_empty() => {
                refuse!("the graph has no vertex {}, since it has no edges at all", quoted(text))
            }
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

impl Fingerprinted for Graph {
    fn fingerprint(&self) -> Fingerprint {
        let (names, lists) = (Fingerprint::new("graph").and_texts(self.0.names.texts.iter()), &self.0.outgoing.lists);
        names.and_numbers(
            (0..lists.vertices() as u32).flat_map(|vertex| lists.of(vertex).iter().copied().chain([u32::MAX])),
        )
    }
}
