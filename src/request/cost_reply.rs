//! Asks a question that goes by cost through the typed API, and puts the result into an answer.

use super::answer::End;
use super::lists::{Costs, Paths};
use super::options::{Breadth, Query, QuestionKind};
use super::reply::{NO_DIAGRAM, ONE_WAY_ONLY, Reply};
use super::spaces::Asked;
use crate::data::{PuzzleError, option_name, refuse};
use crate::{CostQuestion, Halt, Method, State, Stop};

/// Refuses what does not go with costs, or needs them.
pub(super) fn check_costs(has_costs: bool, question: QuestionKind, query: &Query) -> Result<(), String> {
    let key = match question {
        _ if !has_costs && query.max_cost.is_some() => {
            refuse!("{OPT_MAX_COST} needs moves that have costs; these have {OPT_MAX_DEPTH}")
        }
        _ if !has_costs => return Ok(()),
        QuestionKind::Census => "census",
        QuestionKind::Sample => "sample",
        QuestionKind::Trace => "trace",
        QuestionKind::SaveTable => "save_table",
        _ if query.table.is_some() => "table",
        _ if query.max_depth.is_some() => {
            refuse!("{OPT_MAX_DEPTH} counts moves, so it does not go with costs; use {OPT_MAX_COST}")
        }
        _ => return Ok(()),
    };
    refuse!("{} goes by levels of moves, so it does not go with costs", option_name(key))
}

impl From<Halt> for PuzzleError {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Stopped(reason) => reason.into(),
            Halt::Failed(error) => error.into(),
        }
    }
}

impl<S: State> Reply<'_, S> {
    pub fn ask_by_cost(&mut self, question: CostQuestion<S>) -> Result<(), PuzzleError> {
        let Asked { query, guide, .. } = *self.asked;
        let question = query.max_cost.into_iter().fold(question, CostQuestion::max_cost);
        let question = match query.method {
            _ if guide.deepening => refuse!("deepening does not go with costs"),
            None | Some(Breadth::Auto) => question,
            Some(Breadth::OneWay) => question.one_way(),
            Some(Breadth::BothWays) if question.is_reversible() => question.bidirectional(),
            Some(Breadth::BothWays) => refuse!("{ONE_WAY_ONLY}"),
            Some(Breadth::Diagram) if question.can_have_diagram() => question.diagram(),
            Some(Breadth::Diagram) => refuse!("{OPT_METHOD} {NO_DIAGRAM}"),
        };
        guide.follow_by_cost(question, query, |question| match self.answer.question {
            QuestionKind::Path => self.cheapest_path(question),
            QuestionKind::Count | QuestionKind::All => self.count_cheapest(question),
            QuestionKind::Hint => self.cheapest_hint(question),
            QuestionKind::Check => self.check_cost(question),
            QuestionKind::Distances => self.costs(question),
            _ => unreachable!("no other question goes with costs"),
        })
    }

    fn cheapest_path(&mut self, question: CostQuestion<S>) -> Result<(), PuzzleError> {
        if !self.needs_path() {
            self.answer.settle_cost(question.cost()?);
            return Ok(());
        }
        let path = self.answer.settle_cost(question.path()?);
        self.give_path(path.unwrap_or_default())
    }

    fn count_cheapest(&mut self, question: CostQuestion<S>) -> Result<(), PuzzleError> {
        let Some(paths) = self.answer.settle_cost(question.all_paths()?) else { return Ok(()) };
        self.answer.count = Some(paths.count().to_decimal(self.asked.budget)?);
        if self.asked.query.all {
            self.list_paths(Paths::cheapest(self.space, paths, self.starts[0], self.asked.budget)?);
        }
        Ok(())
    }

    fn cheapest_hint(&mut self, question: CostQuestion<S>) -> Result<(), PuzzleError> {
        let Some(next) = self.answer.settle_cost(question.hint()?) else { return Ok(()) };
        Ok(self.list_next(&next, self.asked.budget)?)
    }

    fn check_cost(&mut self, question: CostQuestion<S>) -> Result<(), PuzzleError> {
        let path = self.read_path()?;
        let checked = question.check(&path.states)?;
        self.answer.settle_cost(checked.cheapest().clone());
        self.give_verdict(&path, checked.verdict()).cost = checked.path_cost();
        Ok(())
    }

    fn costs(&mut self, question: CostQuestion<S>) -> Result<(), PuzzleError> {
        self.answer.method = Some(Method::Table);
        let table = question.costs()?;
        self.answer.end = if table.is_complete() { End::Complete } else { End::Stopped(Stop::Cost) };
        if let Some((file, picture)) = self.image() {
            picture.costs(&table).save(file, self.asked.budget)?;
        }
        Ok(self.list_distances(|space| Ok(Box::new(Costs { space: space.clone(), table })))?)
    }
}
