//! Lower bounds behind trait objects: a space's bound between two states, and a question's own heuristic.

use crate::space::cost::CostError;
use crate::space::direction::Direction;
use crate::space::rules::{LowerBound, Reversible};
use crate::space::units::{Total, Units};
use crate::space::weight::Guess;
use crate::store::reached::Way;

pub(crate) type Heuristic<'a, S> = &'a dyn ToGo<S>;
pub(crate) type CostHeuristic<'a, S> = &'a dyn CostToGo<S>;

pub(crate) trait CostToGo<S> {
    /// Adds to each way's total at most the cost from its state to the nearest goal, or makes it [`NO_WAY`].
    fn add_to_go(&self, ways: &mut [Way<S>], units: Units) -> Result<(), CostError>;

    /// The [work](super::turns) that this adds to each state, if it is slow.
    fn effort(&self) -> u64 {
        0
    }
}

/// The bound on the cost of a state that leads to no goal.
pub(crate) const NO_WAY: Total = Total::MAX;

/// A heuristic that gives totals, or [`NO_WAY`]. Its units must be exact.
pub(crate) struct InTotals<F>(pub F);

impl<S: Copy, F: Fn(S) -> Total> CostToGo<S> for InTotals<F> {
    fn add_to_go(&self, ways: &mut [Way<S>], _: Units) -> Result<(), CostError> {
        ways.iter_mut().for_each(|way| way.total = way.total.saturating_add(self.0(way.state)));
        Ok(())
    }
}

/// A question's own heuristic. Its methods are compiled with it, so a whole number is never made into a `Cost`.
pub(crate) trait ToGo<S>: CostToGo<S> + Sync {
    /// At most the moves from a state to the nearest goal, or [`DEAD_END`].
    fn moves_to_go(&self, state: S) -> u32;

    fn guess(&self, state: S) -> Guess;
}

impl<S: Copy, F: Fn(S) -> Guess> CostToGo<S> for F {
    fn add_to_go(&self, ways: &mut [Way<S>], units: Units) -> Result<(), CostError> {
        for Way { total, state, .. } in ways {
            *total = match self(*state) {
                Guess::Whole(rest) if units == Units::WHOLE => *total + Total::from(rest),
                guess => guess.cost()?.map_or(NO_WAY, |rest| units.join(*total, units.total(rest)).min(NO_WAY - 1)),
            };
        }
        Ok(())
    }
}

impl<S: Copy, F: Fn(S) -> Guess + Sync> ToGo<S> for F {
    fn moves_to_go(&self, state: S) -> u32 {
        self(state).moves()
    }

    fn guess(&self, state: S) -> Guess {
        self(state)
    }
}

/// The bound of a state that leads to no goal.
pub(crate) const DEAD_END: u32 = u32::MAX;

/// [`LowerBound`], as a trait object.
pub(crate) trait Estimate<S>: Sync {
    /// The lower bound from `state` to `target`, for a search in `direction`.
    fn toward(&self, direction: Direction, state: S, target: S) -> u32;

    /// Appends the successors of `state`, other than `parent`, whose bound to some goal is at most `allowance`.
    /// Returns the least bound among the others. Moves have the numbers of [`LowerBound::moves_after`].
    fn append_promising(
        &self,
        state_parent_last: (S, S, Option<u32>),
        goals: &[S],
        allowance: u32,
        found: &mut Vec<(S, u32)>,
    ) -> u32;
}

impl<P: LowerBound> Estimate<P::State> for P {
    fn toward(&self, direction: Direction, state: P::State, target: P::State) -> u32 {
        match direction {
            Direction::Forward => self.lower_bound(state, target),
            Direction::Backward => self.lower_bound(target, state),
        }
    }

    fn append_promising(
        &self,
        (state, parent, last): (P::State, P::State, Option<u32>),
        goals: &[P::State],
        allowance: u32,
        found: &mut Vec<(P::State, u32)>,
    ) -> u32 {
        let mut least_refused = u32::MAX;
        self.moves_after(last, state, |number, next| {
            if next != parent && next != state {
                match goals.iter().fold(u32::MAX, |least, &goal| least.min(self.lower_bound(next, goal))) {
                    bound if bound <= allowance => found.push((next, number)),
                    bound => least_refused = least_refused.min(bound),
                }
            }
        });
        least_refused
    }
}

/// What guided search needs of a space, as a trait object.
pub(crate) trait Guide<S>: Estimate<S> {
    fn step(&self, direction: Direction, state: S, target: S) -> Option<S>;

    /// The [work](super::turns) of one bound.
    fn effort(&self) -> u64;

    /// Replaces `rated` by the neighbours of `state`, each with its bound to `target`.
    fn rate_neighbours(&self, direction: Direction, state: S, target: S, rated: &mut Vec<(S, u32)>);
}

impl<P: LowerBound + Reversible> Guide<P::State> for P {
    fn step(&self, direction: Direction, state: P::State, target: P::State) -> Option<P::State> {
        self.step_nearer(state, target, direction)
    }

    fn effort(&self) -> u64 {
        self.bound_effort()
    }

    fn rate_neighbours(
        &self,
        direction: Direction,
        state: P::State,
        target: P::State,
        rated: &mut Vec<(P::State, u32)>,
    ) {
        rated.clear();
        match direction {
            Direction::Forward => self.successors(state, |next| rated.push((next, 0))),
            Direction::Backward => self.predecessors(state, |before| rated.push((before, 0))),
        }
        // In a loop of their own, the bounds share the work that depends on the target alone.
        match direction {
            Direction::Forward => rated.iter_mut().for_each(|(next, bound)| *bound = self.lower_bound(*next, target)),
            Direction::Backward => {
                rated.iter_mut().for_each(|(before, bound)| *bound = self.lower_bound(target, *before))
            }
        }
    }
}
