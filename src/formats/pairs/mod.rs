//! Reads a file of questions, each a start and a goal.

mod batch;
mod file;
mod scenario;

pub(crate) use batch::{Batch, Pair, Question};
pub(crate) use file::PairsFile;
