//! Kernels that take a level by reading and writing a whole bit vector.

use super::isa::Isa;
use crate::space::dials::moves::Step;

/// Moves that map stretches of a bit vector onto other stretches.
pub(crate) trait Sweep: Send + Sync {
    /// The words in a stretch. The space's bound is a whole number of stretches.
    fn stretch(&self) -> usize;

    /// The words in a block, of which a stretch is a whole number.
    fn block(&self) -> usize;

    /// The states in a stretch, without its padding.
    fn states(&self) -> u64;

    /// Writes into `out` what stretch number `stretch` held before, and every state there that is one move from the ball.
    ///
    /// Moves out of a stretch that has not changed find nothing new, and may be skipped. If that leaves nothing to
    /// do, `out` is untouched and the result is false.
    fn grow(&self, level: &SweepInput, stretch: usize, out: SweepOutput, lists: &mut SweepLists) -> bool;

    /// How many *ways* there are. A way is a group of moves that lead from any stretch into one other.
    fn ways(&self) -> usize;

    /// The stretch that a way leads to, if it is open from this one.
    fn target(&self, stretch: usize, way: usize) -> Option<usize>;

    /// Adds to the stretch `out` the states that a way leads to, for a caller that has only some of the bit vector.
    fn carry(&self, way: usize, from: Carried, out: &mut [u64], isa: Isa);

    /// The greatest number of stretches, up to `most`, that divides the space so that each part has few neighbours.
    fn aligned(&self, most: usize) -> usize;
}

/// A stretch whose states are to be moved.
#[derive(Clone, Copy)]
pub(crate) struct Carried<'a> {
    pub number: usize,
    /// Some stretches in a row, and the place of this one among them.
    pub words: &'a [u64],
    pub place: usize,
    /// Between [halves](super::parity), the parity of the half that is written.
    pub parity: usize,
}

/// Lists that a thread keeps from one stretch to a later one.
#[derive(Default)]
pub(crate) struct SweepLists {
    /// The last row, and the position there of each dial that numbers rows.
    pub row: usize,
    pub positions: Vec<u32>,
    /// The changed rows that a move comes from: those that are ORed in as they are, those whose blocks first take a step,
    /// and the others with their sources. Flips list the first block of each straight source, and the other stretches
    /// with their masks.
    pub straight: Vec<usize>,
    pub stepped: Vec<(usize, Step)>,
    pub others: Vec<(usize, usize)>,
    /// The changed rows from which only the states of one inner parity come, with that parity for the row's first block.
    pub by_parity: Vec<(usize, usize)>,
    /// Room for flips to put the straight sources in another order.
    pub parted: Vec<usize>,
    pub scratch: Option<Box<[Scratch; 3]>>,
}

/// Room for a stretch of the sweep for flips, on cache lines of its own.
#[derive(Default)]
#[repr(align(64))]
pub(crate) struct Scratch(pub [[u64; 8]; 32]);

/// What a sweep reads.
pub(crate) struct SweepInput<'a> {
    /// The states visited so far.
    pub ball: &'a [u64],
    /// For each stretch, did the last level add to it?
    pub changed: &'a [bool],
    /// For each block, does it hold a dead state?
    pub has_dead: &'a [bool],
    /// Between [halves](super::parity), the parity of the half that is written. `has_dead` is of that half too, since a
    /// block covers another by way of states that this level visits.
    pub parity: usize,
    pub isa: Isa,
}

/// What a sweep writes for one stretch.
pub(crate) struct SweepOutput<'a> {
    /// The stretch's states that were visited before this level.
    pub before: &'a [u64],
    pub words: &'a mut [u64],
    /// For each block: can the next level do without the moves that stay within it? False is always safe. On entry it
    /// holds what was written a level ago.
    pub is_covered: &'a mut [bool],
}
