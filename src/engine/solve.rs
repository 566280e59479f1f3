//! Finds a distance, and a path of that length, by the method asked for.

use super::graph::Estimate;
use super::outcome::{Method, Outcome, Stop};
use super::side::Keep;
use super::trace::Tracer;
use super::watch::Watch;
use super::waves::{Goal, Hunt, Step, Waves};
use super::{deepening, guided};
use crate::State;

/// A method, with what it needs of the space.
#[derive(Clone, Copy)]
pub(crate) enum Plan<'a, S> {
    Bfs,
    Bidirectional,
    Guided(&'a dyn Estimate<S>),
    Deepening(&'a dyn Estimate<S>),
}

/// A distance or the lack of one, and the method that settled it.
pub(crate) struct Solved {
    pub outcome: Outcome<u32>,
    pub method: Method,
}

impl<S: State> Waves<S> {
    /// Searches. If a path is found and `hunt` keeps a trail, the path is left in `self.path`.
    pub fn solve(&mut self, hunt: Hunt<S>, plan: Plan<S>, tracer: Option<&mut Tracer<S>>, watch: &Watch) -> Solved {
        // A test cannot be searched from, and a trace shows levels.
        let plan = match (plan, hunt.goal) {
            (_, Goal::Test(_)) => Plan::Bfs,
            (Plan::Guided(_), _) if tracer.is_some() || hunt.all_meetings => Plan::Bidirectional,
            (Plan::Deepening(_), _) if tracer.is_some() || hunt.all_meetings => {
                if hunt.graph.is_reversible() {
                    Plan::Bidirectional
                } else {
                    Plan::Bfs
                }
            }
            _ => plan,
        };
        let hunt = Hunt { both_ways: matches!(plan, Plan::Bidirectional | Plan::Guided(_)), ..hunt };
        let mut method = match plan {
            Plan::Bfs => Method::Bfs,
            Plan::Bidirectional | Plan::Guided(_) => Method::Bidirectional,
            Plan::Deepening(_) => Method::Deepening,
        };
        let search = || {
            let mut step = self.begin(&hunt, watch)?;
            match plan {
                Plan::Deepening(estimate) if step == Step::Grew => {
                    return deepening::deepen(self, &hunt, estimate, watch);
                }
                Plan::Guided(estimate) => {
                    let breadth_alone = std::mem::replace(&mut method, Method::Guided);
                    match guided::guide(self, &mut step, &hunt, estimate, watch)? {
                        Some(outcome) => return Ok(outcome),
                        None => method = breadth_alone,
                    }
                }
                _ => {}
            }
            if let Step::Dry(proof) = self.finish(step, &hunt, tracer, watch)? {
                return Ok(Outcome::Unreachable(proof));
            }
            if hunt.keep != Keep::Nothing && !hunt.all_meetings {
                self.path.clear();
                self.path.push(self.meetings[0], watch)?;
                self.complete_path(&hunt.graph, (self.forward.depth(), self.backward.depth()), watch)?;
            }
            Ok(Outcome::Found(self.reach()))
        };
        let outcome = { search }().unwrap_or_else(|reason| stopped(reason, self.lower_bound()));
        Solved { outcome, method }
    }
}

/// The outcome of a search that gave up.
pub(crate) fn stopped<T>(reason: Stop, lower_bound: u32) -> Outcome<T> {
    Outcome::Stopped { reason, lower_bound }
}
