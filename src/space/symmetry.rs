//! Symmetry: a function that takes each state to the canonical state of its class.
//!
//! A search under a symmetry finds a path of canonical states, in which one need not be a move from the last. All the
//! states of a class have the same classes of successors, so that path can be *lifted* to one of real moves.

use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use super::state::State;

/// A user's function to canonical states. It is called a batch at a time, so that it is inlined into a loop.
#[derive(Clone)]
pub(crate) struct Symmetry<S>(Arc<Canonicalise<S>>);

type Canonicalise<S> = dyn Fn(&mut [S]) + Send + Sync;

impl<S: State> Symmetry<S> {
    pub fn new(canonical: impl Fn(S) -> S + Send + Sync + 'static) -> Self {
        Self(Arc::new(move |states| states.iter_mut().for_each(|state| *state = canonical(*state))))
    }

    /// Replaces each of `states` by its canonical state.
    pub fn canonicalise(&self, states: &mut [S]) {
        self.0(states);
    }

    /// The canonical state of one that a user gave. A number past the space's `bound` is no state, and stays as it is.
    pub fn canonical(&self, mut state: S, bound: Option<u64>) -> S {
        if bound.is_none_or(|bound| state.to_index() < bound) {
            self.0(std::slice::from_mut(&mut state));
        }
        state
    }
}

// The function must give the same answer on every call, so a panic can leave nothing half changed.
impl<S> UnwindSafe for Symmetry<S> {}
impl<S> RefUnwindSafe for Symmetry<S> {}
