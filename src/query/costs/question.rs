//! One question about costs: its ends, its limit, and the questions about one path.

use std::cell::Cell;
use std::fmt;

use super::cheapest::Cheapest;
use super::context::{CostContext, stopped_at_once};
use crate::query::context::Approach;
use crate::query::question::Question;
use crate::runtime::budget::Budget;
use crate::runtime::vec::BudgetedVec;
use crate::search::bfs::Goal;
use crate::search::cost_problem::CostProblem;
use crate::search::diagram::race::Race;
use crate::search::estimate::CostHeuristic;
use crate::search::solve::Plan;
use crate::space::cost::{Cost, CostError};
use crate::space::state::State;
use crate::space::units::Total;
use crate::space::weighted::Weight;
use crate::store::state_set::StateSet;
use crate::store::weighted::{Halt, WeightedGraph, WeightedMoves};

/// A question that [`Solver::ask_by_cost`](crate::Solver::ask_by_cost) has begun. It is like a [`Question`], but goes
/// by the costs of moves. A search that has a depth limit, or that deepens, is refused.
///
/// Each question fails with a [`CostError`] if it meets a bad weight, or a sum that it cannot keep.
///
/// ```
/// use wavemeet::{Search, from_weighted_fn};
///
/// let stairs = from_weighted_fn(|n: u32| [(n + 1, 2), (n + 2, 4), (n + 5, 7)]);
/// let mut solver = Search::new(&stairs).into_solver();
/// assert_eq!(solver.ask_by_cost(&[0]).to(&[7]).cost()?.cost().unwrap(), 11);
/// assert_eq!(solver.ask_by_cost(&[0]).to(&[7]).max_cost(9).cost()?.cost_bound().unwrap(), 10);
/// assert_eq!(solver.ask_by_cost(&[0]).to(&[7]).avoiding(&[1]).hint()?.found().unwrap(), [2, 5]);
/// assert_eq!(solver.ask_by_cost(&[0]).to(&[7]).all_paths()?.found().unwrap().count().to_u128(), Some(5));
/// # Ok::<(), wavemeet::CostError>(())
/// ```
#[must_use]
pub struct CostQuestion<'q, S> {
    pub(crate) question: Question<'q, S>,
    moves: &'q dyn WeightedMoves<S>,
    pub(crate) heuristic: Option<CostHeuristic<'q, S>>,
    pub(crate) max_cost: Option<Cost>,
}

impl<'q, S: State> CostQuestion<'q, S> {
    /// `moves` must be those of the question's own space.
    pub(crate) fn new(question: Question<'q, S>, moves: &'q dyn WeightedMoves<S>) -> Self {
        Self { question, moves, heuristic: None, max_cost: None }
    }

    /// Ends in any of `goals`.
    pub fn to(self, goals: &'q [S]) -> Self {
        Self { question: self.question.to(goals), ..self }
    }

    /// Ends in any state that passes `is_goal`.
    pub fn until(self, is_goal: &'q (impl Fn(S) -> bool + Sync)) -> Self {
        Self { question: self.question.until(is_goal), ..self }
    }

    /// Ends in any state of a set, as [`Question::to_set`] does.
    pub fn to_set(self, goals: &'q StateSet<S>) -> Self {
        Self { question: self.question.to_set(goals), ..self }
    }

    /// Avoids these states as well as the search's own dead states and those of earlier calls.
    pub fn avoiding(self, states: &'q [S]) -> Self {
        Self { question: self.question.avoiding(states), ..self }
    }

    /// Keeps to this budget, as [`Question::within`] does.
    pub fn within(self, budget: &'q Budget<'q>) -> Self {
        Self { question: self.question.within(budget), ..self }
    }

    /// Gives up on paths that cost more than this. A path of exactly this cost is found.
    pub fn max_cost(self, cost: impl Into<Cost>) -> Self {
        Self { max_cost: Some(cost.into()), ..self }
    }

    /// Runs Dijkstra's method from the starts, and no other.
    pub fn one_way(self) -> Self {
        Self { question: self.question.one_way(), heuristic: None, ..self }
    }

    /// Like [`one_way`](Self::one_way), but from both ends if the space [is reversible](Self::is_reversible) and its
    /// costs are not floats.
    pub fn bidirectional(self) -> Self {
        Self { question: self.question.bidirectional(), heuristic: None, ..self }
    }

    /// Answers from a decision diagram, as [`Question::diagram`] does, if all costs are decimals above zero.
    pub fn diagram(self) -> Self {
        Self { question: self.question.diagram(), heuristic: None, ..self }
    }

    /// See [`Question::can_have_diagram`].
    pub fn can_have_diagram(&self) -> bool {
        self.question.can_have_diagram()
    }

    /// Searches by A*. `heuristic` gives at most the cost from a state to the nearest goal. Infinity, or the greatest
    /// value of an integer type, says that there is no way to one.
    ///
    /// It need not be consistent. One that overestimates gives wrong answers.
    pub fn heuristic<W: Weight>(self, heuristic: &'q impl Fn(S) -> W) -> Self {
        Self { heuristic: Some(heuristic), ..self }
    }

    /// See [`Question::with_outside_ends`].
    #[cfg(feature = "puzzles")]
    pub(crate) fn with_outside_ends(self) -> Self {
        Self { question: self.question.with_outside_ends(), ..self }
    }

    /// Can the search follow moves backward, with their costs?
    pub fn is_reversible(&self) -> bool {
        self.moves.can_go_backward()
    }

    /// The least cost, without a path.
    pub fn cost(mut self) -> Result<Cheapest, CostError> {
        self.run_search(false, |context| context.cheapest())
    }

    /// A cheapest path with both ends, lent until the solver's next question.
    pub fn path(mut self) -> Result<Cheapest<&'q [S]>, CostError> {
        let cheapest = self.run_search(true, |context| context.cheapest())?;
        Ok(cheapest.map(|()| &self.question.bfs.path[..]))
    }

    /// [`run`](Self::run), for a question that reports a stop as its outcome.
    pub(super) fn run_search<T>(
        &mut self,
        needs_path: bool,
        work: impl FnOnce(&mut CostContext<S>) -> Result<Cheapest<T>, CostError>,
    ) -> Result<Cheapest<T>, CostError> {
        match self.question.require_ends().map_err(Halt::from).and_then(|()| self.run(needs_path, work)) {
            Ok(cheapest) => cheapest,
            Err(Halt::Stopped(reason)) => Ok(stopped_at_once(reason)),
            Err(Halt::Failed(error)) => Err(error),
        }
    }

    /// Drops the ends that are blocked, and does `work`.
    pub(super) fn run<T>(&mut self, needs_path: bool, work: impl FnOnce(&mut CostContext<S>) -> T) -> Result<T, Halt> {
        let Self { moves, heuristic, max_cost, .. } = *self;
        if self.question.problem.max_depth.is_some() {
            return Err(CostError::DepthLimit.into());
        } else if matches!(
            self.question.approach,
            Approach::Plan(Plan::Deepening(..)) | Approach::Only(Plan::Deepening(..))
        ) {
            return Err(CostError::Deepening.into());
        }
        let result = self.question.run(|base| {
            let (graph, goal, budget, units) =
                (base.problem.graph, base.problem.goal, base.budget, moves.weight_units());
            let _lists = graph.reserve_lists(|| 2 * budget.thread_count(true) + 2, budget)?;
            let starts = BudgetedVec::collect(
                base.problem.starts.iter().copied().filter(|&start| graph.is_start(start)),
                budget,
            )?;
            let mut goals =
                BudgetedVec::collect(goal.states().iter().copied().filter(|&goal| graph.is_open(goal)), budget)?;
            goals.sort_states(budget)?;
            budget.check()?;
            base.race = base.race.take().and_then(Race::by_cost);
            let problem = &CostProblem {
                graph: WeightedGraph { graph, moves, units, symmetry: base.real.symmetry },
                starts: &starts,
                goals: &goals,
                test: if let Goal::Test(test) = goal { Some(test) } else { None },
                needs_path,
                max_total: max_cost.map_or(Total::MAX, |cost| units.total(cost)),
                lower_bound: Cell::new(0),
            };
            Ok(work(&mut CostContext { base, problem, heuristic }))
        });
        Ok(result?)
    }
}

impl<S: State> fmt::Debug for CostQuestion<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CostQuestion")
            .field("question", &self.question)
            .field("max_cost", &self.max_cost)
            .finish_non_exhaustive()
    }
}
