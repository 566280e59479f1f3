//! Every shortest path, counted at once and listed on demand.

use std::convert::Infallible;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use super::context::Context;
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
#[cfg(feature = "dials")]
use crate::search::algebra::paths::FreePaths;
use crate::search::count::BigCount;
use crate::search::path_layers::{Cursor, PathLayers};
use crate::search::tight_edges::TightEdges;
use crate::space::rules::Space;
use crate::space::state::State;
use crate::space::symmetry::Symmetry;
use crate::store::dead::DeadSet;
use crate::store::graph::Graph;
use crate::store::quotient::{Quotient, RealGraph};

/// All the shortest paths between two sets of states. It borrows nothing. See [`all_paths`](crate::Question::all_paths).
///
/// Under a [symmetry](crate::Search::symmetry), paths that pass through the same classes count as one. One of them is
/// listed, in real moves from a real start, and the order is that of the canonical states.
#[derive(Clone)]
pub struct ShortestPaths<S> {
    pub(super) paths: Arc<Paths<S>>,
}

pub(super) enum Paths<S> {
    Layers(PathLayers<S>, Option<Lifting<S>>),
    #[cfg(feature = "dials")]
    Free(FreePaths<S>),
    Tight(TightEdges<S>, BigCount),
}

/// What it takes to turn paths of canonical states into real ones.
pub(super) struct Lifting<S> {
    symmetry: Symmetry<S>,
    /// Each start's canonical state and the start itself, in order.
    starts: BudgetedVec<(S, S)>,
}

impl<S: State> Lifting<S> {
    pub fn of(context: &Context<S>) -> Result<Option<Self>, Stop> {
        let Some(symmetry) = context.real.symmetry.cloned() else { return Ok(None) };
        let starts = context.problem.starts.iter().copied().zip(context.real_starts.iter().copied());
        let mut starts = BudgetedVec::collect(starts, context.budget)?;
        starts.sort_seldom(Ord::cmp, context.budget)?;
        starts.as_vec_mut().dedup();
        Ok(Some(Self { symmetry, starts }))
    }

    fn next_path(&self, layers: &PathLayers<S>, whole: Graph<S>, cursor: &mut Cursor<S>) -> Option<Vec<S>> {
        let symmetry = &self.symmetry;
        let mut path = layers.next_path(&Quotient { whole, symmetry }.graph(), cursor)?.to_vec();
        let (_, start) = self.starts[self.starts.partition_point(|&(canonical, _)| canonical < path[0])];
        let real = RealGraph { graph: whole, symmetry: Some(symmetry) };
        let Ok(()) = real.lift(&mut path, start, || Ok::<(), Infallible>(()));
        Some(path)
    }
}

impl<S: State> ShortestPaths<S> {
    /// The number of moves in each path. Where those have costs, paths may differ in it, and it is the first one's.
    pub fn distance(&self) -> u32 {
        match &*self.paths {
            Paths::Layers(layers, _) => layers.distance(),
            #[cfg(feature = "dials")]
            Paths::Free(free) => free.distance(),
            Paths::Tight(edges, _) => {
                let mut first = Vec::new();
                edges.next_path(&mut first, &mut Vec::new());
                first.len() as u32 - 1
            }
        }
    }

    /// How many paths there are. A path is a sequence of states, so repeated moves do not add to it.
    pub fn count(&self) -> &BigCount {
        match &*self.paths {
            Paths::Layers(layers, _) => &layers.count,
            #[cfg(feature = "dials")]
            Paths::Free(free) => &free.count,
            Paths::Tight(_, count) => count,
        }
    }

    /// The paths, both ends included, in order of their states. Each is made only when it is asked for.
    ///
    /// `space` is a reference or an `Arc` to the space that was searched.
    pub fn iter<D: Deref<Target: Space<State = S> + Sized>>(
        &self,
        space: D,
    ) -> impl Iterator<Item = Vec<S>> + use<S, D> {
        self.iter_within(space, Budget::new()).map_while(Result::ok)
    }

    /// Like [`iter`](Self::iter), but a path that takes long to make may be stopped by `budget`. That ends the list.
    pub(crate) fn iter_within<'b, D: Deref<Target: Space<State = S> + Sized>>(
        &self,
        space: D,
        budget: Budget<'b>,
    ) -> impl Iterator<Item = Result<Vec<S>, Stop>> + use<'b, S, D> {
        let (paths, mut cursor) = (self.clone(), Some(Cursor::default()));
        std::iter::from_fn(move || {
            let next = paths.next_path(&*space, cursor.as_mut()?, &budget).transpose();
            cursor.take_if(|_| !matches!(next, Some(Ok(_))));
            next
        })
    }

    /// The states of all the paths, in order.
    pub(super) fn states(&self, budget: &Budget) -> Result<Vec<S>, Stop> {
        let mut states = match &*self.paths {
            Paths::Layers(layers, _) => BudgetedVec::collect(layers.states().iter().copied(), budget),
            #[cfg(feature = "dials")]
            Paths::Free(free) => free.states(budget),
            Paths::Tight(edges, _) => BudgetedVec::collect(edges.states().iter().copied(), budget),
        }?;
        states.sort_states(budget).map(|()| std::mem::take(states.as_vec_mut()))
    }

    /// Moves `cursor` to the next path, and returns it.
    pub(crate) fn next_path(
        &self,
        space: &impl Space<State = S>,
        cursor: &mut Cursor<S>,
        #[cfg_attr(not(feature = "dials"), expect(unused))] budget: &Budget,
    ) -> Result<Option<Vec<S>>, Stop> {
        let dead = DeadSet::default();
        let graph = Graph::new(space, None, &dead);
        Ok(match &*self.paths {
            Paths::Layers(layers, Some(lifting)) => lifting.next_path(layers, graph, cursor),
            Paths::Layers(layers, None) => layers.next_path(&graph, cursor).map(<[_]>::to_vec),
            #[cfg(feature = "dials")]
            Paths::Free(free) => free.next_path(cursor, budget)?.then(|| cursor.path.clone()),
            Paths::Tight(edges, _) => {
                edges.next_path(&mut cursor.path, &mut cursor.untried).then(|| cursor.path.clone())
            }
        })
    }
}

impl<S: State> fmt::Debug for ShortestPaths<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ShortestPaths").field("distance", &self.distance()).field("count", self.count()).finish()
    }
}
