//! Splits a bipartite space into its even and its odd states, so that a level reads one half and writes the other.
//!
//! One move joins the states in pairs, each of an even state and an odd one. A pair has the same index in both halves,
//! so each half is laid out like the whole with the first dial or the top bit halved, and the same kernels sweep it.
//!
//! ```text
//!         a pair                                              a state's parity
//! dials   the first dial at 2h and at 2h + 1                  that of the sum of its positions
//! flips   a state without the top bit, and one a move away    that of some bits, of which each move flips an odd number
//! ```

use super::dials::DialSweep;
use super::flips::FlipSweep;
use super::sweep::Sweep;
use crate::space::dials::layout::Blocks;
use crate::space::dials::structure::Dials;
use crate::space::direction::Direction;
use crate::space::flips::Flips;
use crate::space::structure::Structure;

pub(crate) struct ParitySplit {
    /// The moves from either half into the other.
    pub sweep: Box<dyn Sweep>,
    /// A number above every index in a half.
    pub bound: u64,
    /// The stretches in a half.
    pub stretches: usize,
    pairing: Pairing,
}

enum Pairing {
    FirstDial(Blocks),
    Flip { mask: u64, parity_bits: u64 },
}

impl ParitySplit {
    /// Returns `None` unless every move changes the parity and can be undone, and the layout can be halved.
    pub fn new(structure: Structure) -> Option<Self> {
        match structure {
            Structure::Dials(dials) => Self::of_dials(dials),
            Structure::Flips(flips) => Self::of_flips(flips),
            Structure::Plane(_) => None,
        }
    }

    fn of_dials(dials: &Dials) -> Option<Self> {
        let blocks = dials.layout.blocks().filter(|blocks| blocks.outer >= 2)?;
        let mut steps = dials.moves(Direction::Forward).iter().map(|one| one.steps[0]);
        let is_even = |dial: usize| dials.sizes()[dial].is_multiple_of(2);
        let has_pairs = is_even(0) && steps.clone().any(|step| step.dial == 0);
        let is_bipartite = dials.are_independent && steps.all(|step| is_even(step.dial) || !step.wraps());
        if !has_pairs || !is_bipartite || !dials.is_undirected {
            return None;
        }
        let sweep = Box::new(DialSweep::between_halves(dials)?);
        Some(Self::with(sweep, blocks.bound / 2, Pairing::FirstDial(blocks.clone())))
    }

    fn of_flips(flips: &Flips) -> Option<Self> {
        let bound = Some(flips.bound() / 2).filter(|&half| half >= 1 << Flips::FEWEST_BITS)?;
        let mask = *flips.masks().iter().find(|&&mask| mask >= bound)?;
        let pairing = Pairing::Flip { mask, parity_bits: odd_in_each(flips.masks())? };
        let sweep = FlipSweep::new(flips.masks().iter().map(|&other| if other < bound { other } else { other ^ mask }));
        Some(Self::with(Box::new(sweep), bound, pairing))
    }

    fn with(sweep: Box<dyn Sweep>, bound: u64, pairing: Pairing) -> Self {
        Self { stretches: (bound / 64 / sweep.stretch() as u64) as usize, sweep, bound, pairing }
    }

    pub fn parity(&self, state: u64) -> usize {
        let sum = match &self.pairing {
            Pairing::FirstDial(blocks) => blocks.positions(state).fold(0, u32::wrapping_add),
            Pairing::Flip { parity_bits, .. } => (state & parity_bits).count_ones(),
        };
        sum as usize % 2
    }

    /// Is this the index of a state, and not of padding?
    #[inline]
    pub fn holds(&self, index: u64) -> bool {
        match &self.pairing {
            Pairing::FirstDial(blocks) => index % blocks.block_bits < blocks.block_states,
            Pairing::Flip { .. } => true,
        }
    }

    /// The index of a state in its half.
    pub fn index(&self, state: u64) -> u64 {
        match &self.pairing {
            Pairing::FirstDial(Blocks { strides, .. }) => state / strides[0] / 2 * strides[0] + state % strides[0],
            Pairing::Flip { mask, .. } => state.min(state ^ mask),
        }
    }

    /// The state that has this index in one half.
    pub fn state(&self, index: u64, parity: usize) -> u64 {
        let [lesser, greater] = self.pair(index);
        if self.parity(lesser) == parity { lesser } else { greater }
    }

    /// The two states that have this index. The first is the lesser, and grows with the index.
    pub fn pair(&self, index: u64) -> [u64; 2] {
        match &self.pairing {
            Pairing::FirstDial(Blocks { strides, .. }) => {
                [0, 1].map(|up| index + (index / strides[0] + up) * strides[0])
            }
            Pairing::Flip { mask, .. } => [index, index ^ mask],
        }
    }
}

/// A set of bits of which each mask has an odd number, by Gaussian elimination over GF(2).
fn odd_in_each(masks: &[u64]) -> Option<u64> {
    // An equation is a mask above its right-hand side, which is bit 0. Each lacks the leading bits of those before it.
    let mut equations: Vec<u64> = Vec::new();
    for mask in masks {
        match equations.iter().fold(mask << 1 | 1, |rest, known| rest.min(rest ^ known)) {
            0 => {}
            1 => return None,
            new => equations.push(new),
        }
    }
    let solve = |bits: u64, equation: &u64| bits | u64::from((bits & equation).count_ones() % 2) << equation.ilog2();
    Some(equations.iter().rfold(1, solve) >> 1)
}
