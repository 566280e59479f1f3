//! A direct-mapped array of visited states, in front of a hash table.
//!
//! Whether a neighbour is new cannot be predicted, so a hash table mispredicts a branch for each. Comparing it with
//! the one state in its slot takes no branch, and settles most of them.

use crate::runtime::table::spread;
use crate::space::state::State;

pub(super) const SLOTS: usize = 8192;

/// Every slot holds a visited state. Those that nothing was written to hold the same one, the *filler*.
pub(super) struct Slots<S>(Vec<S>);

impl<S> Default for Slots<S> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<S: State> Slots<S> {
    /// Wider states take too long to copy.
    pub const ARE_WORTHWHILE: bool = size_of::<S>() <= 16;

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn fill(&mut self, filler: S) {
        self.0.clear();
        self.0.resize(SLOTS, filler);
    }

    pub fn states(&self) -> &[S] {
        &self.0
    }

    #[inline]
    pub fn holds(&self, state: S) -> bool {
        let first = place(state);
        self.0.get(first) == Some(&state) || self.0.get(first ^ 1) == Some(&state)
    }

    /// Lends a function that writes a state to its slot, and says whether it was not there yet.
    #[inline(always)]
    pub fn writer(&mut self) -> impl FnMut(S) -> bool {
        let slots = &mut self.0[..SLOTS];
        move |state| std::mem::replace(&mut slots[place(state)], state) != state
    }

    /// Lends a function that says whether a state is new, for slots that hold states of their own.
    ///
    /// A slot keeps the first state that is written to it. Another tries the slot beside it, and then `overflow` is asked.
    #[inline(always)]
    pub fn owner(&mut self, filler: S, mut overflow: impl FnMut(S) -> bool) -> impl FnMut(S) -> bool {
        let slots = &mut self.0[..SLOTS];
        move |state| {
            let is_taken = |slot: S| u8::from(slot == filler) + u8::from(slot == state) == 0;
            let mut place = place(state);
            if is_taken(slots[place]) {
                place ^= 1;
                if is_taken(slots[place]) {
                    return overflow(state);
                }
            }
            std::mem::replace(&mut slots[place], state) != state
        }
    }
}

#[inline(always)]
fn place<S: State>(state: S) -> usize {
    (spread(state) >> (64 - SLOTS.ilog2())) as usize
}
