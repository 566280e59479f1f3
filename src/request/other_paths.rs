//! Puts into an answer what is not just a shortest path: the nearest place, the next paths, or a good one.

use super::answer::{End, NearestFields, RankedPath};
use super::reply::Reply;
use super::spaces::Asked;
use crate::data::{PuzzleError, refuse};
use crate::{Cost, Fallible, Nearest, Outcome, State, Stop};

impl<S: State> Reply<'_, S> {
    pub(super) fn nearest(&mut self, question: Fallible<S>) -> Result<(), PuzzleError> {
        let solved = question.nearest()?;
        if let Outcome::Stopped { reason: Stop::NoHeuristic, .. } = solved.outcome {
            refuse!("{OPT_NEAREST} needs listed goals in a map, a lock or a sliding puzzle, or else a heuristic");
        }
        let Some(Nearest { path, gap, proof }) = self.answer.settle(solved) else { return Ok(()) };
        self.describe(path.states(), self.asked.budget)?;
        if let Some(proof) = proof {
            let answer = &mut *self.answer;
            let (distance, cost, (states, moves)) =
                (path.distance(), answer.cost.take(), answer.path.take().unwrap_or_default());
            (answer.end, answer.distance) = (End::Unreachable(proof), None);
            answer.nearest = Some(Box::new(NearestFields { gap, distance, cost, states, moves }));
        }
        Ok(())
    }

    pub(super) fn top(&mut self, question: Fallible<S>) -> Result<(), PuzzleError> {
        let (Asked { query, budget, .. }, mut paths) = (*self.asked, question.top_paths());
        while self.answer.ranked.len() as u64 != query.top.unwrap_or(1)
            && let Some(solved) = paths.next_solved().transpose()?
        {
            let is_first = self.answer.ranked.is_empty();
            let path = match solved.outcome {
                Outcome::Unreachable(_) if !is_first => break,
                Outcome::Found(path) if !is_first => path,
                // The first path is still a shortest one.
                Outcome::Stopped { reason, .. } if !is_first => {
                    self.answer.end = End::Stopped(reason);
                    break;
                }
                _ => match self.answer.settle(solved) {
                    Some(path) => path,
                    None => break,
                },
            };
            self.answer.distance = self.answer.distance.or(Some(path.distance()));
            let (states, budget) = (path.states(), &budget.untimed());
            let (states, moves) = (self.space.texts(states, budget)?, self.space.move_names(states, budget)?);
            self.answer.ranked.push(RankedPath { length: path.cost(), states, moves }, budget)?;
        }
        self.answer.has_steps = self.space.puzzle.cells().is_some();
        Ok(())
    }

    pub(super) fn all_states(&mut self, question: Fallible<S>) -> Result<(), PuzzleError> {
        let Some(states) = self.answer.settle(question.all_states()?) else { return Ok(()) };
        Ok(self.list_in_order(&states, self.asked.budget).map(drop)?)
    }

    pub(super) fn within(&mut self, question: Fallible<S>) -> Result<(), PuzzleError> {
        let solved = question.path_within(self.asked.query.within.map_or(1.0, Cost::to_f64))?;
        let Some(path) = self.answer.settle(solved) else { return Ok(()) };
        self.answer.end = End::Approximate;
        match self.answer.has_costs {
            true => self.answer.cost = Some(path.cost()),
            false => self.answer.lower_bound = path.lower_bound().try_into().ok(),
        }
        Ok(self.describe(path.states(), self.asked.budget)?)
    }
}
