//! The plain data that puzzles are built from, and the errors and messages about it. Nothing here reads a file.
#![cfg_attr(not(feature = "puzzles"), allow(unused_imports, reason = "each puzzle uses only some of this"))]

mod charts;
pub(crate) mod costs;
mod error;
#[cfg(feature = "grid")]
pub(crate) mod map;
mod messages;
#[cfg(feature = "puzzles")]
pub(crate) mod numbered_edges;
pub(crate) mod numbers;
pub(crate) mod option_names;
#[cfg(feature = "perm")]
pub(crate) mod permutations;
pub(crate) mod states;
mod strings;
mod weights;
#[cfg(feature = "words")]
pub(crate) mod words;

pub(crate) use charts::{Bars, bar, seconds, widest, write_table};
pub(crate) use error::refuse;
pub use error::{Message, PuzzleError};
pub(crate) use messages::{Plain, alternatives, counted, grouped, push_number, quoted};
pub use option_names::OptionStyle;
pub(crate) use option_names::{message, option_name};
#[cfg(feature = "words")]
pub(crate) use strings::split_lines;
pub(crate) use strings::{BudgetedString, Strings, TextList};
pub(crate) use weights::Weights;
