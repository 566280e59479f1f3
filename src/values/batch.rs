//! Turns the numbers of some states into the numbers of their neighbours.
//!
//! Threads may generate, hash and look up parts of a batch at once. Only one thread gives out new numbers, part by
//! part, so the numbers are those that one thread alone would give.

use super::space::ValueSpace;
use super::table::{Fresh, Table};
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::space::direction::Direction;

/// States are expanded so many at a time, which keeps their neighbours in the cache.
pub(super) const GROUP: usize = 32;
/// The states that a thread takes at a time.
pub(super) const PART: usize = 128;
const UNKNOWN: u32 = u32::MAX;

/// The neighbours of some of a batch's states. It is aligned so that two threads' parts share no cache line.
#[repr(align(128))]
pub(super) struct Part<S> {
    fresh: Fresh<S>,
    /// What the look-ups found, and the neighbours that they did not find.
    numbers: Vec<u32>,
    unknown: Vec<(u32, S)>,
}

impl<S> Default for Part<S> {
    fn default() -> Self {
        Self { fresh: Fresh::default(), numbers: Vec::new(), unknown: Vec::new() }
    }
}

/// What the states of a batch are expanded by.
pub(super) struct Expansion<'a, P: ValueSpace> {
    pub space: &'a P,
    pub direction: Direction,
}

/// [`look_up_shared`], which only a search whose space and states can be shared is able to name.
pub(super) type LookUpShared<P> = fn(
    &Expansion<P>,
    &Table<<P as ValueSpace>::State>,
    &[u32],
    &mut [(Part<<P as ValueSpace>::State>, Vec<u32>)],
    &Budget,
);

impl<P: ValueSpace> Expansion<'_, P> {
    /// Numbers the neighbours of `states` on this thread. `ends` gets the length of `found` after each state.
    pub fn number(
        &self,
        table: &mut Table<P::State>,
        states: &[u32],
        part: &mut Part<P::State>,
        found: &mut Vec<u32>,
        ends: &mut Vec<u32>,
    ) {
        for group in states.chunks(GROUP) {
            self.generate(table, group, &mut part.fresh, found.len(), ends);
            let first = found.len();
            found.resize(first + part.fresh.values.len(), UNKNOWN);
            let numbers = &mut found[first..];
            table.number_all(&mut part.fresh, self.space, |place, number| numbers[place] = number);
        }
    }

    /// Numbers the neighbours that [`look_up_shared`] did not find, and appends all of the part's to `found`.
    pub fn number_unknown(&self, table: &mut Table<P::State>, part: &mut Part<P::State>, found: &mut Vec<u32>) {
        part.unknown.iter().for_each(|&(hash, _)| table.prefetch(hash));
        let places = part.numbers.iter_mut().filter(|number| **number == UNKNOWN);
        for (place, (hash, value)) in places.zip(part.unknown.drain(..)) {
            *place = table.number(hash, value, self.space);
        }
        found.append(&mut part.numbers);
    }

    #[inline]
    fn generate(
        &self,
        table: &Table<P::State>,
        states: &[u32],
        fresh: &mut Fresh<P::State>,
        before: usize,
        ends: &mut Vec<u32>,
    ) {
        for &state in states {
            let mut add = |next| fresh.values.push((0, next));
            match self.direction {
                Direction::Forward => self.space.moves(&table[state], |_, next| add(next)),
                Direction::Backward => self.space.predecessors(&table[state], add),
            }
            ends.push((before + fresh.values.len()) as u32);
        }
        table.prepare(fresh, self.space);
    }
}

/// Fills a part for each [`PART`] of `states`, on all threads. Beside each part is where each state's neighbours end.
pub(super) fn look_up_shared<P: ValueSpace<State: Send + Sync> + Sync>(
    expansion: &Expansion<P>,
    table: &Table<P::State>,
    states: &[u32],
    parts: &mut [(Part<P::State>, Vec<u32>)],
    budget: &Budget,
) {
    let mut workers: Vec<Part<P::State>> = budget.workers(true);
    workers.truncate(states.len().div_ceil(PART));
    let shared = budget.share(&mut workers, states.chunks(PART).zip(parts), |own, (states, (part, ends))| {
        ends.clear();
        for group in states.chunks(GROUP) {
            expansion.generate(table, group, &mut own.fresh, part.numbers.len(), ends);
            part.numbers.extend(own.fresh.values.drain(..).map(|(hash, value)| {
                table.find(hash, &value).unwrap_or_else(|| {
                    part.unknown.push((hash, value));
                    UNKNOWN
                })
            }));
        }
        Ok::<(), Stop>(())
    });
    shared.expect("the budget has no time limit and no cancel flag");
}
