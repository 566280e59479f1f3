//! A digest of some bytes that ignores their order: the sums of their third and fourth powers, with each square cut to
//! 16 bits. Compilers do not find the multiply-add that does sixteen at once, so it is written out for AVX2.
#![allow(unsafe_code, reason = "kernels")]

use super::isa::Isa;

pub(crate) const BLOCK: usize = 32;

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(crate) struct Block(pub [u8; BLOCK]);

/// The sum of fourth powers is the high half. Within [`Isa::run`], this is inlined.
#[inline(always)]
pub(crate) fn power_sums(isa: Isa, blocks: &[Block]) -> u64 {
    match isa.has_avx2() {
        // SAFETY: an `Isa` has AVX2 only where the processor does.
        #[cfg(target_arch = "x86_64")]
        true => unsafe { with_avx2(blocks) },
        _ => portable(blocks),
    }
}

#[inline(always)]
fn portable(blocks: &[Block]) -> u64 {
    let (mut third, mut fourth) = (0i32, 0i32);
    for block in blocks {
        for byte in block.0 {
            let square = i32::from(i16::from(byte).wrapping_mul(byte.into()));
            (third, fourth) = (third.wrapping_add(square * i32::from(byte)), fourth.wrapping_add(square * square));
        }
    }
    u64::from(fourth.cast_unsigned()) << 32 | u64::from(third.cast_unsigned())
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
#[inline]
fn with_avx2(blocks: &[Block]) -> u64 {
    use std::arch::x86_64::*;
    let [zero, mut third, mut fourth] = [_mm256_setzero_si256(); 3];
    for block in blocks {
        // SAFETY: both types are 32 bytes, of which any value is valid.
        let bytes = unsafe { std::mem::transmute::<[u8; BLOCK], __m256i>(block.0) };
        for half in [_mm256_unpacklo_epi8(bytes, zero), _mm256_unpackhi_epi8(bytes, zero)] {
            let squares = _mm256_mullo_epi16(half, half);
            third = _mm256_add_epi32(third, _mm256_madd_epi16(squares, half));
            fourth = _mm256_add_epi32(fourth, _mm256_madd_epi16(squares, squares));
        }
    }
    // With the two kinds side by side, each halving adds up both.
    let pairs = _mm256_add_epi32(_mm256_unpacklo_epi32(third, fourth), _mm256_unpackhi_epi32(third, fourth));
    let pairs = _mm_add_epi32(_mm256_castsi256_si128(pairs), _mm256_extracti128_si256::<1>(pairs));
    _mm_cvtsi128_si64(_mm_add_epi32(pairs, _mm_unpackhi_epi64(pairs, pairs))).cast_unsigned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_instruction_set_gives_the_same_sums() {
        let mut random = fastrand::Rng::with_seed(1);
        for count in (0..200).map(|round| round % 9) {
            let blocks = Vec::from_iter((0..count).map(|_| Block(std::array::from_fn(|_| random.u8(..)))));
            assert!(Isa::all().all(|isa| power_sums(isa, &blocks) == portable(&blocks)));
        }
        assert_eq!(portable(&[Block([2; BLOCK])]), 512 << 32 | 256);
    }
}
