//! How a search by cost ends.

use crate::search::outcome::{Method, Outcome};
use crate::space::cost::Cost;

/// The outcome of a question about costs, with the cost that it proved.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Cheapest<T = ()> {
    /// How the search ended. If it was stopped, see [`cost_bound`](Self::cost_bound).
    pub outcome: Outcome<T>,
    /// The method that settled the question, or was running when it was stopped.
    pub method: Method,
    pub(crate) proved: Cost,
}

impl<T> Cheapest<T> {
    /// The least cost of a path, if it was found.
    pub fn cost(&self) -> Option<Cost> {
        matches!(self.outcome, Outcome::Found(_)).then_some(self.proved)
    }

    /// If the search was stopped: no path costs less than this.
    pub fn cost_bound(&self) -> Option<Cost> {
        matches!(self.outcome, Outcome::Stopped { .. }).then_some(self.proved)
    }

    /// The answer, if one was found. `None` stands for both "no path" and "gave up".
    pub fn found(self) -> Option<T> {
        self.outcome.found()
    }

    /// Converts the answer, if one was found.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Cheapest<U> {
        Cheapest { outcome: self.outcome.map(convert), method: self.method, proved: self.proved }
    }
}
