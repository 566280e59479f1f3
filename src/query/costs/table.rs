//! The least cost of every state.

use std::fmt;

use super::context::CostContext;
use super::question::CostQuestion;
use crate::runtime::stop::Stop;
use crate::search::cost_problem::CostProblem;
use crate::search::dijkstra::CostSide;
use crate::space::cost::{Cost, CostError};
use crate::space::direction::Direction;
use crate::space::state::State;
use crate::space::symmetry::Symmetry;
use crate::space::units::Units;
use crate::store::settled::Settled;
use crate::store::weighted::Halt;

/// The least cost from a set of starts to every state. It borrows nothing. See [`CostQuestion::costs`].
///
/// Under a [symmetry](crate::Search::symmetry) it holds classes, as a [`DistanceTable`](crate::DistanceTable) does.
pub struct CostTable<S> {
    settled: Settled<S>,
    units: Units,
    /// Any symmetry, with the bound of the space.
    symmetry: Option<(Symmetry<S>, Option<u64>)>,
    is_complete: bool,
}

impl<S: State> CostTable<S> {
    /// The least cost from a start to `state`.
    ///
    /// `None` means that there is no path if the table [is complete](Self::is_complete), and otherwise that there is
    /// none within its limit on cost.
    #[inline]
    pub fn cost(&self, state: S) -> Option<Cost> {
        let state = self.symmetry.as_ref().map_or(state, |(symmetry, bound)| symmetry.canonical(state, *bound));
        self.settled.number(state).map(|number| self.units.cost(self.settled.total(number)))
    }

    /// Does the table hold everything within reach? Only a limit on cost can leave something out.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// Every state in the table with its cost, cheapest first.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (S, Cost)> + DoubleEndedIterator {
        let states = self.settled.states().iter().enumerate();
        states.map(|(number, &state)| (state, self.units.cost(self.settled.total(number as u32))))
    }

    fn build(context: &CostContext<S>) -> Result<Self, Halt> {
        let problem = CostProblem { goals: &[], test: None, ..context.problem.clone() };
        let graph = &problem.graph;
        let mut side = CostSide::new(graph, Direction::Forward, problem.starts, true, context.base.budget)?;
        let is_complete = match side.run_to_goal(&problem) {
            Err(Halt::Stopped(Stop::Cost)) => !side.has_more()?,
            Err(Halt::Failed(CostError::Overflow)) if !side.has_more()? => true,
            ended => ended.map(|_| true)?,
        };
        let symmetry = graph.symmetry.map(|symmetry| (symmetry.clone(), graph.graph.properties.bound));
        Ok(Self { settled: side.settled, units: graph.units, symmetry, is_complete })
    }
}

impl<S: State> fmt::Debug for CostTable<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let states = &self.settled.states().len();
        f.debug_struct("CostTable")
            .field("states", states)
            .field("is_complete", &self.is_complete)
            .finish_non_exhaustive()
    }
}

impl<S: State> CostQuestion<'_, S> {
    /// The least cost from the starts to every state, as far as the limit on cost.
    ///
    /// # Errors
    /// Also any other limit.
    pub fn costs(mut self) -> Result<CostTable<S>, Halt> {
        self.question.require_starts()?;
        self.run(false, |context| CostTable::build(context))?
    }
}
