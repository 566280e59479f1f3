//! What a space's own method is given, and the engine's methods that it may call.

use super::bfs::{Bfs, Problem};
use super::deepening::Bound;
use super::diagram::race::Race;
use super::outcome::{Ending, Method, Outcome, Proof, stopped};
use super::solve::Plan;
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::space::rules::{LowerBound, Reversible};
use crate::space::state::State;
use crate::store::side::Keep;

/// A request for a shortest path, as [`Strategy::solve`](crate::Strategy::solve) gets it.
///
/// It has at least one start that can be left, and one goal that can be entered.
pub struct Task<'a, S> {
    bfs: &'a mut Bfs<S>,
    problem: Problem<'a, S>,
    budget: &'a Budget<'a>,
    /// No path has fewer moves.
    lower_bound: u32,
    race: Option<&'a mut Race<S>>,
}

/// The end of a [`Task`]. Only a task's methods can make one.
#[derive(Debug)]
#[must_use]
pub struct Solution(pub(crate) Ending);

impl<'a, S: State> Task<'a, S> {
    pub(crate) fn new(
        bfs: &'a mut Bfs<S>,
        problem: Problem<'a, S>,
        race: Option<&'a mut Race<S>>,
        budget: &'a Budget<'a>,
    ) -> Self {
        Self { bfs, problem, budget, lower_bound: 0, race }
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

    /// Is the path wanted, or only its length?
    pub fn needs_path(&self) -> bool {
        self.problem.keep != Keep::Nothing
    }

    /// The limits that the work must keep.
    pub fn budget(&self) -> &'a Budget<'a> {
        self.budget
    }

    /// Records that no path has fewer than `moves`. A task that is stopped later reports this.
    ///
    /// # Errors
    /// [`Stop::Depth`], if that is more than the question allows.
    pub fn prove(&mut self, moves: u32) -> Result<(), Stop> {
        self.lower_bound = self.lower_bound.max(moves);
        self.budget.show_depth(self.lower_bound);
        if self.problem.max_depth.is_some_and(|limit| moves > limit) { Err(Stop::Depth) } else { Ok(()) }
    }

    /// Searches breadth first, from both ends if moves can be followed backward.
    ///
    /// In a space of [dials](crate::Structure::Dials), this and [`guided`](Self::guided) take turns with a decision diagram.
    pub fn bidirectional(self) -> Solution {
        self.run(Plan::Bidirectional)
    }

    /// Tries [`bidirectional`](Self::bidirectional) with at most so many states. Returns `None` if they are too few.
    pub fn try_bidirectional(&mut self, max_states: u64) -> Option<Solution> {
        let side_job = self.budget.side_job(Some(max_states.min(self.budget.max_candidates())));
        let solved = self.bfs.solve(self.problem, Plan::Bidirectional, None, &side_job);
        match (&solved.outcome, self.budget.count_side_job(&side_job)) {
            (&Outcome::Stopped { reason: Stop::States, lower_bound }, Ok(())) => {
                self.lower_bound = self.lower_bound.max(lower_bound);
                None
            }
            _ => Some(Solution(solved)),
        }
    }

    /// Searches as [`Search::guided`](crate::Search::guided) does. `space` must have the task's own moves.
    pub fn guided(self, space: &(impl LowerBound<State = S> + Reversible)) -> Solution {
        self.run(Plan::guided(space))
    }

    /// Searches as [`Search::deepening`](crate::Search::deepening) does. `space` must have the task's own moves.
    pub fn deepening(self, space: &impl LowerBound<State = S>) -> Solution {
        self.run(Plan::deepening(Bound::Space(space)))
    }

    /// Ends with a shortest path of so many `moves`. `path` holds its states with both ends, and is read only if the
    /// task [needs it](Self::needs_path).
    pub fn found(mut self, method: Method, moves: u32, path: &[S]) -> Solution {
        let path = if self.needs_path() { path } else { &[] };
        self.bfs.path.clear();
        match self.prove(moves).and_then(|()| self.bfs.path.extend(path, self.budget)) {
            Ok(()) => Solution(Ending { outcome: Outcome::Found(moves), method }),
            Err(reason) => self.stopped(method, reason),
        }
    }

    /// Ends with a proof that there is no path.
    pub fn unreachable(self, method: Method, proof: Proof) -> Solution {
        Solution(Ending { outcome: Outcome::Unreachable(proof), method })
    }

    /// Gives up.
    pub fn stopped(self, method: Method, reason: Stop) -> Solution {
        Solution(Ending { outcome: stopped(reason, self.lower_bound), method })
    }

    /// While its frontiers are narrower than this, [`bidirectional`](Self::bidirectional) ends at the first meeting that
    /// it discovers. Beyond, it may end at the least.
    pub(crate) fn ordered_width(&self) -> u64 {
        self.bfs.forward.ordered_width(&self.problem.graph, self.budget)
    }

    pub(crate) fn run(mut self, plan: Plan<S>) -> Solution {
        let mut solved = match self.race.take() {
            Some(race) => self.race(race, plan),
            None => self.bfs.solve(self.problem, plan, None, self.budget),
        };
        if let Outcome::Stopped { lower_bound, .. } = &mut solved.outcome {
            *lower_bound = self.lower_bound.max(*lower_bound);
        }
        Solution(solved)
    }

    fn race(&mut self, race: &mut Race<S>, plan: Plan<S>) -> Ending {
        let is_forced = race.is_forced;
        let raced = race.run((self.problem.graph.dead, self.problem.goal.states()), self.budget, |budget| {
            let solved = self.bfs.solve(self.problem, plan, None, budget);
            if let Outcome::Stopped { lower_bound, .. } = solved.outcome {
                self.lower_bound = self.lower_bound.max(lower_bound);
                self.bfs.release();
            }
            solved
        });
        let diagram = match raced {
            Ok(diagram) => diagram,
            Err(solved) => return Ending { method: if is_forced { Method::Diagram } else { solved.method }, ..solved },
        };
        let path = self.needs_path().then_some(&mut self.bfs.path);
        let outcome = match diagram.solve(self.problem.starts, path, self.budget) {
            Ok(Some(moves)) => Outcome::Found(moves).then(|moves| self.prove(moves).map(|()| moves)),
            Ok(None) => Outcome::Unreachable(Proof::Exhausted),
            Err(reason) => stopped(reason, 0),
        };
        Ending { outcome, method: Method::Diagram }
    }
}

impl<S: State> std::fmt::Debug for Task<'_, S> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (starts, goals) = (&self.problem.starts, &self.problem.goal.states());
        f.debug_struct("Task").field("starts", starts).field("goals", goals).finish_non_exhaustive()
    }
}
