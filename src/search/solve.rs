//! Finds a distance, and a path of that length, by the method asked for.

use super::a_star;
use super::bfs::{Bfs, Goal, Problem, Step};
use super::deepening::{Bound, deepen};
use super::estimate::{Estimate, Guide, Heuristic};
use super::guided::guide;
use super::outcome::{Method, Outcome, Solved, stopped};
use super::trace::Tracer;
use crate::runtime::budget::Budget;
use crate::space::state::State;
use crate::store::side::Keep;

/// A method, with what it needs of the space.
#[derive(Clone, Copy)]
pub(crate) enum Plan<'a, S> {
    Bfs,
    Bidirectional,
    Guided(&'a dyn Guide<S>),
    Deepening(&'a dyn Estimate<S>),
    AStar(Heuristic<'a, S>),
    HeuristicDeepening(Heuristic<'a, S>),
}

impl<S: State> Bfs<S> {
    /// Searches. If a path is found and `problem` keeps enough to walk back, the path is left in `self.path`.
    pub fn solve(
        &mut self,
        problem: Problem<S>,
        plan: Plan<S>,
        tracer: Option<&mut Tracer<S>>,
        budget: &Budget,
    ) -> Solved {
        // A test cannot be searched from, and a trace shows levels.
        let by_levels = if problem.graph.is_reversible() { Plan::Bidirectional } else { Plan::Bfs };
        let needs_levels = tracer.is_some() || problem.all_meetings;
        let plan = match (plan, problem.goal) {
            (Plan::AStar(_) | Plan::HeuristicDeepening(_), _) if !needs_levels => plan,
            (Plan::Bfs, _) | (_, Goal::Test(_)) => Plan::Bfs,
            _ if needs_levels => by_levels,
            (Plan::Bidirectional | Plan::Guided(_), _) if !problem.graph.is_reversible() => Plan::Bfs,
            _ => plan,
        };
        let problem = Problem { both_ways: matches!(plan, Plan::Bidirectional | Plan::Guided(_)), ..problem };
        let mut method = match plan {
            Plan::Bfs => Method::Bfs,
            Plan::Bidirectional | Plan::Guided(_) => Method::Bidirectional,
            Plan::AStar(_) => Method::Guided,
            Plan::Deepening(_) | Plan::HeuristicDeepening(_) => Method::Deepening,
        };
        let search = || {
            let mut step = self.begin(&problem, budget)?;
            match plan {
                _ if step != Step::Grew => {}
                Plan::AStar(heuristic) => return a_star::by_moves(self, &problem, heuristic, budget),
                Plan::Deepening(estimate) => return deepen(self, &problem, Bound::Space(estimate), budget),
                Plan::HeuristicDeepening(heuristic) => {
                    return deepen(self, &problem, Bound::Question(heuristic), budget);
                }
                Plan::Guided(estimate) => {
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
        Solved { outcome, method }
    }
}
