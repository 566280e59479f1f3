//! The ball's outer filter, which holds cosets of a [subgroup](super::subgroup) in place of positions.
//!
//! Several positions share a coset, so it is smaller and quicker to fill. A position within its distance has an inverse
//! that is too, so both must pass. The inverse is tried first, since several moves from one parent give it the same
//! coset: on the cube, `U` and `U'` share a probe, and so do all the half turns.

use std::ops::Range;
use std::sync::Arc;

use super::classes::Classes;
use super::filters::{Density, Filters, may_hold};
use super::hashing::{Child, Moves, Nodes, View, Zobrist, word_of};
use super::points::Points;
use super::sequences::Sequences;
use super::subgroup::Subgroup;
use super::symmetries::Symmetry;
use crate::data::permutations::Transform;
use crate::runtime::prefetch::prefetch;
use crate::space::bits::keep_where;
use crate::{Budget, Fingerprint, Stop};

/// About 3% of other cosets pass a filter with so many bits for each of its own, and a position must pass twice.
const BITS: f64 = 8.0;
/// A filter that held more of all the cosets would rule out too few.
const MOST_HELD: f64 = 0.125;

pub(super) struct Cosets {
    pub subgroup: Subgroup,
    /// These keep the hash of the inverse's coset.
    pub moves: Moves,
    pub filters: Filters,
    most_inserts: f64,
}

/// A filter that has been built, with the cosets that it holds.
pub(super) type Built<'a> = (&'a Cosets, &'a [u64]);

/// The outer filter in one round.
pub(super) struct Outer<'a> {
    pub cosets: &'a Cosets,
    filter: &'a [u64],
    sequences: &'a Sequences,
    /// The same, with only the first move of each coset.
    pub representatives: Sequences,
}

impl Cosets {
    /// Each point must have a colour of its own, and each move an inverse.
    pub fn new(
        subgroup: Subgroup,
        (points, turns): (&Points, &[Transform]),
        symmetries: &[Symmetry],
        sequences: &Arc<Sequences>,
        ball: Fingerprint,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let moves = |view| {
            let zobrist = Zobrist::new(points, symmetries, &subgroup.orbits, &[view], budget)?;
            Moves::new(points, turns, Arc::new(zobrist), budget)
        };
        let (away, moves) = (Arc::new(moves(View::Position)?), moves(View::Inverse)?);
        let classes = Classes::new(points, symmetries, &subgroup.orbits, (&away, sequences), budget)?;
        let fingerprint = ball.and_numbers(subgroup.orbits.iter().copied());
        let filters =
            Filters::new((away, sequences.clone()), classes, Density { repeats: 1.0, bits: BITS }, fingerprint);
        let most_inserts = match budget.forced().cosets {
            Some(true) => f64::INFINITY,
            _ => MOST_HELD * subgroup.log_index.exp() / symmetries.len() as f64,
        };
        Ok(Self { subgroup, moves, filters, most_inserts })
    }

    /// Would a filter for this distance hold a small enough share of all cosets to be of use?
    pub fn serve(&self, distance: usize) -> bool {
        self.filters.inserts(distance) <= self.most_inserts
    }
}

impl<'a> Outer<'a> {
    pub fn new((cosets, filter): Built<'a>, sequences: &'a Sequences) -> Self {
        Self { cosets, filter, sequences, representatives: sequences.first_of_each(&cosets.subgroup.move_cosets) }
    }

    /// Replaces `children` by those of some `parents` whose inverse passes.
    pub fn passing_children(&self, (nodes, parents): (&Nodes, Range<usize>), children: &mut Vec<Child>) {
        self.cosets.moves.hash_children((nodes, parents), &self.representatives, self.filter, children);
        keep_where(children, |child| may_hold(self.filter, child.hash));
        let coset = |turn: u16| self.cosets.subgroup.move_cosets[usize::from(turn)];
        for number in 0..children.len() {
            let first = children[number];
            let edges = self.sequences.edges(nodes.tags[first.parent as usize].next).iter();
            let others = edges.filter(|edge| edge.turn != first.turn && coset(edge.turn) == coset(first.turn));
            children.extend(others.map(|edge| Child { turn: edge.turn, next: edge.next, ..first }));
        }
    }

    /// Replaces `passed` by those of the `nodes` that pass as they stand, with the lanes of `inner`. `children` are
    /// what they were made from.
    pub fn confirm(&self, nodes: &Nodes, children: &mut [Child], inner: &Zobrist, passed: &mut Nodes) {
        let moves = &self.cosets.filters.moves;
        for (number, child) in children.iter_mut().enumerate() {
            child.hash = moves.zobrist.hash(moves.contents(nodes, number));
            prefetch(self.filter, word_of(child.hash, self.filter.len()));
        }
        passed.clear();
        for number in (0..children.len()).filter(|&number| may_hold(self.filter, children[number].hash)) {
            inner.push(moves.contents(nodes, number), nodes.tags[number], passed);
        }
    }
}
