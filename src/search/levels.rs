//! Breadth-first search as a method that can pause.
//!
//! It pauses between levels. One level may outweigh all before it, so the next one's size is guessed from the growth of
//! the last, and it is begun only when half of it has been paid for.

use super::bfs::{Bfs, Problem, Step};
use super::outcome::{Method, Outcome};
use super::turns::{Resume, STATE, Work};
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::space::direction::Direction;
use crate::space::state::State;

/// The guess for a side's first level.
const FIRST_GROWTH: u64 = 8;

pub(super) struct ByLevels<'a, S> {
    problem: &'a Problem<'a, S>,
    budget: &'a Budget<'a>,
    pub step: Step,
    pub work: Work,
    /// For each side, how many times wider its last level was than the one before.
    growth: [u64; 2],
}

impl<'a, S: State> ByLevels<'a, S> {
    pub fn begin(bfs: &mut Bfs<S>, problem: &'a Problem<'a, S>, budget: &'a Budget<'a>) -> Result<Self, Stop> {
        let step = bfs.begin(problem, budget)?;
        Ok(Self { problem, budget, step, work: Work::default(), growth: [FIRST_GROWTH; 2] })
    }

    /// Takes a level, if the work allows. Returns the side that took it, unless that ended the search.
    pub fn advance(&mut self, bfs: &mut Bfs<S>) -> Result<Option<Direction>, Stop> {
        let direction = bfs.next_direction(self.problem);
        let (width, growth) = (bfs.side(direction).width(), &mut self.growth[direction as usize]);
        if self.step != Step::Grew || self.work.lacks(width.saturating_mul(*growth).saturating_mul(STATE / 2)) {
            return Ok(None);
        }
        self.step = bfs.step(self.problem, None, self.budget)?;
        self.work.done += bfs.side(direction).width() * STATE;
        *growth = bfs.side(direction).width().div_ceil(width);
        Ok((self.step == Step::Grew).then_some(direction))
    }
}

impl<S: State> Resume<S> for ByLevels<'_, S> {
    type Length = u32;
    type Error = Stop;

    fn resume(&mut self, bfs: &mut Bfs<S>, work: u64) -> Result<Option<Outcome<u32>>, Stop> {
        self.work.give(work);
        if !self.work.is_unlimited() {
            while self.advance(bfs)?.is_some() {}
            if self.step == Step::Grew {
                return Ok(None);
            }
        }
        bfs.conclude(self.step, self.problem, None, self.budget).map(Some)
    }

    fn method(&self) -> Method {
        if self.problem.both_ways { Method::Bidirectional } else { Method::Bfs }
    }
}
