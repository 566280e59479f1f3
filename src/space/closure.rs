//! Spaces made from a closure.

use std::fmt;
use std::marker::PhantomData;

use super::labels::Labelled;
use super::rules::{Reversible, Space, Weighted};
use super::state::State;
use super::weight::Weight;

/// A space whose moves are given by a closure. See [`from_fn`], [`from_labelled_fn`] and [`from_weighted_fn`].
#[derive(Clone, Copy)]
#[must_use]
pub struct FnSpace<S, F, K = Plain, B = Forward> {
    moves: F,
    backward: B,
    bound: Option<u64>,
    kind: PhantomData<(S, K)>,
}

/// What the closure gives for each move: a state, a label and a state, or a state and a cost.
#[derive(Clone, Copy, Debug)]
pub struct Plain;
#[derive(Clone, Copy, Debug)]
pub struct WithLabel;
#[derive(Clone, Copy, Debug)]
pub struct WithCost;

/// How moves are followed backward: not at all, as they are followed forward, or by a closure.
#[derive(Clone, Copy, Debug)]
pub struct Forward;
#[derive(Clone, Copy, Debug)]
pub struct Undirected;
#[derive(Clone, Copy, Debug)]
pub struct Backward<G>(G);

/// Makes a space from a closure that returns the successors of a state.
///
/// ```
/// use wavemeet::{Search, from_fn};
///
/// let space = from_fn(|n: u64| [n + 1, n * 2]);
/// let path = Search::new(&space).path(1, 10).found().expect("10 can be reached");
/// assert_eq!(path.states(), [1, 2, 4, 5, 10]);
/// ```
pub fn from_fn<S: State, I: IntoIterator<Item = S>, F: Fn(S) -> I + Sync>(moves: F) -> FnSpace<S, F> {
    FnSpace { moves, backward: Forward, bound: None, kind: PhantomData }
}

/// Makes a [`Labelled`] space from a closure that returns the moves from a state: each one's label, and where it leads.
///
/// ```
/// use wavemeet::{Search, from_labelled_fn};
///
/// let space = from_labelled_fn(|n: u64| [("add 3", n + 3), ("double", n * 2)]);
/// let path = Search::new(&space).path(1, 11).found().expect("11 can be reached");
/// assert_eq!(path.labels(&space), ["add 3", "double", "add 3"]);
/// ```
pub fn from_labelled_fn<S, L, I, F>(moves: F) -> FnSpace<S, F, WithLabel>
where
    S: State,
    I: IntoIterator<Item = (L, S)>,
    F: Fn(S) -> I + Sync,
{
    FnSpace { moves, backward: Forward, bound: None, kind: PhantomData }
}

/// Makes a [`Weighted`] space from a closure that returns the successors of a state, each with the cost of the move.
///
/// ```
/// use wavemeet::{Search, from_weighted_fn};
///
/// let space = from_weighted_fn(|n: u64| [(n + 1, 1), (n * 2, 3)]);
/// let path = Search::new(&space).path(1, 10).found().expect("10 can be reached");
/// assert_eq!((path.states(), path.cost()), (&[1, 2, 3, 4, 5, 10][..], 7.into()));
/// ```
pub fn from_weighted_fn<S, W, I, F>(moves: F) -> FnSpace<S, F, WithCost>
where
    S: State,
    W: Weight,
    I: IntoIterator<Item = (S, W)>,
    F: Fn(S) -> I + Sync,
{
    FnSpace { moves, backward: Forward, bound: None, kind: PhantomData }
}

impl<S, F, K, B> FnSpace<S, F, K, B> {
    /// Promises that every state is below `bound`. See [`Space::bound`].
    pub fn bounded(self, bound: u64) -> Self {
        Self { bound: Some(bound), ..self }
    }

    /// Promises that every move can be undone by another of the same cost, which makes the space [`Reversible`].
    ///
    /// ```
    /// use wavemeet::{Search, from_fn};
    ///
    /// let ring = from_fn(|n: u32| [(n + 1) % 100, (n + 99) % 100]).bounded(100).undirected();
    /// assert_eq!(Search::new(&ring).bidirectional().distance(3, 90).found(), Some(13));
    /// ```
    pub fn undirected(self) -> FnSpace<S, F, K, Undirected> {
        FnSpace { moves: self.moves, backward: Undirected, bound: self.bound, kind: PhantomData }
    }

    /// Gives the states that have a move to a state, which makes the space [`Reversible`]. Where moves have costs, each
    /// comes with the cost of its move.
    ///
    /// ```
    /// use wavemeet::{Search, from_fn};
    ///
    /// let clock = from_fn(|hour: u32| [(hour + 1) % 12]).with_predecessors(|hour| [(hour + 11) % 12]);
    /// assert_eq!(Search::new(&clock).bidirectional().distance(3, 2).found(), Some(11));
    /// ```
    pub fn with_predecessors<I: IntoIterator, G: Fn(S) -> I + Sync>(self, of: G) -> FnSpace<S, F, K, Backward<G>> {
        FnSpace { moves: self.moves, backward: Backward(of), bound: self.bound, kind: PhantomData }
    }
}

/// [`Forward`], [`Undirected`] or [`Backward`].
pub trait Way: Sync {
    const IS_UNDIRECTED: bool = false;
}

impl Way for Forward {}

impl Way for Undirected {
    const IS_UNDIRECTED: bool = true;
}

impl<G: Sync> Way for Backward<G> {}

/// A [`Way`] that gives each predecessor with a weight, if it gives any.
pub trait WeightedWay<S, W>: Way {
    const HAS_CLOSURE: bool = false;

    fn predecessors(&self, _state: S, _emit: impl FnMut(S, W)) {}
}

impl<S, W> WeightedWay<S, W> for Forward {}

impl<S, W> WeightedWay<S, W> for Undirected {}

impl<S, W, I: IntoIterator<Item = (S, W)>, G: Fn(S) -> I + Sync> WeightedWay<S, W> for Backward<G> {
    const HAS_CLOSURE: bool = true;

    #[inline]
    fn predecessors(&self, state: S, mut emit: impl FnMut(S, W)) {
        self.0(state).into_iter().for_each(|(before, weight)| emit(before, weight));
    }
}

/// The parts of [`Space`] that are the same for each kind of closure. `$next` picks the state from an `$item`.
macro_rules! space_of_closure {
    ($item:pat => $next:ident) => {
        type State = S;

        #[inline]
        fn successors(&self, state: S, mut emit: impl FnMut(S)) {
            (self.moves)(state).into_iter().for_each(|$item| emit($next));
        }

        fn bound(&self) -> Option<u64> {
            self.bound
        }

        fn is_undirected(&self) -> bool {
            B::IS_UNDIRECTED
        }
    };
}

impl<S: State, I: IntoIterator<Item = S>, F: Fn(S) -> I + Sync, B: Way> Space for FnSpace<S, F, Plain, B> {
    space_of_closure!(next => next);
}

impl<S: State, L, I: IntoIterator<Item = (L, S)>, F: Fn(S) -> I + Sync, B: Way> Space for FnSpace<S, F, WithLabel, B> {
    space_of_closure!((_, next) => next);
}

impl<S: State, W: Weight, I, F, B: WeightedWay<S, W>> Space for FnSpace<S, F, WithCost, B>
where
    I: IntoIterator<Item = (S, W)>,
    F: Fn(S) -> I + Sync,
{
    space_of_closure!((next, _) => next);

    fn as_weighted(&self) -> Option<&impl Weighted<State = S>> {
        Some(self)
    }
}

impl<S: State, L, I: IntoIterator<Item = (L, S)>, F: Fn(S) -> I + Sync, B: Way> Labelled
    for FnSpace<S, F, WithLabel, B>
{
    type Label = L;

    #[inline]
    fn moves(&self, state: S, mut emit: impl FnMut(L, S)) {
        (self.moves)(state).into_iter().for_each(|(label, next)| emit(label, next));
    }
}

impl<S: State, W: Weight, I, F, B: WeightedWay<S, W>> Weighted for FnSpace<S, F, WithCost, B>
where
    I: IntoIterator<Item = (S, W)>,
    F: Fn(S) -> I + Sync,
{
    type Weight = W;

    #[inline]
    fn weighted_successors(&self, state: S, mut emit: impl FnMut(S, W)) {
        (self.moves)(state).into_iter().for_each(|(next, weight)| emit(next, weight));
    }

    fn has_weighted_predecessors(&self) -> bool {
        B::IS_UNDIRECTED || B::HAS_CLOSURE
    }

    #[inline]
    fn weighted_predecessors(&self, state: S, emit: impl FnMut(S, W)) {
        if B::IS_UNDIRECTED { self.weighted_successors(state, emit) } else { self.backward.predecessors(state, emit) }
    }
}

impl<S: State, F, K> Reversible for FnSpace<S, F, K, Undirected>
where
    Self: Space<State = S>,
{
    #[inline]
    fn predecessors(&self, state: S, emit: impl FnMut(S)) {
        self.successors(state, emit);
    }
}

/// A predecessor as a closure gives it: alone, or with a weight.
pub trait Predecessor<S> {
    fn state(self) -> S;
}

impl<S: State> Predecessor<S> for S {
    fn state(self) -> S {
        self
    }
}

impl<S: State, W: Weight> Predecessor<S> for (S, W) {
    fn state(self) -> S {
        self.0
    }
}

impl<S: State, F, K, I: IntoIterator<Item: Predecessor<S>>, G: Fn(S) -> I> Reversible for FnSpace<S, F, K, Backward<G>>
where
    Self: Space<State = S>,
{
    #[inline]
    fn predecessors(&self, state: S, mut emit: impl FnMut(S)) {
        self.backward.0(state).into_iter().for_each(|before| emit(before.state()));
    }
}

impl<S, F, K, B> fmt::Debug for FnSpace<S, F, K, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FnSpace").field("bound", &self.bound).finish_non_exhaustive()
    }
}
