//! Counts the states at each distance from the starts.

use num_bigint::BigUint;

use super::bfs::{Bfs, Problem, Step};
use super::count::BigCount;
use super::outcome::{Attempt, Method};
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::space::state::State;
#[cfg(feature = "dials")]
use crate::store::parity::ParityBits;
use crate::store::side::Side;

pub(crate) const FARTHEST: usize = 10;

/// How many states lie at each distance from the starts. See [`Search::census`](crate::Search::census).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Census<S> {
    levels: Vec<u64>,
    /// The same, if they were not counted one by one.
    exact_levels: Option<Vec<BigUint>>,
    farthest: Vec<S>,
    stopped: Option<Stop>,
    resumed_at: Option<u32>,
    method: Method,
}

impl<S> Census<S> {
    /// The number of states at distance 0, 1, 2 and so on. Only finished levels are here.
    ///
    /// Algebra or a decision diagram may count more than a `u64` holds. Such a level is `u64::MAX` here, and whole in
    /// [`exact_levels`](Self::exact_levels).
    pub fn levels(&self) -> &[u64] {
        &self.levels
    }

    /// The [`levels`](Self::levels), however large they are.
    pub fn exact_levels(&self) -> impl ExactSizeIterator<Item = BigCount> {
        let exact = |(depth, &level): (usize, &u64)| {
            self.exact_levels.as_ref().map_or(level.into(), |exact| exact[depth].clone())
        };
        self.levels.iter().enumerate().map(exact).map(BigCount)
    }

    /// The number of states in all the levels, however large it is.
    pub fn exact_states(&self) -> BigCount {
        BigCount(self.exact_levels().map(|level| level.0).sum())
    }

    /// The method that counted them.
    pub fn method(&self) -> Method {
        self.method
    }

    pub(super) fn exact(exact: Vec<BigUint>, farthest: Vec<S>, stopped: Option<Stop>, method: Method) -> Self {
        let levels = exact.iter().map(|level| level.try_into().unwrap_or(u64::MAX)).collect();
        Self { levels, exact_levels: Some(exact), farthest, stopped, resumed_at: None, method }
    }

    pub(crate) fn searched(levels: Vec<u64>, farthest: Vec<S>, stopped: Option<Stop>, resumed_at: Option<u32>) -> Self {
        Self { levels, exact_levels: None, farthest, stopped, resumed_at, method: Method::Bfs }
    }

    /// A census that was stopped before its first level.
    pub(crate) fn stopped_at_once(reason: Stop) -> Self {
        Self::searched(Vec::new(), Vec::new(), Some(reason), None)
    }

    /// Converts the farthest states.
    pub(crate) fn map<T>(self, convert: impl FnMut(S) -> T) -> Census<T> {
        Census {
            levels: self.levels,
            exact_levels: self.exact_levels,
            farthest: self.farthest.into_iter().map(convert).collect(),
            stopped: self.stopped,
            resumed_at: self.resumed_at,
            method: self.method,
        }
    }

    /// Gives up the [`levels`](Self::levels).
    pub fn into_levels(self) -> Vec<u64> {
        self.levels
    }

    /// The number of states in all those levels, or `u64::MAX` if there are more.
    pub fn states(&self) -> u64 {
        self.levels.iter().fold(0, |all, &level| all.saturating_add(level))
    }

    /// The ten least states of the last level, or all of them if it has fewer.
    ///
    /// Where algebra has counted more than 2^22 in that level, they are ten of its states, and may not be the least.
    pub fn farthest(&self) -> &[S] {
        &self.farthest
    }

    /// The limit that ended the census, or `None` if it covers everything within reach.
    pub fn stopped(&self) -> Option<Stop> {
        self.stopped
    }

    /// For a [census on disk](crate::Question::census_on_disk): the last level that an earlier run had finished.
    pub fn resumed_at(&self) -> Option<u32> {
        self.resumed_at
    }
}

impl<S> Attempt for Census<S> {
    fn stop(&mut self) -> Option<&mut Stop> {
        self.stopped.as_mut()
    }
}

impl<S: State> Bfs<S> {
    /// Floods from the starts.
    pub fn census(&mut self, problem: &Problem<S>, budget: &Budget) -> Census<S> {
        let mut tally = Tally { levels: BudgetedVec::default(), farthest: Vec::new() };
        let stopped = self.flood(problem, &mut tally, budget).err();
        let levels = std::mem::take(tally.levels.as_vec_mut());
        Census::searched(levels, tally.farthest, stopped, None)
    }

    fn flood(&mut self, problem: &Problem<S>, tally: &mut Tally<S>, budget: &Budget) -> Result<(), Stop> {
        let mut step = self.begin(problem, budget)?;
        while step == Step::Grew {
            tally.add(&[self.forward.width()], &self.forward, budget)?;
            while let Some(widths) = self.forward.advance_several(&problem.graph, problem.max_depth, budget)? {
                tally.add(&widths, &self.forward, budget)?;
                self.prove(self.reach() + 1, budget);
            }
            #[cfg(feature = "dials")]
            if let Some(halves) = self.forward.split_by_parity(&problem.graph, budget) {
                return self.flood_halves(halves, problem.max_depth, tally, budget);
            }
            step = match self.step(problem, None, budget) {
                Err(Stop::Depth) => {
                    let unlimited = Problem { max_depth: None, ..*problem };
                    return look_beyond(budget, |budget| self.step(&unlimited, None, budget));
                }
                step => step?,
            };
        }
        Ok(())
    }

    #[cfg(feature = "dials")]
    fn flood_halves(
        &mut self,
        mut halves: ParityBits,
        max_depth: Option<u32>,
        tally: &mut Tally<S>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        while max_depth.is_none_or(|limit| tally.levels.len() <= limit as usize) {
            let (width @ 1.., least) = halves.advance(FARTHEST, budget)? else { return Ok(()) };
            tally.levels.push(width, budget)?;
            tally.farthest = least.into_iter().map(S::from_index).collect();
            self.prove(tally.levels.len() as u32, budget);
        }
        look_beyond(budget, |budget| halves.advance(0, budget))
    }
}

/// The widths of the finished levels, and the least states of the last.
struct Tally<S> {
    levels: BudgetedVec<u64>,
    farthest: Vec<S>,
}

impl<S: State> Tally<S> {
    /// Adds the levels that lead up to the frontier of `side`.
    fn add(&mut self, widths: &[u64], side: &Side<S>, budget: &Budget) -> Result<(), Stop> {
        self.levels.extend(widths, budget).map(|()| side.least_of_frontier(FARTHEST, &mut self.farthest))
    }
}

/// Succeeds if `step` finds nothing past the frontier. A level that may visit no states stops at the first that it finds.
fn look_beyond<T>(budget: &Budget, step: impl FnOnce(&Budget) -> Result<T, Stop>) -> Result<(), Stop> {
    match step(&budget.side_job(Some(0))) {
        Ok(_) => Ok(()),
        Err(Stop::States | Stop::Memory) => Err(Stop::Depth),
        Err(other) => Err(other),
    }
}
