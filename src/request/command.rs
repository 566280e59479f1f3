//! Runs one command line: loads the puzzle, answers, and writes the answer.

use std::io::{self, Write};

use super::admit::refusal;
use super::controls::Controls;
use super::options::Request;
use super::output::{Format, Output};
use super::pairs;
use super::puzzle::Puzzle;
use crate::Stop;
use crate::data::{PuzzleError, refuse};
use crate::runtime::memory::MemoryBudget;

/// Answers a request as the command line does, and returns the exit status.
///
/// Answers go to `answers`, and warnings and errors to `messages`. Only here may a request have `pairs`, or `-` for a
/// file. Nothing is kept afterwards, and nothing is indexed that one question does not need.
///
/// ```
/// use wavemeet::request::{Controls, Format, Request, run_command};
///
/// let request = Request::from_json(r#"{"puzzle": "lock", "pairs": ["00 11", "000 905"], "no_path": true}"#);
/// let mut answers = Vec::new();
/// let status = run_command(&request, &Controls::new(), Format::Text, &mut answers, &mut std::io::sink())?;
/// assert_eq!((status, &answers[..]), (0, &b"00 11: 2 moves\n000 905: 6 moves\n"[..]));
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
/// Those of `answers`.
pub fn run_command(
    request: &Request,
    controls: &Controls,
    format: Format,
    answers: &mut (dyn Write + Send),
    messages: &mut (dyn Write + Send),
) -> io::Result<u8> {
    let controls = &controls.for_command_line();
    let mut output = Output { format, cancel: controls.cancel.as_ref(), answers, messages };
    let (query, memory_budget) = (&request.query, MemoryBudget::default());
    let mut limits = controls.limits(query);
    // With pairs, the request's time limit is for each line, and the host's for the whole run.
    let scrambles = query.own.file("scrambles");
    if query.pairs.is_some() || scrambles.is_some() {
        limits.time = controls.ceilings.time;
    }
    let budget = controls.budget(limits, &memory_budget);
    let puzzle = match check(request, controls).and_then(|()| Puzzle::read_for_one_request(request, controls, &budget))
    {
        Ok(puzzle) => puzzle,
        Err(failure) => return output.write(&refusal(request, controls, failure)),
    };
    let warn = |output: &mut Output, warning: &str| {
        if !query.quiet {
            output.tell("warning", warning);
        }
    };
    puzzle.warnings().for_each(|warning| warn(&mut output, warning));
    if let Some(source) = query.pairs.as_ref().or(scrambles) {
        let run = if scrambles.is_some() { pairs::scrambles::run } else { pairs::run };
        return match run(&puzzle, source, query, controls, &mut output, &budget) {
            Ok(status) => Ok(status),
            Err(pairs::Broke::Output(error)) => Err(error),
            Err(pairs::Broke::Input(failure)) => output.write(&refusal(request, controls, failure)),
        };
    }
    let mut answer = puzzle.answer_admitted(request, controls, &budget);
    std::mem::take(&mut answer.warnings).iter().for_each(|warning| warn(&mut output, warning));
    // Every process of a cluster has the answer, and the first gives it. Any other speaks only of a failure.
    if query.rank > Some(0) && answer.message().is_none() && matches!(answer.stopped(), None | Some(Stop::Depth)) {
        return Output { answers: &mut io::sink(), ..output }.write(&answer);
    }
    output.write(&answer)
}

fn check(request: &Request, controls: &Controls) -> Result<(), PuzzleError> {
    let query = &request.query;
    if let Some(fault) = &request.fault {
        refuse!("{fault}");
    } else if request.name.is_some() || request.forget {
        refuse!("a command keeps nothing, so it takes no name");
    } else if request.files().filter(|&file| file == "-").count() > 1 {
        refuse!("only one file can be standard input");
    } else if controls.without_files && (request.files().next().is_some() || query.hosts.is_some()) {
        refuse!("files cannot be opened here; give their lines as lists");
    } else if query.hosts.is_some() && query.store.is_none() {
        refuse!("{OPT_HOSTS} needs {OPT_STORE}, a folder for this process alone");
    } else if query.pairs.is_some() && (query.start.is_some() || query.own.text("scramble").is_some()) {
        refuse!("{OPT_PAIRS} gives the start on each line; name a goal for all lines with {OPT_TO}");
    } else if query.own.file("scrambles").is_some() && query.start.is_some() {
        refuse!("{OPT_SCRAMBLES} gives each start; name a goal for all with {OPT_TO}");
    }
    Ok(query.question().map(drop)?)
}
