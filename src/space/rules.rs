//! The traits that state a puzzle's moves, and what it may promise about them.

use std::convert::Infallible;
use std::marker::PhantomData;

use super::direction::Direction;
use super::state::State;
use super::structure::Structure;
use super::units::Units;
use super::weight::{Edge, Weight};
use crate::search::strategy::Strategy;

/// States and the moves between them.
///
/// Only [`successors`](Self::successors) is required. The other methods are promises that make a search faster or
/// smaller. A false promise gives wrong answers or a panic, never undefined behaviour, and [`Audit`](crate::Audit) finds it.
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

    /// Only [`Absent`] sets this.
    #[doc(hidden)]
    const IS_ABSENT: bool = false;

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

    /// The moves as plain data, if they have a form that a search can take 64 states at a time.
    fn structure(&self) -> Option<Structure<'_>> {
        None
    }

    /// The most successors or predecessors that a state has. Where wide states have thousands, this lets the memory
    /// limit count the lists of them.
    fn max_neighbours(&self) -> Option<usize> {
        None
    }

    /// `Some(self)`, if its moves have costs. Every question then goes by them. [`Weighted`] has an example.
    fn as_weighted(&self) -> Option<&impl Weighted<State = Self::State>> {
        None::<&Absent<_>>
    }

    /// `Some(self)`, if it has a [`LowerBound`]. [`Question::deepening`](crate::Question::deepening) then uses that.
    fn as_lower_bound(&self) -> Option<&impl LowerBound<State = Self::State>> {
        None::<&Absent<_>>
    }

    /// `Some(self)`, if it has a [`Strategy`]. A search then follows that, with no call of [`auto`](crate::Search::auto).
    fn as_strategy(&self) -> Option<&(impl Strategy<State = Self::State> + Reversible)> {
        None::<&Absent<_>>
    }

    /// Appends the successors of all `states`. Worth overriding where many states are quicker to expand together.
    #[inline]
    fn append_successors(&self, states: &[Self::State], found: &mut Vec<Self::State>) {
        // A local vector keeps its length in a register.
        let mut list = std::mem::take(found);
        for &state in states {
            self.successors(state, |next| list.push(next));
        }
        *found = list;
    }

    /// How many states to expand together, for a space in which a call takes far longer than one state does.
    #[doc(hidden)]
    fn batch_size(&self) -> Option<usize> {
        None
    }

    /// Like [`append_successors`](Self::append_successors), in the order of `states`. It also adds to `parents` the place
    /// in `states` that each successor came from.
    #[doc(hidden)]
    #[inline]
    fn append_with_parents(&self, states: &[Self::State], found: &mut Vec<Self::State>, parents: &mut Vec<u32>) {
        append_each_with_parents(self, states, found, parents);
    }
}

/// [`Space::append_with_parents`], a state at a time.
#[inline]
pub(crate) fn append_each_with_parents<P: Space + ?Sized>(
    space: &P,
    states: &[P::State],
    found: &mut Vec<P::State>,
    parents: &mut Vec<u32>,
) {
    // Local vectors keep their lengths in registers.
    let (mut list, mut places) = (std::mem::take(found), std::mem::take(parents));
    for (parent, &state) in (0..).zip(states) {
        space.successors(state, |next| list.push(next));
        // Writing eight and cutting back takes no branch on how many there were.
        places.extend([parent; 8]);
        places.resize(list.len(), parent);
    }
    (*found, *parents) = (list, places);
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

    /// Appends the predecessors of all `states`. Worth overriding where many states are quicker to expand together.
    #[inline]
    fn append_predecessors(&self, states: &[Self::State], found: &mut Vec<Self::State>) {
        let mut list = std::mem::take(found);
        for &state in states {
            self.predecessors(state, |before| list.push(before));
        }
        *found = list;
    }

    /// Reports for each of `states` whether some predecessor passes `test`. Worth overriding for the same reason.
    #[inline]
    fn test_predecessors(
        &self,
        states: &[Self::State],
        test: impl Fn(Self::State) -> bool,
        mut report: impl FnMut(Self::State, bool),
    ) {
        for &state in states {
            report(state, self.any_predecessor(state, &test));
        }
    }
}

/// A space that can tell, without searching, that two states are at least so many moves apart.
///
/// [`Search::guided`](crate::Search::guided) and [`Search::deepening`](crate::Search::deepening) use it, and have
/// examples.
pub trait LowerBound: Space {
    /// At most the number of moves on a shortest path from `from` to `to`. The closer it comes, the faster the search.
    fn lower_bound(&self, from: Self::State, to: Self::State) -> u32;

    /// A neighbour of `state` whose bound to `target` is one less, if the space can name one without listing them all.
    ///
    /// Going backward it is a predecessor, and its bound from `target` is one less.
    #[inline]
    fn step_nearer(&self, _state: Self::State, _target: Self::State, _direction: Direction) -> Option<Self::State> {
        None
    }

    /// For [deepening](crate::Search::deepening): the successors that are worth trying after the `last` move, each with
    /// a number of your own for its move. With `None`, all of them.
    ///
    /// Leave out a move only if some shortest path does without it there, such as the second order of two moves that
    /// commute. Where states are dead, `last` is always `None`.
    #[inline]
    fn moves_after(&self, _last: Option<u32>, state: Self::State, mut emit: impl FnMut(u32, Self::State)) {
        self.successors(state, |next| emit(0, next));
    }

    /// How many usual bounds take as long as one of these. Methods that take turns go by it.
    #[doc(hidden)]
    fn bound_effort(&self) -> u64 {
        1
    }
}

/// A space whose moves have costs. [`from_weighted_fn`](crate::from_weighted_fn) makes one from a closure.
///
/// Also give it [`Space::as_weighted`], as below. Every question then goes by cost.
///
/// ```
/// use wavemeet::{Search, Space, Weighted};
///
/// /// A lift that takes 5 seconds for ten floors, and stairs that take 2 for one.
/// struct Tower;
///
/// impl Weighted for Tower {
///     type Weight = u32;
///
///     fn weighted_successors(&self, floor: u32, mut emit: impl FnMut(u32, u32)) {
///         emit(floor + 10, 5);
///         emit(floor + 1, 2);
///         emit(floor.saturating_sub(1), 2);
///     }
/// }
///
/// impl Space for Tower {
///     type State = u32;
///
///     fn successors(&self, floor: u32, mut emit: impl FnMut(u32)) {
///         self.weighted_successors(floor, |next, _| emit(next));
///     }
///
///     fn as_weighted(&self) -> Option<&impl Weighted<State = u32>> {
///         Some(self)
///     }
/// }
///
/// assert_eq!(Search::new(&Tower).path(0, 18).found().unwrap().cost(), 14);
/// ```
pub trait Weighted: Space {
    /// An integer type, whose costs add exactly, or a float type, whose costs add as `f64`.
    type Weight: Weight;

    /// Emits each of the [`successors`](Space::successors), with the weight of the move to it.
    ///
    /// Of several moves to one state, the cheapest counts. A negative or non-finite weight is a [`CostError`](crate::CostError).
    fn weighted_successors(&self, state: Self::State, emit: impl FnMut(Self::State, Self::Weight));

    /// Promises that [`weighted_predecessors`](Self::weighted_predecessors) is implemented, which allows a search
    /// from both ends.
    fn has_weighted_predecessors(&self) -> bool {
        false
    }

    /// Emits each state that has a move to `state`, with the weight of that move.
    fn weighted_predecessors(&self, _state: Self::State, _emit: impl FnMut(Self::State, Self::Weight)) {}

    /// Is called with each batch of states before their moves are asked for.
    ///
    /// A space whose weights lie in a large table can read one for each state here, so that the cache misses overlap.
    fn prefetch(&self, _states: &[Self::State]) {}

    /// Appends the moves of all `states`, which are numbered from `first`, and returns true. For a space that has a
    /// quicker way than one at a time.
    #[doc(hidden)]
    fn append_edges(&self, _: Direction, _states: &[Self::State], _first: u32, _: &mut Vec<Edge<Self::State>>) -> bool {
        false
    }

    /// What integer weights stand for, such as hundredths.
    fn units(&self) -> Units {
        Units::WHOLE
    }
}

/// The type of what a space does not have. A search tests [`Space::IS_ABSENT`], and so compiles no method for it.
pub(crate) struct Absent<S>(Infallible, PhantomData<S>);

impl<S: State> Space for Absent<S> {
    type State = S;
    const IS_ABSENT: bool = true;

    fn successors(&self, _: S, _: impl FnMut(S)) {}
}

impl<S: State> Reversible for Absent<S> {
    fn predecessors(&self, _: S, _: impl FnMut(S)) {}
}

impl<S: State> LowerBound for Absent<S> {
    fn lower_bound(&self, _: S, _: S) -> u32 {
        match self.0 {}
    }
}

impl<S: State> Weighted for Absent<S> {
    type Weight = u64;

    fn weighted_successors(&self, _: S, _: impl FnMut(S, u64)) {}
}

impl<S: State> Strategy for Absent<S> {}
