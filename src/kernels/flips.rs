//! The sweep for moves that XOR a mask into the state, such as the presses of a switch puzzle.
//!
//! ```text
//! state and mask:   | stretch | line of 32 | word of 8 | byte of 8 | bit of 8 |
//! ```
//!
//! The high parts of a mask pick another stretch and another cache line in it. Each of the three low parts is one octal
//! digit, and rearranges every line in one of seven ways. Each way is compiled apart, so that it is a few instructions.

use super::isa::Isa;
use super::sweep::{Sweep, SweepInput, SweepLists};
use crate::space::flips::Flips;

type Line = [u64; 8];
type Lines = [Line; 32];

/// A stretch, on cache lines of its own.
#[repr(align(64))]
struct Scratch(Lines);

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
    masks: Vec<usize>,
}

impl FlipSweep {
    pub fn new(flips: &Flips) -> Self {
        Self { masks: flips.masks().iter().map(|&mask| mask as usize).collect() }
    }
}

impl Sweep for FlipSweep {
    fn stretch(&self) -> usize {
        size_of::<Lines>() / 8
    }

    fn grow(&self, level: &SweepInput, stretch: usize, out: &mut [u64], _: &mut SweepLists) -> bool {
        let source = |mask: usize| stretch ^ mask >> STRETCH_BITS;
        let mut masks = self.masks.iter().copied().filter(|&mask| level.changed[source(mask)]).peekable();
        if !level.changed[stretch] && masks.peek().is_none() {
            return false;
        }
        let ball: &[Lines] = level.ball.as_chunks().0.as_chunks().0;
        let out: &mut Lines = out.as_chunks_mut().0.try_into().expect("it is one stretch long");
        level.isa.run(
            #[inline(always)]
            || {
                let mut scratch = [Scratch([[0; 8]; 32]), Scratch([[0; 8]; 32])];
                *out = ball[stretch];
                for mask in masks {
                    merge_flipped(&ball[source(mask)], mask, &mut scratch, out);
                }
            },
        );
        true
    }

    fn targets(&self, stretch: usize, emit: &mut dyn FnMut(usize, usize)) {
        self.masks.iter().enumerate().for_each(|(way, mask)| emit(stretch ^ mask >> STRETCH_BITS, way));
    }

    fn carry(&self, way: usize, from: &[u64], out: &mut [u64], isa: Isa) {
        let from: &Lines = from.as_chunks().0.try_into().expect("it is one stretch long");
        let out: &mut Lines = out.as_chunks_mut().0.try_into().expect("it is one stretch long");
        isa.run(
            #[inline(always)]
            || merge_flipped(from, self.masks[way], &mut [Scratch([[0; 8]; 32]), Scratch([[0; 8]; 32])], out),
        );
    }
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
