//! Every shortest path, counted at once and listed on demand.

use std::convert::Infallible;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use super::context::Context;
use super::question::Question;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::search::outcome::Solved;
use crate::search::path_layers::{Cursor, PathCount, PathLayers};
use crate::space::rules::Space;
use crate::space::state::State;
use crate::space::symmetry::Symmetry;
use crate::store::dead::DeadSet;
use crate::store::graph::Graph;
use crate::store::quotient::{Quotient, RealGraph};

/// All the shortest paths between two sets of states. It borrows nothing. See [`Question::all_paths`].
///
/// Under a [symmetry](crate::Search::symmetry), paths that pass through the same classes count as one. One of them is
/// listed, in real moves from a real start, and the order is that of the canonical states.
#[derive(Clone)]
pub struct ShortestPaths<S> {
    layers: Arc<PathLayers<S>>,
    lifting: Option<Arc<Lifting<S>>>,
}

/// What it takes to turn paths of canonical states into real ones.
struct Lifting<S> {
    symmetry: Symmetry<S>,
    /// Each start's canonical state and the start itself, in order.
    starts: BudgetedVec<(S, S)>,
}

impl<S: State> Lifting<S> {
    fn of(context: &Context<S>) -> Result<Option<Arc<Self>>, Stop> {
        let Some(symmetry) = context.real.symmetry.cloned() else { return Ok(None) };
        let starts = context.problem.starts.iter().copied().zip(context.real_starts.iter().copied());
        let mut starts = BudgetedVec::collect(starts, context.budget)?;
        starts.sort_distinct(context.budget)?;
        Ok(Some(Arc::new(Self { symmetry, starts })))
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
    /// The number of moves in each path.
    pub fn distance(&self) -> u32 {
        self.layers.distance()
    }

    /// How many paths there are. A path is a sequence of states, so repeated moves do not add to it.
    pub fn count(&self) -> &PathCount {
        &self.layers.count
    }

    /// The paths, both ends included, in order of their states. Each is made only when it is asked for.
    ///
    /// `space` is a reference or an `Arc` to the space that was searched.
    pub fn iter<D: Deref<Target: Space<State = S> + Sized>>(
        &self,
        space: D,
    ) -> impl Iterator<Item = Vec<S>> + use<S, D> {
        let (paths, mut cursor) = (self.clone(), Cursor::default());
        std::iter::from_fn(move || paths.next_path(&*space, &mut cursor)).fuse()
    }

    /// Moves `cursor` to the next path, and returns it.
    pub(crate) fn next_path(&self, space: &impl Space<State = S>, cursor: &mut Cursor<S>) -> Option<Vec<S>> {
        let dead = DeadSet::default();
        let graph = Graph::new(space, None, &dead);
        match &self.lifting {
            Some(lifting) => lifting.next_path(&self.layers, graph, cursor),
            None => self.layers.next_path(&graph, cursor).map(<[_]>::to_vec),
        }
    }
}

impl<S: State> fmt::Debug for ShortestPaths<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ShortestPaths").field("distance", &self.distance()).field("count", self.count()).finish()
    }
}

impl<S: State> Question<'_, S> {
    /// Counts the shortest paths, and keeps what it takes to list them.
    pub fn all_paths(mut self) -> Solved<ShortestPaths<S>> {
        self.run_search(|context| {
            let (problem, plan, budget) = (context.problem, context.plan(), context.budget);
            let lifting = Lifting::of(context)?;
            let solved = context
                .separate(&problem, budget)
                .unwrap_or_else(|| PathLayers::find(context.bfs, problem, plan, budget));
            Ok(solved.map(|layers| ShortestPaths { layers: Arc::new(layers), lifting }))
        })
    }
}
