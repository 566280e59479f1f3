//! A path that is at most some factor longer than the shortest.

use std::borrow::BorrowMut;

use super::context::Context;
use super::costs::context::with_lengths;
use super::question::{Buffers, Question};
use super::solved::{Report, Solved};
use crate::search::outcome::{Method, Path};
use crate::search::task::{Solution, Task};
use crate::space::cost::{Cost, CostError};
use crate::space::state::State;
use crate::store::weighted::Halt;

/// A path that need not be shortest, with a bound on how much shorter one can be. See [`Question::path_within`].
///
/// `L` labels the moves of a path of values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ApproximatePath<S, L = ()> {
    pub(crate) path: Path<S>,
    pub(crate) labels: Vec<L>,
    pub(crate) lower_bound: Cost,
}

impl<S, L> ApproximatePath<S, L> {
    /// The states in order, both ends included.
    pub fn states(&self) -> &[S] {
        self.path.states()
    }

    /// The label of each move.
    pub fn labels(&self) -> &[L] {
        &self.labels
    }

    /// The states and the labels.
    pub fn into_parts(self) -> (Vec<S>, Vec<L>) {
        (self.path.into_states(), self.labels)
    }

    /// The number of moves.
    pub fn distance(&self) -> u32 {
        self.path.distance()
    }

    /// What its moves cost together. Where moves have no costs, each costs 1.
    pub fn cost(&self) -> Cost {
        self.path.cost()
    }

    /// No path costs less. The [`cost`](Self::cost) is at most the factor times this.
    pub fn lower_bound(&self) -> Cost {
        self.lower_bound
    }

    /// How many states the search visited.
    pub fn visited(&self) -> u64 {
        self.path.visited()
    }
}

impl<S: State, B: BorrowMut<Buffers<S>>, E: Report> Question<'_, S, B, E> {
    /// A path of at most `factor` times the least moves or cost, for where the shortest is out of reach. A factor below 1
    /// is a [`CostError`].
    ///
    /// It searches by weighted A*, under the question's heuristic or else the space's lower bound. With neither, it finds
    /// a shortest path. The answer has no [`cost`](Solved::cost), since the least is not known, but it has a
    /// [bound](Solved::cost_bound).
    ///
    /// ```
    /// use wavemeet::{Search, from_fn};
    ///
    /// let stairs = from_fn(|n: u32| [n + 1, n + 4, n + 5]);
    /// let to_go = |n: u32| 23u32.checked_sub(n).map_or(u32::MAX, |left| left.div_ceil(5));
    /// let path = Search::new(&stairs).ask(&[0]).to(&[23]).heuristic(to_go).path_within(2.0).found().unwrap();
    /// assert!(path.lower_bound() <= 5 && path.cost().to_f64() <= 2.0 * path.lower_bound().to_f64());
    /// ```
    pub fn path_within(mut self, factor: f64) -> E::Answer<ApproximatePath<S>> {
        E::answer(self.search(|context| {
            if !(1.0..f64::INFINITY).contains(&factor) {
                return Err(CostError::Factor(factor.to_string()).into());
            }
            // Where the algebra knows the way, the shortest path is the quickest to find.
            #[cfg(feature = "dials")]
            let factor = if factor > 1.0 && context.algebra()?.is_some() { 1.0 } else { factor };
            let weighted = if factor > 1.0 { search(context, factor)? } else { None };
            let (solved, lower_bound) =
                weighted.map_or_else(|| context.shortest(true).map(|solved| (solved, None)), Ok)?;
            let lower_bound = lower_bound.unwrap_or(solved.proved());
            let approximate =
                |path: Path<S>| ApproximatePath { labels: vec![(); path.distance() as usize], path, lower_bound };
            Ok(context.with_path(solved).map(approximate).with_only_bound(lower_bound))
        }))
    }
}

/// An ending, and the lower bound if that is below the length of its path.
type Bounded = (Solved<()>, Option<Cost>);

/// Leaves any path in `base.bfs.path`. Returns `None` if there is no heuristic.
fn search<S: State>(base: &mut Context<S>, factor: f64) -> Result<Option<Bounded>, Halt> {
    with_lengths(base, |context| {
        let (problem, budget) = (context.problem, context.base.budget);
        let Some(heuristic) = context.heuristic()? else { return Ok(None) };
        if let Some(solved) = context.without_search() {
            return Ok(Some((solved?, None)));
        }
        let Solution { method, result, .. } =
            Task::by_cost(context.base.bfs, problem, None, None, budget).weighted_a_star(&*heuristic, factor);
        let bound = problem.lower_bound.get();
        let is_below = method == Method::WeightedAStar && matches!(result, Ok(Ok(total)) if bound < total);
        Ok(Some((context.with_result(method, result)?, is_below.then(|| problem.graph.units.cost_below(bound)))))
    })
}
