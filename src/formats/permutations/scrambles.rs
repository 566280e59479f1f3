//! Reads a file of scrambles: twsearch's blocks, or a sequence of moves on each line.

use super::blocks;
use crate::Budget;
use crate::data::permutations::{Cell, Definition};
use crate::data::{PuzzleError, quoted, refuse};
use crate::formats::Text;

const BLOCKS: [&str; 5] = ["Scramble", "ScrambleState", "StartState", "ScrambleAlg", "CPOS"];

pub(crate) enum Scramble {
    Moves(String),
    Cells(Vec<Cell>),
}

/// Hands `take` the line of each entry, what it is called, and what it holds.
pub(crate) fn scrambles(
    text: &Text,
    puzzle: &Definition,
    budget: &Budget,
    mut take: impl FnMut(usize, String, Result<Scramble, PuzzleError>) -> Result<(), PuzzleError>,
) -> Result<(), PuzzleError> {
    let mut lines = blocks::lines(text, budget).filter(|(_, words)| !words[0].starts_with("//")).peekable();
    let has_blocks = lines.peek().is_some_and(|(_, words)| BLOCKS.contains(&words[0]));
    while let Some((number, words)) = lines.next() {
        let here = |fault: String| PuzzleError::from(fault).at_line(&text.name, number);
        if !has_blocks {
            let moves = without_numbering(&words, puzzle).join(" ");
            take(number, moves.clone(), Ok(Scramble::Moves(moves)))?;
            continue;
        } else if !BLOCKS[..4].contains(&words[0]) {
            return Err(here(format!("{} is not supported in a file of scrambles", quoted(words[0]))));
        }
        let block = blocks::until_end(&mut lines).map_err(here)?;
        let scramble = match (words[0], puzzle.sets.is_empty()) {
            ("ScrambleAlg", _) => {
                Ok(Scramble::Moves(Vec::from_iter(block.iter().map(|line| line.1.join(" "))).join("\n")))
            }
            (kind, false) => blocks::parts(&block, usize::from(kind == "Scramble"), puzzle, &text.name)
                .and_then(|parts| cells(&parts, puzzle).map(Scramble::Cells).map_err(here)),
            (kind, true) => Err(here(format!("{kind} names sets, so it needs rules from a .tws file or a KPuzzle"))),
        };
        take(number, words[words.len().min(2) - 1..].join(" "), scramble)?;
    }
    Ok(budget.check()?)
}

/// Timers list scrambles as `1. R U`. Where a move is named by a number, such a word is a move.
fn without_numbering<'a>(words: &'a [&'a str], puzzle: &Definition) -> &'a [&'a str] {
    let is_move = |name| puzzle.named.iter().any(|(own, _)| own == name);
    let number = words[0].strip_suffix(['.', ')']).filter(|&number| number.parse::<u32>().is_ok() && !is_move(number));
    &words[usize::from(number.is_some())..]
}

/// A set that is left out is solved.
fn cells(parts: &[blocks::Part], puzzle: &Definition) -> Result<Vec<Cell>, String> {
    let mut cells = puzzle.solved.clone().unwrap_or_default();
    for ((part, orbit), set) in parts.iter().zip(&puzzle.orbits).zip(&puzzle.sets) {
        for (place, number) in part.pieces.iter().enumerate() {
            let Ok(piece) = set.numbers.binary_search(number) else {
                refuse!("{} has a piece that the solved state lacks", quoted(&set.name));
            };
            let modulus = orbit.modulus(piece as u16);
            let Some(twist) = part.twist(place).or((modulus == 1).then_some(0)) else {
                refuse!("{} has ? for a piece whose orientation counts in the solved state", quoted(&set.name));
            };
            cells[orbit.places.start + place] = Cell { piece: piece as u16, twist: twist % modulus };
        }
    }
    Ok(cells)
}
