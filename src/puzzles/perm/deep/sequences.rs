//! An automaton that refuses redundant sequences of moves, found from the moves alone (Taylor and Korf, 1993).
//!
//! Short sequences are listed by length, and then in the order of their moves. One that does what an earlier one did is
//! *redundant*, and so is any that contains it. For each effect, the first sequence in that order is never refused.

use std::collections::HashMap;

use super::points::{Permutation, after, identity};
use crate::runtime::reservation::Reservation;
use crate::{Budget, Stop};

/// The most states times moves, before equal states are merged.
const MOST_EDGES: usize = 1 << 15;
const LONGEST: usize = 32;
const REFUSED: u32 = u32::MAX;

/// For each state, the moves that may follow. The empty sequence is in state 0.
pub(super) struct Sequences(Vec<Vec<Edge>>);

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub turn: u16,
    pub next: u32,
}

/// What counts as redundant.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pruning {
    Full,
    /// Only two moves that do no more than one. This keeps every shortest path, whatever states are dead.
    Shortcuts,
}

/// A sequence that is not redundant.
struct Node {
    effect: Permutation,
    /// The node of the same sequence without its first move.
    tail: usize,
}

impl Sequences {
    pub fn new(moves: &[Permutation], pruning: Pruning, budget: &Budget) -> Result<Self, Stop> {
        let (count, same) = (moves.len(), identity(moves[0].len()));
        let (mut nodes, mut table) = (vec![Node { effect: same.clone(), tail: 0 }], Vec::new());
        let (mut lengths, mut room) =
            (HashMap::<_, _, ahash::RandomState>::from_iter([(same, 0)]), Reservation::default());
        for length in 1.. {
            let level = table.len() / count..nodes.len();
            // The nodes of the last level go on as their tails do.
            let is_full = length > LONGEST || length > 1 && nodes.len() * count > MOST_EDGES;
            for node in level.clone() {
                budget.check()?;
                room.cover(nodes.len() * (4 * moves[0].len() + 8 * count + 128), budget)?;
                for (number, turn) in moves.iter().enumerate() {
                    let tail = if node == 0 { 0 } else { table[nodes[node].tail * count + number] };
                    let is_last = is_full || pruning == Pruning::Shortcuts && length == 2;
                    if tail == REFUSED || is_full {
                        table.push(tail);
                        continue;
                    }
                    let effect = after(&nodes[node].effect, turn);
                    if lengths.get(&effect).is_some_and(|&known| known < length || pruning == Pruning::Full) {
                        table.push(REFUSED);
                    } else if is_last {
                        table.push(tail);
                    } else {
                        table.push(nodes.len() as u32);
                        lengths.insert(effect.clone(), length);
                        nodes.push(Node { effect, tail: tail as usize });
                    }
                }
            }
            if nodes.len() == level.end {
                break;
            }
        }
        Ok(Self::merged(&table, count))
    }

    /// Merges the states that accept the same sequences, by Moore's method.
    fn merged(table: &[u32], moves: usize) -> Self {
        let (mut classes, mut count) = (vec![0; table.len() / moves], 0);
        loop {
            let mut rows = HashMap::<Vec<u32>, u32, ahash::RandomState>::default();
            let class = |row: &[u32]| {
                let (row, next) =
                    (row.iter().map(|&to| *classes.get(to as usize).unwrap_or(&REFUSED)), rows.len() as u32);
                *rows.entry(row.collect()).or_insert(next)
            };
            let finer = Vec::from_iter(table.chunks(moves).map(class));
            if std::mem::replace(&mut count, rows.len()) == rows.len() {
                let mut states = vec![Vec::new(); count];
                for (row, class) in rows {
                    let edges = (0..).zip(row).filter(|&(_, next)| next != REFUSED);
                    states[class as usize] = edges.map(|(turn, next)| Edge { turn, next }).collect();
                }
                return Self(states);
            }
            classes = finer;
        }
    }

    #[inline(always)]
    pub fn edges(&self, state: u32) -> &[Edge] {
        &self.0[state as usize]
    }

    /// In each state, only the first move of each kind.
    pub fn first_of_each(&self, kinds: &[u16]) -> Self {
        let firsts = |edges: &Vec<Edge>| {
            let mut is_taken = vec![false; kinds.len()];
            let mut take = |turn: u16| !std::mem::replace(&mut is_taken[usize::from(kinds[usize::from(turn)])], true);
            edges.iter().copied().filter(|edge| take(edge.turn)).collect()
        };
        Self(self.0.iter().map(firsts).collect())
    }

    /// About how many sequences of 0, 1, 2 and more moves may follow those in these `states`.
    pub fn counts(&self, states: impl Iterator<Item = u32>) -> impl Iterator<Item = f64> {
        let mut first = vec![0.0; self.0.len()];
        states.for_each(|state| first[state as usize] += 1.0);
        let longer = |counts: &Vec<f64>| {
            let mut longer = vec![0.0; counts.len()];
            for (edges, count) in self.0.iter().zip(counts) {
                edges.iter().for_each(|edge| longer[edge.next as usize] += count);
            }
            Some(longer)
        };
        std::iter::successors(Some(first), longer).map(|counts| counts.iter().sum())
    }

    /// About how many whole sequences have so many moves.
    pub fn count(&self, moves: u32) -> f64 {
        self.counts([0].into_iter()).nth(moves as usize).unwrap_or(0.0)
    }
}
