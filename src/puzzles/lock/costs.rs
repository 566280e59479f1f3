//! What a lock's moves cost, and its methods.

use super::space::Lock;
use crate::formats::costs::Weights;
use crate::formats::{PuzzleError, counted, refuse};
use crate::{Cost, CostSolution, CostTask, Reversible, Solution, Space, State, Strategy, Task, Units, Weighted};

impl<S: State> Lock<S> {
    /// Says what one step of each wheel costs.
    ///
    /// ```
    /// use wavemeet::Search;
    /// use wavemeet::puzzles::{Lock, Turn};
    ///
    /// let lock = Lock::<u64>::new(&[10; 3], Turn::Both).unwrap().with_costs([1, 1, 5])?;
    /// let cheapest = Search::new(&lock).auto().cheapest_path(lock.state(&[0, 0, 0]), lock.state(&[1, 9, 2]))?;
    /// assert_eq!(cheapest.cost().unwrap(), 12);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Unless there is one cost for each wheel, and each can be kept exactly.
    pub fn with_costs(self, costs: impl IntoIterator<Item: Into<Cost>>) -> Result<Self, PuzzleError> {
        self.with_weights(Weights::collect(costs)?)
    }

    pub(super) fn with_weights(mut self, weights: Weights) -> Result<Self, PuzzleError> {
        if weights.len() != self.sizes.len() {
            refuse!(
                "the lock has {}, but {}",
                counted(self.sizes.len(), "wheel", "wheels"),
                counted(weights.len(), "cost", "costs")
            );
        }
        self.weights = Some(weights);
        Ok(self)
    }

    fn weight(&self, wheel: usize) -> u64 {
        self.weights.as_ref().map_or(1, |weights| weights.get(wheel))
    }

    /// Gives the states of [`Space::successors`] or [`Reversible::predecessors`], which come wheel by wheel, their weights.
    fn weigh(&self, mut emit: impl FnMut(S, u64)) -> impl FnMut(S) {
        let mut moves = 0;
        move |state| {
            emit(state, self.weight(moves >> u8::from(self.is_undirected())));
            moves += 1;
        }
    }
}

/// On a lock that was given no costs, each move costs 1.
impl<S: State> Weighted for Lock<S> {
    type Weight = u64;

    fn weighted_successors(&self, state: S, emit: impl FnMut(S, u64)) {
        self.successors(state, self.weigh(emit));
    }

    fn has_weighted_predecessors(&self) -> bool {
        true
    }

    fn weighted_predecessors(&self, state: S, emit: impl FnMut(S, u64)) {
        self.predecessors(state, self.weigh(emit));
    }

    fn units(&self) -> Units {
        self.weights.as_ref().map_or(Units::WHOLE, Weights::units)
    }
}

impl<S: State> Strategy for Lock<S> {
    fn solve(&self, task: Task<'_, S>) -> Solution {
        task.guided(self)
    }

    fn solve_by_cost(&self, task: CostTask<'_, S>) -> CostSolution {
        let (goals, units) = (task.goals(), self.units());
        if goals.len() > 64 {
            return task.bidirectional();
        }
        let bound = |state, goal| {
            let (mut wheel, mut weight) = (0, 0u64);
            self.turns_between(state, goal, |turns| {
                (wheel, weight) = (wheel + 1, weight.saturating_add(self.weight(wheel).saturating_mul(turns.into())));
            });
            weight
        };
        task.guided(|state| units.sum(goals.iter().map(|&goal| bound(state, goal)).min()))
    }
}
