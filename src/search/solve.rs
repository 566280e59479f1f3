//! Finds a distance, and a path of that length, by the method asked for.

use super::a_star;
use super::bfs::{Bfs, Goal, Problem, Step};
use super::deepening::{Bound, deepen};
use super::estimate::{Guide, Heuristic};
use super::guided::guide;
use super::outcome::{Ending, Method, Outcome, stopped};
use super::trace::Tracer;
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::space::state::State;
use crate::store::side::Keep;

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

type Searched<T = Outcome<u32>> = Result<T, Stop>;
type GuideFn<S> = fn(&mut Bfs<S>, &mut Step, &Problem<S>, &dyn Guide<S>, &Budget) -> Searched<Option<Outcome<u32>>>;
type AStarFn<S> = fn(&mut Bfs<S>, &Problem<S>, Heuristic<S>, &Budget) -> Searched;
type DeepenFn<S> = fn(&mut Bfs<S>, &Problem<S>, Bound<S>, &Budget) -> Searched;

impl<'a, S: State> Plan<'a, S> {
    pub fn guided(space: &'a dyn Guide<S>) -> Self {
        Self::Guided(space, guide)
    }

    pub fn a_star(heuristic: Heuristic<'a, S>) -> Self {
        Self::AStar(heuristic, a_star::by_moves)
    }

    pub fn deepening(bound: Bound<'a, S>) -> Self {
        Self::Deepening(bound, deepen)
    }
}

impl<S: State> Bfs<S> {
    /// Searches. If a path is found and `problem` keeps enough to walk back, the path is left in `self.path`.
    pub fn solve(
        &mut self,
        problem: Problem<S>,
        plan: Plan<S>,
        tracer: Option<&mut Tracer<S>>,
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
        let mut method = match plan {
            Plan::Bfs => Method::Bfs,
            Plan::Bidirectional | Plan::Guided(..) => Method::Bidirectional,
            Plan::AStar(..) => Method::Guided,
            Plan::Deepening(..) => Method::Deepening,
        };
        let search = || {
            let mut step = self.begin(&problem, budget)?;
            match plan {
                _ if step != Step::Grew => {}
                Plan::AStar(heuristic, a_star) => return a_star(self, &problem, heuristic, budget),
                Plan::Deepening(bound, deepen) => return deepen(self, &problem, bound, budget),
                Plan::Guided(estimate, guide) => {
                    let breadth_alone = std::mem::replace(&mut method, Method::Guided);
                    match guide(self, &mut step, &problem, estimate, budget)? {
                        Some(outcome) => return Ok(outcome),
                        None => method = breadth_alone,
                    }
                }
                _ => {}
            }
            if let Step::Exhausted(proof) = self.finish(step, &problem, tracer, budget)? {
                return Ok(Outcome::Unreachable(proof));
            }
            if problem.keep != Keep::Nothing && !problem.all_meetings {
                self.path.clear();
                self.path.push(self.meetings[0], budget)?;
                self.complete_path(&problem.graph, (self.forward.depth(), self.backward.depth()), budget)?;
            }
            Ok(Outcome::Found(self.reach()))
        };
        let outcome = { search }().unwrap_or_else(|reason| stopped(reason, self.lower_bound()));
        Ending { outcome, method }
    }
}
