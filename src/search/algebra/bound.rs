//! The free distance, as the lower bound of a search among dead states.

use super::commuting::Algebra;
use super::solutions::{Best, Wanted};
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::search::estimate::{CostToGo, DEAD_END, NO_WAY};
use crate::space::cost::CostError;
use crate::space::direction::Direction;
use crate::space::rules::{LowerBound, Reversible, Space};
use crate::space::state::State;
use crate::space::units::{Total, Units};
use crate::store::graph::Graph;
use crate::store::reached::Way;

/// The nanoseconds of one unit of [work](crate::search::turns).
const NANOSECONDS_PER_UNIT: u64 = 8;

pub(crate) struct FreeBound<'a, S> {
    pub algebra: &'a Algebra<S>,
    pub graph: Graph<'a, S>,
    /// Those of a search by cost.
    pub goals: &'a [S],
    pub budget: &'a Budget<'a>,
}

impl<S: State> FreeBound<'_, S> {
    fn decode(&self, from: S, to: S) -> Result<Option<Best>, Stop> {
        let ([from, to], job) = ([from, to].map(|end| self.algebra.positions(end)), self.budget.side_job(None));
        job.check().and_then(|()| self.algebra.decoder.decode(&from, &to, Wanted::One, &job))
    }

    /// It is 0 where decoding is stopped, which is still a lower bound.
    fn total(&self, from: S, to: S) -> Total {
        self.decode(from, to).map_or(0, |best| best.map_or(NO_WAY, |best| best.total))
    }

    fn neighbours(&self, direction: Direction, state: S) -> Vec<S> {
        let mut neighbours = Vec::new();
        self.graph.neighbours(direction, &[state], &mut neighbours);
        neighbours
    }
}

impl<S: State> Space for FreeBound<'_, S> {
    type State = S;

    fn successors(&self, state: S, emit: impl FnMut(S)) {
        self.neighbours(Direction::Forward, state).into_iter().for_each(emit);
    }
}

impl<S: State> Reversible for FreeBound<'_, S> {
    fn predecessors(&self, state: S, emit: impl FnMut(S)) {
        self.neighbours(Direction::Backward, state).into_iter().for_each(emit);
    }
}

impl<S: State> LowerBound for FreeBound<'_, S> {
    fn lower_bound(&self, from: S, to: S) -> u32 {
        self.total(from, to).try_into().unwrap_or(DEAD_END)
    }

    fn step_nearer(&self, state: S, target: S, direction: Direction) -> Option<S> {
        let best =
            if direction == Direction::Forward { self.decode(state, target) } else { self.decode(target, state) };
        let mut steps =
            best.ok()??.solutions.any().into_iter().map(|(one, _)| self.algebra.take(direction, state, one));
        steps.find(|&next| !self.graph.dead.contains(next))
    }

    fn bound_effort(&self) -> u64 {
        1 + self.algebra.decoder.effort() / NANOSECONDS_PER_UNIT
    }
}

impl<S: State> CostToGo<S> for FreeBound<'_, S> {
    fn add_to_go(&self, ways: &mut [Way<S>], _: Units) -> Result<(), CostError> {
        for way in ways {
            let rests = self.goals.iter().map(|&goal| self.total(way.state, goal));
            way.total = way.total.saturating_add(rests.fold(NO_WAY, Total::min));
        }
        Ok(())
    }

    fn effort(&self) -> u64 {
        self.bound_effort().saturating_mul(self.goals.len() as u64)
    }
}
