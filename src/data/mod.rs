//! The plain data that puzzles are built from, and the errors and messages about it. Nothing here reads a file.
#![cfg_attr(not(feature = "puzzles"), allow(unused_imports, reason = "each puzzle uses only some of this"))]

mod charts;
pub(crate) mod costs;
mod error;
#[cfg(feature = "grid")]
pub(crate) mod map;
mod messages;
pub(crate) mod numbers;
#[cfg(feature = "perm")]
pub(crate) mod permutations;
pub(crate) mod states;
mod strings;
mod weights;
#[cfg(feature = "words")]
pub(crate) mod words;

pub(crate) use charts::{Bars, bar, seconds, widest, write_table};
pub use error::PuzzleError;
pub(crate) use error::refuse;
pub(crate) use messages::{Plain, alternatives, counted, grouped, push_number, quoted};
pub(crate) use strings::{BudgetedString, Strings, TextList};
pub(crate) use weights::Weights;
