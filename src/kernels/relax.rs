//! Least totals within a tile of 8 × 8 cells, by the Bellman-Ford method on whole rows.
//!
//! Compilers do not keep the rows in registers, so it is written out for AVX2.
#![allow(unsafe_code, reason = "kernels")]

use super::isa::Isa;

/// A number for each cell, row by row.
pub(crate) type Tile = [u32; 64];

/// No total is greater. It stands for a cell that has not been reached.
pub(crate) const FAR: u32 = u32::MAX / 2;
/// The weight of a wall. No weight is greater, so no sum overflows.
pub(crate) const WALL: u32 = FAR + 1;

/// Lowers each total to a neighbour's plus the cell's own weight, until none falls. Within [`Isa::run`], this is inlined.
#[inline(always)]
pub(crate) fn relax(isa: Isa, totals: &mut Tile, weights: &Tile) {
    match isa.has_avx2() {
        // SAFETY: an `Isa` has AVX2 only where the processor does.
        #[cfg(target_arch = "x86_64")]
        true => unsafe { with_avx2(totals, weights) },
        _ => portable(totals, weights),
    }
}

/// Each round carries totals all the way down, up, right and left.
fn portable(totals: &mut Tile, weights: &Tile) {
    loop {
        let before = *totals;
        let mut step = |from: usize, to: usize| totals[to] = totals[to].min(totals[from] + weights[to]);
        (8..64).for_each(|cell| step(cell - 8, cell));
        (0..56).rev().for_each(|cell| step(cell + 8, cell));
        for first in (0..64).step_by(8) {
            (first..first + 7).for_each(|cell| step(cell, cell + 1));
            (first..first + 7).rev().for_each(|cell| step(cell + 1, cell));
        }
        if *totals == before {
            return;
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
#[inline]
fn with_avx2(totals: &mut Tile, weights: &Tile) {
    use std::arch::x86_64::*;
    // SAFETY: both types are 256 bytes, of which any value is valid.
    let [mut rows, weights] = unsafe { std::mem::transmute::<[Tile; 2], [[__m256i; 8]; 2]>([*totals, *weights]) };
    // A cell at an edge takes its one neighbour twice.
    let [left, right] = [_mm256_setr_epi32(1, 0, 1, 2, 3, 4, 5, 6), _mm256_setr_epi32(1, 2, 3, 4, 5, 6, 7, 6)];
    loop {
        let mut changes = _mm256_setzero_si256();
        for row in 0..8 {
            let (own, above, below) = (rows[row], rows[row.abs_diff(1)], rows[7 - row.abs_diff(6)]);
            let beside =
                _mm256_min_epu32(_mm256_permutevar8x32_epi32(own, left), _mm256_permutevar8x32_epi32(own, right));
            let least = _mm256_min_epu32(_mm256_min_epu32(beside, below), above);
            rows[row] = _mm256_min_epu32(own, _mm256_add_epi32(least, weights[row]));
            changes = _mm256_or_si256(changes, _mm256_xor_si256(own, rows[row]));
        }
        if _mm256_testz_si256(changes, changes) == 1 {
            // SAFETY: as above.
            return *totals = unsafe { std::mem::transmute::<[__m256i; 8], Tile>(rows) };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_instruction_set_gives_the_same_totals() {
        let mut random = fastrand::Rng::with_seed(1);
        for round in 0..500 {
            let weights = [(); 64].map(|()| if random.u32(..8) < round % 4 { WALL } else { random.u32(1..100) });
            let before =
                weights.map(|weight| if weight < WALL && random.u8(..20) == 0 { random.u32(..300) } else { FAR });
            let mut wanted = before;
            portable(&mut wanted, &weights);
            for isa in Isa::all() {
                let mut totals = before;
                relax(isa, &mut totals, &weights);
                assert_eq!(totals, wanted);
            }
        }
    }
}
