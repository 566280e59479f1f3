//! The shortest path, the second shortest and so on, as an iterator.

use std::borrow::BorrowMut;
use std::fmt;

use super::question::{Buffers, Question};
use super::ranking::Ranking;
use super::solved::{Report, Solved, conclude};
use crate::search::outcome::{Outcome, Path};
use crate::space::cost::CostError;
use crate::space::state::State;
use crate::store::weighted::Halt;

/// The paths that repeat no state, shortest first. See [`Question::top_paths`].
#[must_use]
pub struct TopPaths<'q, S, B, E> {
    question: Question<'q, S, B, E>,
    /// `None` once the paths have ended.
    ranking: Option<Ranking<S>>,
}

impl<'q, S: State, B: BorrowMut<Buffers<S>>, E: Report> Question<'q, S, B, E> {
    /// The paths that repeat no state, shortest first. A path ends at its first goal, and is found when it is asked for.
    ///
    /// The limits on time and on states hold for each path. A limit ends the list with an error, so a list that just ends
    /// is whole, and an empty one proves that there is no path. Under a symmetry, no path repeats a class.
    ///
    /// ```
    /// let space = wavemeet::from_fn(|n: u32| [n + 1, n * 2]);
    /// let search = wavemeet::Search::new(&space);
    /// let paths = search.ask(&[2]).to(&[6]).top_paths().take(3).collect::<Result<Vec<_>, _>>()?;
    /// assert!(paths.iter().map(|path| path.states()).eq([&[2, 3, 6][..], &[2, 4, 5, 6], &[2, 3, 4, 5, 6]]));
    /// # Ok::<(), wavemeet::Stop>(())
    /// ```
    pub fn top_paths(self) -> TopPaths<'q, S, B, E> {
        TopPaths { question: self, ranking: Some(Ranking::default()) }
    }

    /// The path after those that `ranking` has given. It must have been used only for this question.
    pub(crate) fn next_ranked(&mut self, ranking: &mut Ranking<S>) -> Result<Solved<Path<S>>, CostError> {
        let (terms, bfs) = (&self.terms, &mut self.buffers.borrow_mut().0);
        conclude(
            terms
                .require_ends()
                .map_err(Halt::from)
                .and_then(|()| terms.run(bfs, |context| ranking.next(terms, context))),
        )
    }
}

impl<S: State, B: BorrowMut<Buffers<S>>, E: Report> TopPaths<'_, S, B, E> {
    /// The next path, or the proof or the limit that ends the list.
    pub(crate) fn next_solved(&mut self) -> Option<Result<Solved<Path<S>>, CostError>> {
        next_in(&mut self.ranking, |ranking| self.question.next_ranked(ranking))
    }
}

/// Has `find` go on with a ranking, and drops that unless it gives a path.
pub(crate) fn next_in<R, T>(
    ranking: &mut Option<R>,
    find: impl FnOnce(&mut R) -> Result<Solved<T>, CostError>,
) -> Option<Result<Solved<T>, CostError>> {
    let mut own = ranking.take()?;
    let solved = find(&mut own);
    *ranking = matches!(solved, Ok(Solved { outcome: Outcome::Found(_), .. })).then_some(own);
    Some(solved)
}

/// An ending as the item of a list of paths.
pub(crate) fn item<T, E: Report>(solved: Result<Solved<T>, CostError>) -> Option<Result<T, E>> {
    match solved.map(|solved| solved.outcome) {
        Ok(Outcome::Found(path)) => Some(Ok(path)),
        Ok(Outcome::Unreachable(_)) => None,
        Ok(Outcome::Stopped { reason, .. }) => Some(Err(reason.into())),
        Err(error) => Some(Err(Halt::from(error).into())),
    }
}

impl<S: State, B: BorrowMut<Buffers<S>>, E: Report> Iterator for TopPaths<'_, S, B, E> {
    type Item = Result<Path<S>, E>;

    fn next(&mut self) -> Option<Self::Item> {
        item(self.next_solved()?)
    }
}

impl<S: State, B, E> fmt::Debug for TopPaths<'_, S, B, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TopPaths").field("question", &self.question).finish_non_exhaustive()
    }
}
