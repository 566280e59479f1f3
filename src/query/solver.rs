//! Many questions in a row, without allocating.

use std::fmt;

use super::context::Costs;
use super::question::{Buffers, Question};
use super::search::Search;
use super::terms::Terms;
use crate::search::bfs::Bfs;
use crate::search::outcome::Outcome;
use crate::space::rules::{Space, Weighted};
use crate::store::side::Storage;
use crate::store::weighted::Halt;

/// Asks one [`Search`] many questions on one thread, reusing its buffers.
///
/// Once the buffers have grown, a breadth-first or bidirectional question that stays small allocates nothing, and in a
/// space bounded by 2^23 it clears nothing either. There it also keeps up to 32 MiB of nodes from a search by cost. A panic
/// in the space's code leaves the solver usable.
///
/// ```
/// use wavemeet::{Search, from_fn};
///
/// let ring = from_fn(|n: u32| [(n + 1) % 100, (n + 99) % 100]).bounded(100).undirected();
/// let search = Search::new(&ring).bidirectional();
/// let mut solver = search.solver();
/// assert_eq!(solver.path(1, 98).found(), Some(&[1, 0, 99, 98][..]));
/// assert_eq!((0..100).filter_map(|goal| solver.distance(0, goal).found()).max(), Some(50));
/// ```
pub struct Solver<'a, P: Space> {
    pub(super) search: Search<'a, P>,
    buffers: Buffers<P::State>,
}

impl<'a, P: Space> Search<'a, P> {
    /// A solver, which can ask any [`Question`] and keeps its buffers from one to the next. Make one for each thread.
    pub fn solver(&self) -> Solver<'a, P> {
        self.clone().into_solver()
    }

    /// Like [`solver`](Self::solver), where only one is needed. If the search owns its space, the solver can change it.
    pub fn into_solver(self) -> Solver<'a, P> {
        Solver { search: self, buffers: Buffers(Bfs::new(Storage::MANY_QUERIES)) }
    }
}

impl<P: Space> Solver<'_, P> {
    /// Begins a question from any of `starts`.
    #[inline]
    pub fn ask<'s: 'q, 'q>(&'s mut self, starts: &'q [P::State]) -> Question<'q, P::State, &'s mut Buffers<P::State>> {
        Question::new(self.search.terms(starts), &mut self.buffers)
    }

    /// Like [`ask`](Self::ask), but each answer is a `Result`, whose error is a bad weight or a sum that cannot be kept.
    /// It goes by cost even if the space lacks [`Space::as_weighted`].
    #[inline]
    pub fn ask_by_cost<'s: 'q, 'q>(
        &'s mut self,
        starts: &'q [P::State],
    ) -> Question<'q, P::State, &'s mut Buffers<P::State>, Halt>
    where
        P: Weighted,
    {
        let costs = Some(Costs::new(self.search.space()));
        Question::new(Terms { costs, ..self.search.terms(starts) }, &mut self.buffers)
    }

    /// Like [`ask`](Self::ask), but each answer is a `Result`.
    #[cfg(feature = "puzzles")]
    pub(crate) fn ask_fallibly<'q>(&'q mut self, starts: &'q [P::State]) -> super::question::Fallible<'q, P::State> {
        Question::new(self.search.terms(starts), &mut self.buffers)
    }

    /// The space that is searched.
    pub fn space(&self) -> &P {
        self.search.space()
    }

    /// The space, to be changed between questions, or `None` if it is borrowed or something else holds it too.
    pub fn space_mut(&mut self) -> Option<&mut P> {
        let space = self.search.space.get_mut()?;
        self.search.settings.clear_cache();
        Some(space)
    }

    /// A shortest path from `start` to `goal`, both included, lent until the next question.
    pub fn path(&mut self, start: P::State, goal: P::State) -> Outcome<&[P::State]> {
        self.ask(&[start]).to(&[goal]).path().outcome
    }

    /// The moves of a shortest path from `start` to `goal`.
    pub fn distance(&mut self, start: P::State, goal: P::State) -> Outcome<u32> {
        self.ask(&[start]).to(&[goal]).distance().outcome
    }
}

/// A clone has buffers of its own.
impl<P: Space> Clone for Solver<'_, P> {
    fn clone(&self) -> Self {
        self.search.solver()
    }
}

impl<P: Space> fmt::Debug for Solver<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("search", &self.search).finish_non_exhaustive()
    }
}
