//! Chooses the units for costs that are all known before a search.

use super::cost::{Cost, Number, ten_to};
use super::units::{MOST_PLACES_UNSEEN, Units};

/// What decides the units of a list of costs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    places: u8,
    has_float: bool,
    is_octile: bool,
    /// The bits of the least cost above zero and of the greatest, as floats. Both are 0 while there is none.
    least: u64,
    greatest: u64,
}

impl Span {
    #[inline]
    pub fn with(mut self, cost: Cost) -> Self {
        match cost.reduced().0 {
            Number::Exact { root_two, places, .. } => {
                (self.places, self.is_octile) = (self.places.max(places), self.is_octile || root_two > 0);
            }
            Number::Float(_) => self.has_float = true,
        }
        let bits = cost.to_f64().to_bits();
        if bits > 0 && (bits < self.least || self.least == 0) {
            self.least = bits;
        }
        Self { greatest: self.greatest.max(bits), ..self }
    }

    /// The weight of a float that would change nothing here.
    #[inline(always)]
    pub fn float_within(&self, cost: &Cost) -> Option<u64> {
        let Number::Float(value) = cost.0 else { return None };
        Some(value.to_bits()).filter(|bits| self.has_float && (self.least..=self.greatest).contains(bits))
    }

    /// Allows [diagonal](Units::diagonal) weights.
    pub fn octile(self) -> Self {
        Self { is_octile: true, ..self }
    }

    /// Decimals stay decimals while each has a weight. Otherwise each cost is the nearest float.
    #[inline]
    pub fn units(self) -> Units {
        let fits = self.places == 0 || f64::from_bits(self.greatest) * (ten_to(self.places) as f64) < 9.2e18;
        // An octile path is at most 2^60 units long.
        match !self.has_float && fits && (!self.is_octile || self.places <= MOST_PLACES_UNSEEN) {
            true if self.is_octile => Units::decimal(self.places).octile(),
            true => Units::decimal(self.places),
            false => Units::between_floats(self.least, self.greatest),
        }
    }
}
