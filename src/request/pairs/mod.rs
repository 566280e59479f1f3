//! A file of questions, answered in parallel and written in order as they finish.

mod lines;
mod order;
pub(super) mod scrambles;

use std::borrow::Cow;
use std::sync::Mutex;

use super::controls::Controls;
use super::many::{Asker, ManyPairs};
use super::options::Query;
use super::output::Output;
use super::puzzle::Puzzle;
use super::spaces::Solvers;
use crate::Budget;
use crate::data::{message, quoted, states};
use crate::formats::Source;
use crate::formats::pairs::{Batch, Pair, PairsFile, Question};
use crate::runtime::threads::lock;
pub(super) use lines::Broke;
use lines::Lines;
use order::{Queue, Written};

/// The most text whose pairs share their work. That is about a million pairs of words.
const SHARED_BYTES: usize = 16 << 20;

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
        lines
            .ask(question, &mut Asker::new(puzzle, query, controls, budget, solvers).without_search())
            .0
            .message()
            .is_some()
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
    Ok(lock(&queue).finish(["pair", "pairs"], budget.elapsed()))
}

/// What stands for a question in a line of text.
fn label<'a>(batch: &Batch, question: &Question<'a>, ends: Pair) -> Cow<'a, str> {
    match ends {
        [Some(start), Some(goal)] if !batch.is_plain() => format!("{start} {goal}").into(),
        _ if states::check_length(question.text).is_err() => quoted(question.text).into(),
        _ => question.text.trim().into(),
    }
}
