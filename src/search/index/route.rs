//! What every index does.

use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::space::units::Total;

/// Threads share an index. What it gives must depend on the two ends alone.
pub(crate) trait Index<S>: Send + Sync {
    /// The shortest route between two states that can be entered. If one is found, any `path` is replaced by its states.
    fn route(&self, ends: [S; 2], path: Option<&mut BudgetedVec<S>>, budget: &Budget) -> Result<Route, Stop>;

    /// The memory that it holds.
    fn bytes(&self) -> usize;
}

/// Routes are in order, from the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Route {
    /// Its moves, or the total of its costs.
    Found(Total),
    Unreachable,
    /// The index cannot say, so the question goes by search.
    Declined,
}

impl From<Option<Total>> for Route {
    fn from(length: Option<Total>) -> Self {
        length.map_or(Self::Unreachable, Self::Found)
    }
}
