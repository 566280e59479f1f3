//! A request's keys: the table that declares them, and how they are read and checked.

mod applies;
mod fields;
mod general;
mod parse;
mod puzzles;
mod question;

pub use general::general_options;
pub(super) use general::{Breadth, Query, Setup};
pub use parse::Request;
pub use puzzles::puzzle_specs;
pub(super) use question::QuestionKind;
