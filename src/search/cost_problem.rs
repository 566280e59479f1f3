//! What a search by cost is to do.

use std::cell::Cell;

use super::outcome::Proof;
use crate::runtime::stop::Stop;
use crate::space::cost::CostError;
use crate::space::state::State;
use crate::space::units::Total;
use crate::store::weighted::{Halt, WeightedGraph};

/// The least cost, or why there is no path.
pub(crate) type CostResult = Result<Result<Total, Proof>, Halt>;

#[derive(Clone)]
pub(crate) struct CostProblem<'a, S> {
    pub graph: WeightedGraph<'a, S>,
    /// Those that can be left.
    pub starts: &'a [S],
    /// Those that can be entered, in order. There are none if there is a test.
    pub goals: &'a [S],
    pub test: Option<&'a (dyn Fn(S) -> bool + Sync)>,
    pub needs_path: bool,
    pub max_total: Total,
    /// No path between the ends costs less.
    pub lower_bound: Cell<Total>,
}

impl<S: State> CostProblem<'_, S> {
    #[inline]
    pub fn is_goal(&self, state: S) -> bool {
        self.test.map_or_else(|| self.goals.binary_search(&state).is_ok(), |test| test(state))
    }

    /// The place of the first goal among `states`.
    #[inline]
    pub fn first_goal(&self, states: &[S]) -> Option<usize> {
        match self.goals {
            [goal] if !states.contains(goal) => None,
            _ => states.iter().position(|&state| self.is_goal(state)),
        }
    }

    /// Why there is no path, if the ends alone show that.
    pub fn blocked(&self) -> Option<Proof> {
        let has_no_goal = self.goals.is_empty() && self.test.is_none();
        self.starts.is_empty().then_some(Proof::StartBlocked).or(has_no_goal.then_some(Proof::GoalBlocked))
    }

    /// Records that no path costs less than `total`, and ends the search if that is more than is allowed or can be kept.
    #[inline]
    pub fn prove(&self, total: Total) -> Result<(), Halt> {
        let most = self.graph.units.max_total();
        self.lower_bound.set(self.lower_bound.get().max(total.min(most)));
        if total > self.max_total {
            Err(Stop::Cost.into())
        } else if total > most {
            Err(CostError::Overflow.into())
        } else {
            Ok(())
        }
    }
}
