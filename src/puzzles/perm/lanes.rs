//! Ranks many orders of pieces at once, each in one lane of a vector register.
//!
//! The numbering is that of [`Distinct`]. A rank is cut into three *limbs*, each of a
//! few digits, so that all arithmetic fits 16 bits and all comparisons 8.

use std::ops::Range;

use crate::State;
use crate::kernels::isa::Isa;
use crate::puzzles::ranks::{Distinct, MAX_DISTINCT};

/// One register of bytes, and four, which share the cost of each loop.
pub(super) const FEW_LANES: usize = 32;
pub(super) const MOST_LANES: usize = 128;
/// The places whose digits make each limb. Place 0 has only the digit 0.
const LIMBS: [Range<usize>; 3] = [1..7, 7..11, 11..MAX_DISTINCT];
/// What the second and third limb are worth: 7! and 11!.
const MIDDLE: u64 = 5040;
const HIGH: u64 = 39_916_800;

/// For each place, one small number in each lane.
type Places<const LANES: usize> = [[i8; LANES]; MAX_DISTINCT];

/// Hands `each`, move by move, what that move makes of up to `LANES` ranks. A move is the sources of its first places.
#[inline(always)]
pub(super) fn side_by_side<const LANES: usize>(
    isa: Isa,
    orders: Distinct,
    moves: &[Vec<u8>],
    ranks: &[impl State],
    mut each: impl FnMut(&[u64]),
) {
    let mut padded = [0; LANES];
    padded.iter_mut().zip(ranks).for_each(|(lane, rank)| *lane = rank.to_index());
    isa.run(
        #[inline(always)]
        || {
            let (orders, mut digits) = (Orders::new(orders.pieces(), &padded), [[0; LANES]; MAX_DISTINCT]);
            for sources in moves {
                each(&orders.ranks_after(sources, &mut digits)[..ranks.len()]);
            }
        },
    );
}

struct Orders<const LANES: usize> {
    len: usize,
    pieces: Places<LANES>,
    /// For each place, what its digit and the later digits of its limb add to that limb.
    tails: [[u16; LANES]; MAX_DISTINCT],
}

impl<const LANES: usize> Orders<LANES> {
    /// The orders of `len` pieces that have these ranks.
    #[inline(always)]
    fn new(len: usize, ranks: &[u64; LANES]) -> Self {
        let mut limbs = [[0u16; LANES]; 3];
        for (lane, rank) in ranks.iter().enumerate() {
            let low = (rank % HIGH) as u32;
            limbs[0][lane] = (low % MIDDLE as u32) as u16;
            limbs[1][lane] = (low / MIDDLE as u32) as u16;
            limbs[2][lane] = (rank / HIGH) as u16;
        }
        let (mut tails, mut pieces) = ([[0; LANES]; MAX_DISTINCT], [[0; LANES]; MAX_DISTINCT]);
        for (limb, places) in limbs.iter_mut().zip(LIMBS) {
            for place in places.start..places.end.min(len) {
                // A limb times its radix stays below 2^16, so this reciprocal divides exactly.
                let (radix, reciprocal) = (place as u16 + 1, RECIPROCALS[place]);
                let mut new = [0; LANES];
                tails[place].iter_mut().zip(&*limb).for_each(|(tail, rest)| *tail = rest * WEIGHTS[place]);
                for (rest, digit) in limb.iter_mut().zip(&mut new) {
                    let quotient = ((u32::from(*rest) * u32::from(reciprocal)) >> 16) as u16;
                    (*digit, *rest) = (rest.wrapping_sub(quotient.wrapping_mul(radix)) as i8, quotient);
                }
                // The new piece has `digit` smaller ones before it, and the others move up to make room.
                for earlier in &mut pieces[..place] {
                    for lane in 0..LANES {
                        earlier[lane] += i8::from(earlier[lane] >= new[lane]);
                    }
                }
                pieces[place] = new;
            }
        }
        Self { len, pieces, tails }
    }

    /// The ranks once each of the first places has taken the piece from its source, which must be one of them.
    #[inline(always)]
    fn ranks_after(&self, sources: &[u8], digits: &mut Places<LANES>) -> [u64; LANES] {
        for (place, &source) in sources.iter().enumerate() {
            let (piece, mut smaller) = (self.pieces[usize::from(source)], [0; LANES]);
            for earlier in sources[..place].iter().map(|&source| &self.pieces[usize::from(source)]) {
                for lane in 0..LANES {
                    smaller[lane] += i8::from(earlier[lane] < piece[lane]);
                }
            }
            digits[place] = smaller;
        }
        let digits = &digits[..sources.len()];
        let (first, middle) = (self.limb(0, digits), self.limb(1, digits));
        let lows: [u32; LANES] =
            std::array::from_fn(|lane| u32::from(first[lane]) + u32::from(middle[lane]) * MIDDLE as u32);
        if self.len <= LIMBS[2].start {
            return std::array::from_fn(|lane| lows[lane].into());
        }
        let high = self.limb(2, digits);
        let mut ranks = [0; LANES];
        for (lane, rank) in ranks.iter_mut().enumerate() {
            *rank = u64::from(lows[lane]) + u64::from(high[lane]) * HIGH;
        }
        ranks
    }

    /// One limb of the ranks, once the first places have these `digits`.
    #[inline(always)]
    fn limb(&self, limb: usize, digits: &[[i8; LANES]]) -> [u16; LANES] {
        let Range { start, end } = LIMBS[limb];
        let kept = digits.len().clamp(start, end);
        let mut sum = if kept < end { self.tails[kept] } else { [0; LANES] };
        for place in start..kept {
            for lane in 0..LANES {
                sum[lane] += u16::from(digits[place][lane] as u8) * WEIGHTS[place];
            }
        }
        sum
    }
}

/// What a unit of each place's digit adds to its limb.
static WEIGHTS: [u16; MAX_DISTINCT] = {
    let (mut table, mut place) = ([1; MAX_DISTINCT], 1);
    while place < MAX_DISTINCT {
        if place != LIMBS[1].start && place != LIMBS[2].start {
            table[place] = table[place - 1] * place as u16;
        }
        place += 1;
    }
    table
};

/// For each place, 2^16 over its radix, rounded up.
static RECIPROCALS: [u16; MAX_DISTINCT] = {
    let (mut table, mut place) = ([0; MAX_DISTINCT], 1);
    while place < MAX_DISTINCT {
        table[place] = (1usize << 16).div_ceil(place + 1) as u16;
        place += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lanes_agree_with_one_order_at_a_time() {
        let mut random = fastrand::Rng::with_seed(1);
        for (len, isa) in (1..=MAX_DISTINCT).flat_map(|len| Isa::all().map(move |isa| (len, isa))) {
            let distinct = Distinct::new(len).unwrap();
            for _ in 0..200 {
                let mut ranks = [0; FEW_LANES].map(|_| random.u64(..distinct.count()));
                ranks[..2].copy_from_slice(&[0, distinct.count() - 1]);
                let mut sources: Vec<u8> = (0..len as u8).collect();
                let moving = random.usize(..=len);
                random.shuffle(&mut sources[..moving]);
                let wanted = ranks.map(|rank| {
                    let order = distinct.order(rank).pieces;
                    Distinct::rank(sources.iter().map(|&source| order[usize::from(source)]))
                });
                let mut found = Vec::new();
                let moves = [sources[..moving].to_vec()];
                side_by_side::<FEW_LANES>(isa, distinct, &moves, &ranks, |next| found.extend_from_slice(next));
                side_by_side::<MOST_LANES>(isa, distinct, &moves, &ranks, |next| found.extend_from_slice(next));
                assert_eq!(found, [wanted; 2].concat());
            }
        }
    }
}
