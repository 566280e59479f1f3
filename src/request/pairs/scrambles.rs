//! A file of scrambles, answered one after another, each on all the threads.

use super::lines::{Broke, Lines};
use super::order::{Queue, Written};
use crate::Budget;
use crate::formats::Source;
use crate::request::answer::Answer;
use crate::request::controls::Controls;
use crate::request::many::Asker;
use crate::request::options::Query;
use crate::request::output::Output;
use crate::request::puzzle::Puzzle;
use crate::request::spaces::Solvers;

/// Returns the exit status.
pub(in crate::request) fn run(
    puzzle: &Puzzle,
    source: &Source,
    query: &Query,
    controls: &Controls,
    output: &mut Output,
    budget: &Budget,
) -> Result<u8, Broke> {
    let starts = puzzle.family.scrambles(source, query.to.iter().next(), budget).map_err(Broke::Input)?;
    let (lines, solvers) = (Lines { puzzle, file: source.name(), format: output.format }, &mut Solvers::default());
    let (mut queue, mut asker) =
        (Queue::new(output, query.quiet), Asker::new(puzzle, query, controls, budget, solvers));
    for (turn, entry) in starts.entries.iter().enumerate() {
        budget.check()?;
        let (ends, mut written) = ([entry.start.as_deref().ok(), None], Written::default());
        let mut answer = match &entry.start {
            Ok(_) => lines.placed(asker.ask(ends), entry.line),
            Err(fault) => Answer::error(fault),
        };
        answer.id = serde_json::value::to_raw_value(&entry.name).ok();
        answer.name_options(controls.style());
        lines.write(&mut answer, ends, || entry.name.as_str().into(), &mut written.bytes, budget)?;
        written.end_line(turn, answer);
        queue.add(written).and_then(|()| queue.output.answers.flush()).map_err(Broke::Output)?;
    }
    Ok(queue.finish(["scramble", "scrambles"], budget.elapsed()))
}
