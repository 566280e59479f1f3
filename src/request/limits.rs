//! A request's limits, for a front end that searches values of its own or sets ceilings for other requests.

use super::admit::{admit, refusal};
use super::answer::Answer;
use super::controls::Controls;
use super::options::{QuestionKind, Request};
use crate::{ValueSearch, ValueSpace};

impl Controls<'_> {
    /// Takes a request's `timeout` and `max_memory`, where it has them, as [`timeout`](Self::timeout) and
    /// [`max_memory`](Self::max_memory).
    ///
    /// # Errors
    /// The answer that says what is wrong with the request.
    pub fn limited_by(self, request: &Request) -> Result<Self, Box<Answer>> {
        admit(request, &self).map_err(|failure| refusal(request, &self, failure))?;
        let timed = request.query.timeout.into_iter().fold(self, Self::timeout);
        Ok(request.query.max_memory.into_iter().fold(timed, Self::max_memory))
    }
}

impl Request {
    /// Gives `search` this request's `max_depth`, `max_states`, `timeout`, `max_memory` and `threads`, where it has
    /// them. No other key has any effect. `controls` say how a refusal names options.
    ///
    /// ```
    /// use wavemeet::request::{Controls, Request};
    /// use wavemeet::{Outcome, Stop, ValueSearch, from_value_fn};
    ///
    /// let search = ValueSearch::new(from_value_fn(|&n: &i64| [n + 1]));
    /// let search = Request::from_json(r#"{"max_memory": "1M"}"#).apply_limits(search, &Controls::new()).unwrap();
    /// assert!(matches!(search.distance(&0, &-1), Outcome::Stopped { reason: Stop::Memory, .. }));
    /// ```
    ///
    /// # Errors
    /// The answer that says what is wrong with the request.
    pub fn apply_limits<'a, P: ValueSpace>(
        &self,
        mut search: ValueSearch<'a, P>,
        controls: &Controls,
    ) -> Result<ValueSearch<'a, P>, Box<Answer>> {
        admit(self, controls).map_err(|failure| refusal(self, controls, failure))?;
        let query = &self.query;
        query.check_costs(QuestionKind::Path, false).map_err(|fault| refusal(self, controls, fault.into()))?;
        if let Some(moves) = query.depth_limit() {
            search = search.max_depth(moves);
        }
        if let Some(states) = query.max_states {
            search = search.max_states(states);
        }
        if let Some(time) = query.timeout {
            search = search.timeout(time);
        }
        if let Some(bytes) = query.max_memory {
            search = search.max_memory(bytes);
        }
        if let Some(threads) = query.threads {
            search = search.threads(threads as usize);
        }
        Ok(search)
    }
}
