//! Symmetry: a function that takes each state to the canonical state of its class.
//!
//! A search under a symmetry finds a path of canonical states, in which one need not be a move from the last. All the
//! states of a class have the same classes of successors, so that path can be *lifted* to one of real moves.

use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use super::state::State;

/// Turns a path of canonical states into real moves from `start`, which is in the class of the first.
///
/// `successors` appends a state's successors to an empty list, and may stop the work with an error. Each step takes
/// the first of them that `is_in` the next class. If there is none, it panics with `fault`.
pub(crate) fn lift<T, E>(
    path: &mut [T],
    start: T,
    is_in: impl Fn(&T, &T) -> bool,
    mut successors: impl FnMut(&T, &mut Vec<T>) -> Result<(), E>,
    fault: &str,
) -> Result<(), E> {
    let mut found = Vec::new();
    path[0] = start;
    for step in 1..path.len() {
        successors(&path[step - 1], &mut found)?;
        path[step] = found.drain(..).find(|next| is_in(next, &path[step])).expect(fault);
    }
    Ok(())
}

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
