//! How a question about paths ends, and the two ways to report a bad cost.

use crate::runtime::stop::Stop;
use crate::search::outcome::{Ending, Method, Outcome, stopped};
use crate::space::cost::{Cost, CostError};
use crate::store::weighted::Halt;

/// The outcome of a question, with the method that reached it and the length that it proved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Solved<T = u32> {
    /// How the search ended.
    pub outcome: Outcome<T>,
    /// The method that settled the question, or was running when it was stopped.
    pub method: Method,
    /// That of a shortest path, or after a stop a lower bound on it.
    length: Length,
    error: Option<Box<CostError>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Length {
    Moves(u32),
    Cost(Cost),
    /// Though a path was found, this is only a lower bound.
    Bound(Cost),
}

impl<T> Solved<T> {
    /// The answer, if one was found. `None` stands for both "no path" and "gave up".
    pub fn found(self) -> Option<T> {
        self.outcome.found()
    }

    /// Converts the answer, if one was found.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Solved<U> {
        Solved { outcome: self.outcome.map(convert), method: self.method, length: self.length, error: self.error }
    }

    /// The least cost of a path, if it was found. Where moves have no costs, each costs 1.
    pub fn cost(&self) -> Option<Cost> {
        (matches!(self.outcome, Outcome::Found(_)) && self.cost_bound().is_none()).then(|| self.proved())
    }

    /// If the search was stopped, or its path is [approximate](crate::ApproximatePath): no path costs less than this.
    pub fn cost_bound(&self) -> Option<Cost> {
        (matches!(self.outcome, Outcome::Stopped { .. }) || matches!(self.length, Length::Bound(_)))
            .then(|| self.proved())
    }

    /// The fewest moves, if they were found. A question that goes by cost does not look for them.
    pub fn distance(&self) -> Option<u32> {
        if let (Outcome::Found(_), Length::Moves(moves)) = (&self.outcome, self.length) { Some(moves) } else { None }
    }

    /// What was wrong, if the question was stopped with [`Stop::BadCost`] or [`Stop::CountsMoves`].
    pub fn error(&self) -> Option<&CostError> {
        self.error.as_deref()
    }

    pub(crate) fn proved(&self) -> Cost {
        match self.length {
            Length::Moves(moves) => moves.into(),
            Length::Cost(cost) | Length::Bound(cost) => cost,
        }
    }

    /// `moves` gives those of an answer.
    #[inline]
    pub(super) fn by_moves(Ending { outcome, method }: Ending<T>, moves: impl FnOnce(&T) -> u32) -> Self {
        let moves = match &outcome {
            Outcome::Found(answer) => moves(answer),
            Outcome::Unreachable(_) => 0,
            Outcome::Stopped { lower_bound, .. } => *lower_bound,
        };
        Self { outcome, method, length: Length::Moves(moves), error: None }
    }

    pub(super) fn by_cost(outcome: Outcome<T>, method: Method, proved: Cost) -> Self {
        Self { outcome, method, length: Length::Cost(proved), error: None }
    }

    /// Says that any answer need not be shortest.
    pub(super) fn with_only_bound(self, bound: Cost) -> Self {
        if let Outcome::Found(_) = self.outcome { Self { length: Length::Bound(bound), ..self } } else { self }
    }

    /// A question that ended before any search did.
    pub(crate) fn stopped_at_once(reason: Stop) -> Self {
        Self { outcome: stopped(reason, 0), method: Method::Table, length: Length::Moves(0), error: None }
    }

    /// Goes on with work that may itself be stopped, which leaves the length as a lower bound.
    pub(super) fn then<U>(self, work: impl FnOnce(T) -> Result<U, Stop>) -> Solved<U> {
        let lower_bound = self.distance().unwrap_or(0);
        let Solved { outcome, method, length, error } = self.map(work);
        let outcome = match outcome {
            Outcome::Found(done) => done.map_or_else(|reason| stopped(reason, lower_bound), Outcome::Found),
            Outcome::Unreachable(proof) => Outcome::Unreachable(proof),
            Outcome::Stopped { reason, lower_bound } => stopped(reason, lower_bound),
        };
        Solved { outcome, method, length, error }
    }
}

/// The error type of a question, which also says how it reports a [`CostError`].
///
/// With [`Stop`], that is a stop like any other. With [`Halt`], each answer is a `Result`, for `?` to pass on.
pub trait Report: From<Halt> + From<Stop> {
    type Answer<T>;

    fn answer<T>(solved: Result<Solved<T>, CostError>) -> Self::Answer<T>;
}

impl Report for Stop {
    type Answer<T> = Solved<T>;

    #[inline]
    fn answer<T>(solved: Result<Solved<T>, CostError>) -> Solved<T> {
        solved.unwrap_or_else(|error| {
            let reason = Halt::Failed(error.clone()).into();
            Solved { error: Some(Box::new(error)), ..Solved::stopped_at_once(reason) }
        })
    }
}

impl Report for Halt {
    type Answer<T> = Result<Solved<T>, CostError>;

    #[inline]
    fn answer<T>(solved: Result<Solved<T>, CostError>) -> Self::Answer<T> {
        solved
    }
}

/// Makes a stop the outcome, so that only a bad cost is left as an error.
#[inline]
pub(crate) fn conclude<T>(ended: Result<Solved<T>, Halt>) -> Result<Solved<T>, CostError> {
    ended.or_else(|halt| match halt {
        Halt::Stopped(reason) => Ok(Solved::stopped_at_once(reason)),
        Halt::Failed(error) => Err(error),
    })
}
