//! Puts the moves of a solution in an order that avoids the dead states.

use super::commuting::Algebra;
use super::solutions::Turns;
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::runtime::table::{BudgetedTable, hash};
use crate::runtime::vec::BudgetedVec;
use crate::space::direction::Direction;
use crate::space::state::State;

/// It gives up after meeting so many dead states and dead ends, and so many more for each move.
const MOST_REFUSALS: u64 = 1 << 12;
const REFUSALS_PER_MOVE: u64 = 16;

/// Looks depth first for such an order, and returns its states. Returns `None` if there is none, or it gives up.
pub(super) fn live_order<S: State>(
    algebra: &Algebra<S>,
    (start, mut left): (S, Vec<Turns>),
    is_dead: impl Fn(S) -> bool,
    budget: &Budget,
) -> Result<Option<BudgetedVec<S>>, Stop> {
    let moves: u64 = left.iter().map(|&(_, times)| u64::from(times)).sum();
    let (mut path, mut taken, mut dead_ends) =
        (BudgetedVec::default(), BudgetedVec::<usize>::default(), BudgetedTable::<S>::default());
    path.reserve(usize::try_from(moves + 1).map_err(|_| Stop::Memory)?, budget)?.push(start);
    let (mut place, mut refusals) = (0, 0);
    while path.len() as u64 <= moves && refusals < MOST_REFUSALS + moves * REFUSALS_PER_MOVE {
        budget.check_at(path.len() + refusals as usize)?;
        let here = path[path.len() - 1];
        let Some(next) = (place..left.len()).find(|&next| left[next].1 > 0) else {
            let Some(last) = taken.as_vec_mut().pop() else { return Ok(None) };
            dead_ends.insert(here, hash(here), budget)?;
            path.as_vec_mut().pop();
            (left[last].1, place, refusals) = (left[last].1 + 1, last + 1, refusals + 1);
            continue;
        };
        let state = algebra.take(Direction::Forward, here, left[next].0);
        if is_dead(state) || !dead_ends.is_empty() && dead_ends.contains(state, hash(state)) {
            (place, refusals) = (next + 1, refusals + 1);
        } else {
            path.push(state, budget)?;
            taken.push(next, budget)?;
            // Until something is refused, every earlier move is used up.
            (left[next].1, place) = (left[next].1 - 1, if refusals == 0 { next } else { 0 });
        }
    }
    Ok((path.len() as u64 > moves).then_some(path))
}
