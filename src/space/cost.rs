//! The cost of a move or a path, as a user reads and writes it.

use std::cmp::Ordering;
use std::f64::consts::SQRT_2;
use std::fmt;
use std::iter::Sum;
use std::ops::Add;
use std::str::FromStr;

/// The most decimal places that a cost keeps.
pub(crate) const MAX_PLACES: u8 = 19;

/// What a move or a path costs: a finite number that is not negative.
///
/// A cost that comes from whole numbers or from text of up to 19 decimal places is exact, and so is a sum with multiples
/// of √2. Any other is an `f64`. Costs can be added and ordered, and any number converts into one. A number that is
/// negative or not finite gives a cost that is refused wherever a move or a limit is to have it.
///
/// ```
/// use wavemeet::Cost;
///
/// let toll: Cost = "2.50".parse()?;
/// assert_eq!((toll.to_string(), toll.to_f64(), toll.to_u128()), ("2.5".to_owned(), 2.5, None));
/// assert_eq!(u32::try_from(toll + toll + Cost::from(2)), Ok(7));
/// assert!(toll < 3);
/// assert!("-1".parse::<Cost>().is_err());
/// # Ok::<(), wavemeet::CostError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Cost(pub(crate) Number);

#[derive(Clone, Copy)]
pub(crate) enum Number {
    /// `(plain + root_two × √2) / 10^places`.
    Exact {
        plain: u128,
        root_two: u64,
        places: u8,
    },
    Float(f64),
}

impl Cost {
    /// No cost at all.
    pub const ZERO: Self = Self::decimal(0, 0);

    /// A binary float as a cost.
    ///
    /// # Errors
    /// If it is negative, infinite or not a number.
    #[inline]
    pub fn from_f64(value: f64) -> Result<Self, CostError> {
        // Adding zero turns -0 into 0.
        if value.is_finite() && value >= 0.0 {
            Ok(Self(Number::Float(value + 0.0)))
        } else {
            Err(CostError::invalid(value))
        }
    }

    /// The nearest `f64`. With √2 in the cost, it may be a rounding off.
    pub fn to_f64(self) -> f64 {
        match self.0 {
            Number::Exact { plain, root_two: 0, places: places @ 1.. } if plain >> f64::MANTISSA_DIGITS > 0 => {
                nearest_quotient(plain, ten_to(places))
            }
            Number::Exact { plain, root_two, places } => {
                // A conversion from 128 bits is a call, and far slower.
                let plain = u64::try_from(plain).map_or_else(|_| plain as f64, |plain| plain as f64);
                (plain + root_two as f64 * SQRT_2) / ten_to(places) as f64
            }
            Number::Float(value) => value,
        }
    }

    /// The cost, if it is exact and a whole number.
    pub fn to_u128(self) -> Option<u128> {
        if let Number::Exact { plain, root_two: 0, places: 0 } = self.reduced().0 { Some(plain) } else { None }
    }

    /// The cost, unless it was made from a number that is negative or not finite.
    #[inline]
    pub(crate) fn checked(self) -> Result<Self, CostError> {
        if let Number::Float(value) = self.0 { Self::from_f64(value) } else { Ok(self) }
    }

    /// The two parts of both costs at the finer one's places, and those places. `None` if either is a float, or too large.
    #[inline]
    fn aligned(self, other: Self) -> Option<([(u128, u64); 2], u8)> {
        let (Number::Exact { places: own, .. }, Number::Exact { places: theirs, .. }) = (self.0, other.0) else {
            return None;
        };
        let scaled = |cost: Self| {
            let Number::Exact { plain, root_two, places } = cost.0 else { return None };
            let factor = ten_to(own.max(theirs) - places);
            Some((plain.checked_mul(factor.into())?, root_two.checked_mul(factor)?))
        };
        Some(([scaled(self)?, scaled(other)?], own.max(theirs)))
    }

    /// `digits / 10^places`.
    #[inline]
    pub(crate) const fn decimal(digits: u128, places: u8) -> Self {
        Self(Number::Exact { plain: digits, root_two: 0, places })
    }

    /// The same cost with the fewest decimal places.
    #[inline]
    pub(crate) fn reduced(mut self) -> Self {
        while let Number::Exact { plain, root_two, places: places @ 1.. } = self.0
            && plain % 10 == 0
            && root_two % 10 == 0
        {
            self.0 = Number::Exact { plain: plain / 10, root_two: root_two / 10, places: places - 1 };
        }
        self
    }

    /// Is it no more than `limit`? One with √2 in it is also within the float that it is written as.
    pub(crate) fn is_within(self, limit: Self) -> bool {
        self <= limit || matches!(self.0, Number::Exact { root_two: 1.., .. }) && self.to_f64() <= limit.to_f64()
    }

    /// Reads a number such as `12`, `0.5` or `1e3`.
    pub(crate) fn read(text: &str) -> Result<Self, CostError> {
        if let Ok(whole) = text.parse::<u64>() {
            return Ok(whole.into());
        }
        // The standard library settles what is a number. Only the digits are read here, to keep them exact.
        let value = text.parse().ok().filter(|&value| Self::from_f64(value).is_ok());
        let value: f64 = value.ok_or_else(|| CostError::invalid(text))?;
        let unsigned = text.trim_start_matches(['+', '-']);
        let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let digits = whole.bytes().chain(fraction.bytes()).map(|digit| u128::from(digit - b'0'));
        let (count, zeros) =
            (whole.len() + fraction.len(), digits.clone().rev().take_while(|&digit| digit == 0).count());
        if zeros == count {
            return Ok(Self::ZERO);
        } else if value == 0.0 {
            return Err(CostError::TooSmall(text.to_owned()));
        } else if value >= 1e28 {
            return Err(CostError::TooLarge(text.to_owned()));
        }
        let exponent: i64 = exponent.parse().map_err(|_| CostError::invalid(text))?;
        let significant =
            digits.take(count - zeros).try_fold(0, |number: u128, digit| number.checked_mul(10)?.checked_add(digit));
        Ok(match (significant, exponent + zeros as i64 - fraction.len() as i64) {
            (Some(number), power @ 0..) => Self::decimal(number * 10u128.pow(power as u32), 0),
            (Some(number), power) if power >= -i64::from(MAX_PLACES) => Self::decimal(number, -power as u8),
            _ => value.into(),
        })
    }
}

#[inline]
pub(crate) fn ten_to(power: u8) -> u64 {
    10u64.pow(power.into())
}

macro_rules! conversions {
    ($($integer:ty),*; $($float:ty),*) => {
        $(impl From<$integer> for Cost {
            #[inline]
            fn from(whole: $integer) -> Self {
                u128::try_from(whole).map_or(Self(Number::Float(whole as f64)), |whole| Self::decimal(whole, 0))
            }
        }

        /// It fails unless the cost is a whole number that fits.
        impl TryFrom<Cost> for $integer {
            type Error = CostError;

            fn try_from(cost: Cost) -> Result<Self, CostError> {
                let whole = cost.to_u128().or_else(|| Some(cost.to_f64() as u128).filter(|&whole| cost == Cost::decimal(whole, 0)));
                whole.and_then(|whole| whole.try_into().ok()).ok_or_else(|| CostError::NoInteger(cost.to_string()))
            }
        })*

        $(impl From<$float> for Cost {
            #[inline]
            fn from(value: $float) -> Self {
                Self(Number::Float(f64::from(value) + 0.0))
            }
        })*
    };
}

conversions!(u8, u16, u32, u64, usize, i32, i64; f32, f64);

/// The sum of two exact costs is exact, unless it is too large to be. Any other is an `f64`.
impl Add for Cost {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let exact = self.aligned(other).and_then(|([own, theirs], places)| {
            Some(Number::Exact { plain: own.0.checked_add(theirs.0)?, root_two: own.1.checked_add(theirs.1)?, places })
        });
        Self(exact.unwrap_or_else(|| Number::Float(self.to_f64() + other.to_f64())))
    }
}

impl Sum for Cost {
    fn sum<I: Iterator<Item = Self>>(costs: I) -> Self {
        costs.fold(Self::ZERO, Add::add)
    }
}

/// Reads a whole or decimal number.
impl FromStr for Cost {
    type Err = CostError;

    fn from_str(text: &str) -> Result<Self, CostError> {
        Self::read(text.trim())
    }
}

/// Two exact costs are compared exactly, and any others as `f64`.
impl Ord for Cost {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let exact = self.aligned(*other).and_then(|([own, theirs], _)| {
            let (plain, root_two) = (own.0.cmp(&theirs.0), own.1.cmp(&theirs.1));
            if plain == root_two || plain.is_eq() || root_two.is_eq() {
                return Some(plain.then(root_two));
            }
            // The parts pull in opposite ways, so the one with the greater square decides.
            let squares = [own.0.abs_diff(theirs.0), own.1.abs_diff(theirs.1).into()].map(|part| part.checked_pow(2));
            Some(if squares[0]? > squares[1]?.checked_mul(2)? { plain } else { root_two })
        });
        exact.unwrap_or_else(|| self.to_f64().total_cmp(&other.to_f64()))
    }
}

impl PartialOrd for Cost {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Cost {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Cost {}

impl PartialOrd<u64> for Cost {
    fn partial_cmp(&self, whole: &u64) -> Option<Ordering> {
        Some(self.cmp(&Self::from(*whole)))
    }
}

impl PartialEq<u64> for Cost {
    fn eq(&self, whole: &u64) -> bool {
        *self == Self::from(*whole)
    }
}

/// Divides with one rounding, where the dividend is too long to be a float itself.
fn nearest_quotient(dividend: u128, divisor: u64) -> f64 {
    let (shift, divisor) = (dividend.leading_zeros(), u128::from(divisor));
    let (quotient, rest) = ((dividend << shift) / divisor, (dividend << shift) % divisor);
    // The quotient has 64 bits or more, so its last one can stand for any rest.
    (quotient | u128::from(rest > 0)) as f64 / (1u128 << shift) as f64
}

/// Writes all the digits of an exact decimal, and those of the nearest `f64` otherwise.
impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.reduced().0 {
            Number::Exact { plain, root_two: 0, places: 0 } => plain.fmt(f),
            Number::Exact { plain, root_two: 0, places } if f.precision().is_none() => {
                let (one, width) = (u128::from(ten_to(places)), usize::from(places));
                f.pad_integral(true, "", &format!("{}.{:0width$}", plain / one, plain % one))
            }
            _ => self.to_f64().fmt(f),
        }
    }
}

impl fmt::Debug for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Why a question about costs has no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CostError {
    /// This cost is negative, infinite or not a number.
    Invalid(String),
    /// This cost is too large to be kept exactly.
    TooLarge(String),
    /// This cost is above zero, and below the least float.
    TooSmall(String),
    /// The costs along a path add up to more than can be kept.
    Overflow,
    /// Paths cannot be counted or listed, because a move on a cheapest one costs nothing.
    FreeMove,
    /// Cheapest paths cannot be counted or listed under a symmetry.
    Symmetry,
    /// What is named counts moves, such as a depth limit or a census, and the question goes by cost.
    CountsMoves(&'static str),
    /// This cost is no whole number, or does not fit the integer type that was asked for.
    NoInteger(String),
    /// This factor of [`path_within`](crate::Question::path_within) is below 1, or not finite.
    Factor(String),
}

impl CostError {
    #[cold]
    pub(crate) fn invalid(cost: impl fmt::Display) -> Self {
        Self::Invalid(cost.to_string())
    }
}

impl fmt::Display for CostError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let short = |text: &str| text.chars().take(60).collect::<String>();
        match self {
            Self::Invalid(cost) => write!(f, "{:?} is no cost: a cost is a finite number, 0 or more", short(cost)),
            Self::TooLarge(cost) => write!(f, "the cost {:?} is too large to be kept exactly", short(cost)),
            Self::TooSmall(cost) => write!(f, "the cost {:?} is too small to be told from 0", short(cost)),
            Self::Overflow => f.write_str("the costs along a path add up to more than can be kept"),
            Self::FreeMove => f.write_str("a move costs nothing, so a cheapest path may go round in circles"),
            Self::Symmetry => f.write_str("cheapest paths cannot be counted or listed under a symmetry"),
            Self::CountsMoves(what) => write!(f, "{what} counts moves, so it does not go with costs"),
            Self::Factor(factor) => write!(f, "a path can be within a factor of 1 or more, not {}", short(factor)),
            Self::NoInteger(cost) => write!(f, "the cost {} is no whole number of that type", short(cost)),
        }
    }
}

impl std::error::Error for CostError {}
