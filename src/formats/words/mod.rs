//! Reads a word list, whether it is one word a line, a table, JSON or an array copied from a program.

mod columns;
mod json;
mod layout;

mod hunspell;
mod list;
mod spelling;
mod title;

pub(crate) use list::{ListOptions, WordsByLength};
pub(crate) use spelling::{MAX_LETTERS, Spelling, parse_language};
