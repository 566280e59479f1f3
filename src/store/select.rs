//! Picks states out of a level, in an order that does not depend on threads.

use std::slice::Chunks;

use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::space::state::State;

/// Reports each state that it finds in a task.
type Find<'a, T, S> = dyn Fn(&[T], &mut dyn FnMut(S) -> Result<(), Stop>) -> Result<(), Stop> + Sync + 'a;

/// Runs `find` on each task, and replaces `hits` by the states that it reports, in order: `all`, or just the least.
pub(super) fn gather<S: State, T: Sync>(
    mut tasks: Chunks<T>,
    large: bool,
    all: bool,
    hits: &mut BudgetedVec<S>,
    budget: &Budget,
    find: &Find<T, S>,
) -> Result<(), Stop> {
    let add = |hits: &mut BudgetedVec<S>, state: S| match hits.first_mut() {
        Some(least) if !all => {
            *least = state.min(*least);
            Ok(())
        }
        _ => hits.push(state, budget),
    };
    hits.clear();
    if budget.thread_count(large) > 1 {
        let mut parts = budget.workers::<BudgetedVec<S>>(true);
        budget.share(&mut parts, tasks, |part, task| find(task, &mut |state| add(part, state)))?;
        parts.iter().flat_map(|part| part.iter()).try_for_each(|&state| add(hits, state))?;
    } else {
        tasks.try_for_each(|task| find(task, &mut |state| add(hits, state)))?;
    }
    hits.sort_states(budget)
}

/// Fills the empty `least` with the `count` least of `items`, in order.
pub(super) fn keep_least<T: Copy + Ord>(items: &[T], count: usize, least: &mut Vec<T>, sort: fn(&mut [T])) {
    // The least items of `count` interleaved lanes are all at or below `limit`, and few others are.
    least.extend(items.iter().take(count));
    for lanes in items.chunks(count) {
        least.iter_mut().zip(lanes).for_each(|(least, &item)| *least = item.min(*least));
    }
    let Some(limit) = least.drain(..).max() else { return };
    least.extend(items.iter().filter(|&&item| item <= limit));
    sort(least);
    least.truncate(count);
}
