//! The dead states that rules pick out.

use std::sync::OnceLock;

use super::moves::Successors;
use super::state_set::StateSet;
use crate::runtime::bitmap::Bitmap;
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::space::bits::ones;
use crate::space::state::State;

/// The words whose states a thread tests at a time.
const TASK_WORDS: usize = 16;

#[derive(Debug)]
pub(crate) struct DeadRules<S> {
    pub sets: Vec<StateSet<S>>,
    bits: OnceLock<Bitmap>,
}

impl<S: State> DeadRules<S> {
    pub fn new(sets: Vec<StateSet<S>>) -> Self {
        Self { sets, bits: OnceLock::new() }
    }

    pub fn contains(&self, state: S) -> bool {
        match self.bits.get().filter(|bits| state.to_index() / 64 < bits.len() as u64) {
            Some(bits) => bits.has(state.to_index()),
            None => self.sets.iter().any(|set| set.contains(state)),
        }
    }

    /// Has [`bits`](Self::bits) been worked out? It holds only the dead states that the space had then.
    pub fn has_bits(&self) -> bool {
        self.bits.get().is_some()
    }

    /// The same states as a bit vector of so many `words`. Without automata, that takes a test of every state.
    pub fn bits(&self, space: &dyn Successors<S>, words: usize, budget: &Budget) -> Result<&[u64], Stop> {
        if let Some(bits) = self.bits.get() {
            return Ok(bits);
        }
        let mut bits = Bitmap::new(words, budget)?;
        #[cfg(feature = "dials")]
        if self.mark_by_automata(space, &mut bits, budget)? {
            return Ok(self.bits.get_or_init(|| bits));
        }
        let is_dead = |index| space.may_start(S::from_index(index)) && self.contains(S::from_index(index));
        mark_where(&mut bits, space.properties().bound.unwrap_or(0), &is_dead, budget)?;
        Ok(self.bits.get_or_init(|| bits))
    }
}

/// Sets the bits below `bound` that pass `test`.
fn mark_where(words: &mut [u64], bound: u64, test: &(dyn Fn(u64) -> bool + Sync), budget: &Budget) -> Result<(), Stop> {
    let mut workers = budget.workers(words.len() > 16 * TASK_WORDS);
    budget.share(&mut workers, words.chunks_mut(TASK_WORDS).zip((0..).step_by(TASK_WORDS)), |(), (words, first)| {
        for (word, bits) in (first..).zip(words) {
            let states = ones(word, u64::MAX).take_while(|&index| index < bound);
            *bits = states.filter(|&index| test(index)).fold(0, |bits, index| bits | 1 << (index % 64));
        }
        Ok(())
    })
}
