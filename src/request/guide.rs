//! A goal test and a heuristic, which a program gives with a request about a space of its own.

use std::fmt;
use std::sync::Arc;

use super::options::{Breadth, Query};
use crate::data::refuse;
use crate::{Fallible, State};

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

    /// The question with this guide. A query that names its method does without the heuristic.
    pub fn follow<'q, S: State>(&'q self, mut question: Fallible<'q, S>, query: &Query) -> Fallible<'q, S> {
        if let Some(is_goal) = &self.is_goal {
            question = question.until(|state| is_goal(state.to_index()));
        }
        match self.heuristic.as_ref().filter(|_| matches!(query.method, None | Some(Breadth::Auto))) {
            Some(heuristic) => {
                let question = question.heuristic(|state| heuristic(state.to_index())).in_own_batches();
                if self.deepening { question.deepening() } else { question }
            }
            None => question,
        }
    }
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
