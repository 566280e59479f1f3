//! Moves that turn one of several dials, and the numbering of their states.
//!
//! The last dials number the bits of a *block*, which is padded to whole groups of 1,024 bits. The others number the
//! blocks. With five dials of ten:
//!
//! ```text
//! state abcde  ->  bit (ab * 1024 + cde)      | 000 001 ... 999 pad | 000 001 ... 999 pad | ...
//!                                               block 00              block 01
//! ```

pub(crate) const GROUP_BITS: u64 = 1024;
/// A block takes no further dial that would bring it past this many states, since a sweep has masks of its size.
const LARGEST_BLOCK: u64 = 1 << 18;
/// Spaces with more states than this are not laid out for a bit vector.
const LARGEST_SPACE: u64 = 1 << 42;

/// One dial of [`Dials`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Dial {
    /// Its number of positions.
    pub size: u64,
    /// What one step of this dial adds to a state.
    pub stride: u64,
}

/// A [`Structure`](crate::Structure) in which a move turns one dial one step, wrapping round.
///
/// A state is the sum of each dial's position times its stride.
#[derive(Clone, Debug)]
pub struct Dials {
    dials: Vec<Dial>,
    /// How many of the first dials number blocks.
    pub(crate) outer: usize,
    pub(crate) block_states: u64,
    pub(crate) block_bits: u64,
    pub(crate) both_ways: bool,
}

impl Dials {
    /// Lays out dials that turn up, and down too if `both_ways`. Returns `None` for no states, or more than 2^42.
    pub fn new(sizes: &[u32], both_ways: bool) -> Option<Self> {
        let fits = |states: &u64| (1..=LARGEST_SPACE).contains(states);
        sizes.iter().try_fold(1, |states: u64, &size| states.checked_mul(size.into()).filter(fits))?;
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
        let mut dials = vec![Dial { size: 1, stride: 1 }; sizes.len()];
        let mut stride = 1;
        for (i, &size) in sizes.iter().enumerate().rev() {
            if i + 1 == outer {
                stride = block_bits;
            }
            dials[i] = Dial { size: size.into(), stride };
            stride *= u64::from(size);
        }
        Some(Self { dials, outer, block_states, block_bits, both_ways })
    }

    /// A number above every state.
    pub fn bound(&self) -> u64 {
        self.dials[..self.outer].iter().map(|dial| dial.size).product::<u64>() * self.block_bits
    }

    /// Is this number a state, and not padding?
    pub fn contains(&self, state: u64) -> bool {
        state < self.bound() && state % self.block_bits < self.block_states
    }

    /// The dials in order.
    pub fn dials(&self) -> &[Dial] {
        &self.dials
    }

    /// Each dial with its position in `state`.
    #[inline]
    pub fn positions(&self, mut state: u64) -> impl Iterator<Item = (Dial, u64)> {
        self.dials.iter().map(move |&dial| {
            let position = state / dial.stride;
            state %= dial.stride;
            (dial, position)
        })
    }
}
