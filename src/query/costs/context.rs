//! A question about costs while it is being answered.

use std::cell::Cell;
use std::ptr;

use crate::query::context::{Approach, Context};
use crate::query::solved::Solved;
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::search::bfs::Goal;
use crate::search::cost_problem::CostProblem;
use crate::search::diagram::race::Race;
use crate::search::outcome::{Ending, Method, Outcome, Proof, stopped};
use crate::search::stepping::Ties;
use crate::search::task::{Solution, Task};
use crate::space::cost::Cost;
use crate::space::state::State;
use crate::space::units::Total;
use crate::store::quotient::FALSE_SYMMETRY;
use crate::store::weighted::{Halt, WeightedGraph, WeightedMoves};

pub(super) struct CostContext<'c, 'a, S> {
    /// The same question, without its costs.
    pub base: &'c mut Context<'a, S>,
    pub problem: &'c CostProblem<'c, S>,
}

/// Drops the ends that are blocked, and does `work`.
pub(super) fn with_costs<S: State, T>(
    base: &mut Context<S>,
    needs_path: bool,
    work: impl FnOnce(&mut CostContext<S>) -> Result<T, Halt>,
) -> Result<T, Halt> {
    base.race = base.race.take().and_then(Race::by_cost);
    with_weights(base, base.costs.expect("the question goes by cost").moves, base.max_cost, needs_path, work)
}

/// Like [`with_costs`], for any weights of the question's moves and any limit.
pub(super) fn with_weights<S: State, T>(
    base: &mut Context<S>,
    moves: &dyn WeightedMoves<S>,
    limit: Option<Cost>,
    needs_path: bool,
    work: impl FnOnce(&mut CostContext<S>) -> Result<T, Halt>,
) -> Result<T, Halt> {
    let (graph, goal, budget, units) = (base.problem.graph, base.problem.goal, base.budget, moves.weight_units());
    let _lists = graph.reserve_lists(|| 2 * budget.thread_count(true) + 2, budget)?;
    let starts = base.problem.starts.iter().copied().filter(|&start| graph.is_start(start));
    let starts = BudgetedVec::collect(starts, budget)?;
    let mut goals = BudgetedVec::collect(goal.states().iter().copied().filter(|&goal| graph.is_open(goal)), budget)?;
    goals.sort_states(budget)?;
    budget.check()?;
    let problem = &CostProblem {
        graph: WeightedGraph { graph, moves, units, symmetry: base.real.symmetry },
        starts: &starts,
        goals: &goals,
        test: if let Goal::Test(test) = goal { Some(test) } else { None },
        needs_path,
        max_total: limit.map_or(Total::MAX, |cost| units.limit(cost)),
        lower_bound: Cell::new(0),
    };
    work(&mut CostContext { base, problem })
}

impl<S: State> CostContext<'_, '_, S> {
    /// Finds the least cost of `problem` by the method that the question allows. Any path is left in `self.base.bfs.path`.
    pub fn solve(&mut self, problem: &CostProblem<S>, ties: Option<Ties<S>>, budget: &Budget) -> Solution {
        let separated =
            ptr::eq(problem, self.problem).then(|| self.base.separate::<()>(&self.base.problem, budget)).flatten();
        let task = Task::by_cost(self.base.bfs, problem, ties, self.base.race.as_mut(), budget);
        if let Some(proof) = problem.blocked() {
            return task.unreachable(Method::Dijkstra, proof);
        }
        match separated {
            Some(Ending { outcome: Outcome::Unreachable(proof), method }) => return task.unreachable(method, proof),
            Some(Ending { outcome: Outcome::Stopped { reason, .. }, method }) => return task.stopped(method, reason),
            _ => {}
        }
        match self.base.approach {
            Approach::Strategy(strategy) => strategy.solve_task(task),
            Approach::Diagram(race) => race(task),
            Approach::Plan(plan) | Approach::Only(plan) => task.run_by_cost(plan),
        }
    }

    /// Turns the end of a search into its public form. The problem's lower bound is the cost of a path that was found.
    pub fn conclude<T>(&self, method: Method, result: Result<Result<T, Proof>, Halt>) -> Result<Solved<T>, Halt> {
        let proved = self.problem.graph.units.cost(self.problem.lower_bound.get());
        let outcome = match result {
            Ok(Ok(_)) if self.base.max_cost.is_some_and(|limit| !proved.is_within(limit)) => stopped(Stop::Cost, 0),
            Ok(found) => found.map_or_else(Outcome::Unreachable, Outcome::Found),
            Err(Halt::Stopped(reason)) => stopped(reason, 0),
            Err(failure) => return Err(failure),
        };
        Ok(Solved::by_cost(outcome, method, proved))
    }

    /// Finds the least cost, and leaves any path in `self.base.bfs.path`, in real moves from a real start.
    pub fn cheapest(&mut self) -> Result<Solved<()>, Halt> {
        let Solution { method, result, .. } = self.solve(self.problem, None, self.base.budget);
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
