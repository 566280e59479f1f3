//! Reads the rules of a permutation puzzle, and files of scrambles.

mod blocks;
mod derived;
mod json;
mod scrambles;
mod tws;

pub(crate) use scrambles::{Scramble, scrambles};

use super::text::Text;
use crate::Budget;
use crate::data::permutations::Definition;
use crate::data::{PuzzleError, refuse};

pub(crate) fn read(text: &Text, budget: &Budget) -> Result<Definition, PuzzleError> {
    match blocks::lines(text, budget).next() {
        Some((_, words)) if matches!(words[0], "Name" | "Set") => tws::read(text, budget),
        None => refuse!("{} holds no rules", text.name),
        _ => json::read(text, budget),
    }
}
