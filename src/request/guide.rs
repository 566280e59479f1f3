//! A goal test and a heuristic, which a program gives with a request about a space of its own.

use std::fmt;
use std::sync::Arc;

use super::options::{Breadth, Query};
use crate::data::refuse;
use crate::{CostQuestion, Question, State};

type Function<'a, T> = Option<Arc<dyn Fn(u64) -> T + Send + Sync + 'a>>;

#[derive(Clone, Default)]
pub(super) struct Guide<'a> {
    pub is_goal: Function<'a, bool>,
    pub heuristic: Function<'a, f64>,
    pub deepening: bool,
}

impl Guide<'_> {
    /// Refuses a guide that cannot be followed. Only a user's own space has numbers for states.
    pub fn check(&self, is_own_space: bool, has_listed_goals: bool) -> Result<(), String> {
        if !is_own_space && (self.is_goal.is_some() || self.heuristic.is_some() || self.deepening) {
            refuse!("a goal test, a heuristic or deepening goes with a space of your own, not a built-in puzzle");
        } else if self.is_goal.is_some() && has_listed_goals {
            refuse!("the request lists goals and there is a goal test; give one or the other");
        } else if self.deepening && self.heuristic.is_none() {
            refuse!("deepening needs a heuristic");
        }
        Ok(())
    }

    /// Hands `ask` the question with this guide. A query that names its method does without the heuristic.
    pub fn follow<S: State, T>(&self, question: Question<S>, query: &Query, ask: impl FnOnce(Question<S>) -> T) -> T {
        let is_goal = of_state(&self.is_goal);
        let heuristic = self.heuristic_for(query).map(|heuristic| {
            move |state| match heuristic(state) {
                moves if moves == f64::INFINITY || moves == f64::from(u32::MAX) => u32::MAX,
                // Rounding down keeps a bound that floating point made slightly too large.
                moves => (moves as u32).min(u32::MAX - 1),
            }
        });
        let question = match &is_goal {
            Some(is_goal) => question.until(is_goal),
            None => question,
        };
        ask(match &heuristic {
            Some(heuristic) if self.deepening => question.heuristic(heuristic).deepening(),
            Some(heuristic) => question.heuristic(heuristic),
            None => question,
        })
    }

    /// [`follow`](Self::follow), for a question that goes by cost.
    pub fn follow_by_cost<S: State, T>(
        &self,
        question: CostQuestion<S>,
        query: &Query,
        ask: impl FnOnce(CostQuestion<S>) -> T,
    ) -> T {
        let (is_goal, heuristic) = (of_state(&self.is_goal), self.heuristic_for(query));
        let question = is_goal.iter().fold(question, CostQuestion::until);
        ask(heuristic.iter().fold(question, CostQuestion::heuristic))
    }

    fn heuristic_for<S: State>(&self, query: &Query) -> Option<impl Fn(S) -> f64 + Sync> {
        of_state(&self.heuristic).filter(|_| matches!(query.method, None | Some(Breadth::Auto)))
    }
}

fn of_state<S: State, T>(function: &Function<T>) -> Option<impl Fn(S) -> T + Sync> {
    function.as_deref().map(|of_number| move |state: S| of_number(state.to_index()))
}

impl fmt::Debug for Guide<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Guide")
            .field("has_goal_test", &self.is_goal.is_some())
            .field("has_heuristic", &self.heuristic.is_some())
            .field("deepening", &self.deepening)
            .finish()
    }
}
