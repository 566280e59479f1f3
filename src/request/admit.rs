//! Refuses a request before any question is asked.

use super::answer::Answer;
use super::controls::Controls;
use super::options::Request;
use crate::data::{PuzzleError, refuse};

/// Checks what a request may not do when it comes from a program and not from the command line.
pub(super) fn admit(request: &Request, controls: &Controls) -> Result<(), PuzzleError> {
    if let Some(fault) = &request.fault {
        refuse!("{fault}");
    } else if request.name.is_some() || request.forget {
        refuse!("{OPT_NAME} goes with a session, and {OPT_FORGET} with a name");
    } else if request.query.pairs.is_some() {
        refuse!("pairs goes with the command line only; send one request for each pair");
    } else if request.query.own.file("scrambles").is_some() {
        refuse!("scrambles goes with the command line only; send one request for each scramble");
    } else if request.query.hosts.is_some() {
        refuse!("hosts goes with the command line only");
    }
    match request.files().find(|&file| file == "-" || controls.without_files) {
        Some("-") => refuse!("a request cannot read standard input; give the file's lines as a list"),
        Some(file) => refuse!(
            "files cannot be opened here, and {} names one; give any lines as a list",
            crate::data::quoted(file)
        ),
        None => Ok(request.query.question().map(drop)?),
    }
}

/// The answer to a request that failed before any question was asked.
pub(super) fn refusal(request: &Request, controls: &Controls, failure: PuzzleError) -> Answer {
    let question = request.query.question().unwrap_or_default();
    let mut answer =
        Answer { id: request.id.clone(), question, has_costs: request.setup.has_costs(), ..Answer::default() };
    answer.fail(failure);
    answer.name_options(controls.style());
    answer
}
