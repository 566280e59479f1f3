//! What counts as a word, and the words of a list.

mod by_length;
mod excluded;
mod language;
mod spelling;

pub(crate) use by_length::{Forms, ListOptions, Take, WordsByLength};
pub(crate) use language::Language;
pub(crate) use spelling::{Letters, MAX_LETTERS, Spelling, is_word};
