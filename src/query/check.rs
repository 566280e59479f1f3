//! Judges a path that a user gives.

use super::context::Context;
use super::question::Question;
use super::table::Verdict;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::search::bfs::Problem;
use crate::search::outcome::{Ending, Method, Outcome, stopped};
use crate::space::state::State;

/// What [`Question::check`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Checked {
    pub(crate) moves: usize,
    pub(crate) bad_step: Option<usize>,
    pub(crate) shortest: Ending,
}

impl Checked {
    /// What the path is. A legal path has no verdict if the search for a shorter one was stopped.
    pub fn verdict(&self) -> Option<Verdict> {
        match (self.bad_step, &self.shortest.outcome) {
            (Some(step), _) => Some(Verdict::Illegal { step }),
            (None, &Outcome::Found(distance)) if distance as usize == self.moves => Some(Verdict::Shortest),
            (None, Outcome::Stopped { .. }) => None,
            (None, _) => Some(Verdict::Longer),
        }
    }

    /// The search for the fewest moves, which runs whether or not the path is legal.
    pub fn shortest(&self) -> &Ending {
        &self.shortest
    }
}

impl<S: State> Question<'_, S> {
    /// Judges a path from a start to a goal. An item may be `None`, for a step to something that is no state at all.
    ///
    /// ```
    /// use wavemeet::{Search, Verdict, from_fn};
    ///
    /// let space = from_fn(|n: u32| [n + 1, n * 2]);
    /// let mut solver = Search::new(&space).into_solver();
    /// assert_eq!(solver.ask(&[1]).to(&[4]).check(&[1, 2, 3, 4])?.verdict(), Some(Verdict::Longer));
    /// assert_eq!(solver.ask(&[1]).to(&[4]).check(&[1, 4])?.verdict(), Some(Verdict::Illegal { step: 1 }));
    /// # Ok::<(), wavemeet::Stop>(())
    /// ```
    ///
    /// # Errors
    /// A limit that was reached before the path's own moves were checked.
    pub fn check(mut self, path: &[impl Into<Option<S>> + Copy]) -> Result<Checked, Stop> {
        self.require_ends()?;
        self.run(|context| {
            let bad_step = first_bad_step(context, path)?;
            let shortest = match context.table_if_worthwhile() {
                Ok(table) => context.distance(table.as_deref()),
                Err(reason) => Ending { outcome: stopped(reason, 0), method: Method::Table },
            };
            Ok(Checked { moves: path.len().saturating_sub(1), bad_step, shortest })
        })
    }
}

pub(super) fn first_bad_step<S: State>(
    context: &Context<S>,
    path: &[impl Into<Option<S>> + Copy],
) -> Result<Option<usize>, Stop> {
    let Context { problem: Problem { graph, goal, .. }, real, real_starts: starts, budget, .. } = context;
    let states = BudgetedVec::collect(path.iter().map_while(|&item| item.into()), budget)?;
    let starts_right = states.first().is_some_and(|&first| starts.contains(&first) && real.is_start(first));
    let last = path.last().and_then(|&item| item.into()).map(|last| real.canonical(last));
    let ends_right = last.is_none_or(|last| goal.contains(last) && (path.len() > 1 || graph.is_open(last)));
    if !(starts_right && ends_right) {
        return Ok(Some(0));
    }
    let _list = graph.reserve_lists(|| usize::from(states.len() > 1), budget)?;
    Ok(real.first_bad_move(&states, budget)?.or((states.len() < path.len()).then_some(states.len())))
}
