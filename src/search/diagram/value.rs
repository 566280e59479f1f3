//! The numbers on a diagram's edges. They are narrow where they can be, since edges take most of its memory.

use std::hash::Hasher;
use std::ops::{Add, Sub};

pub(crate) trait Value:
    Copy + Ord + Into<u64> + Add<Output = Self> + Sub<Output = Self> + std::hash::Hash + 'static
{
    const ZERO: Self;
    const MAX: Self;
    /// Values stay below this, so that a few can be added without overflow.
    const LIMIT: Self;

    fn saturating_add(self, other: Self) -> Self;

    fn hash_with(self, node: u32, hasher: &mut impl Hasher);
}

macro_rules! values {
    ($($value:ty: $write:ident $pair:ty),*) => {$(
        impl Value for $value {
            const ZERO: Self = 0;
            const MAX: Self = <$value>::MAX;
            const LIMIT: Self = 1 << (<$value>::BITS - 2);

            #[inline(always)]
            fn saturating_add(self, other: Self) -> Self {
                self.saturating_add(other)
            }

            #[inline(always)]
            fn hash_with(self, node: u32, hasher: &mut impl Hasher) {
                hasher.$write(<$pair>::from(node) << <$value>::BITS | <$pair>::from(self));
            }
        }
    )*};
}

values!(u32: write_u64 u64, u64: write_u128 u128);
