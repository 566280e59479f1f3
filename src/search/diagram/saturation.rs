//! Builds the diagram of the distances by saturation.
//!
//! A node is *saturated* if no move of its own dial and the later ones lowers any of its values. To saturate a node,
//! saturate its children. Then make each move whose first dial is its own, from the position of least value first, and
//! saturate each child that this improves. Every value is the length of a real path, and at the saturated root no move
//! shortens one, so all are shortest.

use std::cmp::Reverse;

use super::distances::{AnyDiagram, Diagram};
use super::layer::{Edge, Layer, Work, image, minimum, restriction};
use super::value::Value;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::space::dials::moves::Move;
use crate::space::dials::structure::Dials;
use crate::space::direction::Direction;
use crate::store::automaton::{Automaton, FULL};

/// Each dial takes a call on the stack, so there may be no more than this.
pub(super) const MOST_DIALS: usize = 1024;
/// With weights up to this, narrow values hold a path of a million moves.
const MOST_NARROW_WEIGHT: u64 = 1 << 10;

/// A diagram that is being built. All that it has worked out is kept when it pauses.
pub(super) struct Saturation<V = u32> {
    dials: Dials,
    direction: Direction,
    weights: Vec<V>,
    layers: Vec<Layer<V>>,
    sources: Edge<V>,
    dead: u32,
}

/// The moves, and what each adds to a value.
struct Rules<'a, V> {
    moves: &'a [Move],
    weights: &'a [V],
}

impl<V: Value> Saturation<V> {
    /// Begins with the value 0 for each of `sources`. The `weights` of the moves are below [`Value::LIMIT`].
    pub fn new(
        dials: &Dials,
        direction: Direction,
        weights: Vec<V>,
        [sources, dead]: [Automaton; 2],
        work: &mut Work,
    ) -> Result<Self, Stop> {
        let layers = dead.layers.into_iter().enumerate().map(|(dial, dead)| Layer::new(dial, dead, work.budget));
        let (mut layers, moves) = (layers.collect::<Result<Vec<_>, _>>()?, dials.moves(direction));
        (0..).zip(moves).for_each(|(number, one)| layers[one.steps[0].dial].moves.push(number));
        let mut edges = BudgetedVec::collect([Edge::NOWHERE, Edge { value: V::ZERO, node: 0 }], work.budget)?;
        for (dial, rows) in sources.layers.iter().enumerate().rev() {
            let (layer, below) = layers[dial..].split_first_mut().expect("it is a dial");
            let mut own = BudgetedVec::default();
            for row in (0..rows.len() as u32).map(|node| rows.get(node)) {
                layer.row.iter_mut().zip(row).for_each(|(edge, &next)| *edge = edges[next as usize]);
                own.push(layer.finish_row(below, work)?, work.budget)?;
            }
            edges = own;
        }
        Ok(Self {
            dials: dials.clone(),
            direction,
            weights,
            layers,
            sources: edges[sources.root as usize],
            dead: dead.root,
        })
    }

    /// Goes on until the diagram is finished, after which nothing is left here.
    pub fn run(&mut self, work: &mut Work) -> Result<Diagram<V>, Stop> {
        let rules = Rules { moves: self.dials.moves(self.direction), weights: &self.weights };
        let root = rules.saturate(&mut self.layers, self.sources, self.dead, work)?;
        let layers = self.layers.drain(..).map(|mut layer| {
            layer.nodes.edges.finish();
            layer.nodes
        });
        Ok(Diagram { dials: self.dials.clone(), layers: layers.collect(), root, weights: self.weights.clone() })
    }
}

/// A diagram that is being built, with values of either width.
pub(super) enum AnySaturation {
    Narrow(Saturation<u32>),
    Wide(Saturation<u64>),
}

impl AnySaturation {
    /// See [`Saturation::new`].
    pub fn new(
        dials: &Dials,
        direction: Direction,
        weights: Vec<u64>,
        sets: [Automaton; 2],
        work: &mut Work,
    ) -> Result<Self, Stop> {
        if weights.iter().any(|&weight| weight > MOST_NARROW_WEIGHT) {
            return Saturation::new(dials, direction, weights, sets, work).map(Self::Wide);
        }
        Saturation::new(dials, direction, weights.iter().map(|&weight| weight as u32).collect(), sets, work)
            .map(Self::Narrow)
    }

    pub fn run(&mut self, work: &mut Work) -> Result<AnyDiagram, Stop> {
        match self {
            Self::Narrow(saturation) => saturation.run(work).map(AnyDiagram::Narrow),
            Self::Wide(saturation) => saturation.run(work).map(AnyDiagram::Wide),
        }
    }
}

impl<V: Value> Rules<'_, V> {
    /// Drops the states of `dead` from a function, and saturates what is left without entering them.
    #[inline(always)]
    fn saturate(&self, layers: &mut [Layer<V>], edge: Edge<V>, dead: u32, work: &mut Work) -> Result<Edge<V>, Stop> {
        match layers.first() {
            _ if edge.is_nowhere() || dead == FULL => Ok(Edge::NOWHERE),
            None => Ok(edge),
            Some(layer) => match layer.saturations.get(&(edge.node, dead)) {
                Some(known) => Ok(known.plus(edge.value)),
                None => Ok(self.saturate_node(layers, edge.node, dead, work)?.plus(edge.value)),
            },
        }
    }

    fn saturate_node(&self, layers: &mut [Layer<V>], node: u32, dead: u32, work: &mut Work) -> Result<Edge<V>, Stop> {
        let (layer, below) = layers.split_first_mut().expect("it has a layer");
        layer.queue.clear();
        for position in 0..layer.row.len() {
            let child = layer.nodes.edges.get(node)[position];
            let child = self.saturate(below, child, layer.dead.get(dead)[position], work)?;
            layer.set(position as u32, child)?;
        }
        while let Some(from) = layer.next_waiting() {
            work.spend(layer.moves.len())?;
            for place in 0..layer.moves.len() {
                if let Some((to, improved)) = self.make_move(layer, below, layer.moves[place], from, dead, work)? {
                    let saturated = self.saturate(below, improved, layer.dead.get(dead)[to as usize], work)?;
                    layer.set(to, saturated)?;
                }
            }
        }
        layer.finish_saturation(below, (node, dead), work)
    }

    /// Makes a move from one position of the layer's row. Returns the position that it leads to with its new child,
    /// if that is better than the old one and must be saturated.
    #[inline(never)]
    fn make_move(
        &self,
        layer: &mut Layer<V>,
        below: &mut [Layer<V>],
        number: u32,
        from: u32,
        dead: u32,
        work: &mut Work,
    ) -> Result<Option<(u32, Edge<V>)>, Stop> {
        let ((first, rest), dead) =
            (self.moves[number as usize].steps.split_first().expect("a move has a step"), layer.dead.get(dead));
        let Some(to) = first.take(from).filter(|&to| dead[to as usize] != FULL) else { return Ok(None) };
        let (old, mut moved) = (layer.row[to as usize], layer.row[from as usize].plus(self.weights[number as usize]));
        // A child that is moved as it is stays live and saturated, and so does the minimum of two such.
        let is_unchanged = rest.is_empty() && dead[from as usize] == dead[to as usize];
        if !is_unchanged {
            moved = image(below, moved, number, rest, work)?;
            moved = restriction(below, moved, dead[to as usize], work)?;
        }
        match minimum(below, old, moved, work)? {
            new if new == old => Ok(None),
            new if is_unchanged => layer.set(to, new).map(|()| None),
            new => Ok(Some((to, new))),
        }
    }
}

impl<V: Value> Layer<V> {
    /// Gives a position of the row its child, from which moves are then to be made.
    #[inline(never)]
    fn set(&mut self, position: u32, child: Edge<V>) -> Result<(), Stop> {
        (self.row[position as usize], self.is_waiting[position as usize]) = (child, !child.is_nowhere());
        self.queue.extend((!child.is_nowhere()).then_some(Reverse((child.value, position))));
        if child.value < V::LIMIT || child.is_nowhere() { Ok(()) } else { Err(Stop::Memory) }
    }

    #[inline(never)]
    fn next_waiting(&mut self) -> Option<u32> {
        let mut positions = std::iter::from_fn(|| self.queue.pop()).map(|Reverse((_, position))| position);
        positions.find(|&position| std::mem::take(&mut self.is_waiting[position as usize]))
    }

    #[inline(never)]
    fn finish_saturation(
        &mut self,
        below: &[Self],
        (node, dead): (u32, u32),
        work: &mut Work,
    ) -> Result<Edge<V>, Stop> {
        let made = self.finish_row(below, work)?;
        self.saturations.get_or_add((made.node, dead), Edge { value: V::ZERO, ..made }, work.budget)?;
        self.saturations.get_or_add((node, dead), made, work.budget)
    }
}
