//! How the positions of dials are packed into a state.
//!
//! Where they might fit a bit vector, the last dials number the bits of a *block*, which is padded to whole groups of
//! 1,024 bits. The others number the blocks. With five dials of ten:
//!
//! ```text
//! state abcde  ->  bit (ab * 1024 + cde)      | 000 001 ... 999 pad | 000 001 ... 999 pad | ...
//!                                               block 00              block 01
//! ```
//!
//! Otherwise each dial has a field of bits. Seeded samples depend on both packings, so neither may change.

use crate::space::fields::FieldLayout;
use crate::space::state::State;

pub(crate) const GROUP_BITS: u64 = 1024;
/// A block takes no further dial that would bring it past this many states, since a sweep has masks of its size.
const LARGEST_BLOCK: u64 = 1 << 18;
/// Spaces with more states than this are not laid out for a bit vector.
const LARGEST_SPACE: u64 = 1 << 42;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    /// The number of positions of each dial.
    pub sizes: Vec<u32>,
    pub packing: Packing,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Packing {
    Dense(Blocks),
    Wide(FieldLayout),
}

/// A state is the sum of each dial's position times its stride.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Blocks {
    pub strides: Vec<u64>,
    /// How many of the first dials number blocks.
    pub outer: usize,
    pub block_states: u64,
    pub block_bits: u64,
    pub bound: u64,
}

impl Blocks {
    fn new(sizes: &[u32]) -> Option<Self> {
        let fits = |states: &u64| (1..=LARGEST_SPACE).contains(states);
        let states = sizes.iter().try_fold(1, |states: u64, &size| states.checked_mul(size.into()).filter(fits))?;
        // Inner dials cost more than outer ones, so take the fewest that fill nine tenths of their padded block.
        let (mut outer, mut block_states) = (sizes.len(), 1u64);
        while outer > 0
            && block_states * 10 < block_states.next_multiple_of(GROUP_BITS) * 9
            && block_states * u64::from(sizes[outer - 1]) <= LARGEST_BLOCK
        {
            outer -= 1;
            block_states *= u64::from(sizes[outer]);
        }
        let block_bits = block_states.next_multiple_of(GROUP_BITS);
        let (mut strides, mut stride) = (vec![1; sizes.len()], 1);
        for (dial, &size) in sizes.iter().enumerate().rev() {
            if dial + 1 == outer {
                stride = block_bits;
            }
            strides[dial] = stride;
            stride *= u64::from(size);
        }
        Some(Self { strides, outer, block_states, block_bits, bound: states / block_states * block_bits })
    }

    #[inline]
    pub fn positions(&self, mut state: u64) -> impl Iterator<Item = u32> {
        self.strides.iter().map(move |&stride| {
            let position = state / stride;
            state %= stride;
            position as u32
        })
    }
}

impl Layout {
    /// Returns `None` if a dial has no position, or the dials do not fit in so many `bits`.
    pub fn new(sizes: &[u32], bits: u32) -> Option<Self> {
        match Blocks::new(sizes).filter(|blocks| blocks.bound.checked_shr(bits).unwrap_or(0) == 0) {
            Some(blocks) => Some(Self { sizes: sizes.to_vec(), packing: Packing::Dense(blocks) }),
            None => Self::wide(sizes, bits),
        }
    }

    /// A field for each dial, however few they are.
    pub fn wide(sizes: &[u32], bits: u32) -> Option<Self> {
        Some(Self { sizes: sizes.to_vec(), packing: Packing::Wide(FieldLayout::new(sizes.iter().copied(), bits)?) })
    }

    #[inline]
    pub fn blocks(&self) -> Option<&Blocks> {
        if let Packing::Dense(blocks) = &self.packing { Some(blocks) } else { None }
    }

    /// Is this a state, and not padding?
    pub fn holds<S: State>(&self, state: S) -> bool {
        match &self.packing {
            Packing::Dense(blocks) => {
                state.to_index() < blocks.bound && state.to_index() % blocks.block_bits < blocks.block_states
            }
            Packing::Wide(fields) => fields.holds(state),
        }
    }

    #[inline]
    pub fn pack<S: State>(&self, positions: impl Iterator<Item = u32>) -> S {
        match &self.packing {
            Packing::Dense(blocks) => {
                S::from_index(positions.zip(&blocks.strides).map(|(at, stride)| u64::from(at) * stride).sum())
            }
            Packing::Wide(fields) => fields.pack(positions),
        }
    }

    /// The position of each dial.
    #[inline]
    pub fn positions<S: State>(&self, state: S) -> impl ExactSizeIterator<Item = u32> {
        let mut rest = self.blocks().map_or(0, |_| state.to_index());
        (0..self.sizes.len()).map(move |dial| match &self.packing {
            Packing::Dense(blocks) => {
                let position = rest / blocks.strides[dial];
                rest %= blocks.strides[dial];
                position as u32
            }
            Packing::Wide(fields) => fields.get(&state, dial),
        })
    }

    #[inline]
    pub fn position<S: State>(&self, state: &S, dial: usize) -> u32 {
        match &self.packing {
            Packing::Dense(blocks) => {
                let is_inner = dial >= blocks.outer;
                let index = if is_inner { state.to_index() % blocks.block_bits } else { state.to_index() };
                (index / blocks.strides[dial] % u64::from(self.sizes[dial])) as u32
            }
            Packing::Wide(fields) => fields.get(state, dial),
        }
    }

    /// The dials on which two states differ, in order.
    pub fn changed<S: State>(&self, a: S, b: S) -> Vec<usize> {
        match &self.packing {
            Packing::Dense(_) => {
                (0..self.sizes.len()).filter(|&dial| self.position(&a, dial) != self.position(&b, dial)).collect()
            }
            Packing::Wide(fields) => fields.nonzero(a.xor_with(&b)),
        }
    }

    /// The state with one dial, which is at `from`, set to another position.
    #[inline(always)]
    pub fn turned<S: State>(&self, state: S, dial: usize, from: u32, to: u32) -> S {
        match &self.packing {
            Packing::Dense(Blocks { strides, .. }) => {
                S::from_index(state.to_index() - u64::from(from) * strides[dial] + u64::from(to) * strides[dial])
            }
            Packing::Wide(fields) => fields.flip(state, dial, from ^ to),
        }
    }
}
