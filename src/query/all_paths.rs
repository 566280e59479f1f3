//! Every shortest path, counted at once and listed on demand.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use super::question::Question;
use crate::search::outcome::Solved;
use crate::search::path_layers::{Cursor, PathCount, PathLayers};
use crate::space::rules::Space;
use crate::space::state::State;
use crate::store::dead::DeadSet;
use crate::store::graph::Graph;

/// All the shortest paths between two sets of states. It borrows nothing. See [`Question::all_paths`].
#[derive(Clone)]
pub struct ShortestPaths<S>(Arc<PathLayers<S>>);

impl<S: State> ShortestPaths<S> {
    /// The number of moves in each path.
    pub fn distance(&self) -> u32 {
        self.0.distance()
    }

    /// How many paths there are. A path is a sequence of states, so repeated moves do not add to it.
    pub fn count(&self) -> &PathCount {
        &self.0.count
    }

    /// The paths, both ends included, in order of their states. Each is made only when it is asked for.
    ///
    /// `space` is a reference or an `Arc` to the space that was searched.
    pub fn iter<D: Deref<Target: Space<State = S> + Sized>>(
        &self,
        space: D,
    ) -> impl Iterator<Item = Vec<S>> + use<S, D> {
        let (layers, dead, mut cursor) = (self.0.clone(), DeadSet::default(), Cursor::default());
        let next = move || layers.next_path(&Graph::new(&*space, None, &dead), &mut cursor).map(<[_]>::to_vec);
        std::iter::from_fn(next).fuse()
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
        let solved = self.run_search(|context| {
            let (problem, plan, budget) = (context.problem, context.plan(), context.budget);
            Ok(context
                .separate(&problem, budget)
                .unwrap_or_else(|| PathLayers::find(context.bfs, problem, plan, budget)))
        });
        solved.map(|layers| ShortestPaths(Arc::new(layers)))
    }
}
