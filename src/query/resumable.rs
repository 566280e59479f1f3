//! A search for a path that stops at a limit, and goes on in a later call.

use std::borrow::BorrowMut;
use std::fmt;

use super::costs::slices;
use super::question::{Buffers, Question};
use super::solved::{Report, conclude};
use super::terms::Terms;
use crate::search::outcome::Path;
use crate::search::slices::{Slice, Suspended};
use crate::space::state::State;
use crate::space::units::{Total, Units};

/// Where a search has got to, between two calls of [`Question::resume`]. It borrows nothing.
///
/// While it is paused, it counts toward the search's memory limit.
pub struct Resumable<S> {
    suspended: Option<Suspended>,
    /// The starts, the goals and the dead states of the question that is paused, end to end.
    states: Vec<S>,
    outline: Outline,
    proved: Total,
    visited: u64,
}

/// With its states, what tells one question from another.
#[derive(Default, PartialEq)]
struct Outline {
    version: u64,
    ends: [usize; 2],
    units: Option<Units>,
}

impl<S> Resumable<S> {
    /// A search that has not begun.
    pub fn new() -> Self {
        Self { suspended: None, states: Vec::new(), outline: Outline::default(), proved: 0, visited: 0 }
    }

    /// Did the last call end at its limit on time or on states, so that the next one will go on from there?
    pub fn is_paused(&self) -> bool {
        self.suspended.is_some()
    }

    /// The states that were visited since the search began.
    pub fn visited(&self) -> u64 {
        self.visited
    }
}

impl<S: State> Resumable<S> {
    /// Begins again, unless the paused search is of this question.
    fn match_to(&mut self, terms: &Terms<S>) {
        let (starts, goals) = (terms.problem.starts, terms.problem.goal.states());
        let units = terms.costs.map(|costs| costs.moves.weight_units());
        let outline = Outline { version: terms.settings.version, ends: [starts.len(), goals.len()], units };
        let states = || [starts, goals].into_iter().chain(terms.dead_lists()).flatten();
        if !(self.is_paused() && self.outline == outline && self.states.iter().eq(states())) {
            *self = Self { states: states().copied().collect(), outline, ..Self::new() };
        }
    }
}

impl<S: State, B: BorrowMut<Buffers<S>>, E: Report> Question<'_, S, B, E> {
    /// Looks for a shortest path until the limit on time or on states, and keeps its place in `search`. The same question
    /// then goes on from there, with fresh limits. Each stop gives the lower bound so far.
    ///
    /// The path is the same however the work is cut up. The search is best first, on one thread, under the question's
    /// heuristic or else the space's lower bound. It looks at the limits every 64 states or so, and visits at least those.
    ///
    /// It begins again if the ends or the dead states differ, if the question is of another [`Search`](crate::Search), or
    /// if [the space has changed](crate::Solver::space_mut). A goal test must stay the same.
    ///
    /// ```
    /// use wavemeet::{Resumable, Search, from_fn};
    ///
    /// let line = from_fn(|n: u32| [n + 1]);
    /// let (each_frame, mut search) = (Search::new(&line).max_states(100), Resumable::new());
    /// let mut frames = 1;
    /// let mut solved = each_frame.ask(&[0]).to(&[1000]).resume(&mut search);
    /// while search.is_paused() {
    ///     assert!(solved.cost_bound().unwrap() <= 1000);
    ///     (solved, frames) = (each_frame.ask(&[0]).to(&[1000]).resume(&mut search), frames + 1);
    /// }
    /// assert!(solved.distance() == Some(1000) && frames > 5);
    /// ```
    pub fn resume(mut self, search: &mut Resumable<S>) -> E::Answer<Path<S>> {
        search.match_to(&self.terms);
        let Resumable { suspended, proved, visited, .. } = search;
        let solved = self.terms.with_budget(|limits| {
            self.terms.require_ends()?;
            let job = limits.untimed();
            self.terms.part(self.terms.problem.starts, &[], &job).run(&mut self.buffers.borrow_mut().0, |context| {
                let solved = slices::run(context, Slice { limits, suspended }, proved)?;
                *visited += job.visited();
                Ok(context.with_path(solved).map(|path| Path { visited: *visited, ..path }))
            })
        });
        E::answer(conclude(solved))
    }
}

impl<S> Default for Resumable<S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S> fmt::Debug for Resumable<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Resumable")
            .field("is_paused", &self.is_paused())
            .field("visited", &self.visited)
            .finish_non_exhaustive()
    }
}
