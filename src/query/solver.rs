//! Many questions in a row, without allocating.

use super::search::Search;
use crate::search::bfs::{Bfs, Goal};
use crate::search::outcome::Outcome;
use crate::space::rules::Space;
use crate::store::side::{Keep, Storage};

/// Asks one [`Search`] many questions on one thread, reusing its buffers.
///
/// Once the buffers have grown, a breadth-first or bidirectional question that stays small allocates nothing, and in a
/// space bounded by 2^23 it clears nothing either. A panic in the space's code leaves the solver usable.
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
    search: &'a Search<'a, P>,
    bfs: Bfs<P::State>,
}

impl<'a, P: Space> Solver<'a, P> {
    pub(super) fn new(search: &'a Search<'a, P>) -> Self {
        Self { search, bfs: Bfs::new(Storage::MANY_QUERIES) }
    }

    /// A shortest path from `start` to `goal`, both included, lent until the next question.
    pub fn path(&mut self, start: P::State, goal: P::State) -> Outcome<&[P::State]> {
        self.path_between(&[start], &[goal])
    }

    /// A shortest path from any of `starts` to any of `goals`, lent until the next question.
    pub fn path_between(&mut self, starts: &[P::State], goals: &[P::State]) -> Outcome<&[P::State]> {
        self.solve(starts, goals, Keep::Path).map(|_| &self.bfs.path[..])
    }

    /// The fewest moves from `start` to `goal`.
    pub fn distance(&mut self, start: P::State, goal: P::State) -> Outcome<u32> {
        self.solve(&[start], &[goal], Keep::Nothing)
    }

    fn solve(&mut self, starts: &[P::State], goals: &[P::State], keep: Keep) -> Outcome<u32> {
        let problem = self.search.problem(starts, Goal::States(goals), keep);
        let solved = self.bfs.solve(problem, self.search.plan, None, &self.search.budget());
        self.bfs.release();
        solved.outcome
    }
}
