//! Where questions about costs begin.

use super::cheapest::Cheapest;
use super::question::CostQuestion;
use crate::query::search::Search;
use crate::query::solver::Solver;
use crate::space::cost::CostError;
use crate::space::weighted::Weighted;

impl<P: Weighted> Solver<'_, P> {
    /// Begins a question from any of `starts` that goes by the costs of moves.
    pub fn ask_by_cost<'q>(&'q mut self, starts: &'q [P::State]) -> CostQuestion<'q, P::State> {
        CostQuestion::new(self.search.question(&mut self.bfs, starts), self.search.space())
    }
}

impl<P: Weighted> Search<'_, P> {
    /// A cheapest path from `start` to `goal`, both included. [`from_weighted_fn`](crate::from_weighted_fn) has an example.
    ///
    /// # Errors
    /// A bad weight, or a sum that cannot be kept.
    pub fn cheapest_path(&self, start: P::State, goal: P::State) -> Result<Cheapest<Vec<P::State>>, CostError> {
        Ok(self.solver().ask_by_cost(&[start]).to(&[goal]).path()?.map(<[_]>::to_vec))
    }

    /// A cheapest path from any of `starts` to a state that passes `is_goal`.
    ///
    /// # Errors
    /// A bad weight, or a sum that cannot be kept.
    pub fn cheapest_path_where(
        &self,
        starts: &[P::State],
        is_goal: impl Fn(P::State) -> bool + Sync,
    ) -> Result<Cheapest<Vec<P::State>>, CostError> {
        Ok(self.solver().ask_by_cost(starts).until(&is_goal).path()?.map(<[_]>::to_vec))
    }

    /// Like [`pairs`](Self::pairs), for questions that go by cost.
    pub fn pairs_by_cost<T: Send>(
        &self,
        pairs: &[(P::State, P::State)],
        answer: impl Fn(CostQuestion<'_, P::State>) -> T + Sync,
    ) -> Vec<T> {
        self.each_pair(pairs, |solver, starts, goals, budget| {
            answer(solver.ask_by_cost(starts).to(goals).within(budget))
        })
    }
}
