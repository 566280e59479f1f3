//! The packed integers that stand for states.

use std::fmt::Debug;
use std::hash::Hash;

/// A packed state: `u32`, `u64`, `usize`, `u128`, or `[u64; N]` for anything wider.
///
/// The trait is sealed. [`Fields`](crate::Fields) packs values into any of these types.
pub trait State: Copy + Ord + Hash + Debug + Send + Sync + 'static + PackedBits {}

/// Bit access that is the same at every width. Bit 0 of an array is bit 0 of its first element.
pub trait PackedBits: Sized {
    /// How many bits the type holds.
    const WIDTH: u32;
    /// The state with no bit set.
    const EMPTY: Self;

    /// The state as a position in a bit vector, or `u64::MAX` if it is too large to be one.
    fn to_index(self) -> u64;

    /// The state at a position in a bit vector.
    #[inline]
    fn from_index(index: u64) -> Self {
        Self::EMPTY.xor_at(0, index)
    }

    /// The 64 bits from `shift` upward, padded with zeros.
    fn bits_at(&self, shift: u32) -> u64;

    /// Flips `bits`, moved up by `shift`.
    fn xor_at(self, shift: u32, bits: u64) -> Self;

    /// Appends its bytes, least significant first.
    #[inline]
    fn append_bytes(&self, bytes: &mut Vec<u8>) {
        for shift in (0..Self::WIDTH).step_by(64) {
            bytes.extend_from_slice(&self.bits_at(shift).to_le_bytes()[..Self::WIDTH.min(64) as usize / 8]);
        }
    }

    /// The state that [`append_bytes`](Self::append_bytes) wrote.
    #[inline]
    fn from_bytes(bytes: &[u8]) -> Self {
        let limb_bytes = Self::WIDTH.min(64) as usize / 8;
        (0..Self::WIDTH).step_by(64).fold(Self::EMPTY, |state, shift| {
            let mut limb = [0; 8];
            limb[..limb_bytes].copy_from_slice(&bytes[shift as usize / 8..][..limb_bytes]);
            state.xor_at(shift, u64::from_le_bytes(limb))
        })
    }

    /// Flips every bit that is set in `other`.
    fn xor_with(self, other: &Self) -> Self;

    /// Sorts a list. It is never inlined, so that a crate uses the copy that one of its dependencies has compiled.
    #[inline(never)]
    fn sort(states: &mut [Self])
    where
        Self: Ord,
    {
        states.sort_unstable();
    }
}

macro_rules! integer_states {
    ($($integer:ty),*) => {$(
        impl State for $integer {}

        impl PackedBits for $integer {
            const WIDTH: u32 = <$integer>::BITS;
            const EMPTY: Self = 0;

            #[inline]
            fn to_index(self) -> u64 {
                u64::try_from(self).unwrap_or(u64::MAX)
            }

            #[inline]
            fn bits_at(&self, shift: u32) -> u64 {
                (self >> shift) as u64
            }

            #[inline]
            fn xor_at(self, shift: u32, bits: u64) -> Self {
                self ^ ((bits as Self) << shift)
            }

            #[inline]
            fn xor_with(self, other: &Self) -> Self {
                self ^ other
            }
        }
    )*};
}

integer_states!(u32, u64, u128, usize);

impl<const N: usize> State for [u64; N] {}

impl<const N: usize> PackedBits for [u64; N] {
    const WIDTH: u32 = 64 * N as u32;
    const EMPTY: Self = [0; N];

    #[inline]
    fn to_index(self) -> u64 {
        if self[1..].iter().all(|&limb| limb == 0) { self[0] } else { u64::MAX }
    }

    #[inline]
    fn bits_at(&self, shift: u32) -> u64 {
        let limb = shift as usize / 64;
        let above = self.get(limb + 1).copied().unwrap_or(0);
        ((u128::from(above) << 64 | u128::from(self[limb])) >> (shift % 64)) as u64
    }

    #[inline]
    fn xor_at(mut self, shift: u32, bits: u64) -> Self {
        let limb = shift as usize / 64;
        let spread = u128::from(bits) << (shift % 64);
        self[limb] ^= spread as u64;
        if let Some(above) = self.get_mut(limb + 1) {
            *above ^= (spread >> 64) as u64;
        }
        self
    }

    #[inline]
    fn xor_with(mut self, other: &Self) -> Self {
        self.iter_mut().zip(other).for_each(|(limb, other)| *limb ^= other);
        self
    }
}
