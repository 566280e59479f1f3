//! The nodes of one dial, and the operations on the functions that they stand for.
//!
//! Each operation takes the layers from its own downward, and remembers its results in the first of them. It calls
//! operations only on the layers below, so one row of scratch space for each layer is enough.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::{Hash, Hasher};

use super::value::Value;
use crate::runtime::budget::Budget;
use crate::runtime::rows::Rows;
use crate::runtime::stop::Stop;
use crate::runtime::table::BudgetedTable;
use crate::runtime::vec::BudgetedVec;
use crate::space::dials::moves::Step;
use crate::store::automaton::{EMPTY, FULL};

/// A function of the dials from some layer on: a node's, plus a value. After the last layer, the node is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Edge<V = u32> {
    pub value: V,
    pub node: u32,
}

impl<V: Value> Hash for Edge<V> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.value.hash_with(self.node, hasher);
    }
}

impl<V: Value> Edge<V> {
    /// The function that reaches no state.
    pub const NOWHERE: Self = Self { value: V::MAX, node: u32::MAX };

    #[inline(always)]
    pub fn is_nowhere(self) -> bool {
        self.node == Self::NOWHERE.node
    }

    #[inline(always)]
    pub fn plus(self, value: V) -> Self {
        Self { value: self.value.saturating_add(value), ..self }
    }
}

/// The edges that may still be made before the work pauses with [`Stop::States`].
pub(super) struct Work<'a> {
    pub left: u64,
    pub budget: &'a Budget<'a>,
}

impl Work<'_> {
    #[inline]
    pub fn spend(&mut self, edges: usize) -> Result<(), Stop> {
        let before = self.left;
        self.left = before.checked_sub(edges as u64).ok_or(Stop::States)?;
        if before >> 12 == self.left >> 12 { Ok(()) } else { self.budget.check() }
    }
}

pub(super) struct Nodes<V = u32> {
    pub edges: Rows<Edge<V>>,
    /// For each node, the greatest value of its function.
    pub greatest: BudgetedVec<V>,
}

pub(super) struct Layer<V = u32> {
    pub dial: usize,
    pub nodes: Nodes<V>,
    /// This dial's layer in the automaton of the dead states.
    pub dead: Rows<u32>,
    /// The numbers of the moves whose first dial this is.
    pub moves: Vec<u32>,
    /// The node that is being made, its positions whose moves are still to be tried, and the same by their values.
    pub row: BudgetedVec<Edge<V>>,
    pub is_waiting: BudgetedVec<bool>,
    pub queue: BinaryHeap<Reverse<(V, u32)>>,
    minima: BudgetedTable<((u32, u32, V), u32)>,
    /// By a node and the number of a move.
    images: BudgetedTable<((u32, u32), Edge<V>)>,
    /// These two go by a node and a node of `dead`.
    restrictions: BudgetedTable<((u32, u32), Edge<V>)>,
    pub saturations: BudgetedTable<((u32, u32), Edge<V>)>,
}

impl<V: Value> Layer<V> {
    pub fn new(dial: usize, dead: Rows<u32>, budget: &Budget) -> Result<Self, Stop> {
        let size = dead.get(EMPTY).len();
        let nodes = Nodes { edges: Rows::new(size), greatest: BudgetedVec::default() };
        let (row, is_waiting) =
            (BudgetedVec::filled(Edge::NOWHERE, size, budget)?, BudgetedVec::filled(false, size, budget)?);
        let (moves, queue, minima, images, restrictions, saturations) = Default::default();
        Ok(Self { dial, nodes, dead, moves, row, is_waiting, queue, minima, images, restrictions, saturations })
    }

    /// Turns `row` into a node. A value that is too large for one counts as a lack of memory.
    #[inline(never)]
    pub fn finish_row(&mut self, below: &[Self], work: &mut Work) -> Result<Edge<V>, Stop> {
        work.spend(self.row.len())?;
        let value = self.row.iter().map(|edge| edge.value).min().unwrap_or(V::MAX);
        if value == V::MAX {
            return Ok(Edge::NOWHERE);
        }
        self.row.iter_mut().for_each(|edge| edge.value = edge.value - if edge.is_nowhere() { V::ZERO } else { value });
        let node = self.nodes.edges.number(&self.row, work.budget)?;
        if node as usize == self.nodes.greatest.len() {
            let most = |edge: &Edge<V>| {
                edge.plus(below.first().map_or(V::ZERO, |next| next.nodes.greatest[edge.node as usize])).value
            };
            let greatest = self.row.iter().filter(|edge| !edge.is_nowhere()).map(most).max().unwrap_or(V::ZERO);
            if greatest.saturating_add(value) >= V::LIMIT {
                return Err(Stop::Memory);
            }
            self.nodes.greatest.push(greatest, work.budget)?;
        }
        Ok(Edge { value, node })
    }
}

/// The lesser of two functions, at each state.
#[inline(always)]
pub(super) fn minimum<V: Value>(
    layers: &mut [Layer<V>],
    a: Edge<V>,
    b: Edge<V>,
    work: &mut Work,
) -> Result<Edge<V>, Stop> {
    let (low, high) = if (a.value, a.node) <= (b.value, b.node) { (a, b) } else { (b, a) };
    if high.is_nowhere() || low.node == high.node {
        return Ok(low);
    }
    Ok(Edge { node: minimum_of_nodes(layers, (low.node, high.node, high.value - low.value), work)?, ..low })
}

fn minimum_of_nodes<V: Value>(layers: &mut [Layer<V>], key: (u32, u32, V), work: &mut Work) -> Result<u32, Stop> {
    let (layer, below) = layers.split_first_mut().expect("there is only one node after the last layer");
    if let Some(known) = layer.minima.get(&key) {
        return Ok(known);
    }
    let (low, high, gap) = key;
    let (lows, highs) = (layer.nodes.edges.get(low), layer.nodes.edges.get(high));
    for ((edge, &low), &high) in layer.row.iter_mut().zip(lows).zip(highs) {
        *edge = minimum(below, low, high.plus(gap), work)?;
    }
    let node =
        if *layer.row == *lows { work.spend(lows.len()).map(|()| low)? } else { layer.finish_row(below, work)?.node };
    layer.minima.get_or_add(key, node, work.budget)
}

/// The function after these `steps`, which are the rest of the move with this `number`.
pub(super) fn image<V: Value>(
    layers: &mut [Layer<V>],
    edge: Edge<V>,
    number: u32,
    steps: &[Step],
    work: &mut Work,
) -> Result<Edge<V>, Stop> {
    let (Some((layer, below)), [step, later @ ..], false) = (layers.split_first_mut(), steps, edge.is_nowhere()) else {
        return Ok(edge);
    };
    if let Some(known) = layer.images.get(&(edge.node, number)) {
        return Ok(known.plus(edge.value));
    }
    layer.row.fill(Edge::NOWHERE);
    for (from, &child) in (0..).zip(layer.nodes.edges.get(edge.node)) {
        let (to, rest) = if step.dial == layer.dial { (step.take(from), later) } else { (Some(from), steps) };
        if let Some(to) = to {
            layer.row[to as usize] = image(below, child, number, rest, work)?;
        }
    }
    let made = layer.finish_row(below, work)?;
    Ok(layer.images.get_or_add((edge.node, number), made, work.budget)?.plus(edge.value))
}

/// The function without the states of `dead`, which is a node of the dead states' automaton.
#[inline(always)]
pub(super) fn restriction<V: Value>(
    layers: &mut [Layer<V>],
    edge: Edge<V>,
    dead: u32,
    work: &mut Work,
) -> Result<Edge<V>, Stop> {
    match dead {
        EMPTY => Ok(edge),
        _ if dead == FULL || edge.is_nowhere() => Ok(Edge::NOWHERE),
        _ => Ok(restriction_of_node(layers, edge.node, dead, work)?.plus(edge.value)),
    }
}

fn restriction_of_node<V: Value>(
    layers: &mut [Layer<V>],
    node: u32,
    dead: u32,
    work: &mut Work,
) -> Result<Edge<V>, Stop> {
    let (layer, below) = layers.split_first_mut().expect("after the last layer, all is dead or nothing");
    if let Some(known) = layer.restrictions.get(&(node, dead)) {
        return Ok(known);
    }
    for ((edge, &child), &dead) in layer.row.iter_mut().zip(layer.nodes.edges.get(node)).zip(layer.dead.get(dead)) {
        *edge = restriction(below, child, dead, work)?;
    }
    let made = layer.finish_row(below, work)?;
    layer.restrictions.get_or_add((node, dead), made, work.budget)
}
