//! Exact counts of any size.

use std::fmt;

use num_bigint::BigUint;

use super::long_arithmetic::decimal;
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;

/// An exact number of paths or states, of any size. It prints in decimal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BigCount(pub(crate) BigUint);

impl BigCount {
    /// The count, if it fits in 128 bits.
    pub fn to_u128(&self) -> Option<u128> {
        u128::try_from(&self.0).ok()
    }

    /// The count in decimal, as it prints. For millions of digits that takes seconds, which `budget` can cut short.
    ///
    /// # Errors
    /// The limit that stopped it.
    pub fn to_decimal(&self, budget: &Budget) -> Result<String, Stop> {
        decimal(&self.0, budget)
    }
}

impl fmt::Display for BigCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
