//! A user's goal test and heuristic, as functions of numbers.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use send_wrapper::SendWrapper;

use super::numbering::Numbering;
use super::space::ValueSpace;

/// A function of states, as a function of their numbers.
pub(super) fn of_number<P: ValueSpace, T>(
    numbering: &Numbering<P>,
    of_state: impl Fn(&P::State) -> T,
) -> impl Fn(u32) -> T + Sync {
    let of_number = SendWrapper::new(move |number| of_state(&numbering.table()[number]));
    move |number| (*of_number)(number)
}

/// [`of_number`], for a goal test. It is made once the question's own states have their numbers.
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
