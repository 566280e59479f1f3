//! The cost of a move or a path, as a user reads and writes it.

use std::f64::consts::SQRT_2;
use std::fmt;
use std::str::FromStr;

/// The most decimal places that a cost keeps.
pub(crate) const MAX_PLACES: u8 = 9;

/// What a move or a path costs: a finite number that is not negative.
///
/// A cost that comes from whole numbers or from text is exact, and so is a sum with multiples of √2. One that comes
/// from a binary float is an `f64`.
///
/// ```
/// use wavemeet::Cost;
///
/// let toll: Cost = "2.50".parse()?;
/// assert_eq!((toll.to_string(), toll.to_f64(), toll.to_u128()), ("2.5".to_owned(), 2.5, None));
/// assert_eq!(Cost::from(7), 7);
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

    /// The nearest `f64`, give or take a rounding.
    pub fn to_f64(self) -> f64 {
        match self.0 {
            Number::Exact { plain, root_two, places } => {
                (plain as f64 + root_two as f64 * SQRT_2) / ten_to(places) as f64
            }
            Number::Float(value) => value,
        }
    }

    /// The cost, if it is exact and a whole number.
    pub fn to_u128(self) -> Option<u128> {
        if let Number::Exact { plain, root_two: 0, places: 0 } = self.reduced().0 { Some(plain) } else { None }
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

    /// Reads a number such as `12`, `0.5` or `1e3`, and says whether it had to be rounded to nine places.
    pub(crate) fn read(text: &str) -> Result<(Self, bool), CostError> {
        if let Ok(whole) = text.parse::<u64>() {
            return Ok((whole.into(), false));
        }
        // The standard library settles what is a number. Only the digits are read here, to keep them exact.
        let value = text.parse().ok().filter(|&value| Self::from_f64(value).is_ok());
        let value: f64 = value.ok_or_else(|| CostError::invalid(text))?;
        let (mantissa, exponent) = text.trim_start_matches(['+', '-']).split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, fraction) = mantissa.trim_start_matches(['+', '-']).split_once('.').unwrap_or((mantissa, ""));
        let digits = whole.bytes().chain(fraction.bytes()).filter(u8::is_ascii_digit).map(|digit| digit - b'0');
        if value >= 1e28 {
            return Err(CostError::TooLarge(text.to_owned()));
        } else if value == 0.0 {
            return Ok((Self::ZERO, digits.clone().any(|digit| digit > 0)));
        }
        // The digits that come before the tenth decimal place.
        let exponent: i64 = exponent.parse().map_err(|_| CostError::invalid(text))?;
        let kept = digits.clone().count() as i64 - fraction.len() as i64 + exponent + i64::from(MAX_PLACES);
        let (mut digits, is_far_below) = (digits.fuse(), kept < 0);
        let billionths = (0..kept).fold(0, |number: u128, _| number * 10 + u128::from(digits.next().unwrap_or(0)));
        let rounds_up = !is_far_below && digits.clone().next() >= Some(5);
        Ok((Self::decimal(billionths + u128::from(rounds_up), MAX_PLACES).reduced(), digits.any(|digit| digit > 0)))
    }
}

#[inline]
pub(crate) fn ten_to(power: u8) -> u64 {
    10u64.pow(power.into())
}

impl From<u64> for Cost {
    #[inline]
    fn from(whole: u64) -> Self {
        Self::decimal(whole.into(), 0)
    }
}

/// Reads a whole or decimal number. Places after the ninth are rounded.
impl FromStr for Cost {
    type Err = CostError;

    fn from_str(text: &str) -> Result<Self, CostError> {
        Self::read(text.trim()).map(|(cost, _)| cost)
    }
}

/// Two exact costs are compared exactly, and any others as `f64`.
impl PartialEq for Cost {
    fn eq(&self, other: &Self) -> bool {
        let parts = |cost: &Self| match cost.reduced().0 {
            Number::Exact { plain, root_two, places } => Some((plain, root_two, places)),
            Number::Float(_) => None,
        };
        parts(self).zip(parts(other)).map_or_else(|| self.to_f64() == other.to_f64(), |(own, theirs)| own == theirs)
    }
}

impl PartialEq<u64> for Cost {
    fn eq(&self, whole: &u64) -> bool {
        *self == Self::from(*whole)
    }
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
    /// The costs along a path add up to more than can be kept.
    Overflow,
    /// Paths cannot be counted or listed, nor hints given, because a move costs nothing.
    FreeMove,
    /// Cheapest paths cannot be counted or listed under a symmetry.
    Symmetry,
    /// The search or the question has a depth limit, which counts moves.
    DepthLimit,
    /// The search or the question asks for iterative deepening, which counts moves.
    Deepening,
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
            Self::Overflow => f.write_str("the costs along a path add up to more than can be kept"),
            Self::FreeMove => f.write_str("a move costs nothing, so a cheapest path may go round in circles"),
            Self::Symmetry => f.write_str("cheapest paths cannot be counted or listed under a symmetry"),
            Self::DepthLimit => f.write_str("max_depth counts moves, so it does not go with costs; use max_cost"),
            Self::Deepening => f.write_str("deepening does not go with costs"),
        }
    }
}

impl std::error::Error for CostError {}
