//! The neighbours of a batch of states.

use crate::space::bits::keep_where;

/// States that were just found. A search that records parents also has each one's parent, as a place in the batch.
pub(super) struct Found<S> {
    pub states: Vec<S>,
    pub parents: Vec<u32>,
}

impl<S> Default for Found<S> {
    fn default() -> Self {
        Self { states: Vec::new(), parents: Vec::new() }
    }
}

impl<S: Copy> Found<S> {
    #[inline]
    pub fn clear(&mut self) {
        self.states.clear();
        self.parents.clear();
    }

    /// Keeps the states that pass `test`, with their parents. See [`keep_where`].
    #[inline(always)]
    pub fn keep(&mut self, mut test: impl FnMut(S) -> bool) {
        if self.parents.is_empty() {
            return keep_where(&mut self.states, test);
        }
        let states = &mut self.states[..];
        let (parents, mut kept) = (&mut self.parents[..states.len()], 0);
        for i in 0..states.len() {
            let state = states[i];
            (states[kept], parents[kept]) = (state, parents[i]);
            kept += usize::from(test(state));
        }
        self.states.truncate(kept);
        self.parents.truncate(kept);
    }
}
