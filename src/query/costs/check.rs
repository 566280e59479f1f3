//! Judges by its cost a path that a user gives.

use super::cheapest::Cheapest;
use super::context::CostContext;
use super::question::CostQuestion;
use crate::query::check::first_bad_step;
use crate::query::table::Verdict;
use crate::search::outcome::Outcome;
use crate::space::cost::{Cost, CostError};
use crate::space::state::State;
use crate::store::weighted::Halt;

/// What [`CostQuestion::check`] found.
#[derive(Clone, Debug, PartialEq)]
pub struct CostChecked {
    /// The path's cost, or its first bad step.
    pub(crate) own: Result<Cost, usize>,
    pub(crate) cheapest: Cheapest,
}

impl CostChecked {
    /// What the path is, where "shortest" means cheapest. A legal path has no verdict if the search was stopped.
    pub fn verdict(&self) -> Option<Verdict> {
        match (self.own, &self.cheapest.outcome) {
            (Err(step), _) => Some(Verdict::Illegal { step }),
            (_, Outcome::Stopped { .. }) => None,
            (Ok(cost), _) => Some(if self.cheapest.cost() == Some(cost) { Verdict::Shortest } else { Verdict::Longer }),
        }
    }

    /// What the path costs, if it is legal.
    pub fn path_cost(&self) -> Option<Cost> {
        self.own.ok()
    }

    /// The search for the least cost, which runs whether or not the path is legal.
    pub fn cheapest(&self) -> &Cheapest {
        &self.cheapest
    }
}

impl<S: State> CostQuestion<'_, S> {
    /// Judges a path from a start to a goal, as [`Question::check`](crate::Question::check) does.
    ///
    /// # Errors
    /// Also a limit that was reached before the path's own moves were checked.
    pub fn check(mut self, path: &[impl Into<Option<S>> + Copy]) -> Result<CostChecked, Halt> {
        self.question.require_ends()?;
        self.run(false, |context| {
            let own = match first_bad_step(context.base, path)? {
                Some(step) => Err(step),
                None => Ok(cost_of(context, path.iter().filter_map(|&item| item.into()))?),
            };
            Ok(CostChecked { own, cheapest: context.cheapest()? })
        })?
    }
}

/// The cost of a legal path.
fn cost_of<S: State>(context: &CostContext<S>, path: impl Iterator<Item = S> + Clone) -> Result<Cost, Halt> {
    let (graph, mut edges, mut total) = (&context.problem.graph, Vec::new(), 0);
    for (from, to) in path.clone().zip(path.skip(1)) {
        context.base.budget.check()?;
        graph.cheapest_edges(from, &mut edges)?;
        let place = edges.binary_search_by_key(&to, |edge| edge.state).expect("a successor has no weight");
        total = graph.units.add(total, edges[place].weight);
        if total > graph.units.max_total() {
            return Err(CostError::Overflow.into());
        }
    }
    Ok(graph.units.cost(total))
}
