//! Spaces made from a closure.

use std::fmt;
use std::marker::PhantomData;

use super::labels::Labelled;
use super::rules::{Reversible, Space};
use super::state::State;

/// A space whose moves are given by a closure. See [`from_fn`] and [`from_labelled_fn`].
#[derive(Clone, Copy)]
pub struct FnSpace<S, F, const UNDIRECTED: bool = false, const LABELLED: bool = false> {
    moves: F,
    bound: Option<u64>,
    state: PhantomData<S>,
}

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
    FnSpace { moves, bound: None, state: PhantomData }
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
pub fn from_labelled_fn<S, L, I, F>(moves: F) -> FnSpace<S, F, false, true>
where
    S: State,
    I: IntoIterator<Item = (L, S)>,
    F: Fn(S) -> I + Sync,
{
    FnSpace { moves, bound: None, state: PhantomData }
}

impl<S, F, const UNDIRECTED: bool, const LABELLED: bool> FnSpace<S, F, UNDIRECTED, LABELLED> {
    /// Promises that every state is below `bound`. See [`Space::bound`].
    #[must_use]
    pub fn bounded(self, bound: u64) -> Self {
        Self { bound: Some(bound), ..self }
    }

    /// Promises that every move can be undone by another, which makes the space [`Reversible`].
    ///
    /// ```
    /// use wavemeet::{Search, from_fn};
    ///
    /// let ring = from_fn(|n: u32| [(n + 1) % 100, (n + 99) % 100]).bounded(100).undirected();
    /// assert_eq!(Search::new(&ring).bidirectional().distance(3, 90).found(), Some(13));
    /// ```
    #[must_use]
    pub fn undirected(self) -> FnSpace<S, F, true, LABELLED> {
        FnSpace { moves: self.moves, bound: self.bound, state: PhantomData }
    }
}

impl<S, I, F, const UNDIRECTED: bool> Space for FnSpace<S, F, UNDIRECTED>
where
    S: State,
    I: IntoIterator<Item = S>,
    F: Fn(S) -> I + Sync,
{
    type State = S;

    #[inline]
    fn successors(&self, state: S, emit: impl FnMut(S)) {
        (self.moves)(state).into_iter().for_each(emit);
    }

    fn bound(&self) -> Option<u64> {
        self.bound
    }

    fn is_undirected(&self) -> bool {
        UNDIRECTED
    }
}

impl<S, L, I, F, const UNDIRECTED: bool> Space for FnSpace<S, F, UNDIRECTED, true>
where
    S: State,
    I: IntoIterator<Item = (L, S)>,
    F: Fn(S) -> I + Sync,
{
    type State = S;

    #[inline]
    fn successors(&self, state: S, mut emit: impl FnMut(S)) {
        self.moves(state, |_, next| emit(next));
    }

    fn bound(&self) -> Option<u64> {
        self.bound
    }

    fn is_undirected(&self) -> bool {
        UNDIRECTED
    }
}

impl<S, L, I, F, const UNDIRECTED: bool> Labelled for FnSpace<S, F, UNDIRECTED, true>
where
    S: State,
    I: IntoIterator<Item = (L, S)>,
    F: Fn(S) -> I + Sync,
{
    type Label = L;

    #[inline]
    fn moves(&self, state: S, mut emit: impl FnMut(L, S)) {
        (self.moves)(state).into_iter().for_each(|(label, next)| emit(label, next));
    }
}

impl<S: State, F, const LABELLED: bool> Reversible for FnSpace<S, F, true, LABELLED>
where
    Self: Space<State = S>,
{
    #[inline]
    fn predecessors(&self, state: S, emit: impl FnMut(S)) {
        self.successors(state, emit);
    }
}

impl<S, F, const UNDIRECTED: bool, const LABELLED: bool> fmt::Debug for FnSpace<S, F, UNDIRECTED, LABELLED> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FnSpace").field("bound", &self.bound).field("undirected", &UNDIRECTED).finish_non_exhaustive()
    }
}
