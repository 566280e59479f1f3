//! Ranks many orders of pieces at once, each in one lane of a vector register.
//!
//! The numbering is that of [`Distinct`]. A rank is cut into three *limbs*, each of a
//! few digits, so that all arithmetic fits 16 bits and all comparisons 8.

use std::ops::Range;

use crate::State;
use crate::kernels::isa::Isa;
use crate::puzzles::ranks::{Distinct, MAX_DISTINCT};
use crate::space::bits::ones;

/// One register of bytes, and four, which share the cost of each loop.
pub(super) const FEW_LANES: usize = 32;
pub(super) const MOST_LANES: usize = 128;
pub(super) const TESTED_LANES: usize = u64::BITS as usize;
/// The places whose digits make each limb. Place 0 has only the digit 0.
const LIMBS: [Range<usize>; 3] = [1..7, 7..11, 11..MAX_DISTINCT];
/// What the second and third limb are worth: 7! and 11!.
const MIDDLE: u32 = 5040;
const HIGH: u64 = 39_916_800;

/// For each place, one small number in each lane.
type Places<const LANES: usize> = [[i8; LANES]; MAX_DISTINCT];

/// Appends what each move makes of each rank. A move is the sources of its first places.
pub(super) fn append_moved<const LANES: usize, S: State>(
    isa: Isa,
    (orders, moves): (Distinct, &[Vec<u8>]),
    ranks: &[S],
    found: &mut Vec<S>,
) {
    isa.run(
        #[inline(always)]
        || {
            let mut lanes = Lanes::<LANES>::new(orders);
            for batch in ranks.chunks(LANES) {
                lanes.unrank(batch);
                for sources in moves {
                    lanes.rank_after(sources);
                    // A loop of a fixed length has no scalar end.
                    found.extend((0..LANES).map(|lane| lanes.rank::<S>(lane)));
                    found.truncate(found.len() - (LANES - batch.len()));
                }
            }
        },
    );
}

/// Reports for each rank whether some move leads from it to one that passes `test`.
#[inline(always)]
pub(super) fn test_moved<S: State>(
    isa: Isa,
    (orders, moves): (Distinct, &[Vec<u8>]),
    ranks: &[S],
    test: impl Fn(S) -> bool,
    mut report: impl FnMut(S, bool),
) {
    isa.run(
        #[inline(always)]
        move || {
            let mut lanes = Lanes::<TESTED_LANES>::new(orders);
            for batch in ranks.chunks(TESTED_LANES) {
                lanes.unrank(batch);
                let mut failing = Failing::all(batch);
                for sources in moves {
                    lanes.rank_after(sources);
                    if !failing.try_each(|lane| test(lanes.rank(lane))) {
                        break;
                    }
                }
                failing.report(batch, &mut report);
            }
        },
    );
}

/// A bit for each state of a batch that no move has passed yet.
///
/// A move is tried on all of them before the next, so that no branch waits for a cache miss.
pub(super) struct Failing(u64);

impl Failing {
    #[inline(always)]
    pub fn all<S>(batch: &[S]) -> Self {
        Self(u64::MAX >> (TESTED_LANES - batch.len()))
    }

    /// Drops those whose places pass `test`, and says whether any is left.
    #[inline(always)]
    pub fn try_each(&mut self, test: impl Fn(usize) -> bool) -> bool {
        self.0 ^= ones(0, self.0).fold(0, |passed, place| passed | u64::from(test(place as usize % 64)) << place);
        self.0 != 0
    }

    #[inline(always)]
    pub fn report<S: Copy>(self, batch: &[S], mut report: impl FnMut(S, bool)) {
        batch.iter().enumerate().for_each(|(place, &state)| report(state, self.0 >> place & 1 == 0));
    }
}

/// An order in each lane, and its rank after the last move.
struct Lanes<const LANES: usize> {
    len: usize,
    pieces: Places<LANES>,
    /// For each place, what its digit and the later digits of its limb add to that limb.
    tails: [[u16; LANES]; MAX_DISTINCT],
    /// Of the ranks after the last move: the digits that changed, what the two low limbs are worth, and the high limb.
    digits: Places<LANES>,
    lows: [u32; LANES],
    highs: [u16; LANES],
}

impl<const LANES: usize> Lanes<LANES> {
    #[inline(always)]
    fn new(orders: Distinct) -> Self {
        let (pieces, tails, digits) = ([[0; LANES]; _], [[0; LANES]; _], [[0; LANES]; _]);
        Self { len: orders.pieces(), pieces, tails, digits, lows: [0; LANES], highs: [0; LANES] }
    }

    /// Takes the orders that have these ranks.
    #[inline(always)]
    fn unrank(&mut self, ranks: &[impl State]) {
        let (Self { len, pieces, tails, lows, .. }, mut limbs) = (self, [[0u16; LANES]; 3]);
        for ((low, high), rank) in lows.iter_mut().zip(&mut limbs[2]).zip(ranks) {
            (*low, *high) = match rank.to_index() {
                rank if *len <= LIMBS[2].start => (rank as u32, 0),
                rank => ((rank % HIGH) as u32, (rank / HIGH) as u16),
            };
        }
        for (lane, low) in lows.iter().enumerate() {
            (limbs[0][lane], limbs[1][lane]) = ((low % MIDDLE) as u16, (low / MIDDLE) as u16);
        }
        pieces[0] = [0; LANES];
        for (limb, places) in limbs.iter_mut().zip(LIMBS) {
            for place in places.start..places.end.min(*len) {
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
    }

    /// Ranks the orders once each of the first places has taken the piece from its source, which must be one of them.
    #[inline(always)]
    fn rank_after(&mut self, sources: &[u8]) {
        // Two places at a time share the loads of the earlier ones.
        for place in (1..sources.len()).step_by(2) {
            let next_place = (place + 1).min(sources.len() - 1);
            let (piece, next) =
                (self.pieces[usize::from(sources[place])], self.pieces[usize::from(sources[next_place])]);
            let (mut smaller, mut next_smaller) = ([0; LANES], [0; LANES]);
            for lane in 0..LANES {
                next_smaller[lane] = i8::from(piece[lane] < next[lane]);
            }
            for earlier in sources[..place].iter().map(|&source| &self.pieces[usize::from(source)]) {
                for lane in 0..LANES {
                    smaller[lane] += i8::from(earlier[lane] < piece[lane]);
                    next_smaller[lane] += i8::from(earlier[lane] < next[lane]);
                }
            }
            // The two are one place at an odd end, so the order matters.
            self.digits[next_place] = next_smaller;
            self.digits[place] = smaller;
        }
        let (first, middle) = (self.limb(0, sources.len()), self.limb(1, sources.len()));
        for lane in 0..LANES {
            self.lows[lane] = u32::from(first[lane]) + u32::from(middle[lane]) * MIDDLE;
        }
        if self.len > LIMBS[2].start {
            self.highs = self.limb(2, sources.len());
        }
    }

    #[inline(always)]
    fn rank<S: State>(&self, lane: usize) -> S {
        S::from_index(u64::from(self.lows[lane]) + u64::from(self.highs[lane]) * HIGH)
    }

    /// One limb of the ranks, once so many of the first places have new digits.
    #[inline(always)]
    fn limb(&self, limb: usize, moved: usize) -> [u16; LANES] {
        let Range { start, end } = LIMBS[limb];
        let kept = moved.clamp(start, end);
        let mut sum = if kept < end { self.tails[kept] } else { [0; LANES] };
        for (digits, weight) in self.digits[start..kept].iter().zip(&WEIGHTS[start..kept]) {
            sum.iter_mut().zip(digits).for_each(|(sum, &digit)| *sum += u16::from(digit as u8) * weight);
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
                append_moved::<FEW_LANES, _>(isa, (distinct, &moves), &ranks, &mut found);
                append_moved::<MOST_LANES, _>(isa, (distinct, &moves), &ranks, &mut found);
                assert_eq!(found, [wanted; 2].concat());
                let mut passed = Vec::new();
                test_moved(isa, (distinct, &moves), &ranks, |next| next % 3 == 0, |_, own| passed.push(own));
                assert_eq!(passed, wanted.map(|next| next % 3 == 0));
            }
        }
    }
}
