//! A hash that is the same for symmetric positions and for inverse ones, with no canonical form.
//!
//! A position has a byte, or *lane*, for each symmetry: the Zobrist hash of what that symmetry makes of it. Where it
//! has an inverse, it has as many lanes again for that. A symmetric position has the same lanes in another order, so a
//! digest that ignores their order is the hash.
//!
//! A move adds one vector to the lanes for each place that it touches. Stored tables depend on all of this.

use std::ops::Range;
use std::sync::Arc;

use super::points::{MAX_PLACES, Points};
use super::sequences::{Edge, Sequences};
use super::symmetries::Symmetry;
use crate::data::permutations::Transform;
use crate::kernels::isa::Isa;
use crate::kernels::power_sums::{BLOCK, Block, power_sums};
use crate::runtime::lots::mix;
use crate::runtime::prefetch::prefetch;
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, Stop};

/// About so many children are hashed, and their words prefetched, before the first is looked up.
const BATCH: usize = 256;

/// Calls a method whose constant is the number of blocks, on the best instruction set.
macro_rules! by_blocks {
    ($zobrist:expr, $own:ident.$method:ident($($argument:expr),*)) => {
        $zobrist.isa.run(
            #[inline(always)]
            || match $zobrist.blocks {
                1 => $own.$method::<1>($($argument),*),
                2 => $own.$method::<2>($($argument),*),
                3 => $own.$method::<3>($($argument),*),
                _ => $own.$method::<8>($($argument),*),
            },
        )
    };
}

/// What some lanes are the hash of.
#[derive(Clone, Copy)]
pub(super) enum View {
    Position,
    Inverse,
}

/// What each content of each place adds to the lanes.
pub(super) struct Zobrist {
    isa: Isa,
    blocks: usize,
    /// For each place, the row of its first content.
    firsts: Vec<usize>,
    rows: BudgetedVec<Block>,
}

/// Some positions, each with the state of the sequence that led to it, and that sequence's first move.
#[derive(Default)]
pub(super) struct Nodes {
    lanes: Vec<Block>,
    contents: Vec<u8>,
    pub tags: Vec<Edge>,
}

/// What a move makes of one of some [`Nodes`].
#[derive(Clone, Copy)]
pub(super) struct Child {
    pub hash: u64,
    pub parent: u32,
    pub turn: u16,
    pub next: u32,
}

/// What one level of a walk in batches works in.
#[derive(Default)]
pub(super) struct Batch {
    pub nodes: Nodes,
    pub children: Vec<Child>,
    /// Those children as nodes, while they await a further test.
    pub candidates: Nodes,
}

/// The moves in one direction.
pub(super) struct Moves {
    pub zobrist: Arc<Zobrist>,
    places: usize,
    touches: Vec<Vec<Touch>>,
    /// For each touch and each content of its source: the new content, and the change in the lanes.
    turned: BudgetedVec<u8>,
    changes: BudgetedVec<Block>,
}

struct Touch {
    place: u8,
    source: u8,
    first_row: u32,
}

impl Zobrist {
    /// `shades` has a number for each colour, and colours with the same number hash alike. For cosets it is the colour's
    /// orbit under the subgroup. Each symmetry must keep such colours together.
    pub fn new(
        points: &Points,
        symmetries: &[Symmetry],
        shades: &[u16],
        views: &[View],
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let views = Vec::from_iter(views.iter().flat_map(|&view| symmetries.iter().map(move |own| (own, view))));
        // A few lanes are too few bits, so they are repeated with other random numbers.
        let copies =
            (0..(BLOCK / views.len()).max(1) as u64).flat_map(|copy| views.iter().map(move |view| (copy, view)));
        let blocks = Some(views.len().div_ceil(BLOCK)).filter(|&blocks| blocks <= 3).unwrap_or(8);
        let (mut firsts, mut rows) = (Vec::new(), BudgetedVec::default());
        for place in &points.places {
            budget.check()?;
            firsts.push(rows.len() / blocks);
            for content in 0..place.colours.len() {
                let mut row = vec![Block::default(); blocks];
                for (point, colour) in place.points.clone().zip(points.round(place, content)) {
                    for (lane, (copy, &(symmetry, view))) in copies.clone().enumerate() {
                        let (point, colour) = match view {
                            View::Position => (symmetry.points[point], symmetry.colours[usize::from(colour)]),
                            View::Inverse => (symmetry.colours[usize::from(colour)], symmetry.points[point]),
                        };
                        let random = mix(copy << 32 | u64::from(point) << 16 | u64::from(shades[usize::from(colour)]));
                        let sum = &mut row[lane / BLOCK].0[lane % BLOCK];
                        *sum = sum.wrapping_add(random as u8);
                    }
                }
                rows.extend(&row, budget)?;
            }
        }
        Ok(Self { isa: Isa::of(budget), blocks, firsts, rows })
    }

    fn row(&self, place: usize, content: usize) -> &[Block] {
        &self.rows[(self.firsts[place] + content) * self.blocks..][..self.blocks]
    }

    pub fn hash(&self, contents: &[u8]) -> u64 {
        by_blocks!(self, self.hash_in(contents))
    }

    /// Adds a position to `nodes`.
    pub fn push(&self, contents: &[u8], tag: Edge, nodes: &mut Nodes) {
        by_blocks!(self, self.push_lanes_in(contents, &mut nodes.lanes));
        nodes.contents.extend(contents);
        nodes.tags.push(tag);
    }

    #[inline(always)]
    fn hash_in<const N: usize>(&self, contents: &[u8]) -> u64 {
        digest(self.isa, &self.lanes::<N>(contents))
    }

    #[inline(always)]
    fn push_lanes_in<const N: usize>(&self, contents: &[u8], lanes: &mut Vec<Block>) {
        lanes.extend(self.lanes::<N>(contents));
    }

    #[inline(always)]
    fn lanes<const N: usize>(&self, contents: &[u8]) -> [Block; N] {
        let (rows, mut lanes) = (self.rows.as_chunks::<N>().0, [Block::default(); N]);
        for (first, &content) in self.firsts.iter().zip(contents) {
            add(&mut lanes, &rows[first + usize::from(content)]);
        }
        lanes
    }
}

impl Nodes {
    pub fn clear(&mut self) {
        self.lanes.clear();
        self.contents.clear();
        self.tags.clear();
    }

    /// Splits them into runs that have about [`BATCH`] children.
    pub fn in_batches(&self, sequences: &Sequences) -> impl Iterator<Item = Range<usize>> + use<> {
        let (count, size) = (self.tags.len(), BATCH.div_ceil(sequences.edges(0).len().max(1)));
        (0..count).step_by(size).map(move |first| first..count.min(first + size))
    }

    /// Replaces `children` by those of some `parents`, with no hashes.
    pub fn list_children(&self, parents: Range<usize>, sequences: &Sequences, children: &mut Vec<Child>) {
        children.clear();
        for parent in parents {
            let child = |&Edge { turn, next }| Child { hash: 0, parent: parent as u32, turn, next };
            children.extend(sequences.edges(self.tags[parent].next).iter().map(child));
        }
    }
}

impl Moves {
    pub fn new(points: &Points, turns: &[Transform], zobrist: Arc<Zobrist>, budget: &Budget) -> Result<Self, Stop> {
        let (mut touches, mut turned, mut changes) = (Vec::new(), BudgetedVec::default(), BudgetedVec::default());
        for turn in turns {
            budget.check()?;
            let mut own = Vec::new();
            for (at, place) in points.places.iter().enumerate().filter(|(_, place)| turn.touches(place.number)) {
                let (source, twist) = points.source(turn, place);
                own.push(Touch { place: at as u8, source: source as u8, first_row: turned.len() as u32 });
                for old in 0..place.colours.len() {
                    let new = points.round(place, old).nth(twist).map_or(0, usize::from) - place.colours.start;
                    turned.push(new as u8, budget)?;
                    for (new, old) in zobrist.row(at, new).iter().zip(zobrist.row(source, old)) {
                        changes
                            .push(Block(std::array::from_fn(|lane| new.0[lane].wrapping_sub(old.0[lane]))), budget)?;
                    }
                }
            }
            touches.push(own);
        }
        Ok(Self { zobrist, places: points.places.len(), touches, turned, changes })
    }

    pub fn contents<'a>(&self, nodes: &'a Nodes, number: usize) -> &'a [u8] {
        &nodes.contents[number * self.places..][..self.places]
    }

    /// Makes a move. `after` must begin as a copy of `before`.
    #[inline(always)]
    pub fn apply(&self, turn: u16, before: &[u8], after: &mut [u8]) {
        for touch in &self.touches[usize::from(turn)] {
            after[usize::from(touch.place)] = self.turned[touch.row(before)];
        }
    }

    /// Replaces `children` by those of some `parents`. It prefetches the word of `filter` that each will be sought in.
    pub fn hash_children<T>(
        &self,
        parents: (&Nodes, Range<usize>),
        sequences: &Sequences,
        filter: &[T],
        children: &mut Vec<Child>,
    ) {
        by_blocks!(self.zobrist, self.hash_children_in(parents, sequences, filter, children));
    }

    /// Replaces `nodes` by these children of `parents`. Each inherits its first move, unless this `is_first`.
    pub fn make_children(&self, parents: &Nodes, children: &[Child], is_first: bool, nodes: &mut Nodes) {
        nodes.clear();
        by_blocks!(self.zobrist, self.make_children_in(parents, children, is_first, nodes));
    }

    #[inline(always)]
    fn hash_children_in<const N: usize>(
        &self,
        (nodes, parents): (&Nodes, Range<usize>),
        sequences: &Sequences,
        filter: &[impl Sized],
        children: &mut Vec<Child>,
    ) {
        // A local vector keeps its length in a register, and a byte is never past the end of this array.
        let (mut list, mut contents, isa) = (std::mem::take(children), [0; MAX_PLACES], self.zobrist.isa);
        list.clear();
        for parent in parents {
            contents[..self.places].copy_from_slice(self.contents(nodes, parent));
            let lanes = &nodes.lanes.as_chunks::<N>().0[parent];
            for &Edge { turn, next } in sequences.edges(nodes.tags[parent].next) {
                let hash = digest(isa, &self.lanes_after(turn, lanes, &contents));
                prefetch(filter, word_of(hash, filter.len()));
                list.push(Child { hash, parent: parent as u32, turn, next });
            }
        }
        *children = list;
    }

    #[inline(always)]
    fn make_children_in<const N: usize>(&self, parents: &Nodes, children: &[Child], is_first: bool, nodes: &mut Nodes) {
        for &Child { parent, turn, next, .. } in children {
            let (parent, first) = (parent as usize, nodes.contents.len());
            let before = self.contents(parents, parent);
            nodes.lanes.extend(self.lanes_after(turn, &parents.lanes.as_chunks::<N>().0[parent], before));
            nodes.contents.extend_from_slice(before);
            self.apply(turn, before, &mut nodes.contents[first..]);
            nodes.tags.push(Edge { turn: if is_first { turn } else { parents.tags[parent].turn }, next });
        }
    }

    #[inline(always)]
    fn lanes_after<const N: usize>(&self, turn: u16, lanes: &[Block; N], contents: &[u8]) -> [Block; N] {
        let (changes, mut lanes) = (self.changes.as_chunks::<N>().0, *lanes);
        for touch in &self.touches[usize::from(turn)] {
            add(&mut lanes, &changes[touch.row(contents)]);
        }
        lanes
    }
}

impl Touch {
    #[inline(always)]
    fn row(&self, contents: &[u8]) -> usize {
        self.first_row as usize + usize::from(contents[usize::from(self.source)])
    }
}

#[inline(always)]
fn add(lanes: &mut [Block], more: &[Block]) {
    for (block, more) in lanes.iter_mut().zip(more) {
        for lane in 0..BLOCK {
            block.0[lane] = block.0[lane].wrapping_add(more.0[lane]);
        }
    }
}

#[inline(always)]
fn digest(isa: Isa, lanes: &[Block]) -> u64 {
    let sums = power_sums(isa, lanes);
    let mixed = (sums ^ sums >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    mixed ^ mixed >> 32
}

/// The place of a hash among so many words. It goes by the high bits.
#[inline(always)]
pub(super) fn word_of(hash: u64, words: usize) -> usize {
    ((u128::from(hash) * words as u128) >> 64) as usize
}
