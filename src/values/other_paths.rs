//! The questions about values whose path is not just a shortest one to a goal.

use super::path::ValuePath;
use super::question::{Answer, ValueQuestion};
use super::space::ValueSpace;
use super::table::Table;
use super::weights::Weights;
use crate::query::approximate::ApproximatePath;
use crate::query::nearest::Nearest;
use crate::query::ranking::Ranking;
use crate::query::solved::{Report, conclude};
use crate::query::top_paths::{item, next_in};

type PathOf<P> = ValuePath<<P as ValueSpace>::State, <P as ValueSpace>::Label>;

impl<P: ValueSpace, W: Weights<P>> ValueQuestion<'_, P, W> {
    /// See [`Question::nearest`](crate::Question::nearest). The gap is the [`heuristic`](Self::heuristic).
    pub fn nearest(self) -> Answer<P, W, Nearest<PathOf<P>>> {
        W::Error::answer(self.search(|question, asked| {
            Ok(question.nearest()?.map(|nearest| nearest.map(|path| self.play(asked, path))))
        }))
    }

    /// See [`Question::path_within`](crate::Question::path_within).
    pub fn path_within(self, factor: f64) -> Answer<P, W, ApproximatePath<P::State, P::Label>> {
        W::Error::answer(self.search(|question, asked| {
            Ok(question.path_within(factor)?.map(|ApproximatePath { path, lower_bound, .. }| {
                let ValuePath { path, labels } = self.play(asked, path);
                ApproximatePath { path, labels, lower_bound }
            }))
        }))
    }

    /// See [`Question::top_paths`](crate::Question::top_paths).
    pub fn top_paths(self) -> impl Iterator<Item = Result<PathOf<P>, W::Error>> {
        let mut kept = Some((Table::default(), Ranking::default()));
        std::iter::from_fn(move || {
            item(next_in(&mut kept, |(table, ranking)| {
                conclude(self.terms.run_again(table, self.weights(), |mut question, asked| {
                    Ok(question.next_ranked(ranking)?.map(|path| self.play(asked, path)))
                }))
            })?)
        })
    }
}
