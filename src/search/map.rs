//! A [`Lattice`] behind a trait object, for the questions that do not go through a space's strategy.

use super::bfs::Bfs;
use super::cost_problem::{CostProblem, CostResult};
use super::estimate::{CostToGo, InTotals};
use super::nearest_goal::NearestGoal;
use super::routes;
use super::slices::Slice;
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::space::lattice::Lattice;
use crate::space::state::State;
use crate::store::dead::DeadSet;
use crate::store::graph::Graph;

/// A space that is a map. Only the built-in ones can be.
pub struct Map<'a, S>(pub(crate) &'a dyn AnyMap<S>);

impl<'a, S: State> Map<'a, S> {
    pub(crate) fn new(map: &'a impl Lattice<State = S>) -> Self {
        Self(map)
    }
}

impl<S> std::fmt::Debug for Map<'_, S> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Map").finish_non_exhaustive()
    }
}

pub(crate) type BoxedToGo<'a, S> = Box<dyn CostToGo<S> + 'a>;

/// A problem that is given to these methods must have the map's own weights, and listed goals.
pub(crate) trait AnyMap<S> {
    fn has_costs(&self) -> bool;

    /// At most the cost from a cell to the nearest goal, if the units allow a bound.
    fn cost_to_go<'a>(&'a self, problem: &CostProblem<S>, budget: &Budget) -> Result<Option<BoxedToGo<'a, S>>, Stop>;

    /// Is there room for [`route_in_slice`](Self::route_in_slice)?
    fn can_route(&self, problem: &CostProblem<S>, budget: &Budget) -> bool;

    fn route_in_slice(&self, bfs: &mut Bfs<S>, problem: &CostProblem<S>, slice: Slice, budget: &Budget) -> CostResult;

    /// See [`Lattice::has_exact_bound`].
    fn is_bound_exact(&self) -> bool;

    /// Lends `work` the same map with no walls.
    fn lend_without_walls(&self, work: &mut dyn FnMut(Graph<S>));
}

impl<P: Lattice> AnyMap<P::State> for P {
    fn has_costs(&self) -> bool {
        self.as_weighted().is_some()
    }

    fn cost_to_go<'a>(
        &'a self,
        problem: &CostProblem<P::State>,
        budget: &Budget,
    ) -> Result<Option<BoxedToGo<'a, P::State>>, Stop> {
        let Some(between) = self.cost_between(problem.graph.units) else { return Ok(None) };
        let [starts, goals] = [problem.starts, problem.goals].map(|ends| ends.iter().map(|&end| self.place(end)));
        let nearest = NearestGoal::new(starts, goals, between, budget)?;
        Ok(Some(Box::new(InTotals(move |cell| nearest.bound(&self.place(cell))))))
    }

    fn can_route(&self, problem: &CostProblem<P::State>, budget: &Budget) -> bool {
        routes::narrow_units(self, problem, budget).is_some()
    }

    fn route_in_slice(
        &self,
        bfs: &mut Bfs<P::State>,
        problem: &CostProblem<P::State>,
        slice: Slice,
        budget: &Budget,
    ) -> CostResult {
        let units = routes::narrow_units(self, problem, budget).expect("the caller has asked");
        slice.run(routes::new((self, units), problem, None, budget)?, |_, _| Ok(()), bfs, budget)
    }

    fn is_bound_exact(&self) -> bool {
        self.has_exact_bound()
    }

    fn lend_without_walls(&self, work: &mut dyn FnMut(Graph<P::State>)) {
        let open = self.without_walls();
        work(Graph::new(&open, Some(&open), &DeadSet::default()));
    }
}
