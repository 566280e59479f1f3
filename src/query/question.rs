//! One question: its ends, what it changes of the search's settings, and the questions about one path.

use std::borrow::BorrowMut;
use std::fmt;
use std::marker::PhantomData;

use super::context::{Approach, Context};
use super::solved::{Report, Solved, conclude};
use super::terms::Terms;
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::search::a_star;
use crate::search::bfs::{Bfs, Goal, Problem};
use crate::search::deepening::deepen;
use crate::search::estimate::ToGo;
use crate::search::outcome::{Ending, Path};
use crate::search::solve::Plan;
use crate::search::trace::{Trace, Tracer};
use crate::space::cost::{Cost, CostError};
use crate::space::state::State;
use crate::space::weight::Weight;
use crate::store::side::Keep;
use crate::store::state_set::StateSet;
use crate::store::weighted::Halt;

/// A question that `ask` has begun. Say where it ends, and then what you want to know.
///
/// If the space's moves [have costs](crate::Space::as_weighted), "shortest" means cheapest in every answer.
///
/// A question that lacks the starts or the goals that it needs proves nothing: it ends in [`Stop::NoStart`] or
/// [`Stop::NoGoal`].
///
/// ```
/// use wavemeet::{Search, from_fn, from_weighted_fn};
///
/// let ring = from_fn(|n: u32| [(n + 1) % 10, (n + 9) % 10]).undirected();
/// let search = Search::new(&ring).bidirectional();
/// assert_eq!(search.ask(&[0]).to(&[2]).path().found().unwrap().states(), [0, 1, 2]);
/// assert_eq!(search.ask(&[0]).to(&[2]).avoiding(&[1]).distance().found(), Some(8));
/// assert_eq!(search.ask(&[0]).to(&[5]).hint().found().unwrap(), [1, 9]);
/// assert_eq!(search.ask(&[0]).census().levels(), [1, 2, 2, 2, 2, 1]);
///
/// let stairs = from_weighted_fn(|n: u32| [(n + 1, 2), (n + 2, 4), (n + 5, 7)]);
/// let search = Search::new(&stairs);
/// assert_eq!(search.ask(&[0]).to(&[7]).cost().found().unwrap(), 11);
/// assert_eq!(search.ask(&[0]).to(&[7]).max_cost(9).cost().cost_bound().unwrap(), 10);
/// assert_eq!(search.ask(&[0]).to(&[7]).by_moves().distance().found(), Some(2));
/// ```
///
/// Its other two parameters follow from where it began, and need not be named:
///
/// | from | a path is | an answer is | an error is |
/// |---|---|---|---|
/// | [`Search::ask`](crate::Search::ask) | a [`Path`] | a [`Solved`] | a [`Stop`] |
/// | [`Solver::ask`](crate::Solver::ask) | a slice that the solver lends | a `Solved` | a `Stop` |
/// | [`Solver::ask_by_cost`](crate::Solver::ask_by_cost) | such a slice | a `Result<Solved, CostError>` | a [`Halt`] |
#[must_use]
pub struct Question<'q, S, B = &'q mut Buffers<S>, E = Stop> {
    pub(crate) terms: Terms<'q, S>,
    pub(super) buffers: B,
    error: PhantomData<fn() -> E>,
}

/// What searches work in.
pub struct Buffers<S>(pub(crate) Bfs<S>);

/// A question of a solver, whose answers are `Result`s.
pub(crate) type Fallible<'q, S> = Question<'q, S, &'q mut Buffers<S>, Halt>;

impl<'q, S: State, B: BorrowMut<Buffers<S>>, E: Report> Question<'q, S, B, E> {
    #[inline]
    pub(crate) fn new(terms: Terms<'q, S>, buffers: B) -> Self {
        Self { terms, buffers, error: PhantomData }
    }

    /// Ends in any of `goals`. This, [`until`](Self::until) and [`to_set`](Self::to_set) each replace any earlier goal.
    #[inline]
    pub fn to(mut self, goals: &'q [S]) -> Self {
        let terms = &mut self.terms;
        (terms.problem.goal, terms.is_goal, terms.goal_set, terms.saved) = (Goal::States(goals), None, None, None);
        self
    }

    /// Ends in any state that passes `is_goal`.
    pub fn until(mut self, is_goal: impl Fn(S) -> bool + Sync + 'q) -> Self {
        self = self.to(&[]);
        self.terms.is_goal = Some(Box::new(is_goal));
        self
    }

    /// Ends in any state of a set. Unless that is known to have few, a search by levels goes from the starts alone.
    pub fn to_set(mut self, goals: &'q StateSet<S>) -> Self {
        self = self.to(&goals.listed);
        if !goals.is_listed {
            self.terms.problem.goal = Goal::Test(goals.test());
        }
        self.terms.goal_set = Some(goals);
        self
    }

    /// Avoids these states as well as the search's own dead states and those of earlier calls. It costs in proportion
    /// to their number.
    #[inline]
    pub fn avoiding(mut self, states: &'q [S]) -> Self {
        self.terms.avoid(states);
        self
    }

    /// Counts moves, whatever they cost.
    pub fn by_moves(mut self) -> Self {
        self.terms.costs = None;
        self
    }

    /// Gives up on paths of more than so many moves, in place of the search's own depth limit. A question that goes by
    /// cost refuses this.
    pub fn max_depth(mut self, moves: u32) -> Self {
        self.terms.problem.max_depth = Some(moves);
        self
    }

    /// Gives up on paths that cost more than this. A path of exactly this cost is found. Where the question counts
    /// moves, it is a depth limit.
    pub fn max_cost(mut self, cost: impl Into<Cost>) -> Self {
        self.terms.max_cost = Some(cost.into().checked());
        self
    }

    /// Keeps to this budget, in place of the search's own limits, threads, cancel flag and progress reports.
    #[inline]
    pub fn within(mut self, budget: &'q Budget<'q>) -> Self {
        self.terms.budget = Some(budget);
        self
    }

    /// Searches from the starts, breadth first or by Dijkstra's method, with no other method and no shortcut.
    pub fn one_way(self) -> Self {
        self.only(Approach::Only(Plan::Bfs))
    }

    /// Like [`one_way`](Self::one_way), but from both ends if the search [is reversible](Self::is_reversible) and its
    /// costs are not floats that it learns only as it goes.
    pub fn bidirectional(self) -> Self {
        self.only(Approach::Only(Plan::Bidirectional))
    }

    pub(super) fn only(mut self, approach: Approach<'q, S>) -> Self {
        (self.terms.approach, self.terms.heuristic, self.terms.deepen) = (approach, None, None);
        self
    }

    /// Searches by A*. `heuristic` gives at most the moves from a state to the nearest goal, or in a question that goes
    /// by cost, at most the cost. Infinity, or the greatest value of an integer type, says that there is no way to one.
    ///
    /// It need not be consistent. One that overestimates gives wrong answers, and [`Audit`](crate::Audit) finds that.
    /// It also serves hints, checks and counts of paths. A trace still goes by levels.
    ///
    /// ```
    /// use wavemeet::{Search, from_fn};
    ///
    /// let stairs = from_fn(|n: u32| [n + 1, n + 5]);
    /// let search = Search::new(&stairs);
    /// let ask = || search.ask(&[0]).until(|n| n >= 23).heuristic(|n| 23u32.saturating_sub(n).div_ceil(5));
    /// assert_eq!(ask().distance().found(), Some(5));
    /// assert_eq!(ask().deepening().distance().found(), Some(5));
    /// ```
    pub fn heuristic<H: Weight>(self, heuristic: impl Fn(S) -> H + Sync + 'q) -> Self {
        self.guided_by(Box::new(move |state| heuristic(state).to_guess()))
    }

    pub(crate) fn guided_by(mut self, heuristic: Box<dyn ToGo<S> + 'q>) -> Self {
        self.terms.heuristic = Some((heuristic, a_star::by_moves));
        self
    }

    /// Has A* by moves expand many states at a time, if the space asks for that.
    #[cfg(feature = "puzzles")]
    pub(crate) fn in_own_batches(mut self) -> Self {
        if let (Some((_, a_star)), Some(_)) = (&mut self.terms.heuristic, self.terms.problem.graph.properties.batch) {
            *a_star = crate::search::moves_in_batches::by_moves;
        }
        self
    }

    /// Searches by iterative deepening, under the question's [`heuristic`](Self::heuristic), or else the space's
    /// [lower bound](crate::Space::as_lower_bound), or else none. See [`Search::deepening`](crate::Search::deepening)
    /// for where that suits. A question that goes by cost refuses this.
    pub fn deepening(mut self) -> Self {
        self.terms.deepen = Some(deepen);
        self
    }

    /// Can the search follow moves backward, with their costs if it goes by those?
    pub fn is_reversible(&self) -> bool {
        self.terms.costs.map_or_else(|| self.terms.problem.graph.is_reversible(), |costs| costs.moves.can_go_backward())
    }

    /// The moves of a shortest path. It takes less memory than the path, unless the question goes by cost.
    #[inline]
    pub fn distance(mut self) -> E::Answer<u32> {
        E::answer(self.search(|context| {
            let solved = if context.costs.is_some() { context.shortest(true) } else { context.length() }?;
            let moves = solved.distance().unwrap_or(context.bfs.path.len().saturating_sub(1) as u32);
            Ok(solved.map(|()| moves))
        }))
    }

    /// The least cost of a path. Where moves have no costs, each costs 1.
    pub fn cost(mut self) -> E::Answer<Cost> {
        E::answer(self.search(|context| context.length()).map(|solved| {
            let cost = solved.proved();
            solved.map(|()| cost)
        }))
    }

    /// Finds a path by levels, and records the first `max_rows` states expanded. The last level is run to its end. A
    /// question that goes by cost refuses this.
    ///
    /// ```
    /// let space = wavemeet::from_fn(|n: u32| [n + 1, n * 3]);
    /// let trace = wavemeet::Search::new(&space).ask(&[1]).to(&[4]).trace(100);
    /// let rows: Vec<_> = trace.rows.iter().map(|row| (row.state, &row.discovered[..])).collect();
    /// assert_eq!(rows, [(1, &[2, 3][..]), (2, &[6]), (3, &[4, 9])]);
    /// ```
    pub fn trace(mut self, max_rows: usize) -> Trace<S> {
        let (mut tracer, counts_moves) = (Tracer::new(max_rows), self.terms.require_moves("a trace"));
        let Solved { outcome, method, .. } = Stop::answer(self.search(|context| {
            counts_moves?;
            let (problem, plan, budget) =
                (Problem { keep: Keep::Path, ..context.problem }, context.plan(), context.budget);
            let ending = context.bfs.solve(problem, plan, Some(&mut tracer), budget);
            let ending: Ending = context.lift_path(ending);
            context.bfs.release();
            tracer.finish(&problem.graph, budget);
            Ok(context.with_path(Solved::by_moves(ending, |&moves| moves).map(drop)))
        }));
        Trace { outcome, method, rows: tracer.rows, is_cut: tracer.is_cut }
    }

    /// Says that the caller has left out ends that are no states of the space, so an empty list is blocked and no mistake.
    #[cfg(feature = "puzzles")]
    pub(crate) fn with_outside_ends(mut self) -> Self {
        self.terms.has_outside_ends = true;
        self
    }

    #[inline]
    pub(super) fn run<T>(&mut self, work: impl FnOnce(&mut Context<S>) -> Result<T, Halt>) -> Result<T, Halt> {
        self.terms.run(&mut self.buffers.borrow_mut().0, work)
    }

    /// [`run`](Self::run), for a question about paths. That needs both ends, and reports a stop as its outcome.
    #[inline]
    pub(super) fn search<T>(
        &mut self,
        work: impl FnOnce(&mut Context<S>) -> Result<Solved<T>, Halt>,
    ) -> Result<Solved<T>, CostError> {
        conclude(self.terms.require_ends().map_err(Halt::from).and_then(|()| self.run(work)))
    }
}

impl<'s, S: State, E: Report> Question<'_, S, &'s mut Buffers<S>, E> {
    /// A shortest path with both ends, lent until the solver's next question.
    #[inline]
    pub fn path(mut self) -> E::Answer<&'s [S]> {
        let solved = self.search(|context| context.shortest(true));
        let path = &self.buffers.0.path[..];
        E::answer(solved.map(|solved| solved.map(|()| path)))
    }
}

impl<S: State, E: Report> Question<'_, S, Box<Buffers<S>>, E> {
    /// A shortest path with both ends.
    pub fn path(mut self) -> E::Answer<Path<S>> {
        E::answer(self.search(|context| context.shortest(true).map(|solved| context.with_path(solved))))
    }
}

impl<S: State, B, E> fmt::Debug for Question<'_, S, B, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (starts, goals) = (&self.terms.problem.starts, &self.terms.problem.goal.states());
        f.debug_struct("Question").field("starts", starts).field("goals", goals).finish_non_exhaustive()
    }
}

impl<S> fmt::Debug for Buffers<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Buffers").finish_non_exhaustive()
    }
}
