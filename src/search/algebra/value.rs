//! The integer types in which decoders add costs. A narrow one fills vector registers with more lanes.

use std::ops::{Add, Mul, Sub};

use crate::space::units::Total;

pub(super) trait Value:
    Copy + Ord + Into<Total> + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self>
{
    const ZERO: Self;
    /// Above every cost. Adding a cost to it does not overflow.
    const NONE: Self;

    fn of(number: impl Into<Total>) -> Self;
}

macro_rules! values {
    ($($integer:ty),*) => {$(
        impl Value for $integer {
            const ZERO: Self = 0;
            const NONE: Self = Self::MAX / 2;

            #[inline(always)]
            fn of(number: impl Into<Total>) -> Self {
                number.into() as Self
            }
        }
    )*};
}

values!(u16, u32, u128);

/// Evaluates `$work` with `$value` as the narrowest type whose `NONE` is above `$most`.
macro_rules! narrowest_value {
    ($most:expr, $value:ident => $work:expr) => {
        narrowest_value!($most, $value => $work; ..0x7fff => u16, 0x7fff..0x7fff_ffff => u32, _ => u128)
    };
    ($most:expr, $value:ident => $work:expr; $($range:pat => $type:ty),*) => {
        match $most {
            $($range => {
                type $value = $type;
                $work
            })*
        }
    };
}
pub(super) use narrowest_value;
