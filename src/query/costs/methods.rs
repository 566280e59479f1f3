//! What a question calls where its space has costs.

use super::all_paths;
use super::context::{CostContext, with_costs};
use super::hint::best_next;
use crate::query::context::{ByCost, Context, Costs};
use crate::query::least_costs::LeastCosts;
use crate::query::solved::Solved;
use crate::query::table::DistanceTable;
use crate::runtime::stop::Stop;
use crate::search::cost_problem::CostProblem;
use crate::search::dijkstra::{CostSide, has_few_costs};
use crate::search::stepping::Stepping;
use crate::search::tight_edges::TightEdges;
use crate::space::cost::{Cost, CostError};
use crate::space::direction::Direction;
use crate::space::state::State;
use crate::store::weighted::{Halt, WeightedMoves};

pub(in crate::query) struct Methods;

impl<'a, S: State> Costs<'a, S> {
    /// `moves` must be those of the question's own space.
    pub(crate) fn new(moves: &'a dyn WeightedMoves<S>) -> Self {
        Self { moves, methods: &Methods }
    }
}

impl<S: State> ByCost<S> for Methods {
    #[inline(never)]
    fn shortest(&self, context: &mut Context<S>, needs_path: bool) -> Result<Solved<()>, Halt> {
        with_costs(context, needs_path, |context| context.cheapest())
    }

    #[inline(never)]
    fn hint(&self, context: &mut Context<S>) -> Result<Solved<Vec<S>>, Halt> {
        with_costs(context, false, best_next)
    }

    #[inline(never)]
    fn all_paths(&self, context: &mut Context<S>) -> Result<Solved<TightEdges<S>>, Halt> {
        with_costs(context, false, all_paths::by_cost)
    }

    #[inline(never)]
    fn table(&self, context: &mut Context<S>, direction: Direction) -> Result<DistanceTable<S>, Halt> {
        with_costs(context, false, |CostContext { base, problem }| {
            let sources = if direction == Direction::Forward { problem.starts } else { problem.goals };
            let (flood, graph) = (CostProblem { goals: &[], test: None, ..problem.clone() }, &problem.graph);
            let limit = problem.max_total.min(graph.units.max_total());
            let (costs, is_complete) = if has_few_costs(graph, direction, sources)? {
                let mut side = CostSide::new(graph, direction, sources, true, base.budget)?;
                let is_complete = match side.run_to_goal(&flood) {
                    Err(Halt::Stopped(Stop::Cost)) => !side.has_more()?,
                    Err(Halt::Failed(CostError::Overflow)) if !side.has_more()? => true,
                    ended => ended.map(|_| true)?,
                };
                (LeastCosts::of_settled(side.settled, graph.units), is_complete)
            } else {
                let (reached, greatest) = Stepping::flood(&flood, direction, sources, base.budget)?;
                (LeastCosts::of_reached(reached, graph.units, [greatest, limit]), greatest <= limit)
            };
            let table = DistanceTable::of_costs(costs, direction, base.dead.clone(), is_complete);
            Ok(table.under_symmetry(graph.symmetry, graph.graph.properties.bound))
        })
    }

    #[inline(never)]
    fn cost_of(&self, context: &mut Context<S>, path: &[S]) -> Result<Cost, Halt> {
        with_costs(context, false, |context| {
            let (graph, mut edges, mut total) = (&context.problem.graph, Vec::new(), 0);
            for step in path.windows(2) {
                context.base.budget.check()?;
                graph.cheapest_edges(step[0], &mut edges)?;
                let place = edges.binary_search_by_key(&step[1], |edge| edge.state).expect("a successor has no weight");
                total = graph.units.add(total, edges[place].weight);
                if total > graph.units.max_total() {
                    return Err(CostError::Overflow.into());
                }
            }
            Ok(graph.units.cost(total))
        })
    }
}
