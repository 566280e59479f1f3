//! A user's goal test and heuristic, as functions of numbers.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use send_wrapper::SendWrapper;

use super::numbering::Numbering;
use super::space::ValueSpace;
use crate::search::estimate::{CostToGo, ToGo};
use crate::space::cost::CostError;
use crate::space::units::Units;
use crate::space::weight::Guess;
use crate::store::reached::Way;

/// A heuristic of states, as one of their numbers. The wrapper checks the thread once for each batch.
pub(super) struct OfNumbers<'a, P: ValueSpace>(pub SendWrapper<(&'a Numbering<'a, P>, &'a OfState<'a, P::State>)>);

type OfState<'a, S> = dyn Fn(&S) -> Guess + 'a;

impl<P: ValueSpace> CostToGo<u32> for OfNumbers<'_, P> {
    fn add_to_go(&self, ways: &mut [Way<u32>], units: Units) -> Result<(), CostError> {
        let (numbering, of_state) = *self.0;
        let table = numbering.table();
        (|number| of_state(&table[number])).add_to_go(ways, units)
    }
}

impl<P: ValueSpace> ToGo<u32> for OfNumbers<'_, P> {
    fn moves_to_go(&self, number: u32) -> u32 {
        self.guess(number).moves()
    }

    fn guess(&self, number: u32) -> Guess {
        let (numbering, of_state) = *self.0;
        of_state(&numbering.table()[number])
    }
}

/// A goal test of states, as one of their numbers. It is made once the question's own states have theirs.
///
/// A search `by_levels` tests each new number in turn. So the first of a batch tests all up to the next goal, and the
/// others are spared the wrapper's check of the thread, which takes longer than most tests.
pub(super) fn goal_test<P: ValueSpace>(
    numbering: &Numbering<P>,
    is_goal: impl Fn(&P::State) -> bool,
    by_levels: bool,
) -> impl Fn(u32) -> bool + Sync {
    // No number in `first..end` is a goal.
    let first = if by_levels { numbering.table().len() as u32 } else { u32::MAX };
    let (end, inner) = (AtomicU32::new(first), SendWrapper::new((numbering, is_goal)));
    move |number| {
        let untested = end.load(Relaxed);
        if (first..untested).contains(&number) {
            return false;
        }
        let (numbering, is_goal) = &*inner;
        let table = numbering.table();
        if number != untested {
            return is_goal(&table[number]);
        }
        let goal = (number..table.len() as u32).find(|&number| is_goal(&table[number]));
        end.store(goal.unwrap_or(table.len() as u32), Relaxed);
        goal == Some(number)
    }
}
