//! The sweep for a product of rings, such as the wheels of a lock.
//!
//! The last rings number the bits of a *block*, which is padded to whole groups of 1,024 bits. The others number the
//! blocks. With five rings of ten:
//!
//! ```text
//! state abcde  ->  bit (ab * 1024 + cde)      | 000 001 ... 999 pad | 000 001 ... 999 pad | ...
//!                                               block 00              block 01
//! ```
//!
//! Turning an outer ring ORs in another block. Turning an inner ring shifts the block by that ring's stride, under a
//! mask of the states that do not wrap, and the other way for those that do. A stretch is one row of blocks, along the
//! last outer ring.

use std::borrow::Cow;
use std::sync::OnceLock;

use super::{Level, Sweep};
use crate::store::graph::Direction;

/// The words that the sweep keeps in registers at once: 1,024 states.
const GROUP: usize = 16;
type Group = [u64; GROUP];

const GROUP_BITS: u64 = GROUP as u64 * 64;
/// A block takes no further ring that would bring it past this many states, since each shift has a mask of its size.
const LARGEST_BLOCK: u64 = 1 << 18;
/// Spaces with more states than this are not laid out for a bit vector.
const LARGEST_SPACE: u64 = 1 << 42;
/// Each ring that moves doubles the space, so there are at most 42, with two neighbours each.
const MOST_SOURCES: usize = 84;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Ring {
    pub size: u64,
    /// What one step of this ring adds to a state.
    pub stride: u64,
}

#[derive(Debug)]
pub(crate) struct Rings {
    rings: Vec<Ring>,
    /// How many of the first rings number blocks.
    outer: usize,
    block_states: u64,
    block_bits: u64,
    both_ways: bool,
    shifts: [OnceLock<Vec<Shift>>; 2],
}

/// One inner move: each bit under `mask` takes the bit that lies `words * 64 + bits` further on.
#[derive(Debug)]
struct Shift {
    words: isize,
    bits: u32,
    mask: Vec<Aligned>,
}

#[derive(Clone, Debug)]
#[repr(align(64))]
struct Aligned(Group);

impl Rings {
    /// Lays out rings that turn up, and down too if `both_ways`. Returns `None` if the space is too large.
    pub fn new(sizes: &[u32], both_ways: bool) -> Option<Self> {
        sizes
            .iter()
            .try_fold(1, |states: u64, &size| states.checked_mul(size.into()).filter(|&n| n <= LARGEST_SPACE))?;
        // Inner rings cost more than outer ones, so take the fewest that fill nine tenths of their padded block.
        let (mut outer, mut block_states) = (sizes.len(), 1u64);
        while outer > 0
            && block_states * 10 < block_states.next_multiple_of(GROUP_BITS) * 9
            && block_states * u64::from(sizes[outer - 1]) <= LARGEST_BLOCK
        {
            outer -= 1;
            block_states *= u64::from(sizes[outer]);
        }
        let block_bits = block_states.next_multiple_of(GROUP_BITS);
        let mut rings = vec![Ring { size: 1, stride: 1 }; sizes.len()];
        let mut stride = 1;
        for (i, &size) in sizes.iter().enumerate().rev() {
            if i + 1 == outer {
                stride = block_bits;
            }
            rings[i] = Ring { size: size.into(), stride };
            stride *= u64::from(size);
        }
        Some(Self { rings, outer, block_states, block_bits, both_ways, shifts: Default::default() })
    }

    pub fn bound(&self) -> u64 {
        self.rings[..self.outer].iter().map(|ring| ring.size).product::<u64>() * self.block_bits
    }

    /// Is this number a state, and not padding?
    pub fn contains(&self, state: u64) -> bool {
        state < self.bound() && state % self.block_bits < self.block_states
    }

    pub fn rings(&self) -> &[Ring] {
        &self.rings
    }

    /// Each ring of `state` with its position, first ring first.
    #[inline]
    pub fn positions(&self, mut state: u64) -> impl Iterator<Item = (Ring, u64)> {
        self.rings.iter().map(move |&ring| {
            let position = state / ring.stride;
            state %= ring.stride;
            (ring, position)
        })
    }

    /// The positions of a ring from which one move leads to `position`.
    #[inline(always)]
    fn sources(&self, direction: Direction, size: u64, position: u64) -> [u64; 2] {
        let below = if position == 0 { size - 1 } else { position - 1 };
        let above = if position + 1 == size { 0 } else { position + 1 };
        match direction {
            _ if self.both_ways => [below, above],
            Direction::Forward => [below, below],
            Direction::Backward => [above, above],
        }
    }

    fn shifts(&self, direction: Direction) -> &[Shift] {
        self.shifts[direction as usize].get_or_init(|| {
            let mut shifts: Vec<Shift> = Vec::new();
            for state in 0..self.block_states {
                for (ring, position) in self.positions(state).skip(self.outer) {
                    for source in self.sources(direction, ring.size, position).into_iter().filter(|&s| s != position) {
                        let offset = (source as isize - position as isize) * ring.stride as isize;
                        let (words, bits) = (offset.div_euclid(64), offset.rem_euclid(64) as u32);
                        let known = shifts.iter().position(|shift| (shift.words, shift.bits) == (words, bits));
                        let shift = known.unwrap_or_else(|| {
                            shifts.push(Shift {
                                words,
                                bits,
                                mask: vec![Aligned([0; GROUP]); self.block_words() / GROUP],
                            });
                            shifts.len() - 1
                        });
                        shifts[shift].mask[(state / GROUP_BITS) as usize].0[state as usize / 64 % GROUP] |=
                            1 << (state % 64);
                    }
                }
            }
            shifts
        })
    }

    fn block_words(&self) -> usize {
        self.block_bits as usize / 64
    }

    fn row_length(&self) -> usize {
        self.outer.checked_sub(1).map_or(1, |last| self.rings[last].size as usize)
    }

    /// Lists the other rows that changed and are one move before this one.
    fn changed_sources(&self, level: &Level, row: usize, sources: &mut [u32; MOST_SOURCES]) -> usize {
        let (mut rest, mut stride, mut count) = (row, 1, 0);
        for ring in self.rings[..self.outer.saturating_sub(1)].iter().rev().filter(|ring| ring.size > 1) {
            let position = rest % ring.size as usize;
            let [first, second] = self.sources(level.direction, ring.size, position as u64);
            for (source, is_distinct) in [(first, true), (second, second != first)] {
                let other = row - position * stride + source as usize * stride;
                sources[count] = other as u32;
                count += usize::from(is_distinct & level.changed[other]);
            }
            rest /= ring.size as usize;
            stride *= ring.size as usize;
        }
        count
    }
}

impl Sweep for Rings {
    fn stretch(&self) -> usize {
        self.block_words() * self.row_length()
    }

    fn grow(&self, level: &Level, row: usize, out: &mut [u64]) -> bool {
        let mut sources = [0; MOST_SOURCES];
        let count = self.changed_sources(level, row, &mut sources);
        if count == 0 && !level.changed[row] {
            return false;
        }
        let (block_words, length) = (self.block_words(), self.row_length());
        let (shifts, groups) = (self.shifts(level.direction), block_words / GROUP);
        // A shift reads past the ends of its block, and the mask discards what it finds there.
        let margin = block_words + 1;
        let own = with_margin(level.ball, row * out.len(), out.len(), margin);
        let (own, ball) = (&own[..], level.ball.as_chunks::<GROUP>().0);
        let row: &[Group] = own[margin..][..out.len()].as_chunks().0;
        level.isa.run(
            #[inline(always)]
            || {
                for (block, out) in out.as_chunks_mut().0.chunks_exact_mut(groups).enumerate() {
                    let beside = self.sources(level.direction, length as u64, block as u64);
                    // `out` still holds the ball of a level ago. Where a block is as it was, its shifts find nothing.
                    let has_changed = out.iter().zip(&row[block * groups..]).any(|(old, now)| differ(old, now));
                    let shifts = if has_changed { shifts } else { &[] };
                    for (group, out) in out.iter_mut().enumerate() {
                        let at = block * groups + group;
                        let mut grown = row[at];
                        for other in beside {
                            merge(&mut grown, &row[other as usize * groups + group]);
                        }
                        for &source in &sources[..count] {
                            merge(&mut grown, &ball[source as usize * row.len() + at]);
                        }
                        for shift in shifts {
                            let from = (margin + at * GROUP).wrapping_add_signed(shift.words);
                            let words: &[u64; GROUP + 1] = own[from..].first_chunk().expect("there is a margin");
                            let (mask, bits) = (&shift.mask[group].0, shift.bits % 64);
                            for i in 0..GROUP {
                                grown[i] |= (words[i] >> bits | words[i + 1] << 1 << (63 - bits)) & mask[i];
                            }
                        }
                        *out = grown;
                    }
                }
            },
        );
        true
    }
}

#[inline(always)]
fn merge(into: &mut Group, from: &Group) {
    for i in 0..GROUP {
        into[i] |= from[i];
    }
}

#[inline(always)]
fn differ(a: &Group, b: &Group) -> bool {
    (0..GROUP).fold(0, |bits, i| bits | (a[i] ^ b[i])) != 0
}

/// `len` words from `start`, with `margin` more on both sides. At the ends of `words` that takes a copy.
fn with_margin(words: &[u64], start: usize, len: usize, margin: usize) -> Cow<'_, [u64]> {
    match start.checked_sub(margin).and_then(|from| words.get(from..start + len + margin)) {
        Some(inside) => Cow::Borrowed(inside),
        None => {
            let zeros = vec![0; margin];
            Cow::Owned([&zeros, &words[start..start + len], &zeros].concat())
        }
    }
}
