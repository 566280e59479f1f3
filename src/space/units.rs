//! How costs are added and compared exactly.
//!
//! Inside a search, a move's cost is a 64-bit *weight*, and a path's is a 128-bit [`Total`]. Totals are in the same
//! order as the costs that they stand for, so one queue serves every kind of cost.
//!
//! | units | the total of a path |
//! |---|---|
//! | decimal | the sum of its weights |
//! | octile | `a·Q + b·P` for the cost `a + b√2`, where `P/Q` is a convergent of √2 |
//! | binary | the exact sum of floats that were known beforehand, in units of the least one's last bit |
//! | float | the bits of the `f64` sum, which rise with it |
//!
//! No fraction with a denominator below `Q` lies between √2 and `P/Q`. So octile totals below `Q²` tie only where the
//! costs do, and are never in the wrong order.

use std::f64::consts::SQRT_2;

use super::cost::{Cost, CostError, MAX_PLACES, Number, ten_to};

/// The cost of a path. See the [module](self).
pub(crate) type Total = u128;

/// Costs that are not known beforehand are floats if they have more decimal places than this, since large ones may follow.
pub(super) const MOST_PLACES_UNSEEN: u8 = 9;
/// In binary units, the powers of two between the least cost and the greatest. A path of 2^32 such moves has a total.
const MOST_BINARY_SPAN: u64 = 40;
const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;

/// The first solution of P² − 2Q² = 1 with at least this Q.
pub(super) const fn pell(least: u128) -> (u128, u128) {
    let (mut p, mut q) = (3, 2);
    while q < least {
        (p, q) = (3 * p + 4 * q, 2 * p + 3 * q);
    }
    (p, q)
}
const P: u128 = pell(1 << 60).0;
const Q: u128 = pell(1 << 60).1;

/// What the whole-number weights of a [`Weighted`](crate::Weighted) space stand for. By default, each is its own cost.
///
/// ```
/// use wavemeet::{Cost, Units};
///
/// let prices: [Cost; 2] = ["0.1".parse()?, "0.25".parse()?];
/// let cents = Units::fitting(prices);
/// assert_eq!((cents.weight(prices[0])?, cents.weight(prices[1])?), (10, 25));
/// assert_eq!(cents.sum([10, 25]).to_string(), "0.35");
///
/// let octile = Units::WHOLE.octile();
/// let straight = octile.weight(1.into())?;
/// assert_eq!(octile.sum([straight, octile.diagonal(straight)]).to_f64(), 1.0 + 2f64.sqrt());
/// # Ok::<(), wavemeet::CostError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Units {
    pub(super) kind: Kind,
    places: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    #[default]
    Decimal,
    /// The lowest bit of a weight says whether the rest is multiplied by √2.
    Octile,
    /// A weight is the bits of a float: zero, or one whose biased exponent is at least this.
    Binary(u16),
    Float,
}

impl Units {
    /// A weight is a whole cost.
    pub const WHOLE: Self = Self { kind: Kind::Decimal, places: 0 };
    /// A weight is the bits of an `f64`, and costs add as floats.
    pub const FLOAT: Self = Self { kind: Kind::Float, places: 0 };

    /// The coarsest units in which each of `costs` has a weight. They are floats if any cost is one, or has more than
    /// nine decimal places.
    pub fn fitting(costs: impl IntoIterator<Item = Cost>) -> Self {
        costs.into_iter().fold(Self::WHOLE, Self::widened_for)
    }

    /// These units, changed if need be so that `cost` has a weight too.
    #[inline]
    #[must_use]
    pub fn widened_for(self, cost: Cost) -> Self {
        match cost.reduced().0 {
            Number::Exact { root_two, places, .. } if !self.has_floats() && places <= MOST_PLACES_UNSEEN => {
                Self { places: self.places.max(places), ..if root_two > 0 { self.octile() } else { self } }
            }
            _ => Self::FLOAT,
        }
    }

    /// Units as fine as these, in which a weight may also be [`diagonal`](Self::diagonal).
    #[inline]
    #[must_use]
    pub fn octile(self) -> Self {
        if self.has_floats() { self } else { Self { kind: Kind::Octile, ..self } }
    }

    /// Do costs add without rounding?
    #[inline]
    pub fn is_exact(self) -> bool {
        self.kind != Kind::Float
    }

    pub(super) fn decimal(places: u8) -> Self {
        Self { kind: Kind::Decimal, places }
    }

    /// Units for zero and the floats between these two, which are given as bits. They are exact if they can be.
    #[inline]
    pub(super) fn between_floats(least: u64, greatest: u64) -> Self {
        let [least, greatest] = [least, greatest].map(|bits| bits >> FRACTION_BITS);
        // The least is no subnormal number, and the cost of any total is finite.
        match (1..=1900).contains(&least) && greatest - least <= MOST_BINARY_SPAN {
            true => Self { kind: Kind::Binary(least as u16), places: 0 },
            false => Self::FLOAT,
        }
    }

    /// Is a weight the bits of an `f64`?
    #[inline]
    pub(crate) fn has_floats(self) -> bool {
        matches!(self.kind, Kind::Binary(_) | Kind::Float)
    }

    /// Do weights add as the whole numbers that they are?
    pub(crate) fn is_decimal(self) -> bool {
        self.kind == Kind::Decimal
    }

    /// The weight of a move of this cost.
    ///
    /// # Errors
    /// If it is negative or not finite, does not fit in 64 bits, or is no whole number of these units.
    pub fn weight(self, cost: Cost) -> Result<u64, CostError> {
        let scaled = |digits: u128, places: u8| digits.checked_mul(ten_to(self.places.checked_sub(places)?).into());
        let weight = match (self.kind, cost.reduced().0) {
            (Kind::Binary(_) | Kind::Float, _) => Some(cost.checked()?.to_f64().to_bits().into()),
            (Kind::Decimal, Number::Exact { plain, root_two: 0, places }) => scaled(plain, places),
            (Kind::Octile, Number::Exact { plain, root_two, places }) if plain == 0 || root_two == 0 => {
                scaled(plain + u128::from(root_two), places)
                    .and_then(|n| Some(n.checked_mul(2)? | u128::from(root_two > 0)))
            }
            _ => None,
        };
        weight.and_then(|weight| weight.try_into().ok()).ok_or_else(|| CostError::TooLarge(cost.to_string()))
    }

    /// The weight of √2 times the cost of a `straight` move.
    ///
    /// # Panics
    /// Unless the units are [`octile`](Self::octile) or floats.
    #[inline]
    pub fn diagonal(self, straight: u64) -> u64 {
        match self.kind {
            Kind::Decimal => panic!("decimal units have no weight for a diagonal"),
            Kind::Octile => straight | 1,
            Kind::Binary(_) | Kind::Float => (f64::from_bits(straight) * SQRT_2).to_bits(),
        }
    }

    /// The cost of moves with these weights, one after another.
    #[inline]
    pub fn sum(self, weights: impl IntoIterator<Item = u64>) -> Cost {
        let (weights, places) = (weights.into_iter(), self.places);
        match self.kind {
            Kind::Decimal => Cost::decimal(weights.map(u128::from).sum(), places),
            Kind::Octile => {
                let [plain, root_two] = weights.fold([0; 2], |mut parts, weight| {
                    parts[weight as usize & 1] += u128::from(weight >> 1);
                    parts
                });
                match root_two.try_into() {
                    Ok(root_two) => Cost(Number::Exact { plain, root_two, places }),
                    Err(_) => Cost(Number::Float((plain as f64 + root_two as f64 * SQRT_2) / ten_to(places) as f64)),
                }
            }
            Kind::Binary(_) => self.cost(weights.fold(0, |total, weight| self.add(total, weight))),
            Kind::Float => Cost(Number::Float(weights.fold(0.0, |sum, weight| sum + f64::from_bits(weight)))),
        }
    }

    /// The total of a path, after one more move.
    #[inline(always)]
    pub(crate) fn add(self, total: Total, weight: u64) -> Total {
        match self.kind {
            Kind::Decimal => total + Total::from(weight),
            Kind::Octile => total + Total::from(weight >> 1) * if weight & 1 == 0 { Q } else { P },
            Kind::Binary(least) => total + binary_total(weight, least),
            Kind::Float => self.join(total, weight.into()),
        }
    }

    /// In binary units, the total of one move. A loop that calls this need not ask for the kind of units each time.
    #[inline(always)]
    pub(crate) fn binary_total(self) -> Option<impl Fn(u64) -> Total> {
        if let Kind::Binary(least) = self.kind { Some(move |weight| binary_total(weight, least)) } else { None }
    }

    /// The total of two paths, end to end.
    #[inline(always)]
    pub(crate) fn join(self, first: Total, second: Total) -> Total {
        match self.kind {
            Kind::Float => (f64::from_bits(first as u64) + f64::from_bits(second as u64)).to_bits().into(),
            _ => first.saturating_add(second),
        }
    }

    /// The greatest total that stands for a cost. One more move never takes it past the end of its type.
    #[inline]
    pub(crate) fn max_total(self) -> Total {
        match self.kind {
            Kind::Decimal | Kind::Binary(_) => Total::MAX / 2,
            Kind::Octile => Q * Q - 1,
            Kind::Float => f64::MAX.to_bits().into(),
        }
    }

    /// The cost that a total stands for. It must be at most [`max_total`](Self::max_total).
    #[inline]
    pub(crate) fn cost(self, total: Total) -> Cost {
        match self.kind {
            Kind::Decimal => Cost::decimal(total, self.places),
            Kind::Octile => {
                // P is its own inverse modulo Q.
                let root_two = total % Q * P % Q;
                match total.checked_sub(root_two * P) {
                    Some(rest) => {
                        Cost(Number::Exact { plain: rest / Q, root_two: root_two as u64, places: self.places })
                    }
                    // A bound from a heuristic need not be the cost of any path.
                    None => Cost::decimal(total / Q, self.places),
                }
            }
            Kind::Binary(least) => Cost(Number::Float(
                nearest_float(total) * f64::EPSILON * f64::from_bits(u64::from(least) << FRACTION_BITS),
            )),
            Kind::Float => Cost(Number::Float(f64::from_bits(total as u64))),
        }
    }

    /// About the cost that a total stands for, whether or not a path has it.
    #[inline]
    pub(crate) fn to_f64(self, total: Total) -> f64 {
        match self.kind {
            Kind::Octile => total as f64 / Q as f64 / ten_to(self.places) as f64,
            _ => self.cost(total).to_f64(),
        }
    }

    /// A lower bound as a cost, which is at most a few roundings below it.
    pub(crate) fn cost_below(self, bound: Total) -> Cost {
        if self.is_decimal() { self.cost(bound) } else { (self.to_f64(bound) * (1.0 - 4.0 * f64::EPSILON)).into() }
    }

    /// The greatest total that costs no more than `cost`.
    #[inline]
    pub(crate) fn total(self, cost: Cost) -> Total {
        if let Kind::Binary(least) = self.kind {
            let ((exponent, mantissa), least) = (split(cost.to_f64().to_bits()), u32::from(least));
            return Total::from(mantissa) << exponent.saturating_sub(least).min(75)
                >> least.saturating_sub(exponent).min(64);
        }
        let (one, diagonal) = if self.kind == Kind::Octile { (Q, P) } else { (1, 0) };
        match cost.0 {
            Number::Exact { plain, root_two: 0, places } if self.is_decimal() && places == self.places => plain,
            _ if self.kind == Kind::Float => cost.to_f64().to_bits().into(),
            Number::Exact { plain, root_two, places } if root_two == 0 || diagonal > 0 => {
                // Both parts are divided last, so that only the final result is rounded.
                let scale = |part: u128, unit: u128| match self.places.checked_sub(places) {
                    Some(finer) => part.saturating_mul(unit).saturating_mul(ten_to(finer).into()),
                    None => {
                        let coarser = u128::from(ten_to((places - self.places).min(MAX_PLACES)));
                        (part / coarser).saturating_mul(unit).saturating_add(part % coarser * unit / coarser)
                    }
                };
                scale(plain, one).saturating_add(scale(root_two.into(), diagonal))
            }
            _ => (cost.to_f64() * ten_to(self.places) as f64 * one as f64) as Total,
        }
    }

    /// The greatest total whose cost may be [within](Cost::is_within) `limit`. Where floats are compared, a few of those
    /// just below it are not.
    pub(crate) fn limit(self, limit: Cost) -> Total {
        match (self.kind, limit.0) {
            (Kind::Decimal, Number::Exact { .. }) | (Kind::Float, _) => self.total(limit),
            _ => self.total((limit.to_f64() * (1.0 + 4.0 * f64::EPSILON)).into()),
        }
    }
}

/// A float's mantissa, shifted by as much as its exponent exceeds the `least`.
#[inline(always)]
fn binary_total(weight: u64, least: u16) -> Total {
    let (exponent, mantissa) = split(weight);
    // The shift is within the span. The remainder only tells the compiler so.
    Total::from(mantissa) << (exponent.saturating_sub(least.into()) % u64::BITS)
}

/// `total as f64`, without a call where both parts are exact and so only their sum is rounded.
#[inline]
fn nearest_float(total: Total) -> f64 {
    match total >> (32 + f64::MANTISSA_DIGITS) {
        0 => (total >> 32) as i64 as f64 * (1u64 << 32) as f64 + f64::from(total as u32),
        _ => total as f64,
    }
}

/// The biased exponent and the mantissa of a float that is not negative. A subnormal one counts as 0.
#[inline(always)]
fn split(bits: u64) -> (u32, u64) {
    let exponent = (bits >> FRACTION_BITS) as u32;
    (exponent, if exponent == 0 { 0 } else { bits & ((1 << FRACTION_BITS) - 1) | 1 << FRACTION_BITS })
}
