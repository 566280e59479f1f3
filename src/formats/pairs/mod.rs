//! Reads a file of questions, each a start and a goal.

mod file;
mod layout;

pub(crate) use file::PairsFile;
pub(crate) use layout::{Layout, Pair};
