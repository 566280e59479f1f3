//! Every cheapest path, counted at once and listed on demand.

use std::fmt;
use std::sync::Arc;

use super::cheapest::Cheapest;
use super::question::CostQuestion;
use crate::search::count::BigCount;
use crate::search::outcome::Method;
use crate::search::tight_edges::TightEdges;
use crate::space::cost::CostError;
use crate::space::state::State;

/// All the cheapest paths between two sets of states. It borrows nothing. See [`CostQuestion::all_paths`].
#[derive(Clone)]
pub struct CheapestPaths<S> {
    edges: Arc<TightEdges<S>>,
    count: BigCount,
}

impl<S: State> CheapestPaths<S> {
    /// How many paths there are. A path is a sequence of states, so repeated moves do not add to it.
    pub fn count(&self) -> &BigCount {
        &self.count
    }

    /// The paths, both ends included, in order of their states. Each is made only when it is asked for.
    pub fn iter(&self) -> impl Iterator<Item = Vec<S>> + use<S> {
        let (edges, mut choices) = (self.edges.clone(), Vec::new());
        std::iter::from_fn(move || edges.next_path(&mut choices))
    }
}

impl<S> fmt::Debug for CheapestPaths<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CheapestPaths").field("count", &self.count).finish_non_exhaustive()
    }
}

impl<S: State> CostQuestion<'_, S> {
    /// Counts the cheapest paths, and keeps what it takes to list them. It always runs Dijkstra's method from the starts.
    ///
    /// # Errors
    /// Also [`CostError::FreeMove`] if the search meets a move that costs nothing, and [`CostError::Symmetry`].
    pub fn all_paths(mut self) -> Result<Cheapest<CheapestPaths<S>>, CostError> {
        self.run_search(false, |context| {
            let (problem, budget) = (context.problem, context.base.budget);
            if problem.graph.symmetry.is_some() {
                return Err(CostError::Symmetry);
            }
            let paths = TightEdges::find(problem, budget).and_then(|found| match found {
                Ok(edges) => Ok(Ok(CheapestPaths { count: edges.count(budget)?, edges: Arc::new(edges) })),
                Err(proof) => Ok(Err(proof)),
            });
            context.conclude(Method::Dijkstra, paths)
        })
    }
}
