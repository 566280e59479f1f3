//! One question: its ends, what it changes of the search's settings, and the questions about one path.

use std::fmt;
use std::sync::Arc;

use super::context::{Approach, Context, Saved};
use super::settings::Settings;
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::search::bfs::{Bfs, Goal, Problem};
use crate::search::deepening::Bound;
use crate::search::diagram::race::Race;
use crate::search::outcome::{Ending, Method, Path, stopped};
use crate::search::solve::Plan;
use crate::search::trace::{Trace, Tracer};
use crate::space::state::State;
use crate::store::graph::Graph;
use crate::store::moves::Properties;
use crate::store::quotient::{Quotient, RealGraph};
use crate::store::side::Keep;
use crate::store::state_set::StateSet;

/// A question that [`Solver::ask`](crate::Solver::ask) has begun. Say where it ends, and then what you want to know.
///
/// A question that lacks the starts or the goals that it needs proves nothing: it ends in [`Stop::NoStart`] or
/// [`Stop::NoGoal`].
///
/// ```
/// use wavemeet::{Search, from_fn};
///
/// let ring = from_fn(|n: u32| [(n + 1) % 10, (n + 9) % 10]).undirected();
/// let mut solver = Search::new(&ring).bidirectional().into_solver();
/// assert_eq!(solver.ask(&[0]).to(&[2]).path().found(), Some(&[0, 1, 2][..]));
/// assert_eq!(solver.ask(&[0]).to(&[2]).avoiding(&[1]).distance().found(), Some(8));
/// assert_eq!(solver.ask(&[0]).to(&[5]).hint().found().unwrap().next(), [1, 9]);
/// assert_eq!(solver.ask(&[0]).census().levels(), [1, 2, 2, 2, 2, 1]);
/// ```
#[must_use]
pub struct Question<'q, S> {
    pub(super) problem: Problem<'q, S>,
    pub(super) approach: Approach<'q, S>,
    pub(super) settings: &'q Settings<'q, S>,
    /// The first list given to `avoiding`, which needs no allocation, and any later ones.
    pub(super) own_dead: &'q [S],
    pub(super) more_dead: Vec<&'q [S]>,
    /// The set that the goal stands for, if it does.
    pub(super) goal_set: Option<&'q StateSet<S>>,
    /// A table that is known to fit the goals and the dead states.
    pub(super) saved: Option<&'q dyn Saved<S>>,
    /// Does an empty list of starts or goals stand for ends that were given, but lie outside the space?
    pub(super) has_outside_ends: bool,
    pub(super) budget: Option<&'q Budget<'q>>,
    pub(super) bfs: &'q mut Bfs<S>,
}

impl<'q, S: State> Question<'q, S> {
    /// A one-way question with no goal yet.
    pub(crate) fn new(
        graph: Graph<'q, S>,
        settings: &'q Settings<'q, S>,
        bfs: &'q mut Bfs<S>,
        starts: &'q [S],
    ) -> Self {
        let flood = Problem::flood(graph, starts, Keep::Nothing);
        let problem = Problem { goal: Goal::States(&[]), max_depth: settings.max_depth, ..flood };
        Self {
            problem,
            approach: Approach::Plan(Plan::Bfs),
            settings,
            own_dead: &[],
            more_dead: Vec::new(),
            goal_set: None,
            saved: None,
            has_outside_ends: false,
            budget: None,
            bfs,
        }
    }

    /// Ends in any of `goals`. This, [`until`](Self::until) and [`to_set`](Self::to_set) each replace any earlier goal.
    pub fn to(mut self, goals: &'q [S]) -> Self {
        (self.problem.goal, self.goal_set, self.saved) = (Goal::States(goals), None, None);
        self
    }

    /// Ends in any state that passes `is_goal`.
    pub fn until(mut self, is_goal: &'q (impl Fn(S) -> bool + Sync)) -> Self {
        (self.problem.goal, self.goal_set, self.saved) = (Goal::Test(is_goal), None, None);
        self
    }

    /// Ends in any state of a set. Unless that is known to have few, a search by levels goes from the starts alone.
    pub fn to_set(mut self, goals: &'q StateSet<S>) -> Self {
        self.problem.goal = if goals.is_listed { Goal::States(&goals.listed) } else { Goal::Test(goals.test()) };
        Self { goal_set: Some(goals), saved: None, ..self }
    }

    /// Avoids these states as well as the search's own dead states and those of earlier calls. It costs in proportion
    /// to their number.
    pub fn avoiding(mut self, states: &'q [S]) -> Self {
        if self.own_dead.is_empty() {
            self.own_dead = states;
        } else {
            self.more_dead.push(states);
        }
        Self { saved: None, ..self }
    }

    /// Gives up on paths of more than so many moves, in place of the search's own depth limit.
    pub fn max_depth(mut self, moves: u32) -> Self {
        self.problem.max_depth = Some(moves);
        self
    }

    /// Keeps to this budget, in place of the search's own limits, threads, cancel flag and progress reports.
    pub fn within(self, budget: &'q Budget<'q>) -> Self {
        Self { budget: Some(budget), ..self }
    }

    /// Searches breadth first from the starts, with no other method and no shortcut.
    pub fn one_way(self) -> Self {
        Self { approach: Approach::Only(Plan::Bfs), ..self }
    }

    /// Like [`one_way`](Self::one_way), but from both ends if the search [is reversible](Self::is_reversible).
    pub fn bidirectional(self) -> Self {
        Self { approach: Approach::Only(Plan::Bidirectional), ..self }
    }

    /// Answers from a decision diagram with no search first, if the question [can have one](Self::can_have_diagram).
    /// Otherwise, and for traces and tables, it is like [`bidirectional`](Self::bidirectional).
    pub fn diagram(self) -> Self {
        Self { approach: Approach::Diagram(|task| task.bidirectional()), ..self }
    }

    /// Is the space one of up to 1,024 [dials](crate::DialSpace), with no symmetry, and is each of its goals and dead
    /// states listed or in a set [that an automaton gives](StateSet::from_automaton)?
    pub fn can_have_diagram(&self) -> bool {
        self.settings.symmetry.is_none() && Race::new(&self.problem, self.goal_set, true).is_some()
    }

    /// Searches by A*. `heuristic` gives at most the moves from a state to the nearest goal, or `u32::MAX` if there is
    /// no way to one.
    ///
    /// It need not be consistent. One that overestimates gives wrong answers, and [`Audit`](crate::Audit) finds that.
    /// Traces and counts of paths still go by levels.
    ///
    /// ```
    /// use wavemeet::{Search, from_fn};
    ///
    /// let stairs = from_fn(|n: u32| [n + 1, n + 5]);
    /// let (is_top, steps_left) = (|n| n >= 23, |n| 23u32.saturating_sub(n).div_ceil(5));
    /// let mut solver = Search::new(&stairs).into_solver();
    /// assert_eq!(solver.ask(&[0]).until(&is_top).heuristic(&steps_left).distance().found(), Some(5));
    /// assert_eq!(solver.ask(&[0]).until(&is_top).heuristic(&steps_left).deepening().distance().found(), Some(5));
    /// ```
    pub fn heuristic(self, heuristic: &'q (impl Fn(S) -> u32 + Sync)) -> Self {
        let plan = match self.approach {
            Approach::Only(Plan::Deepening(_, deepen)) => Plan::Deepening(Bound::Question(heuristic), deepen),
            _ => Plan::a_star(heuristic),
        };
        Self { approach: Approach::Only(plan), ..self }
    }

    /// Searches by iterative deepening, under the question's [`heuristic`](Self::heuristic) or none. See
    /// [`Search::deepening`](crate::Search::deepening) for where that suits.
    pub fn deepening(self) -> Self {
        let heuristic = match self.approach {
            Approach::Only(Plan::AStar(heuristic, _) | Plan::Deepening(Bound::Question(heuristic), _)) => heuristic,
            _ => &|_| 0,
        };
        Self { approach: Approach::Only(Plan::deepening(Bound::Question(heuristic))), ..self }
    }

    /// Can the search follow moves backward?
    pub fn is_reversible(&self) -> bool {
        self.problem.graph.is_reversible()
    }

    /// The fewest moves. It takes less memory than the path.
    pub fn distance(mut self) -> Ending {
        self.run_search(|context| Ok(context.solve(context.problem, context.budget)))
    }

    /// A shortest path with both ends, lent until the solver's next question.
    pub fn path(mut self) -> Ending<&'q [S]> {
        let solved = self.run_search(|context| {
            let solved = context.solve(Problem { keep: Keep::Path, ..context.problem }, context.budget);
            Ok(context.lift_path(solved))
        });
        solved.map(|_| &self.bfs.path[..])
    }

    /// Finds a path by levels, and records the first `max_rows` states expanded. The last level is run to its end.
    pub fn trace(mut self, max_rows: usize) -> Trace<S> {
        let mut tracer = Tracer::new(max_rows);
        let Ending { outcome, method } = self.run_search(|context| {
            let (problem, plan, budget) =
                (Problem { keep: Keep::Path, ..context.problem }, context.plan(), context.budget);
            let solved = context.bfs.solve(problem, plan, Some(&mut tracer), budget);
            let Ending { outcome, method } = context.lift_path(solved);
            context.bfs.release();
            tracer.finish(&problem.graph, budget);
            let outcome =
                outcome.map(|_| Path { states: context.bfs.path.to_vec(), method, visited: budget.visited() });
            Ok(Ending { outcome, method })
        });
        Trace { outcome, method, rows: tracer.rows, is_cut: tracer.is_cut }
    }

    /// Says that the caller has left out ends that are no states of the space, so an empty list is blocked and no mistake.
    #[cfg(feature = "puzzles")]
    pub(crate) fn with_outside_ends(self) -> Self {
        Self { has_outside_ends: true, ..self }
    }

    pub(super) fn require_starts(&self) -> Result<(), Stop> {
        if self.problem.starts.is_empty() && !self.has_outside_ends { Err(Stop::NoStart) } else { Ok(()) }
    }

    /// A set or a test is a goal, though no state may pass it.
    pub(super) fn require_goals(&self) -> Result<(), Stop> {
        let has_none = matches!(self.problem.goal, Goal::States([])) && self.goal_set.is_none();
        if has_none && !self.has_outside_ends { Err(Stop::NoGoal) } else { Ok(()) }
    }

    pub(crate) fn require_ends(&self) -> Result<(), Stop> {
        self.require_starts().and(self.require_goals())
    }

    /// [`run`](Self::run), for a question about paths that reports a stop as its outcome.
    pub(super) fn run_search<T>(&mut self, work: impl FnOnce(&mut Context<S>) -> Result<Ending<T>, Stop>) -> Ending<T> {
        let solved = self.require_ends().and_then(|()| self.run(work));
        solved.unwrap_or_else(|reason| Ending { outcome: stopped(reason, 0), method: Method::Table })
    }

    /// Does `work`, and then gives back the memory of a large search.
    pub(super) fn run<T>(&mut self, work: impl FnOnce(&mut Context<S>) -> Result<T, Stop>) -> Result<T, Stop> {
        let result = self.run_keeping_levels(work);
        self.bfs.release();
        result
    }

    /// Starts the budget, adds the question's own dead states, applies any symmetry, and does `work`.
    pub(super) fn run_keeping_levels<T>(
        &mut self,
        work: impl FnOnce(&mut Context<S>) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let Properties { bound, structure, .. } = self.problem.graph.properties;
        if structure.is_some_and(|structure| structure.bound() != bound) {
            return Err(Stop::BadStructure);
        }
        let (own_budget, joined_dead, all_dead);
        let budget = match self.budget {
            Some(budget) => budget,
            None => {
                own_budget = self.settings.budget();
                &own_budget
            }
        };
        let (mut problem, mut approach, mut own_dead) = (self.problem, self.approach, self.own_dead);
        if !self.more_dead.is_empty() {
            let lists = [&own_dead].into_iter().chain(&self.more_dead);
            joined_dead = BudgetedVec::collect(lists.flat_map(|list| list.iter().copied()), budget)?;
            own_dead = &joined_dead;
        }
        let symmetry = self.settings.symmetry.as_ref();
        let (mut quotient, mut canonical_ends) = (None, None);
        if symmetry.is_some() {
            let real = RealGraph { graph: problem.graph, symmetry };
            let canonical =
                |states: &[S]| BudgetedVec::collect(states.iter().map(|&state| real.canonical(state)), budget);
            let ends = [canonical(problem.starts)?, canonical(problem.goal.states())?, canonical(own_dead)?];
            let [starts, goals, dead] = &*canonical_ends.insert(ends);
            (problem.starts, own_dead, approach) = (starts, dead, approach.under_symmetry());
            if let Goal::States(listed) = &mut problem.goal {
                *listed = goals;
            }
        }
        let mut dead = &self.settings.dead;
        if !own_dead.is_empty() {
            all_dead = Arc::new(dead.with(own_dead, budget)?);
            dead = &all_dead;
        }
        let whole = Graph { dead, ..problem.graph };
        problem.graph = symmetry.map_or(whole, |symmetry| quotient.insert(Quotient { whole, symmetry }).graph());
        let race = match approach {
            Approach::Strategy(_) => Race::new(&problem, self.goal_set, false),
            Approach::Diagram(_) => Race::new(&problem, self.goal_set, true),
            _ => None,
        };
        work(&mut Context {
            race,
            problem,
            real: &RealGraph { graph: whole, symmetry },
            real_starts: self.problem.starts,
            approach,
            dead,
            own_dead,
            cache: self.settings.cache.as_deref(),
            saved: self.saved,
            bfs: self.bfs,
            budget,
        })
    }
}

impl<S: State> fmt::Debug for Question<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (starts, goals) = (&self.problem.starts, &self.problem.goal.states());
        f.debug_struct("Question").field("starts", starts).field("goals", goals).finish_non_exhaustive()
    }
}
