//! A question about costs while it is being answered.

use super::cheapest::Cheapest;
use crate::query::context::{Approach, Context};
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::search::cost_problem::CostProblem;
use crate::search::estimate::CostHeuristic;
use crate::search::outcome::{Method, Outcome, Proof, stopped};
use crate::search::solve::Plan;
use crate::search::task::{Solution, Task};
use crate::space::cost::{Cost, CostError};
use crate::space::state::State;
use crate::store::quotient::FALSE_SYMMETRY;
use crate::store::weighted::Halt;

pub(super) struct CostContext<'c, 'a, S> {
    /// The same question, without its costs.
    pub base: &'c mut Context<'a, S>,
    pub problem: &'c CostProblem<'c, S>,
    pub heuristic: Option<CostHeuristic<'c, S>>,
}

impl<S: State> CostContext<'_, '_, S> {
    /// Finds the least cost of `problem` by the method that the question allows. Any path is left in `self.base.bfs.path`.
    pub fn solve(&mut self, problem: &CostProblem<S>, budget: &Budget) -> Solution {
        let task = Task::by_cost(self.base.bfs, problem, self.base.race.as_mut(), budget);
        if let Some(proof) = problem.blocked() {
            return task.unreachable(Method::Dijkstra, proof);
        }
        match (self.heuristic, self.base.approach) {
            (None, Approach::Strategy(strategy)) => strategy.solve_task(task),
            (None, Approach::Diagram(race)) => race(task),
            (heuristic, Approach::Plan(Plan::Bfs) | Approach::Only(Plan::Bfs)) => task.run_by_cost(heuristic, false),
            (heuristic, _) => task.run_by_cost(heuristic, true),
        }
    }

    /// Turns the end of a search into its public form. The problem's lower bound is the cost of a path that was found.
    pub fn conclude<T>(
        &self,
        method: Method,
        result: Result<Result<T, Proof>, Halt>,
    ) -> Result<Cheapest<T>, CostError> {
        let outcome = match result {
            Ok(found) => found.map_or_else(Outcome::Unreachable, Outcome::Found),
            Err(Halt::Stopped(reason)) => stopped(reason, 0),
            Err(Halt::Failed(error)) => return Err(error),
        };
        Ok(Cheapest { outcome, method, proved: self.problem.graph.units.cost(self.problem.lower_bound.get()) })
    }

    /// Finds the least cost, and leaves any path in `self.base.bfs.path`, in real moves from a real start.
    pub fn cheapest(&mut self) -> Result<Cheapest, CostError> {
        let Solution { method, result, .. } = self.solve(self.problem, self.base.budget);
        let result = result.and_then(|found| {
            if let Ok(total) = found {
                self.problem.lower_bound.set(total);
                self.lift_path()?;
            }
            Ok(found.map(drop))
        });
        self.conclude(method, result)
    }

    /// Under a symmetry, takes the cheapest real move into each class of the path.
    fn lift_path(&mut self) -> Result<(), Halt> {
        let (Context { bfs, real, real_starts, budget, .. }, graph) = (&mut *self.base, &self.problem.graph);
        if graph.symmetry.is_none() || !self.problem.needs_path {
            return Ok(());
        }
        let (path, mut edges) = (&mut bfs.path, Vec::new());
        path[0] =
            *real_starts.iter().find(|&&start| real.canonical(start) == path[0]).expect("a path begins in a start");
        for step in 1..path.len() {
            budget.check()?;
            graph.cheapest_edges(path[step - 1], &mut edges)?;
            let entering = edges.iter().filter(|edge| real.canonical(edge.state) == path[step]);
            path[step] = entering.min_by_key(|edge| graph.units.add(0, edge.weight)).expect(FALSE_SYMMETRY).state;
        }
        Ok(())
    }
}

/// The outcome of a question that was stopped before its search began.
pub(crate) fn stopped_at_once<T>(reason: Stop) -> Cheapest<T> {
    Cheapest { outcome: stopped(reason, 0), method: Method::Dijkstra, proved: Cost::ZERO }
}
