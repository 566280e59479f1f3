//! Value spaces made from closures.

use std::fmt;
use std::hash::Hash;
use std::iter::{Repeat, Zip, repeat};
use std::marker::PhantomData;

use super::space::ValueSpace;
use crate::space::closure::{WithCost, WithLabel};
use crate::space::cost::CostError;
use crate::space::units::Units;
use crate::space::weight::Weight;

/// A [`ValueSpace`] whose rules are closures. See [`from_value_fn`], [`from_weighted_value_fn`] and [`from_value_moves`].
#[derive(Clone, Copy)]
#[must_use]
pub struct FnValueSpace<S, M, K = WithLabel, P = fn(&S) -> Option<S>, C = fn(&S) -> S, H = fn(&S) -> usize> {
    moves: M,
    predecessors: Option<P>,
    canonical: Option<C>,
    heap_bytes: Option<H>,
    is_undirected: bool,
    state: PhantomData<fn(S, K) -> S>,
}

type Unlabelled<I> = Zip<Repeat<()>, <I as IntoIterator>::IntoIter>;

/// Makes a space from a closure that returns the successors of a state.
///
/// ```
/// use wavemeet::{ValueSearch, from_value_fn};
///
/// let words = from_value_fn(|word: &String| [format!("{word}a"), word.chars().rev().chain(['b']).collect()]);
/// let path = ValueSearch::new(words).path(&"".into(), &"bab".into()).found().unwrap();
/// assert_eq!(path.states(), ["", "a", "ab", "bab"]);
/// ```
pub fn from_value_fn<S: Clone + Eq + Hash, I: IntoIterator<Item = S>, F: Fn(&S) -> I>(
    successors: F,
) -> FnValueSpace<S, impl Fn(&S) -> Unlabelled<I>> {
    from_value_moves(move |state: &S| repeat(()).zip(successors(state)))
}

/// Makes a space from a closure that returns the successors of a state, each with the cost of the move, as an integer or
/// a float. Every question then goes by cost, and a move's label is its cost.
///
/// ```
/// use wavemeet::{ValueSearch, from_weighted_value_fn};
///
/// let sums = from_weighted_value_fn(|&n: &i64| [(n + 1, 1), (n * 2, 3)]);
/// let path = ValueSearch::new(sums).path(&1, &10).found().unwrap();
/// assert_eq!((path.states(), u32::try_from(path.cost())), (&[1, 2, 3, 4, 5, 10][..], Ok(7)));
/// ```
pub fn from_weighted_value_fn<S: Clone + Eq + Hash, W: Weight, I: IntoIterator<Item = (S, W)>, F: Fn(&S) -> I>(
    successors: F,
) -> FnValueSpace<S, impl Fn(&S) -> CostFirst<I::IntoIter>, WithCost> {
    FnValueSpace::new(move |state: &S| CostFirst(successors(state).into_iter()))
}

/// Turns each `(state, cost)` into `(cost, state)`.
#[derive(Clone, Debug)]
pub struct CostFirst<I>(I);

impl<S, W, I: Iterator<Item = (S, W)>> Iterator for CostFirst<I> {
    type Item = (W, S);

    #[inline]
    fn next(&mut self) -> Option<(W, S)> {
        self.0.next().map(|(state, cost)| (cost, state))
    }
}

/// Makes a space from a closure that returns the moves from a state, each as a label and the state that it leads to.
///
/// The label comes first. For a closure that returns `(state, cost)`, see [`from_weighted_value_fn`].
///
/// ```
/// use wavemeet::{ValueSearch, from_value_moves};
///
/// let sums = from_value_moves(|&n: &i64| [("add 1", n + 1), ("double", n * 2)]);
/// let path = ValueSearch::new(sums).path(&2, &10).found().unwrap();
/// assert_eq!(path.labels(), ["double", "add 1", "double"]);
/// ```
pub fn from_value_moves<S: Clone + Eq + Hash, L, I: IntoIterator<Item = (L, S)>, M: Fn(&S) -> I>(
    moves: M,
) -> FnValueSpace<S, M> {
    FnValueSpace::new(moves)
}

impl<S, M, K> FnValueSpace<S, M, K> {
    fn new(moves: M) -> Self {
        Self { moves, predecessors: None, canonical: None, heap_bytes: None, is_undirected: false, state: PhantomData }
    }
}

/// Whether labels of type `L` are costs.
pub trait Labels<L> {
    const UNITS: Option<Units> = None;

    fn weight(_label: &L) -> Result<u64, CostError> {
        Ok(1)
    }
}

impl<L> Labels<L> for WithLabel {}

impl<W: Weight> Labels<W> for WithCost {
    const UNITS: Option<Units> = Some(if W::IS_FLOAT { Units::FLOAT } else { Units::WHOLE });

    #[inline]
    fn weight(cost: &W) -> Result<u64, CostError> {
        cost.to_bits()
    }
}

impl<S, M, K, P, C, H> FnValueSpace<S, M, K, P, C, H> {
    /// Promises that every move can be undone by another. See [`ValueSpace::is_undirected`].
    pub fn undirected(self) -> Self {
        Self { is_undirected: true, ..self }
    }

    /// Gives the states that have a move to a state. See [`ValueSpace::predecessors`].
    pub fn with_predecessors<I: IntoIterator<Item = S>, F: Fn(&S) -> I>(self, of: F) -> FnValueSpace<S, M, K, F, C, H> {
        let Self { moves, canonical, heap_bytes, is_undirected, state, .. } = self;
        FnValueSpace { moves, predecessors: Some(of), canonical, heap_bytes, is_undirected, state }
    }

    /// Gives the state that stands for all those symmetric to a state. See [`ValueSpace::canonical`].
    pub fn with_canonical<F: Fn(&S) -> S>(self, of: F) -> FnValueSpace<S, M, K, P, F, H> {
        let Self { moves, predecessors, heap_bytes, is_undirected, state, .. } = self;
        FnValueSpace { moves, predecessors, canonical: Some(of), heap_bytes, is_undirected, state }
    }

    /// Gives the bytes that a state holds on the heap. See [`ValueSpace::heap_bytes`].
    pub fn with_heap_bytes<F: Fn(&S) -> usize>(self, of: F) -> FnValueSpace<S, M, K, P, C, F> {
        let Self { moves, predecessors, canonical, is_undirected, state, .. } = self;
        FnValueSpace { moves, predecessors, canonical, heap_bytes: Some(of), is_undirected, state }
    }
}

impl<S, L, I, J, M, K, P, C, H> ValueSpace for FnValueSpace<S, M, K, P, C, H>
where
    S: Clone + Eq + Hash,
    I: IntoIterator<Item = (L, S)>,
    J: IntoIterator<Item = S>,
    M: Fn(&S) -> I,
    K: Labels<L>,
    P: Fn(&S) -> J,
    C: Fn(&S) -> S,
    H: Fn(&S) -> usize,
{
    type State = S;
    type Label = L;
    const UNITS: Option<Units> = K::UNITS;

    #[inline]
    fn weight(label: &L) -> Result<u64, CostError> {
        K::weight(label)
    }

    #[inline]
    fn moves(&self, state: &S, mut emit: impl FnMut(L, S)) {
        for (label, next) in (self.moves)(state) {
            emit(label, next);
        }
    }

    fn is_undirected(&self) -> bool {
        self.is_undirected
    }

    fn has_predecessors(&self) -> bool {
        self.predecessors.is_some()
    }

    #[inline]
    fn predecessors(&self, state: &S, emit: impl FnMut(S)) {
        if let Some(of) = &self.predecessors {
            of(state).into_iter().for_each(emit);
        }
    }

    #[inline]
    fn canonical(&self, state: &S) -> Option<S> {
        self.canonical.as_ref().map(|of| of(state))
    }

    #[inline]
    fn heap_bytes(&self, state: &S) -> usize {
        self.heap_bytes.as_ref().map_or(0, |of| of(state))
    }
}

impl<S, M, K, P, C, H> fmt::Debug for FnValueSpace<S, M, K, P, C, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FnValueSpace").field("undirected", &self.is_undirected).finish_non_exhaustive()
    }
}
