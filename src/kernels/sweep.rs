//! Kernels that take a level by reading and writing a whole bit vector.

use super::isa::Isa;
use crate::space::dials::moves::Step;

/// Moves that map stretches of a bit vector onto other stretches.
pub(crate) trait Sweep: Send + Sync {
    /// The words in a stretch. The space's bound is a whole number of stretches.
    fn stretch(&self) -> usize;

    /// Writes into `out` stretch number `stretch` of the ball, and every state there that is one move from the ball. On
    /// entry `out` holds that stretch as it was a level ago.
    ///
    /// Moves out of a stretch that has not changed find nothing new, and may be skipped. If that leaves nothing to
    /// do, `out` is untouched and the result is false.
    fn grow(&self, level: &SweepInput, stretch: usize, out: &mut [u64], lists: &mut SweepLists) -> bool;

    /// Lists where the moves out of a stretch lead, for a caller that has only some of the bit vector. It emits each
    /// target stretch with the number of the *way*, which is a group of moves that lead there.
    fn targets(&self, stretch: usize, emit: &mut dyn FnMut(usize, usize));

    /// Adds to the stretch `out` the states that a way leads to from the stretch `from`.
    fn carry(&self, way: usize, from: &[u64], out: &mut [u64], isa: Isa);
}

/// Lists that a thread keeps from one stretch to the next.
#[derive(Default)]
pub(crate) struct SweepLists {
    /// The position of each dial that numbers rows.
    pub positions: Vec<u32>,
    /// The changed rows that a move comes from: those that are ORed in as they are, those whose blocks first take a step,
    /// and the others with their sources.
    pub straight: Vec<usize>,
    pub stepped: Vec<(usize, Step)>,
    pub others: Vec<(usize, usize)>,
}

/// What a sweep reads.
pub(crate) struct SweepInput<'a> {
    /// The states visited so far.
    pub ball: &'a [u64],
    /// For each stretch, did the last level add to it?
    pub changed: &'a [bool],
    pub isa: Isa,
}
