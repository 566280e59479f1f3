//! The questions that visit all that lies within reach.

use std::borrow::{Borrow, BorrowMut};
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use super::context::Context;
use super::question::{Buffers, Question};
use super::solved::Report;
use super::table::DistanceTable;
use crate::runtime::budget::Budget;
use crate::runtime::lots::MOST_LOTS;
use crate::runtime::stop::Stop;
use crate::search::algebra::levels::FreeLevels;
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
            if let Some(algebra) = context.algebra_from(direction)?
                && let Some(levels) =
                    FreeLevels::new(&algebra, &problem, problem.max_depth.unwrap_or(u32::MAX), budget)?
                && let Some(census) = levels.census(budget)?
            {
                return Ok(census);
            }
            let flood = |budget: &Budget| Bfs::for_flood(direction).census(&problem, budget);
            let Some(mut race) = context.race.take().map(|race| race.from(direction)) else { return Ok(flood(budget)) };
            match race.run_restarting((problem.graph.dead, problem.starts), budget, flood) {
                Ok(diagram) => Ok(diagram.census(problem.max_depth, budget)?),
                Err(census) => Ok(census),
            }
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
            let (mut race, sources) =
                (context.race.take().map(|race| race.from(direction)), context.open_sources(direction)?);
            let (problem, budget) = (&Problem { starts: &sources, ..context.problem }, context.budget);
            let (depth, has_race) = (problem.max_depth.map_or(distance, |limit| limit.min(distance)), race.is_some());
            if let Some(algebra) = context.algebra_from(direction)?.filter(|_| depth == distance)
                && let Some(levels) = FreeLevels::new(&algebra, problem, distance, budget)?
                && let Some(drawn) = levels.sample(count, distance, seed, budget)?
            {
                return Ok(drawn);
            }
            let search = |budget: &Budget| match context.table(direction, Some(depth), budget)? {
                // This leaves the level to the diagram.
                table if has_race && table.levels().get(distance as usize) > Some(&MOST_LOTS) => Err(Stop::Memory),
                table => Ok(table),
            };
            let table = match race
                .as_mut()
                .map(|race| race.run_restarting((problem.graph.dead, problem.starts), budget, search))
            {
                Some(Ok(diagram)) if depth < distance && diagram.greatest() > Some(depth) => return Err(Stop::Depth),
                Some(Ok(diagram)) => return diagram.sample(count, distance, seed, budget),
                Some(Err(table)) => table?,
                None => search(budget)?,
            };
            if depth < distance && !table.is_complete() {
                return Err(Stop::Depth);
            }
            table.sample_within(count, distance, seed, budget)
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
