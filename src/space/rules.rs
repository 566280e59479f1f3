//! The traits that state a puzzle's moves, and what it may promise about them.

use super::state::State;
use crate::kernels::Kernel;
use crate::store::graph::Heading;

/// States and the moves between them.
///
/// Only [`successors`](Self::successors) is required. The other methods are promises that make a search faster or
/// smaller. A false promise gives wrong answers or a panic, never undefined behaviour, and [`Audit`] finds it.
///
/// ```
/// use wavemeet::{Search, Space};
///
/// /// A counter that adds 3 or doubles, and never passes 99.
/// struct Counter;
///
/// impl Space for Counter {
///     type State = u32;
///
///     fn successors(&self, n: u32, emit: impl FnMut(u32)) {
///         [n + 3, n * 2].into_iter().filter(|&next| next < 100).for_each(emit);
///     }
///
///     fn bound(&self) -> Option<u64> {
///         Some(100)
///     }
/// }
///
/// assert_eq!(Search::new(&Counter).distance(1, 22).found(), Some(4));
/// ```
pub trait Space: Sync {
    /// The packed integer that stands for a state.
    type State: State;

    /// Emits each state that one move leads to, the same ones in the same order on every call.
    ///
    /// Repeats, and `state` itself, do no harm.
    fn successors(&self, state: Self::State, emit: impl FnMut(Self::State));

    /// May a move enter this state? A goal that may not be entered has no path, but such a start can still be left.
    ///
    /// The engine does not filter moves with this: `successors` must emit only states that may be entered.
    fn contains(&self, _state: Self::State) -> bool {
        true
    }

    /// May a path begin in this state? A start that fails this is blocked, as a dead one is, and is never expanded.
    ///
    /// It suits walls, and numbers that stand for no state. It must hold for every state that a move can enter.
    fn can_leave(&self, _state: Self::State) -> bool {
        true
    }

    /// A number above every state. A space that has one is searched with bit vectors where they fit in memory.
    fn bound(&self) -> Option<u64> {
        None
    }

    /// Can every move be undone by another? A search then keeps two bits of each state's depth, not all of it.
    fn is_undirected(&self) -> bool {
        false
    }

    /// Is every number below the [`bound`](Self::bound) a real state, wherever [`contains`](Self::contains) holds?
    ///
    /// Late in a search of a [`Reversible`] space, the few unvisited states then look for a visited predecessor.
    fn is_gapless(&self) -> bool {
        false
    }

    /// The word-parallel form of a built-in puzzle's moves.
    #[doc(hidden)]
    fn kernel(&self) -> Option<Kernel<'_>> {
        None
    }
}

/// A space whose moves can be followed backward, which a search from both ends needs.
///
/// Moves may still be one-way: the predecessors of a state need not be its successors.
///
/// ```
/// use wavemeet::{Reversible, Search, Space};
///
/// struct Clock;
///
/// impl Space for Clock {
///     type State = u32;
///
///     fn successors(&self, hour: u32, mut emit: impl FnMut(u32)) {
///         emit((hour + 1) % 12);
///     }
/// }
///
/// impl Reversible for Clock {
///     fn predecessors(&self, hour: u32, mut emit: impl FnMut(u32)) {
///         emit((hour + 11) % 12);
///     }
/// }
///
/// assert_eq!(Search::new(&Clock).bidirectional().distance(3, 2).found(), Some(11));
/// ```
pub trait Reversible: Space {
    /// Emits each state that has `state` among its successors. One that may not be entered can be left out.
    fn predecessors(&self, state: Self::State, emit: impl FnMut(Self::State));

    /// Does some predecessor pass `test`? Worth overriding, to stop at the first, where moves are costly.
    #[inline]
    fn any_predecessor(&self, state: Self::State, mut test: impl FnMut(Self::State) -> bool) -> bool {
        let mut passed = false;
        self.predecessors(state, |before| passed |= test(before));
        passed
    }
}

/// A space that can tell, without searching, that two states are at least so many moves apart.
///
/// [`Search::guided`](crate::Search::guided) and [`Search::deepening`](crate::Search::deepening) use it, and have
/// examples.
pub trait LowerBound: Space {
    /// At most the number of moves on a shortest path from `from` to `to`. The closer it comes, the faster the search.
    fn lower_bound(&self, from: Self::State, to: Self::State) -> u32;

    /// A neighbour one move nearer by the bound, where a built-in puzzle can name one without listing them all.
    #[doc(hidden)]
    #[inline]
    fn step_nearer(&self, _: Heading<Self::State>) -> Option<Self::State> {
        None
    }
}
