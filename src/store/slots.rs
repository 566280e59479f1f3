//! A direct-mapped array of visited states, in front of a hash table.
//!
//! Whether a neighbour is new cannot be predicted, so a hash table mispredicts a branch for each. Comparing it with
//! the one state in its slot takes no branch, and settles most of them.

use crate::runtime::table::spread;
use crate::space::state::State;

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

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Starts afresh with `len` slots, which is a power of two.
    pub fn fill(&mut self, len: usize, filler: S) {
        self.0.clear();
        self.0.resize(len, filler);
    }

    pub fn states(&self) -> &[S] {
        &self.0
    }

    #[inline]
    pub fn holds(&self, state: S) -> bool {
        self.0.get(place(state, self.0.len())) == Some(&state)
    }

    /// Lends a function that writes a state to its slot, and says whether it was not there yet.
    #[inline(always)]
    pub fn writer(&mut self) -> impl FnMut(S) -> bool {
        let slots = &mut self.0[..];
        move |state| slots.get_mut(place(state, slots.len())).is_none_or(|slot| std::mem::replace(slot, state) != state)
    }

    /// Lends a function that says whether a state is new, for slots that hold states of their own.
    ///
    /// A slot keeps the first state that is written to it. `overflow` is asked about the others.
    #[inline(always)]
    pub fn owner(&mut self, filler: S, mut overflow: impl FnMut(S) -> bool) -> impl FnMut(S) -> bool {
        let slots = &mut self.0[..];
        move |state| {
            let slot = &mut slots[place(state, slots.len())];
            let (is_free, is_same) = (*slot == filler, *slot == state);
            if u8::from(is_free) + u8::from(is_same) == 0 {
                return overflow(state);
            }
            *slot = state;
            !is_same
        }
    }
}

/// A state's slot, from a second product that mixes the bits further.
#[inline(always)]
fn place<S: State>(state: S, len: usize) -> usize {
    let hash = spread(state);
    ((hash ^ hash >> 32).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 48) as usize & len.wrapping_sub(1)
}
