//! Reads a grid's map a row at a time, so that a large one is never held as text.

mod file;
mod layout;
mod rows;

pub(crate) use file::read;
pub(crate) use rows::{MAX_SIDE, Map, MapOptions, from_rows};
