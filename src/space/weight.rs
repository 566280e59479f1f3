//! The numbers that a user's code gives for a move's cost, or as a bound on a path's.

use std::fmt;

use super::cost::{Cost, CostError};

/// The cost of one move, or a heuristic's value: an integer of up to 64 bits, `f32` or `f64`. The trait is sealed.
pub trait Weight: Copy + fmt::Debug + WeightBits {}

/// A weight as a search holds it.
pub trait WeightBits: Sized {
    /// Does it add as an `f64`?
    const IS_FLOAT: bool;

    /// The integer, or the bits of the `f64`.
    fn to_bits(self) -> Result<u64, CostError>;

    /// The number as a heuristic's value. An integer type's greatest value becomes infinity.
    fn to_guess(self) -> Guess;
}

/// A move that was found: the state at its far end, the number of the state at its near end, and its weight.
#[derive(Clone, Copy, Debug)]
pub struct Edge<S> {
    pub state: S,
    pub parent: u32,
    pub weight: u64,
}

/// What a heuristic gave, whatever its type. Infinity says that there is no path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Guess {
    Whole(u64),
    Float(f64),
}

impl Guess {
    /// As a bound on a cost, or `None` if there is no path.
    #[inline]
    pub fn cost(self) -> Result<Option<Cost>, CostError> {
        match self {
            Self::Whole(whole) => Ok(Some(whole.into())),
            Self::Float(f64::INFINITY) => Ok(None),
            Self::Float(value) => Cost::from_f64(value).map(Some),
        }
    }

    /// As a bound on the moves, or `u32::MAX` if there is no path.
    #[inline]
    pub fn moves(self) -> u32 {
        match self {
            Self::Whole(whole) => whole.try_into().unwrap_or(u32::MAX - 1),
            Self::Float(value) if value.is_finite() && value > u32::MAX.into() => u32::MAX - 1,
            // Rounding down keeps a bound that floating point made slightly too large.
            Self::Float(value) => value as u32,
        }
    }
}

macro_rules! weights {
    ($($integer:ty),*; $($float:ty),*) => {
        $(impl Weight for $integer {}

        impl WeightBits for $integer {
            const IS_FLOAT: bool = false;

            #[inline]
            fn to_bits(self) -> Result<u64, CostError> {
                self.try_into().map_err(|_| CostError::invalid(self))
            }

            #[inline]
            fn to_guess(self) -> Guess {
                match u64::try_from(self) {
                    _ if self == Self::MAX => Guess::Float(f64::INFINITY),
                    whole => whole.map_or(Guess::Float(self as f64), Guess::Whole),
                }
            }
        })*

        $(impl Weight for $float {}

        impl WeightBits for $float {
            const IS_FLOAT: bool = true;

            #[inline]
            fn to_bits(self) -> Result<u64, CostError> {
                Cost::from_f64(self.into()).map(|cost| cost.to_f64().to_bits())
            }

            #[inline]
            fn to_guess(self) -> Guess {
                Guess::Float(self.into())
            }
        })*
    };
}

weights!(u8, u16, u32, u64, usize, i32, i64; f32, f64);
