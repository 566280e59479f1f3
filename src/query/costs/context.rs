//! A question about costs while it is being answered.

use std::cell::Cell;
use std::ptr;

use crate::query::context::{Approach, Context};
use crate::query::solved::Solved;
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::search::bfs::Goal;
use crate::search::cost_problem::{CostProblem, CostResult};
use crate::search::deepening::Bound;
use crate::search::estimate::{DEAD_END, InTotals, NO_WAY};
use crate::search::map::{AnyMap, BoxedToGo};
use crate::search::outcome::{Ending, Method, Outcome, Proof, stopped};
use crate::search::solve::Plan;
use crate::search::stepping::Ties;
use crate::search::task::{Solution, Task};
use crate::space::direction::Direction;
use crate::space::state::State;
use crate::space::units::Total;
use crate::store::quotient::FALSE_SYMMETRY;
use crate::store::weighted::{Halt, UnitWeights, WeightedGraph};

/// With more goals, a bound to each takes longer than it saves.
const MOST_BOUNDED_GOALS: usize = 64;

pub(in crate::query) struct CostContext<'c, 'a, S> {
    /// The same question, without its costs.
    pub base: &'c mut Context<'a, S>,
    pub problem: &'c CostProblem<'c, S>,
}

/// Does `work` on a question that goes by cost.
pub(super) fn with_costs<S: State, T>(
    base: &mut Context<S>,
    needs_path: bool,
    work: impl FnOnce(&mut CostContext<S>) -> Result<T, Halt>,
) -> Result<T, Halt> {
    #[cfg(feature = "dials")]
    base.race_by_cost();
    with_weights(base, needs_path, work)
}

/// Like [`with_costs`], for a question that wants a path and may count moves.
pub(in crate::query) fn with_lengths<S: State, T>(
    base: &mut Context<S>,
    work: impl FnOnce(&mut CostContext<S>) -> Result<T, Halt>,
) -> Result<T, Halt> {
    with_weights(base, true, work)
}

fn with_weights<S: State, T>(
    base: &mut Context<S>,
    needs_path: bool,
    work: impl FnOnce(&mut CostContext<S>) -> Result<T, Halt>,
) -> Result<T, Halt> {
    let (mut work, mut result) = (Some(work), None);
    enter(base, needs_path, &mut |context| result = work.take().map(|work| work(context)))?;
    result.expect("the work was done")
}

/// Drops the ends that are blocked, and does `work`. If the question counts moves, each weighs 1.
#[inline(never)]
fn enter<S: State>(
    base: &mut Context<S>,
    needs_path: bool,
    work: &mut dyn FnMut(&mut CostContext<S>),
) -> Result<(), Stop> {
    let unit_weights = UnitWeights(base.real.graph);
    let (moves, limit) = match base.costs {
        Some(costs) => (costs.moves, base.max_cost),
        None => (&unit_weights as _, base.problem.max_depth.map(Into::into)),
    };
    let (graph, goal, budget, units) = (base.problem.graph, base.problem.goal, base.budget, moves.weight_units());
    let _lists = graph.reserve_lists(|| 2 * budget.thread_count(true) + 2, budget)?;
    let (mut starts, mut goals) = (base.problem.starts, goal.states());
    let (live_starts, mut live_goals);
    if !matches!(*starts, [start] if graph.is_start(start)) {
        live_starts = BudgetedVec::collect(starts.iter().copied().filter(|&start| graph.is_start(start)), budget)?;
        starts = &live_starts;
    }
    if !matches!(*goals, [goal] if graph.is_open(goal)) {
        live_goals = BudgetedVec::collect(goals.iter().copied().filter(|&goal| graph.is_open(goal)), budget)?;
        live_goals.sort_states(budget)?;
        goals = &live_goals;
    }
    budget.check()?;
    let problem = &CostProblem {
        graph: WeightedGraph { graph, moves, units, symmetry: base.real.symmetry },
        starts,
        goals,
        test: if let Goal::Test(test) = goal { Some(test) } else { None },
        needs_path,
        max_total: limit.map_or(Total::MAX, |cost| units.limit(cost)),
        lower_bound: Cell::new(0),
    };
    work(&mut CostContext { base, problem });
    Ok(())
}

impl<'c, 'a: 'c, S: State> CostContext<'c, 'a, S> {
    /// The space as a map, if the question goes by its own weights toward listed goals.
    pub fn map(&self) -> Option<&'a dyn AnyMap<S>> {
        self.base.map().filter(|map| self.problem.test.is_none() && (self.base.costs.is_some() || !map.has_costs()))
    }

    /// The question's heuristic, or else the space's bound, unless the question names a method that has none.
    pub fn heuristic(&self) -> Result<Option<BoxedToGo<'c, S>>, Stop> {
        let (goals, by_moves) = (self.problem.goals, self.base.costs.is_none());
        Ok(match (self.base.approach, self.map(), self.base.bound) {
            (Approach::Only(Plan::AStar(own, _) | Plan::Deepening(Bound::Question(own), _)), ..) => {
                Some(Box::new(|state| own.guess(state)))
            }
            (Approach::Only(Plan::Bfs | Plan::Bidirectional) | Approach::Diagram(..), ..) => None,
            (_, Some(map), _) => map.cost_to_go(self.problem, self.base.budget)?,
            (_, _, Some(bound)) if by_moves && goals.len() <= MOST_BOUNDED_GOALS => {
                Some(Box::new(InTotals(move |state| {
                    let least = goals.iter().map(|&goal| bound.toward(Direction::Forward, state, goal)).min();
                    least.filter(|&moves| moves != DEAD_END).map_or(NO_WAY, Total::from)
                })))
            }
            _ => None,
        })
    }

    /// The end of the question, if its ends are blocked or of different classes.
    pub fn without_search(&self) -> Option<Result<Solved<()>, Halt>> {
        let (method, result) = self.before_search(self.problem, self.base.budget)?;
        Some(self.conclude(method, result.map(Err)))
    }

    fn before_search(&self, problem: &CostProblem<S>, budget: &Budget) -> Option<(Method, Result<Proof, Halt>)> {
        if let Some(proof) = problem.blocked() {
            return Some((Method::Dijkstra, Ok(proof)));
        }
        let separated =
            ptr::eq(problem, self.problem).then(|| self.base.separate::<Total>(&self.base.problem, budget))??;
        Some((separated.method, separated.outcome.into_result().map(|ended| ended.expect_err("no path was sought"))))
    }

    /// Finds the least cost of `problem` by the method that the question allows. Any path is left in `self.base.bfs.path`.
    pub fn solve(&mut self, problem: &CostProblem<S>, ties: Option<Ties<S>>, budget: &Budget) -> Solution {
        let ended = self.before_search(problem, budget);
        let mut task = Task::by_cost(self.base.bfs, problem, ties, self.base.race.as_mut(), budget);
        if let Some((method, result)) = ended {
            return task.end(method, result.map(Err));
        }
        match self.base.approach {
            Approach::Strategy(strategy) => strategy.solve_task(task),
            Approach::Diagram(_, solve) => solve(task),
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
        if self.base.costs.is_some() {
            return Ok(Solved::by_cost(outcome, method, proved));
        }
        let moves = proved.to_f64() as u32;
        let outcome = match outcome {
            Outcome::Stopped { reason: Stop::Cost, .. } => stopped(Stop::Depth, moves),
            Outcome::Stopped { reason, .. } => stopped(reason, moves),
            outcome => outcome,
        };
        Ok(Solved::by_moves(Ending { outcome, method }, |_| moves))
    }

    /// Finds the least cost, and leaves any path in `self.base.bfs.path`, in real moves from a real start.
    pub fn cheapest(&mut self) -> Result<Solved<()>, Halt> {
        let Solution { method, result, .. } = self.solve(self.problem, None, self.base.budget);
        self.with_result(method, result)
    }

    /// Concludes a search that has left any path in `self.base.bfs.path`, and turns that into real moves.
    pub fn with_result(&mut self, method: Method, result: CostResult) -> Result<Solved<()>, Halt> {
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
