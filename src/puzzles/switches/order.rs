//! Puts a set of presses in an order that avoids the dead states.

use crate::runtime::table::{BudgetedTable, hash};
use crate::runtime::vec::BudgetedVec;
use crate::space::bits::has_bit;
use crate::{Budget, Method, Proof, Solution, State, Stop, Task};

/// The nearest start to any goal, with the fewest presses that lead there. It is `None` if no pair has a solution.
pub(super) type Fewest<S> = Option<(S, Vec<usize>)>;

/// Ends a task with what algebra has found, or with a search if dead states block it. `press` makes one of the presses.
///
/// Dead states can only lengthen a path. So if some order of the fewest presses avoids them, that is a shortest path too.
pub(super) fn conclude<S: State>(
    mut task: Task<S>,
    fewest: Result<Fewest<S>, Stop>,
    press: impl Fn(S, usize) -> S,
) -> Solution {
    let (start, set) = match fewest {
        Ok(Some(fewest)) => fewest,
        Ok(None) => return task.unreachable(Method::Algebra, Proof::Invariant),
        Err(reason) => return task.stopped(Method::Algebra, reason),
    };
    let (distance, mut path) = (set.len() as u32, BudgetedVec::default());
    let needs_order = task.needs_path() || task.has_dead();
    match task
        .prove(u64::from(distance))
        .and_then(|()| Ok(!needs_order || order(start, &set, press, &task, &mut path)?))
    {
        Ok(true) => task.found(Method::Algebra, u64::from(distance), &path),
        Ok(false) => task.bidirectional(),
        Err(reason) => task.stopped(Method::Algebra, reason),
    }
}

/// The states without their repeats, in order.
pub(super) fn distinct<S: State>(states: impl Iterator<Item = S>, budget: &Budget) -> Result<BudgetedVec<S>, Stop> {
    let (mut kept, mut seen) = (BudgetedVec::default(), BudgetedTable::<S>::default());
    for (turn, state) in states.enumerate() {
        budget.check_at(turn)?;
        if seen.insert(state, hash(state), budget)? {
            kept.push(state, budget)?;
        }
    }
    Ok(kept)
}

/// Looks depth first for an order of the presses in `set` that enters no dead state, and leaves its states in `path`.
///
/// Returns `false` if there is none, or if it has backed out of too many states.
fn order<S: State>(
    start: S,
    set: &[usize],
    press: impl Fn(S, usize) -> S,
    task: &Task<S>,
    path: &mut BudgetedVec<S>,
) -> Result<bool, Stop> {
    const MOST_DEAD_ENDS: usize = 1 << 14;
    let budget = task.budget();
    let (mut used, mut taken, mut next) = (vec![0; set.len().div_ceil(64)], Vec::new(), 0);
    let mut dead_ends = BudgetedTable::<S>::default();
    path.reserve(set.len() + 1, budget)?.push(start);
    while taken.len() < set.len() {
        budget.check()?;
        let here = path[path.len() - 1];
        let steps = (next..set.len()).filter(|&i| !has_bit(&used, i as u64)).map(|i| (i, press(here, set[i])));
        let is_live = |&(_, state): &(usize, S)| !task.is_dead(state) && !dead_ends.contains(state, hash(state));
        let changed = if let Some((i, state)) = { steps }.find(is_live) {
            path.push(state, budget)?;
            taken.push(i);
            next = 0;
            i
        } else {
            let Some(i) = taken.pop().filter(|_| dead_ends.len() < MOST_DEAD_ENDS) else { return Ok(false) };
            dead_ends.insert(here, hash(here), budget)?;
            path.as_vec_mut().pop();
            next = i + 1;
            i
        };
        used[changed / 64] ^= 1 << (changed % 64);
    }
    Ok(true)
}
