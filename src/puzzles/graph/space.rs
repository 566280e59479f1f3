//! A graph's vertices and edges.

use std::borrow::Borrow;
use std::fmt;
use std::hash::Hash;
use std::marker::PhantomData;
use std::sync::Arc;

use super::arcs::Arcs;
use super::layout::GraphOptions;
use super::names::{Name, Values};
use super::vertex::Vertex;
use crate::data::{PuzzleError, Weights, quoted, refuse};
use crate::puzzles::notation::Notation;
use crate::runtime::reservation::Reservation;
use crate::runtime::vec::BudgetedVec;
use crate::space::direction::Direction;
use crate::space::weight::Edge;
use crate::{
    Budget, Cost, Fingerprint, Fingerprinted, Outcome, Path, Proof, Reversible, Search, Space, State, Stop, Strategy,
    Units, Weighted,
};

/// A graph in which a move follows an edge. Its vertices are named by any hashable values, or from a file by `str`.
///
/// [`path`](Self::path) takes and gives names. Any other question goes to a [`Search`], whose states are of the type
/// [`Vertex`]. A move is named after the vertex that it enters. Clones share the graph.
///
/// ```
/// use wavemeet::Search;
/// use wavemeet::puzzles::{Graph, GraphOptions};
///
/// let ferries = Graph::new([(70, 12), (31, 12), (31, 5)], &GraphOptions::new())?;
/// assert_eq!(ferries.path(&70, &5).found().unwrap().states(), [70, 12, 31, 5]);
///
/// let census = Search::new(&ferries).census([ferries.state(&12).unwrap()]);
/// assert_eq!(ferries.name(census.farthest()[0]), Some(&5));
/// # Ok::<(), wavemeet::puzzles::PuzzleError>(())
/// ```
pub struct Graph<N: Name + ?Sized = str, S = Vertex>(Arc<Shared<N::Table>>, PhantomData<S>);

/// With so many edges, the two directions are listed on two threads.
const EDGES_FOR_THREADS: usize = 1 << 14;

struct Shared<T> {
    names: T,
    outgoing: Arcs,
    /// For a directed graph, the arcs that enter each vertex.
    incoming: Option<Arcs>,
    units: Units,
    has_costs: bool,
    warnings: Vec<String>,
}

impl<N: Hash + Eq + Send + Sync> Graph<N> {
    /// A graph with an edge between each pair of names. A pair of one name twice adds the vertex and no edge.
    ///
    /// # Errors
    /// If the graph passes the default memory limit.
    pub fn new(edges: impl IntoIterator<Item = (N, N)>, options: &GraphOptions) -> Result<Self, PuzzleError> {
        Self::collect(edges.into_iter().map(|(from, to)| (from, to, None)), options)
    }

    /// Like [`new`](Self::new), with a cost for each edge. Of parallel edges, the cheapest counts.
    ///
    /// ```
    /// use wavemeet::puzzles::{Graph, GraphOptions};
    ///
    /// let roads = Graph::with_costs([("a", "b", 3), ("b", "c", 4), ("a", "c", 9)], &GraphOptions::new())?;
    /// assert_eq!(roads.path("a", "c").found().unwrap().states(), ["a", "b", "c"]);
    /// # Ok::<(), wavemeet::puzzles::PuzzleError>(())
    /// ```
    ///
    /// # Errors
    /// Also if a cost is too large to be kept exactly.
    pub fn with_costs(
        edges: impl IntoIterator<Item = (N, N, impl Into<Cost>)>,
        options: &GraphOptions,
    ) -> Result<Self, PuzzleError> {
        Self::collect(edges.into_iter().map(|(from, to, cost)| (from, to, Some(cost.into()))), options)
    }

    fn collect(edges: impl Iterator<Item = (N, N, Option<Cost>)>, options: &GraphOptions) -> Result<Self, PuzzleError> {
        let (mut names, mut list, budget) = (Values::new(), EdgeList::default(), &Budget::new());
        for (from, to, cost) in edges {
            list.add((names.add(from, budget)?, names.add(to, budget)?), cost, options.directed, budget)?;
        }
        Ok(list.into_graph((names.len(), names), options, None, Vec::new(), budget)?)
    }

    /// The vertex with this name, if there is one.
    pub fn state<Q: Hash + Eq + ?Sized>(&self, name: &Q) -> Option<Vertex>
    where
        N: Borrow<Q>,
    {
        self.names().find(name).map(state)
    }

    /// A shortest path between two names, or where edges have costs a cheapest one. An end that is no vertex is blocked.
    pub fn path<Q: Hash + Eq + ?Sized>(&self, start: &Q, goal: &Q) -> Outcome<Path<N>>
    where
        N: Borrow<Q> + Clone,
    {
        self.named_path(self.state(start), self.state(goal)).map(|path| path.map(N::clone))
    }
}

impl<N: Name + ?Sized, S: State> Graph<N, S> {
    /// The number of vertices.
    #[inline]
    pub fn len(&self) -> usize {
        self.0.outgoing.lists.vertices()
    }

    /// Is there no vertex?
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Every vertex, in the order of first mention.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = S> + use<N, S> {
        (0..self.len() as u32).map(state)
    }

    /// The name of a vertex, if this graph has so many.
    pub fn name(&self, vertex: S) -> Option<&N> {
        self.contains(vertex).then(|| self.name_of(vertex))
    }

    /// What the reader skipped, or suspects to be a mistake.
    pub fn warnings(&self) -> &[String] {
        &self.0.warnings
    }

    pub(super) fn names(&self) -> &N::Table {
        &self.0.names
    }

    pub(super) fn name_of(&self, vertex: S) -> &N {
        N::get(self.names(), number(vertex) as usize)
    }

    pub(super) fn named_path(&self, start: Option<S>, goal: Option<S>) -> Outcome<Path<&N>> {
        let Some(start) = start else { return Outcome::Unreachable(Proof::StartBlocked) };
        let Some(goal) = goal else { return Outcome::Unreachable(Proof::GoalBlocked) };
        Search::new(self).path(start, goal).map(|path| path.map(|vertex| self.name_of(vertex)))
    }

    /// For [`Notation::parse`]: the vertex that `text` was `found` to name.
    pub(super) fn parsed(&self, text: &str, found: Option<u32>) -> Result<Option<S>, PuzzleError> {
        match found {
            None if self.is_empty() => {
                refuse!("the graph has no vertex {}, since it has no edges at all", quoted(text))
            }
            None => refuse!("the graph has no vertex {}", quoted(text)),
            found => Ok(found.map(state)),
        }
    }

    #[inline]
    fn incoming(&self) -> &Arcs {
        self.0.incoming.as_ref().unwrap_or(&self.0.outgoing)
    }
}

#[inline(always)]
pub(super) fn state<S: State>(number: u32) -> S {
    S::from_index(number.into())
}

#[inline(always)]
fn number(vertex: impl State) -> u32 {
    vertex.to_index() as u32
}

/// The edges that have been given so far, between the numbers of their ends.
#[derive(Default)]
pub(super) struct EdgeList {
    pub edges: BudgetedVec<(u32, u32)>,
    are_one_way: BudgetedVec<bool>,
    /// Empty, or one for each edge.
    weights: Weights,
    reservation: Reservation,
}

impl EdgeList {
    #[inline]
    pub fn add(
        &mut self,
        ends: (u32, u32),
        cost: Option<Cost>,
        is_one_way: bool,
        budget: &Budget,
    ) -> Result<(), PuzzleError> {
        if let Some(cost) = cost {
            self.weights.push(cost)?;
            self.reservation.cover(self.weights.bytes(), budget)?;
        }
        self.edges.push(ends, budget)?;
        Ok(self.are_one_way.push(is_one_way, budget)?)
    }

    pub fn into_graph<N: Name + ?Sized, S>(
        self,
        names: (usize, N::Table),
        options: &GraphOptions,
        costs: Option<&Weights>,
        warnings: Vec<String>,
        budget: &Budget,
    ) -> Result<Graph<N, S>, Stop> {
        let Self { edges, are_one_way, weights, .. } = self;
        let weights = costs.or(Some(&weights)).filter(|weights| weights.len() > 0);
        let one_way = (options.directed || are_one_way.contains(&true)).then_some(|edge| are_one_way[edge]);
        Graph::from_edges(names, &edges, one_way, weights, warnings, budget)
    }
}

impl<N: Name + ?Sized, S> Graph<N, S> {
    /// `one_way` tells the edges that are, by their places, and is `None` for an undirected graph.
    pub(super) fn from_edges(
        (vertices, names): (usize, N::Table),
        edges: &[(u32, u32)],
        one_way: Option<impl Fn(usize) -> bool + Sync>,
        weights: Option<&Weights>,
        warnings: Vec<String>,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let arcs = |is_reversed: bool| {
            let along =
                edges.iter().map(move |&(from, to)| if is_reversed { (to, from) } else { (from, to) }).enumerate();
            let both_ways =
                along.clone().filter(|&(edge, _)| !one_way.as_ref().is_some_and(|is_one_way| is_one_way(edge)));
            along.chain(both_ways.map(|(edge, (from, to))| (edge, (to, from))))
        };
        let build = |&is_reversed: &bool, budget: &Budget| Arcs::new(vertices, || arcs(is_reversed), weights, budget);
        let sides = &[false, true][..1 + usize::from(one_way.is_some())];
        let built = match edges.len() < EDGES_FOR_THREADS {
            true => sides.iter().map(|side| build(side, budget)).collect(),
            false => budget.side_by_side(sides, build),
        };
        let mut built = built?.into_iter();
        let (outgoing, incoming) = (built.next().expect("there is a first side"), built.next());
        let units = weights.map_or(Units::WHOLE, Weights::units);
        Ok(Self(
            Arc::new(Shared { names, outgoing, incoming, units, has_costs: weights.is_some(), warnings }),
            PhantomData,
        ))
    }
}

impl<N: Name + ?Sized, S: State> Space for Graph<N, S> {
    type State = S;

    fn successors(&self, vertex: S, emit: impl FnMut(S)) {
        self.0.outgoing.lists.of(number(vertex)).iter().copied().map(state).for_each(emit);
    }

    #[inline]
    fn contains(&self, vertex: S) -> bool {
        vertex.to_index() < self.len() as u64
    }

    fn can_leave(&self, vertex: S) -> bool {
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

    fn as_weighted(&self) -> Option<&impl Weighted<State = S>> {
        self.0.has_costs.then_some(self)
    }

    fn as_strategy(&self) -> Option<&(impl Strategy<State = S> + Reversible)> {
        Some(self)
    }
}

impl<N: Name + ?Sized, S: State> Reversible for Graph<N, S> {
    fn predecessors(&self, vertex: S, emit: impl FnMut(S)) {
        self.incoming().lists.of(number(vertex)).iter().copied().map(state).for_each(emit);
    }

    fn any_predecessor(&self, vertex: S, test: impl FnMut(S) -> bool) -> bool {
        self.incoming().lists.of(number(vertex)).iter().copied().map(state).any(test)
    }
}

/// In a graph without costs, each edge costs 1.
impl<N: Name + ?Sized, S: State> Weighted for Graph<N, S> {
    type Weight = u64;

    #[inline]
    fn weighted_successors(&self, vertex: S, mut emit: impl FnMut(S, u64)) {
        self.0.outgoing.each(number(vertex), |other, weight| emit(state(other), weight));
    }

    fn has_weighted_predecessors(&self) -> bool {
        true
    }

    #[inline]
    fn weighted_predecessors(&self, vertex: S, mut emit: impl FnMut(S, u64)) {
        self.incoming().each(number(vertex), |other, weight| emit(state(other), weight));
    }

    fn append_edges(&self, direction: Direction, vertices: &[S], first: u32, edges: &mut Vec<Edge<S>>) -> bool {
        let arcs = if direction == Direction::Forward { &self.0.outgoing } else { self.incoming() };
        vertices.iter().for_each(|&vertex| arcs.prefetch(number(vertex)));
        for (parent, &vertex) in (first..).zip(vertices) {
            arcs.each(number(vertex), |other, weight| edges.push(Edge { state: state(other), parent, weight }));
        }
        true
    }

    fn units(&self) -> Units {
        self.0.units
    }
}

impl<N: Name + ?Sized, S: State> Strategy for Graph<N, S> {}

impl<N: Borrow<str> + Hash + Eq + Send + Sync> Notation for Graph<N> {
    fn parse(&self, text: &str) -> Result<Option<Vertex>, PuzzleError> {
        self.parsed(text, self.names().find(text))
    }

    fn write(&self, vertex: Vertex, out: &mut String) {
        out.push_str(self.name_of(vertex).borrow());
    }
}

impl<N: Name + ?Sized, S> Clone for Graph<N, S> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<N: Name + ?Sized, S: State> fmt::Debug for Graph<N, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let directed = !self.is_undirected();
        f.debug_struct("Graph").field("vertices", &self.len()).field("directed", &directed).finish_non_exhaustive()
    }
}

impl<N: Name + Borrow<str> + ?Sized, S: State> Fingerprinted for Graph<N, S> {
    fn fingerprint(&self) -> Fingerprint {
        let texts = self.vertices().map(|vertex| self.name_of(vertex).borrow());
        let (names, lists) = (Fingerprint::new("graph").and_texts(texts), &self.0.outgoing.lists);
        names.and_numbers(
            (0..lists.vertices() as u32).flat_map(|vertex| lists.of(vertex).iter().copied().chain([u32::MAX])),
        )
    }
}
