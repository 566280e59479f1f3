//! From the texts of a request to the states of a space.

use crate::data::PuzzleError;
use crate::puzzles::erased::AnyPuzzle;
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, State};

/// Reads states, and leaves out those that are well formed but not in the space.
pub(super) fn parse_all<'a, S: State>(
    puzzle: &dyn AnyPuzzle<S>,
    texts: impl Iterator<Item = &'a str>,
    budget: &Budget,
) -> Result<BudgetedVec<S>, PuzzleError> {
    let mut states = BudgetedVec::default();
    for (turn, text) in texts.enumerate() {
        if turn % 16 == 15 {
            budget.check()?;
        }
        states.extend(puzzle.parse(text)?.as_slice(), budget)?;
    }
    Ok(states)
}

/// Reads one line of a file of states.
pub(super) fn parse_line<S: State>(puzzle: &dyn AnyPuzzle<S>, line: &str) -> Result<Option<S>, String> {
    puzzle.parse(line).map_err(text_of)
}

/// A message in which options are still to be named.
pub(super) fn text_of(error: PuzzleError) -> String {
    if let PuzzleError::Input(message) = error { message.0 } else { error.to_string() }
}
