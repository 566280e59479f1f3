//! Judges a path that a user gives.

use std::borrow::BorrowMut;

use super::context::Context;
use super::question::{Buffers, Question};
use super::solved::{Report, Solved};
use super::table::Verdict;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::search::bfs::Problem;
use crate::search::outcome::Outcome;
use crate::space::cost::Cost;
use crate::space::state::State;

/// What [`Question::check`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Checked {
    /// The path's cost, or its first bad step.
    pub(crate) own: Result<Cost, usize>,
    pub(crate) shortest: Solved<()>,
}

impl Checked {
    /// What the path is. A legal path has no verdict if the search for a shorter one was stopped.
    pub fn verdict(&self) -> Option<Verdict> {
        match (self.own, &self.shortest.outcome) {
            (Err(step), _) => Some(Verdict::Illegal { step }),
            (_, Outcome::Stopped { .. }) => None,
            (Ok(cost), _) => Some(if self.shortest.cost() == Some(cost) { Verdict::Shortest } else { Verdict::Longer }),
        }
    }

    /// What the path costs, if it is legal. Where moves have no costs, each costs 1.
    pub fn path_cost(&self) -> Option<Cost> {
        self.own.ok()
    }

    /// The search for a shortest path, which runs whether or not this one is legal.
    pub fn shortest(&self) -> &Solved<()> {
        &self.shortest
    }
}

impl<S: State, B: BorrowMut<Buffers<S>>, E: Report> Question<'_, S, B, E> {
    /// Judges a path from a start to a goal. An item may be `None`, for a step to something that is no state at all.
    ///
    /// ```
    /// use wavemeet::{Search, Verdict, from_fn};
    ///
    /// let space = from_fn(|n: u32| [n + 1, n * 2]);
    /// let search = Search::new(&space);
    /// assert_eq!(search.ask(&[1]).to(&[4]).check(&[1, 2, 3, 4])?.verdict(), Some(Verdict::Longer));
    /// assert_eq!(search.ask(&[1]).to(&[4]).check(&[1, 4])?.verdict(), Some(Verdict::Illegal { step: 1 }));
    /// # Ok::<(), wavemeet::Stop>(())
    /// ```
    ///
    /// # Errors
    /// A bad cost, or a limit that was reached before the path's own moves were checked.
    pub fn check(mut self, path: &[impl Into<Option<S>> + Copy]) -> Result<Checked, E> {
        self.terms.require_ends()?;
        Ok(self.run(|context| {
            let states = BudgetedVec::collect(path.iter().map_while(|&item| item.into()), context.budget)?;
            let last = path.last().and_then(|&item| item.into());
            let own = match (first_bad_step(context, &states, last, path.len())?, context.costs) {
                (Some(step), _) => Err(step),
                (None, Some(costs)) => Ok(costs.methods.cost_of(context, &states)?),
                (None, None) => Ok((states.len() - 1).into()),
            };
            let shortest = match context.table_if_worthwhile() {
                Ok(None) => context.length()?,
                Ok(table) => Solved::by_moves(context.distance(table.as_deref()), |&moves| moves).map(drop),
                Err(reason) => Solved::stopped_at_once(reason),
            };
            Ok(Checked { own, shortest })
        })?)
    }
}

/// The path has so many `items`. It begins with `states`, up to the first item that is no state.
fn first_bad_step<S: State>(
    context: &Context<S>,
    states: &[S],
    last: Option<S>,
    items: usize,
) -> Result<Option<usize>, Stop> {
    let Context { problem: Problem { graph, goal, .. }, real, real_starts: starts, budget, .. } = context;
    let starts_right = states.first().is_some_and(|&first| starts.contains(&first) && real.is_start(first));
    let last = last.map(|last| real.canonical(last));
    let ends_right = last.is_none_or(|last| goal.contains(last) && (items > 1 || graph.is_open(last)));
    if !(starts_right && ends_right) {
        return Ok(Some(0));
    }
    let _list = graph.reserve_lists(|| usize::from(states.len() > 1), budget)?;
    Ok(real.first_bad_move(states, budget)?.or((states.len() < items).then_some(states.len())))
}
