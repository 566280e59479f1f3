//! Finds a distance, and a path of that length, by the method asked for.

use super::bfs::{Bfs, Goal, Problem, Step};
use super::deepening::{Bound, deepen};
use super::estimate::{Guide, Heuristic};
use super::guided::guide;
use super::outcome::{Ending, Method, Outcome, stopped};
use super::trace::Tracer;
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::space::state::State;

/// A method, with what it needs of the space.
///
/// All but the searches by levels come with their own function. So a method is compiled only where its plan is made.
#[derive(Clone, Copy)]
pub(crate) enum Plan<'a, S> {
    Bfs,
    Bidirectional,
    Guided(&'a dyn Guide<S>, GuideFn<S>),
    AStar(Heuristic<'a, S>, AStarFn<S>),
    Deepening(Bound<'a, S>, DeepenFn<S>),
}

type Searched = Result<Outcome<u32>, Stop>;
type GuideFn<S> = fn(&mut Bfs<S>, &Problem<S>, &dyn Guide<S>, &Budget) -> (Method, Searched);
pub(crate) type AStarFn<S> = fn(&mut Bfs<S>, &Problem<S>, Heuristic<S>, &Budget) -> Searched;
pub(crate) type DeepenFn<S> = fn(&mut Bfs<S>, &Problem<S>, Bound<S>, &Budget) -> Searched;

impl<'a, S: State> Plan<'a, S> {
    pub fn guided(space: &'a dyn Guide<S>) -> Self {
        Self::Guided(space, guide)
    }

    pub fn deepening(bound: Bound<'a, S>) -> Self {
        Self::Deepening(bound, deepen)
    }
}

impl<S: State> Bfs<S> {
    /// Searches. If a path is found and `problem` keeps enough to walk back, the path is left in `self.path`.
    #[inline(never)]
    pub fn solve(
        &mut self,
        problem: Problem<S>,
        plan: Plan<S>,
        mut tracer: Option<&mut Tracer<S>>,
        budget: &Budget,
    ) -> Ending {
        // A test cannot be searched from, and a trace shows levels.
        let by_levels = if problem.graph.is_reversible() { Plan::Bidirectional } else { Plan::Bfs };
        let needs_levels = tracer.is_some() || problem.all_meetings;
        let plan = match (plan, problem.goal) {
            (Plan::AStar(..) | Plan::Deepening(Bound::Question(_), _), _) if !needs_levels => plan,
            (Plan::Bfs, _) | (_, Goal::Test(_)) => Plan::Bfs,
            _ if needs_levels => by_levels,
            (Plan::Bidirectional | Plan::Guided(..), _) if !problem.graph.is_reversible() => Plan::Bfs,
            _ => plan,
        };
        let problem = Problem { both_ways: matches!(plan, Plan::Bidirectional | Plan::Guided(..)), ..problem };
        let mut search = |bfs: &mut Self| match (bfs.begin(&problem, budget)?, plan) {
            (Step::Grew, Plan::AStar(heuristic, a_star)) => a_star(bfs, &problem, heuristic, budget),
            (Step::Grew, Plan::Deepening(bound, deepen)) => deepen(bfs, &problem, bound, budget),
            (step, _) => bfs.conclude(step, &problem, tracer.take(), budget),
        };
        let (method, searched) = match plan {
            Plan::Bfs => (Method::Bfs, search(self)),
            Plan::Bidirectional => (Method::Bidirectional, search(self)),
            Plan::Guided(estimate, guide) => guide(self, &problem, estimate, budget),
            Plan::AStar(..) => (Method::Guided, search(self)),
            Plan::Deepening(..) => (Method::Deepening, search(self)),
        };
        Ending { outcome: searched.unwrap_or_else(|reason| stopped(reason, self.lower_bound())), method }
    }
}
