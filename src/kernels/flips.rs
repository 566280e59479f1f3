//! The sweep for moves that XOR a mask into the state, such as the presses of a switch puzzle.
//!
//! ```text
//! state and mask:   | stretch | line of 32 | word of 8 | byte of 8 | bit of 8 |
//! ```
//!
//! The high parts of a mask pick another stretch and another cache line in it. Each of the three low parts is one octal
//! digit, and rearranges every line in one of seven ways. Each way is compiled apart, so that it is a few instructions.
//!
//! A block is four lines. Moves commute, so a *covered* stretch skips the masks that stay within a block, as
//! [the sweep for dials](super::dials) explains.

use super::isa::Isa;
use super::sweep::{Carried, Scratch, Sweep, SweepInput, SweepLists, SweepOutput};
use crate::space::bits::keep_where;
use crate::space::flips::Flips;

type Line = [u64; 8];
type Lines = [Line; 32];

/// A mask with none of these lowest bits is *straight*: it moves whole blocks, which are merged in registers.
const BLOCK_BITS: u32 = 11;
type Block = [u64; 1 << BLOCK_BITS >> 6];
const BLOCKS: usize = 1 << (STRETCH_BITS - BLOCK_BITS);

const LINE_BITS: u32 = 9;
const STRETCH_BITS: u32 = Flips::FEWEST_BITS;
/// The lower run of each pair that bit `i` of a mask swaps within a word.
const LOWER_RUNS: [u64; 6] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0f0f_0f0f_0f0f_0f0f,
    0x00ff_00ff_00ff_00ff,
    0x0000_ffff_0000_ffff,
    0x0000_0000_ffff_ffff,
];

pub(super) struct FlipSweep {
    /// First those that are straight, then others that leave their block, and last those that stay within it.
    masks: Vec<usize>,
    /// How many are straight, and how many leave their block in either way.
    straight: usize,
    leaving: usize,
}

impl FlipSweep {
    pub fn new(masks: impl Iterator<Item = u64>) -> Self {
        let (straight, others): (Vec<_>, Vec<_>) =
            masks.map(|mask| mask as usize).partition(|mask| mask % (1 << BLOCK_BITS) == 0);
        let (leaving, within): (Vec<_>, Vec<_>) = others.into_iter().partition(|mask| mask >> BLOCK_BITS != 0);
        Self {
            straight: straight.len(),
            leaving: straight.len() + leaving.len(),
            masks: [straight, leaving, within].concat(),
        }
    }
}

impl Sweep for FlipSweep {
    fn stretch(&self) -> usize {
        size_of::<Lines>() / 8
    }

    fn block(&self) -> usize {
        size_of::<Block>() / 8
    }

    fn states(&self) -> u64 {
        1 << STRETCH_BITS
    }

    fn grow(&self, level: &SweepInput, stretch: usize, out: SweepOutput, lists: &mut SweepLists) -> bool {
        let source = |mask: usize| stretch ^ mask >> STRETCH_BITS;
        let SweepLists { straight, parted, others, scratch, .. } = lists;
        straight.clear();
        straight.extend(self.masks[..self.straight].iter().map(|mask| (stretch * BLOCKS) ^ (mask >> BLOCK_BITS)));
        keep_where(straight, |first| level.changed[first / BLOCKS]);
        let needed = if out.is_covered[0] { self.leaving } else { self.masks.len() };
        others.clear();
        others.extend(self.masks[self.straight..needed].iter().map(|&mask| (source(mask), mask)));
        keep_where(others, |(from, _)| level.changed[from]);
        if !level.changed[stretch] && straight.is_empty() && others.is_empty() {
            return false;
        }
        parted.resize(straight.len(), 0);
        let ball: &[Lines] = level.ball.as_chunks().0.as_chunks().0;
        let uncovered = level.isa.run(
            #[inline(always)]
            || {
                let [Scratch(rest), scratch @ ..] = &mut **scratch.get_or_insert_default();
                merge_straight(level, out.before, (straight, parted), out.words, rest.as_flattened_mut());
                for &(from, mask) in others.iter() {
                    merge_flipped(&ball[from], mask, scratch, rest);
                }
                let pairs = out.words.iter_mut().zip(rest.as_flattened());
                pairs.fold(0, |uncovered, (out, rest)| uncovered | rest & !std::mem::replace(out, *out | rest))
            },
        );
        out.is_covered.fill(uncovered == 0);
        true
    }

    fn ways(&self) -> usize {
        self.masks.len()
    }

    fn target(&self, stretch: usize, way: usize) -> Option<usize> {
        Some(stretch ^ self.masks[way] >> STRETCH_BITS)
    }

    fn aligned(&self, most: usize) -> usize {
        1 << most.ilog2()
    }

    fn carry(&self, way: usize, from: Carried, out: &mut [u64], isa: Isa) {
        let from: &Lines = &from.words.as_chunks().0.as_chunks().0[from.place];
        let out: &mut Lines = out.as_chunks_mut().0.try_into().expect("it is one stretch long");
        isa.run(
            #[inline(always)]
            || merge_flipped(from, self.masks[way], &mut Default::default(), out),
        );
    }
}

/// Merges the stretches whose first blocks are `sources`. Blocks with a dead state go into `rest`, and the others into
/// `covered`, with the states visited `before`.
#[inline(always)]
fn merge_straight(
    level: &SweepInput,
    before: &[u64],
    (sources, parted): (&[usize], &mut [usize]),
    covered: &mut [u64],
    rest: &mut [u64],
) {
    let ball: &[Block] = level.ball.as_chunks().0;
    for (block, (covered, rest)) in covered.as_chunks_mut().0.iter_mut().zip(rest.as_chunks_mut().0).enumerate() {
        // Whether a block has a dead state cannot be predicted, so this partition takes no branch on it.
        let (mut clean, mut dirty) = (0, sources.len());
        for &source in sources {
            let has_dead = usize::from(level.has_dead[source ^ block]);
            (parted[clean], parted[dirty - 1]) = (source, source);
            (clean, dirty) = (clean + 1 - has_dead, dirty - has_dead);
        }
        *covered = union(before.as_chunks().0[block], ball, &parted[..clean], block);
        *rest = union([0; _], ball, &parted[clean..], block);
    }
}

#[inline(always)]
fn union(mut all: Block, ball: &[Block], sources: &[usize], block: usize) -> Block {
    for from in sources.iter().map(|first| &ball[first ^ block]) {
        for word in 0..all.len() {
            all[word] |= from[word];
        }
    }
    all
}

/// Adds to `out` the states of `from`, moved by the part of `mask` that lies within a stretch.
#[inline(always)]
fn merge_flipped<'a>(mut from: &'a Lines, mask: usize, scratch: &'a mut [Scratch; 2], out: &mut Lines) {
    let mut rest = mask % (1 << STRETCH_BITS);
    for (digit, Scratch(moved)) in [0o7, 0o70].into_iter().zip(scratch) {
        if rest & digit != 0 && rest & !digit & 0o777 != 0 {
            flip_lines(from, rest & digit, moved, |_, new| new);
            (from, rest) = (moved, rest & !digit);
        }
    }
    flip_lines(from, rest, out, |old, new| old | new);
}

/// Moves each state `i` of `from` to `i ^ mask`, and joins it with `into`. Of the three low digits, two must be zero.
#[inline(always)]
fn flip_lines(from: &Lines, mask: usize, into: &mut Lines, join: impl Fn(u64, u64) -> u64) {
    macro_rules! each_way {
        ($($digit:literal)*) => {
            match mask % (1 << LINE_BITS) {
                $($digit => for (line, into) in into.iter_mut().enumerate() {
                    let moved = flipped::<$digit>(&from[(line ^ mask >> LINE_BITS) % from.len()]);
                    *into = std::array::from_fn(|word| join(into[word], moved[word]));
                })*
                _ => unreachable!("the caller takes one digit at a time"),
            }
        };
    }
    each_way!(0 1 2 3 4 5 6 7 0o10 0o20 0o30 0o40 0o50 0o60 0o70 0o100 0o200 0o300 0o400 0o500 0o600 0o700);
}

/// Moves each bit `i` of a line to `i ^ MASK`.
#[inline(always)]
fn flipped<const MASK: usize>(line: &Line) -> Line {
    let mut line: Line = std::array::from_fn(|word| line[word ^ (MASK / 64)]);
    for (bit, lower) in LOWER_RUNS.into_iter().enumerate() {
        if MASK >> bit & 1 == 1 {
            for word in &mut line {
                *word = (*word & lower) << (1 << bit) | *word >> (1 << bit) & lower;
            }
        }
    }
    line
}
