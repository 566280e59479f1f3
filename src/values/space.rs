//! The rules of a puzzle whose states are ordinary values.

use std::hash::Hash;

use crate::space::cost::CostError;
use crate::space::units::Units;

/// A puzzle whose state is any value that can be compared and hashed: a struct, a `Vec`, a `String`.
///
/// Only [`moves`](Self::moves) is needed. [`from_value_fn`](crate::from_value_fn) and
/// [`from_value_moves`](crate::from_value_moves) make one from a closure, and a [`ValueSearch`](crate::ValueSearch) searches it.
///
/// ```
/// use wavemeet::{ValueSearch, ValueSpace};
///
/// /// Pancakes, of which any number can be flipped from the top.
/// struct Pancakes;
///
/// impl ValueSpace for Pancakes {
///     type State = Vec<u8>;
///     type Label = usize;
///
///     fn moves(&self, stack: &Vec<u8>, mut emit: impl FnMut(usize, Vec<u8>)) {
///         for count in 2..=stack.len() {
///             let mut next = stack.clone();
///             next[..count].reverse();
///             emit(count, next);
///         }
///     }
///     fn is_undirected(&self) -> bool {
///         true
///     }
///     fn heap_bytes(&self, stack: &Vec<u8>) -> usize {
///         stack.capacity()
///     }
/// }
///
/// let path = ValueSearch::new(Pancakes).bidirectional().path(&vec![2, 3, 1], &vec![1, 2, 3]);
/// assert_eq!(path.found().unwrap().labels(), [2, 3]);
/// ```
pub trait ValueSpace {
    /// A position.
    type State: Clone + Eq + Hash;
    /// The name of a move, which a path returns. It is `()` where moves have none.
    type Label;

    /// If labels are costs, as only [`from_weighted_value_fn`](crate::from_weighted_value_fn) makes them.
    #[doc(hidden)]
    const UNITS: Option<Units> = None;

    #[doc(hidden)]
    fn weight(_label: &Self::Label) -> Result<u64, CostError> {
        Ok(1)
    }

    /// Calls `emit` with each move from `state`: its label, and the state that it leads to.
    ///
    /// One state must always give the same moves in the same order. That order decides among equally short paths.
    fn moves(&self, state: &Self::State, emit: impl FnMut(Self::Label, Self::State));

    /// Promises that every move can be undone by another, which allows a search from both ends.
    fn is_undirected(&self) -> bool {
        false
    }

    /// Promises that [`predecessors`](Self::predecessors) is implemented, which allows a search from both ends.
    fn has_predecessors(&self) -> bool {
        false
    }

    /// Calls `emit` with every state that has a move to `state`, and with no other.
    ///
    /// It is called only if the space [has predecessors](Self::has_predecessors).
    fn predecessors(&self, _state: &Self::State, _emit: impl FnMut(Self::State)) {}

    /// The one state that stands for all those symmetric to `state`. `None` means `state` itself.
    ///
    /// A search then visits each class of symmetric states once, and still returns a path that can be played from the
    /// real start. Moves, goals, dead states and heuristics must treat all states of a class alike. Counts, censuses,
    /// levels, tables and samples are of classes, each shown as its canonical state.
    fn canonical(&self, _state: &Self::State) -> Option<Self::State> {
        None
    }

    /// The bytes that `state` holds on the heap, so that the memory limit counts them. Its own size always counts.
    fn heap_bytes(&self, _state: &Self::State) -> usize {
        0
    }
}

impl<P: ValueSpace> ValueSpace for &P {
    type State = P::State;
    type Label = P::Label;
    const UNITS: Option<Units> = P::UNITS;

    #[inline]
    fn weight(label: &P::Label) -> Result<u64, CostError> {
        P::weight(label)
    }

    #[inline]
    fn moves(&self, state: &P::State, emit: impl FnMut(P::Label, P::State)) {
        P::moves(self, state, emit);
    }

    fn is_undirected(&self) -> bool {
        P::is_undirected(self)
    }

    fn has_predecessors(&self) -> bool {
        P::has_predecessors(self)
    }

    #[inline]
    fn predecessors(&self, state: &P::State, emit: impl FnMut(P::State)) {
        P::predecessors(self, state, emit);
    }

    #[inline]
    fn canonical(&self, state: &P::State) -> Option<P::State> {
        P::canonical(self, state)
    }

    #[inline]
    fn heap_bytes(&self, state: &P::State) -> usize {
        P::heap_bytes(self, state)
    }
}

/// The state that stands for the class of `state`.
#[inline]
pub(super) fn class_of<P: ValueSpace>(space: &P, state: P::State) -> P::State {
    space.canonical(&state).unwrap_or(state)
}
