//! A file of questions, answered in parallel and written in order as they finish.

mod order;

use std::borrow::Cow;
use std::io;
use std::sync::Mutex;

use super::answer::{Answer, End};
use super::controls::Controls;
use super::many::{Asker, ManyPairs};
use super::options::Query;
use super::output::{Format, Output};
use super::puzzle::Puzzle;
use super::spaces::Solvers;
use crate::data::{PuzzleError, message, quoted, states};
use crate::formats::Source;
use crate::formats::pairs::{Batch, Pair, PairsFile, Question};
use crate::runtime::threads::lock;
use crate::runtime::vec::{BudgetedVec, BudgetedWriter};
use crate::{Budget, Stop};
use order::{Queue, Written};

/// The most text whose pairs share their work. That is about a million pairs of words.
const SHARED_BYTES: usize = 16 << 20;

/// Why a run ended before its file did.
pub(super) enum Broke {
    Input(PuzzleError),
    Output(io::Error),
}

impl From<Stop> for Broke {
    fn from(reason: Stop) -> Self {
        Self::Input(reason.into())
    }
}

/// Returns the exit status.
pub(super) fn run(
    puzzle: &Puzzle,
    source: &Source,
    query: &Query,
    controls: &Controls,
    output: &mut Output,
    budget: &Budget,
) -> Result<u8, Broke> {
    let mut many = ManyPairs::new(puzzle, query, controls, budget);
    let batch_bytes = if many.shares_work() { SHARED_BYTES.min(budget.memory_limit() / 32) } else { 0 };
    let mut file = PairsFile::open(source, batch_bytes, budget).map_err(Broke::Input)?;
    let lines = Lines { puzzle, file: source.name(), format: output.format };
    let is_bad = |question: &Question| {
        let solvers = &mut Solvers::default();
        lines.ask(question, &mut Asker::without_search(puzzle, query, controls, budget, solvers)).0.message().is_some()
    };
    let queue = Mutex::new(Queue::new(output, query.quiet));
    let warn = |note: &str| lock(&queue).remark("warning", &controls.style().apply(note));
    let (mut answered, mut notes, mut counts_steps) = (0, Vec::new(), !puzzle.has_costs());
    while let Some(batch) = file.next_batch(is_bad, &mut notes, budget).map_err(Broke::Input)? {
        if counts_steps && batch.has_diagonals() {
            notes.push(message!(
                "the scenario's lengths count a diagonal as √2, as {OPT_OCTILE} does, but these answers count steps"
            ));
            counts_steps = false;
        }
        let pair_at = |place: usize| batch.get(place).likely_pair();
        notes.drain(..).chain(many.prepare(batch.len(), &pair_at)).for_each(|note| warn(&note));
        many.run(batch.len(), &pair_at, &|places, asker| {
            let mut written = Written::default();
            for &place in places {
                let question = batch.get(place);
                let (mut answer, ends) = match asker.known(place) {
                    Some(answer) => (answer, question.likely_pair().map_or([None, None], |pair| pair.map(Some))),
                    None => lines.ask(&question, asker),
                };
                answer.name_options(controls.style());
                lines.write(&mut answer, ends, || label(&batch, &question, ends), &mut written.bytes, budget)?;
                written.end_line(answered + place, answer);
            }
            lock(&queue).add(written).map_err(Broke::Output)
        })?;
        answered += batch.len();
        lock(&queue).output.answers.flush().map_err(Broke::Output)?;
    }
    budget.check()?;
    Ok(lock(&queue).finish(budget.elapsed()))
}

/// What stands for a question in a line of text.
fn label<'a>(batch: &Batch, question: &Question<'a>, ends: Pair) -> Cow<'a, str> {
    match ends {
        [Some(start), Some(goal)] if !batch.is_plain() => format!("{start} {goal}").into(),
        _ if states::check_length(question.text).is_err() => quoted(question.text).into(),
        _ => question.text.trim().into(),
    }
}

/// How each line is answered.
struct Lines<'a> {
    puzzle: &'a Puzzle,
    file: &'a str,
    format: Format,
}

impl Lines<'_> {
    /// Answers a line, and also returns its ends.
    fn ask<'a>(&self, question: &Question<'a>, asker: &mut Asker) -> (Answer, Pair<'a>) {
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
        let place = |message: &mut String| *message = format!("{}, line {}: {message}", self.file, question.line);
        asked.0.warnings.iter_mut().for_each(place);
        if let End::Error(message) = &mut asked.0.end {
            place(message);
        }
        asked
    }

    /// Appends an answer to `bytes`. One that does not fit in memory becomes a stopped answer.
    fn write<'a>(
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
