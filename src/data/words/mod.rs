//! What counts as a word, and the words of a list.

mod by_length;
mod language;
mod spelling;

pub(crate) use by_length::{ListOptions, WordsByLength};
pub(crate) use language::Language;
pub(crate) use spelling::{MAX_LETTERS, Spelling, is_word};
