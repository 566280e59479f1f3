//! The sweep for [`Dials`], such as the wheels of a lock.
//!
//! The *inner* dials number the bits of a block, and the *outer* ones number the blocks. Turning an outer dial ORs in
//! another block. Turning an inner dial shifts the block by that dial's stride, under a mask of the states that do not
//! wrap, and the other way for those that do. A stretch is one row of blocks, along the last outer dial.

use std::borrow::Cow;

use super::sweep::{Sweep, SweepInput};
use crate::space::dials::{Dial, Dials, GROUP_BITS};
use crate::space::direction::Direction;

/// The words that the sweep keeps in registers at once: 1,024 states.
const GROUP: usize = GROUP_BITS as usize / 64;
type Group = [u64; GROUP];

/// Each dial that moves doubles the space, so there are at most 42, with two neighbours each.
const MOST_SOURCES: usize = 84;

pub(super) struct DialSweep {
    layout: Dials,
    direction: Direction,
    shifts: Vec<Shift>,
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

impl DialSweep {
    pub fn new(layout: &Dials, direction: Direction) -> Self {
        let mut sweep = Self { layout: layout.clone(), direction, shifts: Vec::new() };
        for &Dial { size, stride } in &layout.dials()[layout.outer..] {
            for position in 0..size {
                for source in sweep.sources(size, position).into_iter().filter(|&source| source != position) {
                    let mask = sweep.mask_for((source as isize - position as isize) * stride as isize);
                    for first in (position * stride..layout.block_states).step_by((size * stride) as usize) {
                        for state in first..first + stride {
                            mask[(state / GROUP_BITS) as usize].0[state as usize / 64 % GROUP] |= 1 << (state % 64);
                        }
                    }
                }
            }
        }
        sweep
    }

    /// The mask of the shift by `offset` bits. A new one is empty.
    fn mask_for(&mut self, offset: isize) -> &mut [Aligned] {
        let (words, bits) = (offset.div_euclid(64), offset.rem_euclid(64) as u32);
        let known = self.shifts.iter().position(|shift| (shift.words, shift.bits) == (words, bits));
        let shift = known.unwrap_or_else(|| {
            self.shifts.push(Shift { words, bits, mask: vec![Aligned([0; GROUP]); self.block_words() / GROUP] });
            self.shifts.len() - 1
        });
        &mut self.shifts[shift].mask
    }

    /// The positions of a dial from which one move leads to `position`.
    #[inline(always)]
    fn sources(&self, size: u64, position: u64) -> [u64; 2] {
        let below = if position == 0 { size - 1 } else { position - 1 };
        let above = if position + 1 == size { 0 } else { position + 1 };
        match self.direction {
            _ if self.layout.both_ways => [below, above],
            Direction::Forward => [below, below],
            Direction::Backward => [above, above],
        }
    }

    fn block_words(&self) -> usize {
        self.layout.block_bits as usize / 64
    }

    fn row_length(&self) -> usize {
        self.layout.outer.checked_sub(1).map_or(1, |last| self.layout.dials()[last].size as usize)
    }

    /// Lists the other rows that changed and are one move before this one.
    fn changed_sources(&self, level: &SweepInput, row: usize, sources: &mut [u32; MOST_SOURCES]) -> usize {
        let (mut rest, mut stride, mut count) = (row, 1, 0);
        for dial in self.layout.dials()[..self.layout.outer.saturating_sub(1)].iter().rev().filter(|dial| dial.size > 1)
        {
            let position = rest % dial.size as usize;
            let [first, second] = self.sources(dial.size, position as u64);
            for (source, is_distinct) in [(first, true), (second, second != first)] {
                let other = row - position * stride + source as usize * stride;
                sources[count] = other as u32;
                count += usize::from(is_distinct & level.changed[other]);
            }
            rest /= dial.size as usize;
            stride *= dial.size as usize;
        }
        count
    }
}

impl Sweep for DialSweep {
    fn stretch(&self) -> usize {
        self.block_words() * self.row_length()
    }

    fn grow(&self, level: &SweepInput, row: usize, out: &mut [u64]) -> bool {
        let mut sources = [0; MOST_SOURCES];
        let count = self.changed_sources(level, row, &mut sources);
        if count == 0 && !level.changed[row] {
            return false;
        }
        let (block_words, length) = (self.block_words(), self.row_length());
        let (shifts, groups) = (&self.shifts[..], block_words / GROUP);
        // A shift reads past the ends of its block, and the mask discards what it finds there.
        let margin = block_words + 1;
        let own = with_margin(level.ball, row * out.len(), out.len(), margin);
        let (own, ball) = (&own[..], level.ball.as_chunks::<GROUP>().0);
        let row: &[Group] = own[margin..][..out.len()].as_chunks().0;
        level.isa.run(
            #[inline(always)]
            || {
                for (block, out) in out.as_chunks_mut().0.chunks_exact_mut(groups).enumerate() {
                    let beside = self.sources(length as u64, block as u64);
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
