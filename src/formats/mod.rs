//! Turns bytes into plain data. Nothing here knows a space or a puzzle.
//!
//! A [`Reader`] turns a [`Source`] into lines of UTF-8, and a [`Text`] holds them all. [`table`] and [`json`] split text
//! into values. Each kind of input has its own module on top of these.
//!
//! A reader accounts for its file. It knows a form by positive evidence, and each field that could change the answer is
//! used or is the reason for an error. Where two readings differ, the error names both and the option that chooses. A
//! warning is only for what is left out without changing the answer.

pub(crate) mod edges;
pub(crate) mod json;
mod lines;
mod literal;
pub(crate) mod map;
pub(crate) mod pairs;
pub(crate) mod permutations;
mod pipe;
mod reader;
mod source;
pub(crate) mod table;
mod text;
pub(crate) mod turns;
pub(crate) mod words;

pub(crate) use reader::Reader;
pub use source::Source;
pub(crate) use text::Text;
