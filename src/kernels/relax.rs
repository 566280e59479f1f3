//! Least totals within a tile of 8 × 8 cells, by the Bellman-Ford method on whole rows.
//!
//! Compilers do not keep the rows in registers, so it is written out for AVX2. Within [`Isa::run`], that is inlined.
#![allow(unsafe_code, reason = "kernels")]

use super::isa::Isa;

/// A number for each cell, row by row.
pub(crate) type Tile = [u32; 64];
/// A number for each cell along one side of a tile.
pub(crate) type Side = [u32; 8];
/// The weights of a map that has few.
pub(crate) type Palette = [u32; 16];

/// No total is greater. It stands for a cell that has not been reached.
pub(crate) const FAR: u32 = u32::MAX / 2;
/// The weight of a wall. No weight is greater, so no sum overflows.
const WALL: u32 = FAR + 1;

/// The sides of a tile. Each is opposite the one whose number differs in the lowest bit.
pub(crate) const TOP: usize = 0;
pub(crate) const BOTTOM: usize = 1;
pub(crate) const LEFT: usize = 2;
pub(crate) const RIGHT: usize = 3;

/// The cell at a place along a side.
#[inline(always)]
pub(crate) const fn cell_on(side: usize, place: usize) -> usize {
    [place, 56 + place, 8 * place, 8 * place + 7][side]
}

/// The weight of each cell, from its code, which must be a place in the palette.
#[inline(always)]
pub(crate) fn decode(isa: Isa, codes: &[u8; 64], palette: &Palette) -> Tile {
    match isa.has_avx2() {
        // SAFETY: an `Isa` has AVX2 only where the processor does.
        #[cfg(target_arch = "x86_64")]
        true => unsafe { avx2::decode(codes, palette) },
        _ => codes.map(|code| palette[usize::from(code) % palette.len()]),
    }
}

/// Lowers each `open` cell's total to a neighbour's plus that neighbour's weight, until none falls. Walls become [`FAR`].
///
/// Returns what the tile offers across each side: the totals there, with each cell's own weight added.
#[inline(always)]
pub(crate) fn relax(isa: Isa, totals: &mut Tile, weights: &Tile, open: u64) -> [Side; 4] {
    match isa.has_avx2() {
        // SAFETY: as in `decode`.
        #[cfg(target_arch = "x86_64")]
        true => unsafe { avx2::relax(totals, weights, open) },
        _ => portable::relax(totals, weights, open),
    }
}

/// The least sum of an `offered` total and its bound, among the `open` cells on one side of a tile that it would lower.
/// It is `u32::MAX` if there is none.
///
/// The first cell's bound is `|offset|` times `weight`, and `offset` rises by one with each cell.
#[inline(always)]
pub(crate) fn least_offer<const SIDE: usize>(
    isa: Isa,
    offered: &Side,
    (totals, open): (&Tile, u64),
    (offset, weight): (i32, u32),
) -> u32 {
    match isa.has_avx2() {
        // SAFETY: as in `decode`.
        #[cfg(target_arch = "x86_64")]
        true => unsafe { avx2::least_offer::<SIDE>(offered, (totals, open), (offset, weight)) },
        _ => portable::least_offer(SIDE, offered, (totals, open), (offset, weight)),
    }
}

mod portable {
    use std::array::from_fn;
    use std::hint::select_unpredictable;

    use super::{FAR, Side, Tile, WALL, cell_on};

    /// Each round carries totals all the way down, up, right and left.
    pub fn relax(totals: &mut Tile, weights: &Tile, open: u64) -> [Side; 4] {
        let weights: Tile = from_fn(|cell| if open >> cell & 1 == 1 { weights[cell] } else { WALL });
        let (mut through, mut before): (Tile, _) = (from_fn(|cell| FAR.min(totals[cell] + weights[cell])), None);
        while before.replace(through) != Some(through) {
            let mut step = |from: usize, to: usize| through[to] = through[to].min(through[from] + weights[to]);
            (8..64).for_each(|cell| step(cell - 8, cell));
            (0..56).rev().for_each(|cell| step(cell + 8, cell));
            for first in (0..64).step_by(8) {
                (first..first + 7).for_each(|cell| step(cell, cell + 1));
                (first..first + 7).rev().for_each(|cell| step(cell + 1, cell));
            }
        }
        *totals = from_fn(|cell| if through[cell] < FAR { through[cell].wrapping_sub(weights[cell]) } else { FAR });
        from_fn(|side| from_fn(|place| through[cell_on(side, place)]))
    }

    pub fn least_offer(side: usize, offered: &Side, (totals, open): (&Tile, u64), (offset, weight): (i32, u32)) -> u32 {
        (0..8).fold(u32::MAX, |least, place| {
            let (cell, bound) = (cell_on(side, place), (offset + place as i32).unsigned_abs().wrapping_mul(weight));
            let is_lower = (offered[place] < totals[cell]) & (open >> cell & 1 == 1);
            least.min(select_unpredictable(is_lower, offered[place].wrapping_add(bound), u32::MAX))
        })
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use bytemuck::cast;

    use super::{BOTTOM, FAR, LEFT, Palette, RIGHT, Side, TOP, Tile, WALL};
    use crate::kernels::tiles::LEFT_COLUMN;

    #[target_feature(enable = "avx2")]
    #[inline]
    pub fn relax(totals: &mut Tile, weights: &Tile, open: u64) -> [Side; 4] {
        let (far, [mut rows, mut weights]) =
            (_mm256_set1_epi32(FAR as i32), [*totals, *weights].map(cast::<Tile, [__m256i; 8]>));
        for row in 0..8 {
            weights[row] = select(lanes((open >> (8 * row)) as u8), weights[row], _mm256_set1_epi32(WALL as i32));
            rows[row] = _mm256_min_epu32(far, _mm256_add_epi32(rows[row], weights[row]));
        }
        // A cell at an edge takes its one neighbour twice.
        let [left, right] = [_mm256_setr_epi32(1, 0, 1, 2, 3, 4, 5, 6), _mm256_setr_epi32(1, 2, 3, 4, 5, 6, 7, 6)];
        let mut round = || {
            let mut changes = _mm256_setzero_si256();
            for row in 0..8 {
                let (own, above, below) = (rows[row], rows[row.abs_diff(1)], rows[7 - row.abs_diff(6)]);
                let beside =
                    _mm256_min_epu32(_mm256_permutevar8x32_epi32(own, left), _mm256_permutevar8x32_epi32(own, right));
                let least = _mm256_min_epu32(_mm256_min_epu32(beside, below), above);
                rows[row] = _mm256_min_epu32(own, _mm256_add_epi32(least, weights[row]));
                changes = _mm256_or_si256(changes, _mm256_xor_si256(own, rows[row]));
            }
            _mm256_testz_si256(changes, changes) == 0
        };
        // Only every second round is tested, which spares a third of the first's work.
        while (round(), round()).1 {}
        for (row, total) in totals.as_chunks_mut::<8>().0.iter_mut().enumerate() {
            *total = cast(select(_mm256_cmpeq_epi32(rows[row], far), far, _mm256_sub_epi32(rows[row], weights[row])));
        }
        cast([side::<TOP>(&rows), side::<BOTTOM>(&rows), side::<LEFT>(&rows), side::<RIGHT>(&rows)])
    }

    #[target_feature(enable = "avx2")]
    #[inline]
    pub fn least_offer<const SIDE: usize>(
        offered: &Side,
        (totals, open): (&Tile, u64),
        (offset, weight): (i32, u32),
    ) -> u32 {
        let (offered, known) = (cast(*offered), side::<SIDE>(&cast(*totals)));
        // The product gathers a column's bits into the highest byte.
        let column = |bits: u64| (bits & LEFT_COLUMN).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        let open = [open, open >> 56, column(open), column(open >> 7)][SIDE] as u8;
        let steps = _mm256_abs_epi32(_mm256_add_epi32(_mm256_set1_epi32(offset), cast([0, 1, 2, 3, 4, 5, 6, 7])));
        let sums = _mm256_add_epi32(offered, _mm256_mullo_epi32(steps, _mm256_set1_epi32(weight as i32)));
        // No total is above `FAR`, so a signed comparison serves.
        let sums = select(_mm256_and_si256(_mm256_cmpgt_epi32(known, offered), lanes(open)), sums, cast([u32::MAX; 8]));
        let least = _mm_min_epu32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256::<1>(sums));
        let least = _mm_min_epu32(least, _mm_shuffle_epi32::<0b1110>(least));
        _mm_cvtsi128_si32(_mm_min_epu32(least, _mm_shuffle_epi32::<1>(least))) as u32
    }

    #[target_feature(enable = "avx2")]
    #[inline]
    pub fn decode(codes: &[u8; 64], palette: &Palette) -> Tile {
        let (codes, [low, high]): ([i64; 8], [__m256i; 2]) = (cast(*codes), cast(*palette));
        let mut weights = [low; 8];
        for row in 0..8 {
            let codes = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(codes[row]));
            let is_high = _mm256_cmpgt_epi32(codes, _mm256_set1_epi32(7));
            weights[row] =
                select(is_high, _mm256_permutevar8x32_epi32(high, codes), _mm256_permutevar8x32_epi32(low, codes));
        }
        cast(weights)
    }

    #[target_feature(enable = "avx2")]
    #[inline]
    fn side<const SIDE: usize>(rows: &[__m256i; 8]) -> __m256i {
        match SIDE {
            TOP => rows[0],
            BOTTOM => rows[7],
            LEFT => {
                let pair = |row: usize| _mm256_unpacklo_epi32(rows[row], rows[row + 1]);
                let four = |row: usize| _mm256_unpacklo_epi64(pair(row), pair(row + 2));
                _mm256_permute2x128_si256::<0x20>(four(0), four(4))
            }
            _ => {
                let pair = |row: usize| _mm256_unpackhi_epi32(rows[row], rows[row + 1]);
                let four = |row: usize| _mm256_unpackhi_epi64(pair(row), pair(row + 2));
                _mm256_permute2x128_si256::<0x31>(four(0), four(4))
            }
        }
    }

    /// All ones in each lane whose bit is set.
    #[target_feature(enable = "avx2")]
    #[inline]
    fn lanes(bits: u8) -> __m256i {
        let own = _mm256_setr_epi32(1, 2, 4, 8, 16, 32, 64, 128);
        _mm256_cmpeq_epi32(_mm256_and_si256(_mm256_set1_epi32(bits.into()), own), own)
    }

    #[target_feature(enable = "avx2")]
    #[inline]
    fn select(mask: __m256i, ones: __m256i, zeros: __m256i) -> __m256i {
        _mm256_blendv_epi8(zeros, ones, mask)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_instruction_set_gives_the_same_totals() {
        let mut random = fastrand::Rng::with_seed(1);
        for round in 0..500 {
            let (palette, codes) = ([(); 16].map(|()| random.u32(1..100)), [(); 64].map(|()| random.u8(..16)));
            let weights = codes.map(|code| palette[usize::from(code)]);
            let (open, bounds) = ((0..=round % 4).fold(0, |open, _| open | random.u64(..)), (random.i32(-9..9), 3));
            let before = [(); 64].map(|()| if random.u8(..20) == 0 { random.u32(..300) } else { FAR });
            let mut wanted = before;
            let (offers, known) = (portable::relax(&mut wanted, &weights, open), (&wanted, open));
            let least = [TOP, BOTTOM, LEFT, RIGHT].map(|side| portable::least_offer(side, &offers[0], known, bounds));
            for isa in Isa::all() {
                let mut totals = before;
                assert_eq!(decode(isa, &codes, &palette), weights);
                assert_eq!((relax(isa, &mut totals, &weights, open), totals), (offers, wanted));
                let sides = [least_offer::<TOP>, least_offer::<BOTTOM>, least_offer::<LEFT>, least_offer::<RIGHT>];
                assert_eq!(sides.map(|least_offer| least_offer(isa, &offers[0], known, bounds)), least);
            }
        }
    }
}
