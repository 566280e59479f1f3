//! The positions near the goal, one of each class of symmetric ones, found by an exact BFS.
//!
//! Each is reached by the first sequence that leads to its class. The first sequence to any farther class begins with
//! one of these, since a symmetry could otherwise make it an earlier one. So the automaton can go on from them.

use std::collections::HashMap;

use super::hashing::{Moves, Nodes};
use super::points::Points;
use super::sequences::{Edge, Sequences};
use super::symmetries::Symmetry;
use crate::runtime::reservation::Reservation;
use crate::{Budget, Stop};

/// With so many in the last level, few of the positions that follow them are symmetric to each other.
const ENOUGH: usize = 768;
const DEEPEST: usize = 24;

pub(super) struct Classes {
    /// The hashes of each level.
    pub hashes: Vec<Vec<u64>>,
    /// The contents of each position in the last level, and the state of its sequence.
    pub last: Vec<(Vec<u8>, u32)>,
    /// How many times the last level is the one before it, and how many sequences were tried for each of its classes.
    pub growth: f64,
    pub redundancy: f64,
    _reservation: Reservation,
}

impl Classes {
    /// `backward` are the moves that lead away from the goal. Positions that show the same `shades` are of one class.
    pub fn new(
        points: &Points,
        symmetries: &[Symmetry],
        shades: &[u16],
        (backward, sequences): (&Moves, &Sequences),
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let (mut nodes, mut children, mut room) = (Nodes::default(), Vec::new(), Reservation::default());
        let (zobrist, mut last) = (&backward.zobrist, vec![(points.goal_contents(), 0)]);
        let goal = zobrist.hash(&last[0].0);
        let mut seen = HashMap::<_, _, ahash::RandomState>::from_iter([(goal, vec![points.goal.clone()])]);
        let (mut hashes, mut growth, mut redundancy) = (vec![vec![goal]], 0.0, 0.0);
        let enough = if budget.forced().deepens { 6 } else { ENOUGH };
        while (1..enough).contains(&last.len()) && hashes.len() <= DEEPEST {
            let (mut level, mut own, mut tried) = (Vec::new(), Vec::new(), 0);
            for (contents, state) in &last {
                nodes.clear();
                zobrist.push(contents, Edge { turn: 0, next: *state }, &mut nodes);
                backward.hash_children::<u64>((&nodes, 0..1), sequences, &[], &mut children);
                tried += children.len();
                room.cover((seen.len() + children.len()) * (3 * points.len() + 256), budget)?;
                budget.check()?;
                for child in &children {
                    let mut next = contents.clone();
                    backward.apply(child.turn, contents, &mut next);
                    // The hash only narrows the search. A position is dropped for a symmetry that is shown to fit.
                    let (colours, alike) = (points.colours(&next), seen.entry(child.hash).or_default());
                    if !alike.iter().any(|known| symmetries.iter().any(|own| own.takes(known, &colours, shades))) {
                        alike.push(colours);
                        level.push((next, child.next));
                        own.push(child.hash);
                    }
                }
            }
            (growth, redundancy) = (level.len() as f64 / last.len() as f64, tried as f64 / level.len().max(1) as f64);
            hashes.push(own);
            last = level;
        }
        Ok(Self { hashes, last, growth, redundancy, _reservation: room })
    }
}
