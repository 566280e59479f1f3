//! The sweep for moves that XOR a mask into the state, such as the presses of a switch puzzle.
//!
//! ```text
//! state and mask:   | which group of 1,024 | which word of 16 | which bit of 64 |
//! ```
//!
//! The high part of a mask picks another group, the middle part reorders its words, and each of the low six bits swaps
//! runs of bits within every word. Masks that differ only in the high part are ORed first and reordered once.

use super::{GROUP, Group, Level, Sweep, group_at, merge};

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

/// The masks that share their low ten bits.
#[derive(Debug)]
struct Family {
    within_group: usize,
    groups: Vec<usize>,
}

impl Flips {
    /// The sweep for states of `bits` bits, or `None` if no bit vector could hold them all.
    pub fn new(bits: u32, masks: impl Iterator<Item = u64>) -> Option<Self> {
        if bits > 42.min(usize::BITS - 1) {
            return None;
        }
        let mut split: Vec<_> =
            masks.map(|mask| (mask as usize % (1 << GROUP_BITS), mask as usize >> GROUP_BITS)).collect();
        split.sort_unstable();
        let families = split
            .chunk_by(|a, b| a.0 == b.0)
            .map(|run| Family { within_group: run[0].0, groups: run.iter().map(|mask| mask.1).collect() });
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
        let mut groups = self.families.iter().flat_map(|family| &family.groups);
        if !level.changed[stretch] && !groups.any(|group| level.changed[stretch ^ group >> (STRETCH_BITS - GROUP_BITS)])
        {
            return false;
        }
        let first = stretch * out.len() / GROUP;
        level.isa.run(
            #[inline(always)]
            || {
                for (group, out) in (first..).zip(out.chunks_exact_mut(GROUP)) {
                    let mut grown = *group_at(level.ball, group * GROUP);
                    for family in &self.families {
                        let mut moved = [0; GROUP];
                        for other in &family.groups {
                            merge(&mut moved, group_at(level.ball, (group ^ other) * GROUP));
                        }
                        reorder(&mut moved, family.within_group);
                        merge(&mut grown, &moved);
                    }
                    out.copy_from_slice(&grown);
                }
            },
        );
        true
    }
}

/// Moves each bit `i` of a group to `i ^ mask`. Every swap is spelled out, so that it compiles to fixed shuffles.
#[inline(always)]
fn reorder(group: &mut Group, mask: usize) {
    swap_runs::<0>(group, mask);
    swap_runs::<1>(group, mask);
    swap_runs::<2>(group, mask);
    swap_runs::<3>(group, mask);
    swap_runs::<4>(group, mask);
    swap_runs::<5>(group, mask);
    swap_words::<1>(group, mask / 64);
    swap_words::<2>(group, mask / 64);
    swap_words::<4>(group, mask / 64);
    swap_words::<8>(group, mask / 64);
}

#[inline(always)]
fn swap_runs<const BIT: usize>(group: &mut Group, mask: usize) {
    if mask >> BIT & 1 == 1 {
        for word in group {
            *word = (*word & LOWER_RUNS[BIT]) << (1 << BIT) | *word >> (1 << BIT) & LOWER_RUNS[BIT];
        }
    }
}

#[inline(always)]
fn swap_words<const APART: usize>(group: &mut Group, mask: usize) {
    if mask & APART != 0 {
        let old = *group;
        for (i, word) in group.iter_mut().enumerate() {
            *word = old[i ^ APART];
        }
    }
}
