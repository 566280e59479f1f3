//! Moves that have costs.

use std::fmt;
use std::marker::PhantomData;

use super::cost::{Cost, CostError};
use super::rules::{Reversible, Space};
use super::state::State;
use super::units::Units;

/// A space whose moves have costs. [`from_weighted_fn`] makes one from a closure.
///
/// [`Search::cheapest_path`](crate::Search::cheapest_path) and [`Solver::ask_by_cost`](crate::Solver::ask_by_cost) go
/// by these costs. Every other question still counts moves.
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
/// }
///
/// assert_eq!(Search::new(&Tower).cheapest_path(0, 18)?.cost().unwrap(), 14);
/// # Ok::<(), wavemeet::CostError>(())
/// ```
pub trait Weighted: Space {
    /// An integer type, whose costs add exactly, or a float type, whose costs add as `f64`.
    type Weight: Weight;

    /// Emits each of the [`successors`](Space::successors), with the weight of the move to it.
    ///
    /// Of several moves to one state, the cheapest counts. A negative or non-finite weight is a [`CostError`].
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

    /// What integer weights stand for, such as hundredths.
    fn units(&self) -> Units {
        Units::WHOLE
    }
}

/// The cost of one move: an integer of up to 64 bits, `f32` or `f64`. The trait is sealed.
pub trait Weight: Copy + fmt::Debug + WeightBits {}

/// A weight as a search holds it.
pub trait WeightBits {
    /// Does it add as an `f64`?
    const IS_FLOAT: bool;

    /// The integer, or the bits of the `f64`.
    fn to_bits(self) -> Result<u64, CostError>;

    /// The number as a lower bound on a cost. Infinity, and an integer type's greatest value, say that there is no path.
    fn to_bound(self) -> Result<Option<Cost>, CostError>;
}

macro_rules! weights {
    ($($integer:ty),*; $($float:ty),*) => {
        $(impl Weight for $integer {}

        impl WeightBits for $integer {
            const IS_FLOAT: bool = false;

            #[inline]
            fn to_bits(self) -> Result<u64, CostError> {
                self.try_into().map_err(|_| CostError::invalid(self))
            }

            #[inline]
            fn to_bound(self) -> Result<Option<Cost>, CostError> {
                WeightBits::to_bits(self).map(|whole| (self != Self::MAX).then(|| whole.into()))
            }
        })*

        $(impl Weight for $float {}

        impl WeightBits for $float {
            const IS_FLOAT: bool = true;

            #[inline]
            fn to_bits(self) -> Result<u64, CostError> {
                Cost::from_f64(self.into()).map(|cost| cost.to_f64().to_bits())
            }

            #[inline]
            fn to_bound(self) -> Result<Option<Cost>, CostError> {
                (self != Self::INFINITY).then(|| Cost::from_f64(self.into())).transpose()
            }
        })*
    };
}

weights!(u8, u16, u32, u64, usize, i32, i64; f32, f64);

/// A space whose moves and their costs are given by a closure. See [`from_weighted_fn`].
#[derive(Clone, Copy)]
pub struct WeightedFnSpace<S, F, const UNDIRECTED: bool = false> {
    moves: F,
    bound: Option<u64>,
    state: PhantomData<S>,
}

/// Makes a [`Weighted`] space from a closure that returns the successors of a state, each with the cost of the move.
///
/// ```
/// use wavemeet::{Search, from_weighted_fn};
///
/// let space = from_weighted_fn(|n: u64| [(n + 1, 1), (n * 2, 3)]);
/// let cheapest = Search::new(&space).cheapest_path(1, 10)?;
/// assert_eq!(cheapest.cost().unwrap(), 7);
/// assert_eq!(cheapest.found().unwrap(), [1, 2, 3, 4, 5, 10]);
/// # Ok::<(), wavemeet::CostError>(())
/// ```
pub fn from_weighted_fn<S, W, I, F>(moves: F) -> WeightedFnSpace<S, F>
where
    S: State,
    W: Weight,
    I: IntoIterator<Item = (S, W)>,
    F: Fn(S) -> I + Sync,
{
    WeightedFnSpace { moves, bound: None, state: PhantomData }
}

impl<S, F, const UNDIRECTED: bool> WeightedFnSpace<S, F, UNDIRECTED> {
    /// Promises that every state is below `bound`. See [`Space::bound`].
    #[must_use]
    pub fn bounded(self, bound: u64) -> Self {
        Self { bound: Some(bound), ..self }
    }

    /// Promises that every move can be undone by another of the same cost, which allows a search from both ends.
    #[must_use]
    pub fn undirected(self) -> WeightedFnSpace<S, F, true> {
        WeightedFnSpace { moves: self.moves, bound: self.bound, state: PhantomData }
    }
}

impl<S, W, I, F, const UNDIRECTED: bool> Weighted for WeightedFnSpace<S, F, UNDIRECTED>
where
    S: State,
    W: Weight,
    I: IntoIterator<Item = (S, W)>,
    F: Fn(S) -> I + Sync,
{
    type Weight = W;

    #[inline]
    fn weighted_successors(&self, state: S, mut emit: impl FnMut(S, W)) {
        (self.moves)(state).into_iter().for_each(|(next, weight)| emit(next, weight));
    }

    fn has_weighted_predecessors(&self) -> bool {
        UNDIRECTED
    }

    #[inline]
    fn weighted_predecessors(&self, state: S, emit: impl FnMut(S, W)) {
        self.weighted_successors(state, emit);
    }
}

impl<S, W, I, F, const UNDIRECTED: bool> Space for WeightedFnSpace<S, F, UNDIRECTED>
where
    S: State,
    I: IntoIterator<Item = (S, W)>,
    F: Fn(S) -> I + Sync,
{
    type State = S;

    #[inline]
    fn successors(&self, state: S, mut emit: impl FnMut(S)) {
        (self.moves)(state).into_iter().for_each(|(next, _)| emit(next));
    }

    fn bound(&self) -> Option<u64> {
        self.bound
    }

    fn is_undirected(&self) -> bool {
        UNDIRECTED
    }
}

impl<S: State, F> Reversible for WeightedFnSpace<S, F, true>
where
    Self: Space<State = S>,
{
    #[inline]
    fn predecessors(&self, state: S, emit: impl FnMut(S)) {
        self.successors(state, emit);
    }
}

impl<S, F, const UNDIRECTED: bool> fmt::Debug for WeightedFnSpace<S, F, UNDIRECTED> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WeightedFnSpace")
            .field("bound", &self.bound)
            .field("undirected", &UNDIRECTED)
            .finish_non_exhaustive()
    }
}
