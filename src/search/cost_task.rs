//! What a space's own method is given for a question about costs, and the engine's methods that it may call.

use std::fmt;

use super::a_star;
use super::cost_problem::{CostProblem, CostResult};
use super::diagram::race::Race;
use super::dijkstra::{from_both_ends, from_one_end};
use super::estimate::{CostHeuristic, CostToGo};
use super::outcome::{Attempt, Method, Proof};
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::space::cost::{Cost, CostError};
use crate::space::state::State;
use crate::space::units::Total;
use crate::store::weighted::Halt;

/// The states that A* may visit in its first try.
const FIRST_EFFORT: u64 = 2048;
/// A* takes several times as long for a state as Dijkstra's method, so it may visit one in this many of a bounded space.
const SHARE_FOR_A_STAR: u64 = 64;

/// A request for a cheapest path, as [`Strategy::solve_by_cost`](crate::Strategy::solve_by_cost) gets it.
///
/// It has at least one start that can be left, and one listed goal that can be entered.
pub struct CostTask<'a, S> {
    pub(crate) problem: &'a CostProblem<'a, S>,
    pub(crate) path: &'a mut BudgetedVec<S>,
    pub(crate) budget: &'a Budget<'a>,
    pub(crate) race: Option<&'a mut Race<S>>,
}

/// The end of a [`CostTask`]. Only a task's methods can make one.
#[derive(Debug)]
#[must_use]
pub struct CostSolution(pub(crate) Method, pub(crate) CostResult);

impl Attempt for CostSolution {
    fn stop(&mut self) -> Option<&mut Stop> {
        if let Err(Halt::Stopped(reason)) = &mut self.1 { Some(reason) } else { None }
    }
}

/// A space's own heuristic.
struct Exact<F>(F);

impl<S, F: Fn(S) -> Cost> CostToGo<S> for Exact<F> {
    fn cost_to_go(&self, state: S) -> Result<Option<Cost>, CostError> {
        Ok(Some(self.0(state)))
    }
}

impl<'a, S: State> CostTask<'a, S> {
    /// The starts that can be left. Some may repeat.
    pub fn starts(&self) -> &'a [S] {
        self.problem.starts
    }

    /// The goals that can be entered, in order.
    pub fn goals(&self) -> &'a [S] {
        self.problem.goals
    }

    /// Must a path avoid this state?
    #[inline]
    pub fn is_dead(&self, state: S) -> bool {
        self.problem.graph.graph.dead.contains(state)
    }

    /// Must a path avoid any state?
    pub fn has_dead(&self) -> bool {
        !self.problem.graph.graph.dead.is_empty()
    }

    /// Is the path wanted, or only its cost?
    pub fn needs_path(&self) -> bool {
        self.problem.needs_path
    }

    /// The limits that the work must keep.
    pub fn budget(&self) -> &'a Budget<'a> {
        self.budget
    }

    /// Records that no path is cheaper than `cost`. A task that is stopped later reports this.
    ///
    /// # Errors
    /// [`Stop::Cost`], if that is more than the question allows.
    pub fn prove(&mut self, cost: Cost) -> Result<(), Stop> {
        match self.problem.prove(self.problem.graph.units.total(cost)) {
            Err(Halt::Stopped(reason)) => Err(reason),
            // An overflow is reported when a path is found.
            _ => Ok(()),
        }
    }

    /// Runs Dijkstra's method from the starts.
    pub fn one_way(self) -> CostSolution {
        CostSolution(Method::Dijkstra, from_one_end(self.problem, self.path, self.budget))
    }

    /// Runs Dijkstra's method from both ends, if moves can be followed backward and costs are exact.
    ///
    /// In a space of [dials](crate::Structure::Dials), this and [`guided`](Self::guided) take turns with a decision diagram.
    pub fn bidirectional(self) -> CostSolution {
        self.race(&|task| task.both_ends())
    }

    fn both_ends(self) -> CostSolution {
        let CostProblem { graph, starts, test, .. } = self.problem;
        // Floats that are added from the far end round in another way.
        let is_possible = graph.moves.can_go_backward() && graph.units.is_exact() && test.is_none();
        if is_possible && starts.iter().all(|&start| graph.graph.is_open(start) && !self.problem.is_goal(start)) {
            CostSolution(Method::BidirectionalDijkstra, from_both_ends(self.problem, self.path, self.budget))
        } else {
            self.one_way()
        }
    }

    /// Tries A*, and gives way to [`bidirectional`](Self::bidirectional) if that is slow. `heuristic` gives at most the
    /// cost from a state to the nearest goal.
    pub fn guided(self, heuristic: impl Fn(S) -> Cost) -> CostSolution {
        let heuristic = Exact(heuristic);
        self.race(&|task| task.take_turns(&heuristic))
    }

    fn race(self, search: &dyn Fn(CostTask<S>) -> CostSolution) -> CostSolution {
        let Self { problem, path, budget, race: Some(race) } = self else { return search(self) };
        let unit = Total::from(race.unit());
        match race.run((problem.graph.graph.dead, problem.goals), budget, |budget| {
            search(CostTask { problem, path, budget, race: None })
        }) {
            Ok(diagram) => {
                let found =
                    diagram.solve(problem.starts, problem.needs_path.then_some(path), budget).map_err(Halt::from);
                let total = found.map(|units| units.map(|units| Total::from(units) * unit).ok_or(Proof::Exhausted));
                CostSolution(Method::Diagram, total.and_then(|total| problem.prove(total.unwrap_or(0)).map(|()| total)))
            }
            Err(solution) => solution,
        }
    }

    fn take_turns(mut self, heuristic: CostHeuristic<S>) -> CostSolution {
        let graph = &self.problem.graph;
        // A bound in floats may be a rounding too high.
        if !graph.units.is_exact() {
            return self.one_way();
        }
        let most = graph.graph.properties.bound.map_or(u64::MAX, |bound| FIRST_EFFORT.max(bound / SHARE_FOR_A_STAR));
        let mut effort = FIRST_EFFORT;
        loop {
            if let Some(solution) = self.try_within(effort, |task| task.a_star(heuristic)) {
                return solution;
            } else if effort == most {
                return self.bidirectional();
            }
            // A* cannot see that a goal is walled in, and a search from that end soon does.
            if let Some(solution) = self.try_within(effort / 4, |task| task.bidirectional()) {
                return solution;
            }
            effort = effort.saturating_mul(8).min(most);
        }
    }

    /// Runs a method, unless it would visit more than so many states.
    fn try_within(&mut self, states: u64, method: impl FnOnce(CostTask<S>) -> CostSolution) -> Option<CostSolution> {
        let left = self.budget.limits().states.map_or(u64::MAX, |limit| limit.saturating_sub(self.budget.visited()));
        let side_job = self.budget.turn(states.min(left));
        let CostSolution(method, result) =
            method(CostTask { problem: self.problem, path: self.path, budget: &side_job, race: None });
        match (self.budget.count_side_job(&side_job), result) {
            (Ok(()), Err(Halt::Stopped(Stop::States))) => None,
            (Err(reason), Err(Halt::Stopped(_))) => Some(CostSolution(method, Err(reason.into()))),
            (_, result) => Some(CostSolution(method, result)),
        }
    }

    pub(crate) fn a_star(self, heuristic: CostHeuristic<S>) -> CostSolution {
        CostSolution(Method::Guided, a_star::by_cost(self.problem, heuristic, self.path, self.budget))
    }

    /// Ends with a cheapest path of this `cost`. `path` holds its states with both ends, and is read only if the task
    /// [needs it](Self::needs_path).
    pub fn found(self, method: Method, cost: Cost, path: &[S]) -> CostSolution {
        let (total, path) = (self.problem.graph.units.total(cost), if self.needs_path() { path } else { &[] });
        self.path.clear();
        let kept = self.problem.prove(total).and_then(|()| Ok(self.path.extend(path, self.budget)?));
        CostSolution(method, kept.map(|()| Ok(total)))
    }

    /// Ends with a proof that there is no path.
    pub fn unreachable(self, method: Method, proof: Proof) -> CostSolution {
        CostSolution(method, Ok(Err(proof)))
    }

    /// Gives up.
    pub fn stopped(self, method: Method, reason: Stop) -> CostSolution {
        CostSolution(method, Err(reason.into()))
    }
}

impl<S: State> fmt::Debug for CostTask<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CostTask").field("starts", &self.starts()).field("goals", &self.goals()).finish_non_exhaustive()
    }
}
