//! The nodes of one dial, and the operations on the functions that they stand for.
//!
//! Each operation takes the layers from its own downward, and remembers its results in the first of them. It calls
//! operations only on the layers below, so one row of scratch space for each layer is enough.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::{Hash, Hasher};

use crate::runtime::budget::Budget;
use crate::runtime::rows::Rows;
use crate::runtime::stop::Stop;
use crate::runtime::table::BudgetedTable;
use crate::runtime::vec::BudgetedVec;
use crate::space::dials::moves::Step;
use crate::store::automaton::{EMPTY, FULL};

/// Values stay below this, so that a few can be added without overflow.
pub(super) const VALUE_LIMIT: u32 = 1 << 30;

/// A function of the dials from some layer on: a node's, plus a value. After the last layer, the node is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Edge {
    pub value: u32,
    pub node: u32,
}

/// The function that reaches no state.
pub(super) const NOWHERE: Edge = Edge { value: u32::MAX, node: u32::MAX };

impl Hash for Edge {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(u64::from(self.node) << 32 | u64::from(self.value));
    }
}

impl Edge {
    #[inline(always)]
    pub fn is_nowhere(self) -> bool {
        self.node == NOWHERE.node
    }

    #[inline(always)]
    pub fn plus(self, value: u32) -> Self {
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

pub(super) struct Nodes {
    pub edges: Rows<Edge>,
    /// For each node, the greatest value of its function.
    pub greatest: BudgetedVec<u32>,
}

pub(super) struct Layer {
    pub dial: usize,
    pub nodes: Nodes,
    /// This dial's layer in the automaton of the dead states.
    pub dead: Rows<u32>,
    /// The numbers of the moves whose first dial this is.
    pub moves: Vec<u32>,
    /// The node that is being made, its positions whose moves are still to be tried, and the same by their values.
    pub row: BudgetedVec<Edge>,
    pub is_waiting: BudgetedVec<bool>,
    pub queue: BinaryHeap<Reverse<(u32, u32)>>,
    minima: BudgetedTable<((u32, u32, u32), u32)>,
    /// By a node and the number of a move.
    images: BudgetedTable<((u32, u32), Edge)>,
    /// These two go by a node and a node of `dead`.
    restrictions: BudgetedTable<((u32, u32), Edge)>,
    pub saturations: BudgetedTable<((u32, u32), Edge)>,
}

impl Layer {
    pub fn new(dial: usize, dead: Rows<u32>, budget: &Budget) -> Result<Self, Stop> {
        let size = dead.get(EMPTY).len();
        let nodes = Nodes { edges: Rows::new(size), greatest: BudgetedVec::default() };
        let (row, is_waiting) =
            (BudgetedVec::filled(NOWHERE, size, budget)?, BudgetedVec::filled(false, size, budget)?);
        let (moves, queue, minima, images, restrictions, saturations) = Default::default();
        Ok(Self { dial, nodes, dead, moves, row, is_waiting, queue, minima, images, restrictions, saturations })
    }

    /// Turns `row` into a node. A value that is too large for one counts as a lack of memory.
    #[inline(never)]
    pub fn finish_row(&mut self, below: &[Self], work: &mut Work) -> Result<Edge, Stop> {
        work.spend(self.row.len())?;
        let value = self.row.iter().map(|edge| edge.value).min().unwrap_or(u32::MAX);
        if value == NOWHERE.value {
            return Ok(NOWHERE);
        }
        self.row.iter_mut().for_each(|edge| edge.value -= if edge.is_nowhere() { 0 } else { value });
        let node = self.nodes.edges.number(&self.row, work.budget)?;
        if node as usize == self.nodes.greatest.len() {
            let most =
                |edge: &Edge| edge.plus(below.first().map_or(0, |next| next.nodes.greatest[edge.node as usize])).value;
            let greatest = self.row.iter().filter(|edge| !edge.is_nowhere()).map(most).max().unwrap_or(0);
            if greatest.saturating_add(value) >= VALUE_LIMIT {
                return Err(Stop::Memory);
            }
            self.nodes.greatest.push(greatest, work.budget)?;
        }
        Ok(Edge { value, node })
    }
}

/// The lesser of two functions, at each state.
#[inline(always)]
pub(super) fn minimum(layers: &mut [Layer], a: Edge, b: Edge, work: &mut Work) -> Result<Edge, Stop> {
    let (low, high) = if (a.value, a.node) <= (b.value, b.node) { (a, b) } else { (b, a) };
    if high.is_nowhere() || low.node == high.node {
        return Ok(low);
    }
    Ok(Edge { node: minimum_of_nodes(layers, (low.node, high.node, high.value - low.value), work)?, ..low })
}

fn minimum_of_nodes(layers: &mut [Layer], key: (u32, u32, u32), work: &mut Work) -> Result<u32, Stop> {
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
pub(super) fn image(
    layers: &mut [Layer],
    edge: Edge,
    number: u32,
    steps: &[Step],
    work: &mut Work,
) -> Result<Edge, Stop> {
    let (Some((layer, below)), [step, later @ ..], false) = (layers.split_first_mut(), steps, edge.is_nowhere()) else {
        return Ok(edge);
    };
    if let Some(known) = layer.images.get(&(edge.node, number)) {
        return Ok(known.plus(edge.value));
    }
    layer.row.fill(NOWHERE);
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
pub(super) fn restriction(layers: &mut [Layer], edge: Edge, dead: u32, work: &mut Work) -> Result<Edge, Stop> {
    match dead {
        EMPTY => Ok(edge),
        _ if dead == FULL || edge.is_nowhere() => Ok(NOWHERE),
        _ => Ok(restriction_of_node(layers, edge.node, dead, work)?.plus(edge.value)),
    }
}

fn restriction_of_node(layers: &mut [Layer], node: u32, dead: u32, work: &mut Work) -> Result<Edge, Stop> {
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
