//! The methods of a [`Task`] that go by cost under a heuristic.

use std::ops::Range;

use super::a_star::{AStar, Costs};
use super::bfs::{Bfs, Goal, Problem};
use super::cost_problem::CostProblem;
use super::estimate::{CostHeuristic, InTotals, NO_WAY};
use super::nearest_goal::NearestGoal;
use super::outcome::Method;
use super::stepping::Stepping;
use super::task::{Solution, Task};
use super::turns::{InTurns, Later, Resume, STATE, Turns};
use super::weighted_a_star::WeightedAStar;
use super::{dijkstra, routes};
use crate::runtime::vec::BudgetedVec;
use crate::space::cost::Cost;
use crate::space::lattice::Lattice;
use crate::space::state::State;
use crate::space::units::{Total, Units};
use crate::store::weighted::{Halt, UnitWeights, WeightedGraph};

/// The states that A* by cost may visit in its first turn.
const FIRST_A_STAR_STATES: u64 = 2048;
/// Dijkstra's method is quicker for each state, and has all threads. So A* under a weak heuristic may visit only one
/// state in this many of a bounded space.
const SHARE_FOR_A_STAR: u64 = 64;
/// In cells. BFS crosses a smaller map at once, and a larger one a tile at a time.
const MIDDLING_MAP: Range<u64> = 1 << 12..1 << 17;
/// There, A* by moves may reach one cell in this many.
const SHARE_FOR_ROUTE: u64 = 6;

impl<S: State> Task<'_, S> {
    /// Runs A* in turns with [`bidirectional`](Self::bidirectional), and gives way to that if it is slow. `heuristic`
    /// gives at most the cost from a state to the nearest goal. A task by moves has no use for it.
    pub fn guided_by_cost(self, heuristic: impl Fn(S) -> Cost) -> Solution {
        let units = self.costs.map_or(Units::WHOLE, |costs| costs.graph.units);
        self.a_star_in_turns(&InTotals(|state| units.total(heuristic(state)).min(NO_WAY / 2)), false)
    }

    /// Like [`guided_by_cost`](Self::guided_by_cost), under a bound `between` the places of two states that keeps the
    /// triangle inequality. A* never gives way if it `is_strong`.
    pub(crate) fn guided_between<T: Sync>(
        self,
        place: impl Fn(S) -> T,
        between: impl Fn(&T, &T) -> Total,
        is_strong: bool,
    ) -> Solution {
        let CostProblem { starts, goals, .. } = self.costs.expect("the task is by cost");
        let [starts, goals] = [starts, goals].map(|ends| ends.iter().map(|&end| place(end)));
        match NearestGoal::new(starts, goals, between, self.budget) {
            Ok(nearest) => self.a_star_in_turns(
                &InTotals(
                    #[inline(always)]
                    |state| nearest.bound(&place(state)),
                ),
                is_strong,
            ),
            Err(reason) => self.stopped(Method::Guided, reason),
        }
    }

    /// Finds a cheapest route on a map. Where totals need 128 bits, A* runs only if `is_strong` says that it will gain.
    pub(crate) fn route<P: Lattice<State = S>>(self, map: &P, is_strong: impl FnOnce() -> bool) -> Solution {
        let (costs, ties, budget) = (self.costs.expect("the task is by cost"), self.ties, self.budget);
        if let Some(narrow) = routes::narrow_units(map, costs, budget) {
            let route = |_: &mut _| routes::new((map, narrow), costs, ties, budget);
            return self.with_dijkstra(route, u64::MAX, |effort| effort / 64);
        }
        match map.cost_between(costs.graph.units) {
            Some(between) => self.guided_between(|cell| map.place(cell), between, is_strong()),
            None => self.bidirectional(),
        }
    }

    /// Tries a map's own A* on a task by moves, with a share of its cells. On a map of middling size, that usually ends
    /// sooner than BFS would. Returns `None` if it does not suit the task, or has not ended.
    pub(crate) fn try_route(&mut self, map: &impl Lattice<State = S>) -> Option<Solution> {
        let Problem { graph, starts: starts @ [_], goal: Goal::States(goals @ [_]), max_depth: None, .. } =
            self.problem
        else {
            return None;
        };
        let cells = map.bound().filter(|cells| MIDDLING_MAP.contains(cells) && map.as_weighted().is_none())?;
        let (moves, budget, needs_path) = (&UnitWeights(graph), self.budget, self.needs_path());
        let (graph, lower_bound) = (WeightedGraph { graph, moves, units: Units::WHOLE, symmetry: None }, 0.into());
        let costs = &CostProblem { graph, starts, goals, test: None, needs_path, max_total: Total::MAX, lower_bound };
        let (narrow, mut paused) = (routes::narrow_units(map, costs, budget)?, None);
        let begin = |_: &mut _| routes::new((map, narrow), costs, None, budget);
        let work = cells / SHARE_FOR_ROUTE * STATE;
        let result = self.resume(&mut paused, Method::Guided, begin, work).result;
        if let Some(search) = &mut paused {
            search.close(self.bfs);
            return None;
        }
        let proved = self.prove_total(costs.lower_bound.get());
        Some(self.end(Method::Guided, proved.and(result)))
    }

    /// Finds a path of at most `factor` times the least cost. If the method is another, the path is a cheapest one.
    pub(crate) fn weighted_a_star(self, heuristic: CostHeuristic<S>, factor: f64) -> Solution {
        let (costs, budget) = (self.costs.expect("the task is by cost"), self.budget);
        self.with_dijkstra(|_| WeightedAStar::begin(costs, (heuristic, factor), budget), u64::MAX, |effort| effort / 64)
    }

    pub(super) fn a_star_in_turns(self, heuristic: CostHeuristic<S>, is_strong: bool) -> Solution {
        // A bound in floats may be a rounding too high.
        let Some(costs) = self.costs.filter(|costs| costs.graph.units.is_exact()) else { return self.bidirectional() };
        let (ties, budget, bound) =
            (self.ties, self.budget, self.problem.graph.properties.bound.filter(|_| !is_strong));
        let most = bound.map_or(u64::MAX, |bound| FIRST_A_STAR_STATES.max(bound / SHARE_FOR_A_STAR));
        let a_star = |bfs: &mut _| Stepping::begin(bfs, costs, Some(heuristic), ties, budget);
        self.with_dijkstra(a_star, most, if is_strong { |effort| effort / 16 } else { |effort| effort / 4 })
    }

    /// A* cannot see that the far end is walled in, and a search from that end soon does. So Dijkstra's method from both
    /// ends gets a `share` of the work, and all of it once A* has had its `most` states.
    fn with_dijkstra<M: Resume<S, Length = Total, Error = Halt>>(
        self,
        a_star: impl Fn(&mut Bfs<S>) -> Result<M, Halt>,
        most: u64,
        share: fn(u64) -> u64,
    ) -> Solution {
        let (costs, ties, budget) = (self.costs.expect("the task is by cost"), self.ties, self.budget);
        self.race(Method::Guided, |bfs| {
            let begin = move |bfs: &mut _| dijkstra::begin(bfs, costs, true, ties, budget).map(Box::new);
            let both_ends = Later::new(Method::Dijkstra, begin);
            Ok(InTurns::new(
                a_star(bfs)?,
                both_ends,
                Turns::new(FIRST_A_STAR_STATES * STATE, most.saturating_mul(STATE)),
                share,
            ))
        })
    }

    /// Runs A* by cost over moves that skip states.
    ///
    /// `jumps` is given a state, the one before it and its total, and appends each next state with its own total.
    /// `between` gives the states of a jump from its end back to its beginning, without that.
    pub(crate) fn jump<I: Iterator<Item = S>>(
        mut self,
        mut jumps: impl FnMut(S, Option<S>, Total, &mut Vec<(S, Total)>),
        to_go: impl Fn(S) -> Total,
        between: impl Fn(S, S) -> I,
    ) -> Solution {
        let (costs, problem, budget) = (self.costs.expect("the task is by cost"), self.problem, self.budget);
        let successors = |state, parent, total, found: &mut Vec<_>| {
            jumps(state, parent, total, found);
            Ok(budget.check()?)
        };
        let metric = Costs { problem: costs, successors, heuristic: |state| Ok(Some(to_go(state))) };
        let mut result = self.finish(Method::JumpPoints, |bfs| AStar::begin(bfs, metric, &problem, budget)).result;
        if let (Ok(Ok(total)), true) = (&result, costs.needs_path) {
            let turns = &self.bfs.path;
            let states = turns.windows(2).rev().flat_map(|jump| between(jump[1], jump[0])).chain([turns[0]]);
            result = BudgetedVec::collect(states, budget).map_err(Halt::from).map(|path| {
                self.bfs.path = path;
                self.bfs.path.reverse();
                Ok(*total)
            });
        }
        self.end(Method::JumpPoints, result)
    }
}
