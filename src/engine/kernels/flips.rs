//! The sweep for moves that XOR a mask into the state, such as the presses of a switch puzzle.
//!
//! ```text
//! state and mask:   | which vector of 256 | which word of 4 | which bit of 64 |
//! ```
//!
//! The high part of a mask picks another vector, the middle part reorders its words, and each of the low six bits swaps
//! runs of bits within every word. Masks that differ only in the high part are ORed first and rearranged once.

use super::{GROUP, Group, Level, Sweep, group_at, merge};
use crate::engine::bitmap::ones;

/// The words in one vector register.
const LANES: usize = 4;
const GROUP_BITS: u32 = 10;
/// A stretch holds up to 2^4 groups.
const STRETCH_BITS: u32 = 14;
/// The lower run of each pair that bit `i` of a mask swaps.
const LOWER_RUNS: [u64; 6] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0f0f_0f0f_0f0f_0f0f,
    0x00ff_00ff_00ff_00ff,
    0x0000_ffff_0000_ffff,
    0x0000_0000_ffff_ffff,
];

#[derive(Debug)]
pub(crate) struct Flips {
    bits: u32,
    families: Vec<Family>,
}

/// The masks that share their low eight bits, and what each does to the number of a word.
#[derive(Debug)]
struct Family {
    within_vector: usize,
    words: Vec<usize>,
}

impl Flips {
    /// The sweep for states of `bits` bits, or `None` if no bit vector could hold them all.
    pub fn new(bits: u32, masks: impl Iterator<Item = u64>) -> Option<Self> {
        if bits > 42.min(usize::BITS - 1) {
            return None;
        }
        let mut split: Vec<_> = masks.map(|mask| (mask as usize % 256, mask as usize / 256 * LANES)).collect();
        split.sort_unstable();
        let families = split
            .chunk_by(|a, b| a.0 == b.0)
            .map(|run| Family { within_vector: run[0].0, words: run.iter().map(|mask| mask.1).collect() });
        Some(Self { bits: bits.max(GROUP_BITS), families: families.collect() })
    }

    pub fn bound(&self) -> u64 {
        1 << self.bits
    }
}

impl Sweep for Flips {
    fn stretch(&self) -> usize {
        (1 << self.bits.min(STRETCH_BITS)) / 64
    }

    fn grow(&self, level: &Level, stretch: usize, out: &mut [u64]) -> bool {
        let mut masks = self.families.iter().flat_map(|family| &family.words);
        if !level.changed[stretch] && !masks.any(|words| level.changed[stretch ^ words >> (STRETCH_BITS - 6)]) {
            return false;
        }
        let first = stretch * out.len();
        level.isa.run(
            #[inline(always)]
            || {
                for (start, out) in (first..).step_by(GROUP).zip(out.chunks_exact_mut(GROUP)) {
                    let mut grown = *group_at(level.ball, start);
                    for family in &self.families {
                        let mut moved = [0; GROUP];
                        for &words in &family.words {
                            let group = group_at(level.ball, start ^ (words / GROUP * GROUP));
                            for (vector, into) in moved.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
                                let from = group.as_chunks::<LANES>().0[(vector ^ (words / LANES)) % (GROUP / LANES)];
                                *into = std::array::from_fn(|lane| into[lane] | from[lane]);
                            }
                        }
                        if family.within_vector >= 64 {
                            moved = reordered(moved, family.within_vector / 64);
                        }
                        swap_within_words(&mut moved, family.within_vector % 64);
                        merge(&mut grown, &moved);
                    }
                    out.copy_from_slice(&grown);
                }
            },
        );
        true
    }
}

/// Moves each word `i` to `i ^ mask`. Inlined, this would make the compiler split every vector in the sweep into words.
#[inline(never)]
fn reordered(group: Group, mask: usize) -> Group {
    std::array::from_fn(|word| group[word ^ (mask % LANES)])
}

/// Moves each bit `i` of each word to `i ^ mask`.
#[inline(always)]
fn swap_within_words(group: &mut Group, mask: usize) {
    for bit in ones(0, mask as u64) {
        let (lower, run) = (LOWER_RUNS[bit as usize], 1 << bit);
        for word in &mut *group {
            *word = (*word & lower) << run | *word >> run & lower;
        }
    }
}
