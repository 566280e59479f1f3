//! The methods for a [`DialSpace`].

use super::strategy::Strategy;
use super::task::{Solution, Task};
use crate::space::dial_space::DialSpace;
use crate::space::state::State;

/// A* by cost compares its bound with each of at most so many goals.
const MOST_GOALS: usize = 64;

/// The lower bound guides a search only where dials are independent, since it is far too low elsewhere.
impl<S: State> Strategy for DialSpace<S> {
    fn solve(&self, task: Task<'_, S>) -> Solution {
        if self.dials.are_independent { task.guided(self) } else { task.bidirectional() }
    }

    fn solve_by_cost(&self, task: Task<'_, S>) -> Solution {
        let goals = Vec::from_iter(task.goals().take(MOST_GOALS + 1));
        if self.dials.are_independent && self.dials.units.is_decimal() && goals.len() <= MOST_GOALS {
            task.guided_by_cost(|state| self.least_cost(state, &goals))
        } else {
            task.bidirectional()
        }
    }
}
