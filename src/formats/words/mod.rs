//! Reads a word list, whether it is one word a line, a table, JSON or an array copied from a program.

mod columns;
mod json;
mod layout;
mod letters;
mod list;
mod literal;
mod title;

pub(crate) use letters::{MAX_LETTERS, fold};
pub(crate) use list::{ListOptions, WordsByLength};
