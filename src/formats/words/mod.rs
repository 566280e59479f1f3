//! Reads a word list, whether it is one word a line, a table, JSON or an array copied from a program.

mod columns;
mod hunspell;
mod json;
mod layout;
mod list;
mod table;

pub(crate) use list::read;
