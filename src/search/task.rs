//! What a space's own method is given, and the engine's methods that it may call.

use super::bfs::{Bfs, Goal, Problem};
use super::cost_problem::{CostProblem, CostResult};
use super::deepening::{Bound, Deepening, RoundEnd, run_round};
#[cfg(feature = "dials")]
pub(crate) use super::diagram::race::Race;
use super::dijkstra;
use super::estimate::CostHeuristic;
use super::guided::Guided;
use super::levels::ByLevels;
use super::outcome::{Attempt, Ending, Method, Outcome, Proof, stopped};
use super::solve::Plan;
use super::stepping::{Stepping, Ties};
use super::turns::{InTurns, Resume, STATE, Turns, UNLIMITED};
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::space::cost::Cost;
use crate::space::depth_first::DepthFirst;
use crate::space::rules::{LowerBound, Reversible};
use crate::space::state::State;
use crate::space::units::{Total, Units};
use crate::store::dead::DeadSet;
use crate::store::side::{Keep, MAX_DEPTH};
use crate::store::weighted::Halt;

/// Without dials there is no race.
#[cfg(not(feature = "dials"))]
pub(crate) type Race<S> = (std::convert::Infallible, S);

/// Beside a puzzle's own deepening, BFS visits one state for so many of its steps.
const STEPS_PER_BFS_STATE: u64 = 256;

/// A request for a shortest path, as a [`Strategy`](crate::Strategy) gets it. Its lengths are moves or
/// [costs](Self::is_by_cost).
///
/// It has at least one start that can be left, and one listed goal that can be entered.
pub struct Task<'a, S> {
    pub(super) bfs: &'a mut Bfs<S>,
    pub(super) problem: Problem<'a, S>,
    /// If it goes by cost. That keeps the lower bound too.
    pub(super) costs: Option<&'a CostProblem<'a, S>>,
    pub(super) ties: Option<Ties<'a, S>>,
    pub(super) budget: &'a Budget<'a>,
    /// No path has fewer moves.
    lower_bound: u32,
    pub(super) race: Option<&'a mut Race<S>>,
}

/// The end of a [`Task`]. Only a task's methods can make one.
#[derive(Debug)]
#[must_use]
pub struct Solution {
    pub(crate) method: Method,
    /// The least moves or cost. Any path is left in the task's `Bfs`.
    pub(crate) result: CostResult,
    pub(super) lower_bound: u32,
}

impl Solution {
    pub(crate) fn is_out_of_memory(&self) -> bool {
        matches!(self.result, Err(Halt::Stopped(Stop::Memory)))
    }

    /// The solution of a task by moves.
    pub(crate) fn by_moves(self) -> Ending {
        let outcome = match self.result {
            Ok(found) => found.map_or_else(Outcome::Unreachable, |moves| Outcome::Found(moves as u32)),
            Err(Halt::Stopped(reason)) => stopped(reason, self.lower_bound),
            Err(Halt::Failed(_)) => unreachable!("only a cost can be bad"),
        };
        Ending { outcome, method: self.method }
    }
}

impl Attempt for Solution {
    fn stop(&mut self) -> Option<&mut Stop> {
        if let Err(Halt::Stopped(reason)) = &mut self.result { Some(reason) } else { None }
    }
}

impl<'a, S: State> Task<'a, S> {
    pub(crate) fn new(
        bfs: &'a mut Bfs<S>,
        problem: Problem<'a, S>,
        race: Option<&'a mut Race<S>>,
        budget: &'a Budget<'a>,
    ) -> Self {
        bfs.forget_bound();
        Self { bfs, problem, costs: None, ties: None, budget, lower_bound: 0, race }
    }

    pub(crate) fn by_cost(
        bfs: &'a mut Bfs<S>,
        costs: &'a CostProblem<'a, S>,
        ties: Option<Ties<'a, S>>,
        race: Option<&'a mut Race<S>>,
        budget: &'a Budget<'a>,
    ) -> Self {
        let keep = if costs.needs_path { Keep::Path } else { Keep::Nothing };
        let goal = costs.test.map_or(Goal::States(costs.goals), Goal::Test);
        let problem = Problem { goal, ..Problem::flood(costs.graph.graph, costs.starts, keep) };
        Self { costs: Some(costs), ties, ..Self::new(bfs, problem, race, budget) }
    }

    /// Is the cheapest path wanted, and not the one of fewest moves?
    pub fn is_by_cost(&self) -> bool {
        self.costs.is_some()
    }

    /// Is every cheapest path wanted? Only a method that visits all their states can give those.
    pub(crate) fn needs_all_paths(&self) -> bool {
        self.ties.is_some_and(|ties| ties.needs_all())
    }

    pub(super) fn has_open_ends(&self) -> bool {
        self.problem.has_open_ends()
    }

    /// The starts that can be left. Some may repeat.
    pub fn starts(&self) -> impl Iterator<Item = S> + Clone + use<'a, S> {
        let graph = self.problem.graph;
        self.problem.starts.iter().copied().filter(move |&start| graph.is_start(start))
    }

    /// The goals that can be entered. Some may repeat.
    pub fn goals(&self) -> impl Iterator<Item = S> + Clone + use<'a, S> {
        let graph = self.problem.graph;
        self.problem.goal.states().iter().copied().filter(move |&goal| graph.is_open(goal))
    }

    /// Must a path avoid this state?
    #[inline]
    pub fn is_dead(&self, state: S) -> bool {
        self.problem.graph.dead.contains(state)
    }

    /// Must a path avoid any state?
    pub fn has_dead(&self) -> bool {
        !self.problem.graph.dead.is_empty()
    }

    /// The dead states, if there are any.
    pub(crate) fn dead(&self) -> Option<&'a DeadSet<S>> {
        self.has_dead().then_some(self.problem.graph.dead)
    }

    /// Is the path wanted, or only its length?
    pub fn needs_path(&self) -> bool {
        self.problem.keep != Keep::Nothing
    }

    /// The limits that the work must keep.
    pub fn budget(&self) -> &'a Budget<'a> {
        self.budget
    }

    /// Records that no path is shorter than `length`. A task that is stopped later reports this.
    ///
    /// # Errors
    /// [`Stop::Depth`] or [`Stop::Cost`], if that is more than the question allows.
    #[inline]
    pub fn prove(&mut self, length: impl Into<Cost>) -> Result<(), Stop> {
        match self.prove_total(self.total(length.into())) {
            Err(Halt::Stopped(reason)) => Err(reason),
            // An overflow is reported when a path is found.
            _ => Ok(()),
        }
    }

    /// Searches breadth first or by Dijkstra's method, from both ends if moves can be followed backward.
    ///
    /// In a space of [dials](crate::Structure::Dials), this and the guided searches take turns with a decision diagram.
    #[inline(never)]
    pub fn bidirectional(self) -> Solution {
        let (problem, ties, budget) = (&self.both_ways(), self.ties, self.budget);
        match self.costs {
            Some(costs) => self.race(Method::Dijkstra, |bfs| dijkstra::begin(bfs, costs, true, ties, budget)),
            None => self.race(Method::Bidirectional, |bfs| ByLevels::begin(bfs, problem, budget)),
        }
    }

    /// Tries [`bidirectional`](Self::bidirectional) with about so many states. Returns `None` if they are too few.
    pub fn try_bidirectional(&mut self, states: u64) -> Option<Solution> {
        let (problem, budget, work) = (&self.both_ways(), self.budget, states.saturating_mul(STATE));
        let (mut by_cost, mut levels, ties) = (None, None, self.ties);
        let solution = match self.costs {
            Some(costs) => {
                self.resume(&mut by_cost, Method::Dijkstra, |bfs| dijkstra::begin(bfs, costs, true, ties, budget), work)
            }
            None => self.resume(&mut levels, Method::Bidirectional, |bfs| ByLevels::begin(bfs, problem, budget), work),
        };
        self.bfs.release();
        (by_cost.is_none() && levels.is_none()).then_some(solution)
    }

    /// Searches as [`Search::guided`](crate::Search::guided) does. `space` must have the task's own moves.
    ///
    /// Its bound counts moves, so a task by cost runs [`bidirectional`](Self::bidirectional).
    pub fn guided(self, space: &(impl LowerBound<State = S> + Reversible)) -> Solution {
        let (problem, budget) = (&self.both_ways(), self.budget);
        if self.is_by_cost() || !problem.both_ways {
            return self.bidirectional();
        }
        self.race(Method::Bidirectional, |bfs| Guided::begin(bfs, problem, space, budget))
    }

    /// Searches as [`Search::deepening`](crate::Search::deepening) does. `space` must have the task's own moves.
    ///
    /// Its bound counts moves, so a task by cost runs [`bidirectional`](Self::bidirectional).
    pub fn deepening(self, space: &impl LowerBound<State = S>) -> Solution {
        if self.is_by_cost() { self.bidirectional() } else { self.run(Plan::deepening(Bound::Space(space))) }
    }

    /// Ends with a shortest path of this `length`. `path` holds its states with both ends, and is read only if the task
    /// [needs it](Self::needs_path).
    pub fn found(mut self, method: Method, length: impl Into<Cost>, path: &[S]) -> Solution {
        let (total, path) = (self.total(length.into()), if self.needs_path() { path } else { &[] });
        self.bfs.path.clear();
        let kept = self.prove_total(total).and_then(|()| Ok(self.bfs.path.extend(path, self.budget)?));
        self.end(method, kept.map(|()| Ok(total)))
    }

    /// Like [`found`](Self::found), for a total that has been proved.
    pub(crate) fn found_total(mut self, method: Method, total: Total, path: BudgetedVec<S>) -> Solution {
        self.bfs.path = path;
        self.end(method, Ok(Ok(total)))
    }

    /// Ends with a proof that there is no path.
    pub fn unreachable(mut self, method: Method, proof: Proof) -> Solution {
        self.end(method, Ok(Err(proof)))
    }

    /// Gives up.
    pub fn stopped(mut self, method: Method, reason: Stop) -> Solution {
        self.end(method, Err(reason.into()))
    }

    /// While its frontiers are narrower than this, [`bidirectional`](Self::bidirectional) ends at the first meeting that
    /// it discovers. Beyond, it may end at the least.
    pub(crate) fn ordered_width(&self) -> u64 {
        self.bfs.forward.ordered_width(&self.problem.graph, self.budget)
    }

    /// Runs one method by moves, and no other.
    fn run(mut self, plan: Plan<S>) -> Solution {
        let Ending { outcome, method } = self.bfs.solve(self.problem, plan, None, self.budget);
        self.end(method, outcome.into_result())
    }

    /// Runs one method by cost, and no other: A* if the plan has a heuristic, and otherwise Dijkstra's.
    pub(crate) fn run_by_cost(mut self, plan: Plan<S>) -> Solution {
        let (costs, ties, budget) = (self.costs.expect("the task is by cost"), self.ties, self.budget);
        match plan {
            Plan::AStar(heuristic, _) => self.a_star(heuristic),
            _ => self
                .finish(Method::Dijkstra, |bfs| dijkstra::begin(bfs, costs, !matches!(plan, Plan::Bfs), ties, budget)),
        }
    }

    /// Runs A* by cost, and no other method.
    pub(crate) fn a_star(&mut self, heuristic: CostHeuristic<S>) -> Solution {
        let (costs, ties, budget) = (self.costs.expect("the task is by cost"), self.ties, self.budget);
        if let Some(proof) = costs.blocked() {
            return self.end(Method::Guided, Ok(Err(proof)));
        }
        self.finish(Method::Guided, |bfs| Stepping::begin(bfs, costs, Some(heuristic), ties, budget))
    }

    /// Deepens by a puzzle's own rules. With `bfs_states`, BFS from both ends has a first turn of so many, and then a
    /// small share of the work.
    pub(crate) fn deepen(mut self, rules: impl DepthFirst<S>, bfs_states: Option<u64>) -> Solution {
        let (problem, budget) = (&self.both_ways(), self.budget);
        let deepening = Deepening::new(rules, problem, budget);
        let Some(states) = bfs_states else { return self.finish(Method::Deepening, |_| Ok(deepening)) };
        let turns = Turns::new(states.saturating_mul(STATE), UNLIMITED);
        let share = |effort: u64| effort.saturating_mul(STEPS_PER_BFS_STATE);
        self.finish(Method::Bidirectional, |bfs| {
            Ok(InTurns::new(ByLevels::begin(bfs, problem, budget)?, deepening, turns, share))
        })
    }

    /// Runs one round of deepening. Threads share one that `is_long`.
    pub(crate) fn deepen_once(
        &self,
        rules: &impl DepthFirst<S>,
        limit: u32,
        is_long: bool,
    ) -> Result<RoundEnd<S>, Stop> {
        run_round(rules, limit, is_long, self.budget)
    }

    /// No path has fewer moves.
    pub(crate) fn lower_bound(&self) -> u32 {
        self.lower_bound
    }

    /// The problem for a search from both ends, if there can be one.
    fn both_ways(&self) -> Problem<'a, S> {
        let both_ways = self.problem.graph.is_reversible() && !matches!(self.problem.goal, Goal::Test(_));
        Problem { both_ways, ..self.problem }
    }

    #[inline]
    fn total(&self, length: Cost) -> Total {
        self.costs.map_or_else(|| Units::WHOLE.total(length), |costs| costs.graph.units.total(length))
    }

    #[inline]
    pub(super) fn prove_total(&mut self, total: Total) -> Result<(), Halt> {
        if let Some(costs) = self.costs {
            return costs.prove(total);
        }
        let moves = total.try_into().unwrap_or(u32::MAX);
        self.lower_bound = self.lower_bound.max(moves);
        self.bfs.prove_within(moves, &self.problem, self.budget)?;
        if moves > MAX_DEPTH { Err(Stop::Depth.into()) } else { Ok(()) }
    }

    pub(crate) fn end(&mut self, method: Method, result: CostResult) -> Solution {
        self.lower_bound = self.lower_bound.max(self.bfs.lower_bound());
        Solution { method, result, lower_bound: self.lower_bound }
    }

    /// Gives so much work to the `paused` search, or else to a new one. If it pauses, it is left there, and the solution is
    /// a stop for states. `method` names a search that cannot begin.
    #[inline]
    pub(super) fn resume<M: Resume<S>>(
        &mut self,
        paused: &mut Option<M>,
        method: Method,
        begin: impl FnOnce(&mut Bfs<S>) -> Result<M, M::Error>,
        work: u64,
    ) -> Solution {
        let search = match paused {
            Some(search) => search,
            None => match begin(self.bfs) {
                Ok(search) => paused.insert(search),
                Err(error) => return self.end(method, Err(error.into())),
            },
        };
        let (ended, method) = (search.resume(self.bfs, work).transpose(), search.method());
        let Some(ended) = ended else { return self.end(method, Err(Stop::States.into())) };
        search.close(self.bfs);
        *paused = None;
        if ended.is_err() {
            self.bfs.release();
        }
        self.end(method, ended.map_err(Into::into).and_then(Outcome::into_result))
    }

    pub(super) fn finish<M: Resume<S>>(
        &mut self,
        method: Method,
        begin: impl FnOnce(&mut Bfs<S>) -> Result<M, M::Error>,
    ) -> Solution {
        self.resume(&mut None, method, begin, UNLIMITED)
    }

    /// Runs a search, in turns with a decision diagram if there is a race.
    pub(super) fn race<M: Resume<S>>(
        self,
        method: Method,
        begin: impl Fn(&mut Bfs<S>) -> Result<M, M::Error>,
    ) -> Solution {
        let mut paused = None;
        self.race_with(&mut |task, work| task.resume(&mut paused, method, &begin, work))
    }

    fn race_with(mut self, search: &mut dyn FnMut(&mut Self, u64) -> Solution) -> Solution {
        #[cfg(feature = "dials")]
        if let Some(race) = self.race.take() {
            return self.run_race(race, search);
        }
        search(&mut self, UNLIMITED)
    }
}

impl<S: State> std::fmt::Debug for Task<'_, S> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (starts, goals) = (&self.problem.starts, &self.problem.goal.states());
        f.debug_struct("Task").field("starts", starts).field("goals", goals).finish_non_exhaustive()
    }
}
