//! Moves that a file defines as sequences of others.

use std::collections::HashSet;

use crate::Budget;
use crate::data::permutations::{Definition, PRIMES, parse_moves};
use crate::data::{PuzzleError, quoted, refuse};

/// Adds the moves that are defined as sequences of others, which may themselves be derived, in any order.
pub(super) fn add(
    puzzle: &mut Definition,
    mut waiting: Vec<(String, String)>,
    budget: &Budget,
) -> Result<(), PuzzleError> {
    while let Some((first, _)) = waiting.first() {
        budget.check()?;
        // A sequence is ready once it names nothing that is still waiting. Otherwise `Uv` could be misread as `U`.
        let names: HashSet<&str> = waiting.iter().map(|(name, _)| name.as_str()).collect();
        let is_waiting =
            |word: &str| names.contains(word) || names.contains(word.trim_end_matches(|c: char| c.is_ascii_digit()));
        let is_ready = |(_, sequence): &(_, String)| {
            !sequence.split(|c: char| c.is_whitespace() || "[](),:.".contains(c) || PRIMES.contains(&c)).any(is_waiting)
        };
        let Some(ready) = waiting.iter().position(is_ready) else {
            refuse!("derived move {} rests on a move that is defined by itself", quoted(first));
        };
        let (name, sequence) = waiting.remove(ready);
        let turn =
            parse_moves(&sequence, puzzle).map_err(|fault| format!("derived move {}: {fault}", quoted(&name)))?;
        puzzle.named.push((name, turn));
    }
    Ok(())
}
