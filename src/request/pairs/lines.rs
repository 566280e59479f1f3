//! The answer to each line of a file of questions.

use std::borrow::Cow;
use std::io;

use crate::data::PuzzleError;
use crate::formats::pairs::{Pair, Question};
use crate::request::answer::{Answer, End};
use crate::request::many::Asker;
use crate::request::output::Format;
use crate::request::puzzle::Puzzle;
use crate::runtime::vec::{BudgetedVec, BudgetedWriter};
use crate::{Budget, Stop};

/// Why a run ended before its file did.
pub(in crate::request) enum Broke {
    Input(PuzzleError),
    Output(io::Error),
}

impl From<Stop> for Broke {
    fn from(reason: Stop) -> Self {
        Self::Input(reason.into())
    }
}

/// How each line is answered.
pub(super) struct Lines<'a> {
    pub puzzle: &'a Puzzle,
    pub file: &'a str,
    pub format: Format,
}

impl Lines<'_> {
    /// Answers a line, and also returns its ends.
    pub fn ask<'a>(&self, question: &Question<'a>, asker: &mut Asker) -> (Answer, Pair<'a>) {
        let sizes = question.map_size.zip(self.puzzle.map_size()).filter(|(declared, own)| declared != own);
        let mut ask = |ends: Pair<'a>| {
            if let Some(((height, width), (rows, columns))) = sizes {
                let fault = format!(
                    "the scenario is for a map of {height} × {width} cells, but this one has {rows} × {columns}"
                );
                return (Answer::error(fault), ends);
            }
            (asker.ask(ends), ends)
        };
        let mut asked = question.pair.map_or_else(|fault| (Answer::error(fault.to_owned()), [None, None]), &mut ask);
        if let Some(row) = asked.0.message().and(question.second_reading) {
            asked = Some(ask(row)).filter(|again| again.0.message().is_none()).unwrap_or(asked);
        }
        (self.placed(asked.0, question.line), asked.1)
    }

    /// Makes an answer's messages name their line.
    pub fn placed(&self, mut answer: Answer, line: usize) -> Answer {
        let place = |message: &mut String| *message = format!("{}, line {line}: {message}", self.file);
        answer.warnings.iter_mut().for_each(place);
        if let End::Error(message) = &mut answer.end {
            place(message);
        }
        answer
    }

    /// Appends an answer to `bytes`. One that does not fit in memory becomes a stopped answer.
    pub fn write<'a>(
        &self,
        answer: &mut Answer,
        ends: Pair,
        label: impl Fn() -> Cow<'a, str>,
        bytes: &mut BudgetedVec<u8>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let write = |answer: &Answer, out: &mut BudgetedWriter| match self.format {
            Format::Json => answer.write_pair_json(ends, out),
            Format::Text => answer.write_line(&label(), out),
        };
        let before = bytes.len();
        if write(answer, &mut BudgetedWriter { bytes, budget }).is_err() {
            bytes.as_vec_mut().truncate(before);
            answer.fail(Stop::Memory.into());
            let free = Budget::unlimited(&self.puzzle.memory_budget);
            write(answer, &mut BudgetedWriter { bytes, budget: &free }).map_err(|_| Stop::Memory)?;
        }
        Ok(())
    }
}
