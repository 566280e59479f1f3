//! Counts the states at each distance from the starts.

use super::bfs::{Bfs, Problem, Step};
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::space::state::State;

const FARTHEST: usize = 10;

/// How many states lie at each distance from the starts. See [`Search::census`](crate::Search::census).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Census<S> {
    levels: Vec<u64>,
    farthest: Vec<S>,
    stopped: Option<Stop>,
}

impl<S> Census<S> {
    /// The number of states at distance 0, 1, 2 and so on. Only finished levels are here.
    pub fn levels(&self) -> &[u64] {
        &self.levels
    }

    /// A census that was stopped before its first level.
    pub(crate) fn stopped_at_once(reason: Stop) -> Self {
        Self { levels: Vec::new(), farthest: Vec::new(), stopped: Some(reason) }
    }

    /// Converts the farthest states.
    pub(crate) fn map<T>(self, convert: impl FnMut(S) -> T) -> Census<T> {
        Census {
            levels: self.levels,
            farthest: self.farthest.into_iter().map(convert).collect(),
            stopped: self.stopped,
        }
    }

    /// Gives up the [`levels`](Self::levels).
    pub fn into_levels(self) -> Vec<u64> {
        self.levels
    }

    /// The number of states in all those levels.
    pub fn states(&self) -> u64 {
        self.levels.iter().sum()
    }

    /// The ten least states of the last level, or all of them if it has fewer.
    pub fn farthest(&self) -> &[S] {
        &self.farthest
    }

    /// The limit that ended the census, or `None` if it covers everything within reach.
    pub fn stopped(&self) -> Option<Stop> {
        self.stopped
    }
}

impl<S: State> Bfs<S> {
    /// Floods from the starts.
    pub fn census(&mut self, problem: &Problem<S>, budget: &Budget) -> Census<S> {
        let (mut levels, mut farthest) = (BudgetedVec::default(), Vec::new());
        let mut flood = || {
            let mut step = self.begin(problem, budget)?;
            while step == Step::Grew {
                levels.push(self.forward.width(), budget)?;
                self.forward.least_of_frontier(FARTHEST, &mut farthest);
                step = match self.step(problem, None, budget) {
                    Err(Stop::Depth) => return self.look_beyond(problem, budget),
                    step => step?,
                };
            }
            Ok(())
        };
        let stopped = flood().err();
        Census { levels: std::mem::take(levels.as_vec_mut()), farthest, stopped }
    }

    /// Succeeds if nothing lies past the frontier. A level that may visit no states stops at the first that it finds.
    fn look_beyond(&mut self, problem: &Problem<S>, budget: &Budget) -> Result<(), Stop> {
        match self.step(&Problem { max_depth: None, ..*problem }, None, &budget.side_job(Some(0))) {
            Ok(_) => Ok(()),
            Err(Stop::States | Stop::Memory) => Err(Stop::Depth),
            Err(other) => Err(other),
        }
    }
}
