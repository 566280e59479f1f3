//! The questions that visit all that lies within reach.

use std::borrow::{Borrow, BorrowMut};
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use super::context::Context;
use super::question::{Buffers, Question};
use super::solved::Report;
use super::table::DistanceTable;
use crate::runtime::stop::Stop;
use crate::search::bfs::{Bfs, Goal, Problem};
use crate::search::census::Census;
use crate::space::direction::Direction;
use crate::space::state::State;
use crate::store::side::Keep;
use crate::store::weighted::Halt;

/// The states at each distance from the starts. See [`Question::levels`].
pub struct Levels<S, B> {
    buffers: B,
    state: PhantomData<S>,
}

impl<S: State, B: Borrow<Buffers<S>>> Levels<S, B> {
    /// The states at distance 0, 1, 2 and so on. No level is empty, and each is in no particular order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[S]> + DoubleEndedIterator {
        let side = &self.buffers.borrow().0.forward;
        (0..side.depth() + u32::from(side.width() > 0)).map(move |depth| side.level(depth))
    }
}

impl<S: State, B: Borrow<Buffers<S>>> fmt::Debug for Levels<S, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

/// What [`Question::sample`] is asked for.
#[derive(Clone, Copy)]
pub(super) struct Draw {
    pub direction: Direction,
    pub count: usize,
    pub distance: u32,
    pub seed: u64,
}

impl Draw {
    /// How far a search may go for it.
    pub fn depth<S>(self, problem: &Problem<S>) -> u32 {
        problem.max_depth.map_or(self.distance, |limit| limit.min(self.distance))
    }

    /// Draws from a table that goes so far.
    pub fn read<S: State>(self, table: &DistanceTable<S>, context: &Context<S>) -> Result<Vec<S>, Stop> {
        if self.depth(&context.problem) < self.distance && !table.is_complete() {
            return Err(Stop::Depth);
        }
        table.sample_within(self.count, self.distance, self.seed, context.budget)
    }
}

/// A census, levels and a sample count moves. A question that goes by cost refuses them.
impl<S: State, B: BorrowMut<Buffers<S>>, E: Report> Question<'_, S, B, E> {
    /// Counts the states at each distance from the starts.
    pub fn census(self) -> Census<S> {
        self.census_of(Direction::Forward)
    }

    pub(crate) fn census_of(mut self, direction: Direction) -> Census<S> {
        // A census soon outgrows marks, so it is not worth touching a solver's large array of them.
        let census = |context: &mut Context<S>| {
            let (sources, budget) = (context.open_sources(direction)?, context.budget);
            let problem = Problem { starts: &sources, goal: Goal::Nowhere, ..context.problem };
            #[cfg(feature = "dials")]
            if let Some(census) = context.census_of_dials(&problem, direction)? {
                return Ok(census);
            }
            Ok(Bfs::for_flood(direction).census(&problem, budget))
        };
        let counted = self
            .require_sources(direction)
            .and_then(|()| self.terms.require_moves("a census"))
            .and_then(|()| self.run(census));
        counted.unwrap_or_else(|halt| Census::stopped_at_once(halt.into()))
    }

    /// Lists the states at each distance from the starts, as far as the depth limit.
    ///
    /// # Errors
    /// Any other limit that stops it.
    pub fn levels(mut self) -> Result<Levels<S, B>, E> {
        self.require_levels("a list of levels")?;
        self.terms.run_keeping_levels(&mut self.buffers.borrow_mut().0, |context| {
            let problem = Problem { goal: Goal::Nowhere, keep: Keep::Levels, ..context.problem };
            let step = context.bfs.begin(&problem, context.budget)?;
            match context.bfs.finish(step, &problem, None, context.budget) {
                Ok(_) | Err(Stop::Depth) => Ok(()),
                Err(reason) => Err(reason.into()),
            }
        })?;
        Ok(Levels { buffers: self.buffers, state: PhantomData })
    }

    /// The distance from the starts to every state, or its least cost, as far as the limit on depth or on cost.
    ///
    /// # Errors
    /// A bad cost, or any other limit that stops it.
    pub fn distances(self) -> Result<Arc<DistanceTable<S>>, E> {
        self.table(Direction::Forward)
    }

    /// Draws states at exactly `distance` from the starts, as [`DistanceTable::sample`] does.
    ///
    /// Where algebra or a decision diagram may answer, a level of more than 2^30 states is drawn by rank.
    ///
    /// # Errors
    /// The limit that stopped it.
    pub fn sample(self, count: usize, distance: u32, seed: u64) -> Result<Vec<S>, E> {
        self.sample_of(Direction::Forward, count, distance, seed)
    }

    pub(crate) fn sample_of(
        mut self,
        direction: Direction,
        count: usize,
        distance: u32,
        seed: u64,
    ) -> Result<Vec<S>, E> {
        self.require_sources(direction).and_then(|()| self.terms.require_moves("a sample"))?;
        let draw = |context: &mut Context<S>| {
            let draw = Draw { direction, count, distance, seed };
            #[cfg(feature = "dials")]
            if let Some(drawn) = context.sample_of_dials(draw)? {
                return Ok(drawn);
            }
            let table = context.table(direction, Some(draw.depth(&context.problem)), context.budget)?;
            draw.read(&table, context)
        };
        Ok(self.run(|context| Ok(draw(context)?))?)
    }

    pub(crate) fn table(mut self, direction: Direction) -> Result<Arc<DistanceTable<S>>, E> {
        self.require_sources(direction)?;
        Ok(self.run(|context| context.distances(direction))?)
    }

    fn require_sources(&self, direction: Direction) -> Result<(), Halt> {
        Ok(match direction {
            Direction::Forward => self.terms.require_starts(),
            Direction::Backward if !self.is_reversible() => Err(Stop::NoPredecessors),
            // No search can begin in the states that pass a test.
            Direction::Backward if matches!(self.terms.problem().goal, Goal::Test(_)) => Err(Stop::NoGoal),
            Direction::Backward => self.terms.require_goals(),
        }?)
    }

    pub(super) fn require_levels(&self, what: &'static str) -> Result<(), Halt> {
        self.terms.require_starts()?;
        self.terms.require_moves(what)
    }
}
