//! Reads the rules of a permutation puzzle, and files of scrambles.

mod blocks;
mod derived;
mod json;
mod scrambles;
mod tws;

pub(crate) use scrambles::{Scramble, scrambles};

use super::text::Text;
use crate::Budget;
use crate::data::PuzzleError;
use crate::data::permutations::Definition;

pub(crate) fn read(text: &Text, budget: &Budget) -> Result<Definition, PuzzleError> {
    match blocks::lines(text, budget).next() {
        Some((_, words)) if matches!(words[0], "Name" | "Set") => tws::read(text, budget),
        _ => json::read(text, budget),
    }
}
