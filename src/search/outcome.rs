//! How a search ends.

use crate::runtime::named::named_enum;
use crate::runtime::stop::Stop;
use crate::space::cost::Cost;
use crate::space::units::Total;
use crate::store::weighted::Halt;

/// The three ways that a search for a path ends. Giving up is never reported as "no path".
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Outcome<T> {
    /// The answer, proved shortest.
    Found(T),
    /// It is proved that no path exists.
    Unreachable(Proof),
    /// The search gave up. A path may exist.
    #[non_exhaustive]
    Stopped {
        /// The limit that ended it.
        reason: Stop,
        /// No path has fewer moves than this. For costs, see [`Solved::cost_bound`](crate::Solved::cost_bound).
        lower_bound: u32,
    },
}

impl<T> Outcome<T> {
    /// The answer, if one was found. `None` stands for both "no path" and "gave up": match to tell them apart.
    pub fn found(self) -> Option<T> {
        match self {
            Self::Found(answer) => Some(answer),
            _ => None,
        }
    }

    /// Converts the answer, if one was found.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Outcome<U> {
        match self {
            Self::Found(answer) => Outcome::Found(convert(answer)),
            Self::Unreachable(proof) => Outcome::Unreachable(proof),
            Self::Stopped { reason, lower_bound } => Outcome::Stopped { reason, lower_bound },
        }
    }
}

impl<T: Into<Total>> Outcome<T> {
    /// The length or the proof, with a stop as the error.
    pub(crate) fn into_result(self) -> Result<Result<Total, Proof>, Halt> {
        match self {
            Self::Found(length) => Ok(Ok(length.into())),
            Self::Unreachable(proof) => Ok(Err(proof)),
            Self::Stopped { reason, .. } => Err(reason.into()),
        }
    }
}

/// The outcome of a search that gave up.
pub(crate) fn stopped<T>(reason: Stop, lower_bound: u32) -> Outcome<T> {
    Outcome::Stopped { reason, lower_bound }
}

/// The result of some work that a limit may have ended.
pub(crate) trait Attempt {
    /// That limit, if one did.
    fn stop(&mut self) -> Option<&mut Stop>;
}

impl<T> Attempt for Ending<T> {
    fn stop(&mut self) -> Option<&mut Stop> {
        if let Outcome::Stopped { reason, .. } = &mut self.outcome { Some(reason) } else { None }
    }
}

impl<T> Attempt for Result<T, Stop> {
    fn stop(&mut self) -> Option<&mut Stop> {
        self.as_mut().err()
    }
}

/// An outcome, and the method that reached it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub(crate) struct Ending<T = u32> {
    /// How the search ended.
    pub outcome: Outcome<T>,
    /// The method that settled the question, or was running when it was stopped.
    pub method: Method,
}

impl<T> Ending<T> {
    /// Converts the answer, if one was found.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Ending<U> {
        Ending { outcome: self.outcome.map(convert), method: self.method }
    }
}

impl Outcome<u32> {
    /// Goes on from a distance with work that may itself be stopped, which leaves that distance as the lower bound.
    pub(crate) fn then<U>(self, work: impl FnOnce(u32) -> Result<U, Stop>) -> Outcome<U> {
        match self {
            Self::Found(distance) => match work(distance) {
                Ok(answer) => Outcome::Found(answer),
                Err(reason) => Outcome::Stopped { reason, lower_bound: distance },
            },
            Self::Unreachable(proof) => Outcome::Unreachable(proof),
            Self::Stopped { reason, lower_bound } => Outcome::Stopped { reason, lower_bound },
        }
    }
}

named_enum! {
    /// Why there is no path.
    Proof {
        /// Every start is dead or may not be left.
        StartBlocked = "start_blocked",
        /// Every goal is dead or may not be entered.
        GoalBlocked = "goal_blocked",
        /// The ends differ in something that no move changes, such as parity.
        Invariant = "invariant",
        /// Everything within reach of one end was visited, or for counters, every count of the moves was ruled out.
        Exhausted = "exhausted",
    }
}

named_enum! {
    /// The method that settled a question.
    Method {
        /// Breadth first from the starts.
        Bfs = "bfs",
        /// Breadth first from both ends.
        Bidirectional = "bidirectional",
        /// Dijkstra's method from the starts.
        Dijkstra = "dijkstra",
        /// Dijkstra's method from both ends.
        BidirectionalDijkstra = "bidirectional_dijkstra",
        /// Best first under a lower bound, toward the states around the other end.
        Guided = "guided",
        /// Best first under a lower bound that is multiplied by a factor. Its path need not be shortest.
        WeightedAStar = "weighted_a_star",
        /// Depth first under a lower bound, with a rising limit.
        Deepening = "deepening",
        /// No search: an invariant, or the algebra of moves that commute.
        Algebra = "algebra",
        /// A look-up in a distance table.
        Table = "table",
        /// An index that was built for many questions.
        Index = "index",
        /// Jump point search, on a map of one cost.
        JumpPoints = "jump_points",
        /// A decision diagram of the distances, in a space of dials.
        Diagram = "diagram",
    }
}

/// A shortest path, and what finding it took.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path<S> {
    pub(crate) states: Vec<S>,
    pub(crate) cost: Cost,
    pub(crate) method: Method,
    pub(crate) visited: u64,
}

impl<S> Path<S> {
    /// The states in order, both ends included.
    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// Gives up the states, both ends included.
    pub fn into_states(self) -> Vec<S> {
        self.states
    }

    /// The same path with each state converted, such as into the user's own terms.
    pub fn map<T>(self, convert: impl FnMut(S) -> T) -> Path<T> {
        let Self { states, cost, method, visited } = self;
        Path { states: states.into_iter().map(convert).collect(), cost, method, visited }
    }

    /// The number of moves: one fewer than the states.
    pub fn distance(&self) -> u32 {
        self.states.len() as u32 - 1
    }

    /// What its moves cost together. Where moves have no costs, each costs 1.
    pub fn cost(&self) -> Cost {
        self.cost
    }

    /// The method that found it.
    pub fn method(&self) -> Method {
        self.method
    }

    /// How many states the search visited.
    pub fn visited(&self) -> u64 {
        self.visited
    }
}
