//! Reads a grid's map a row at a time, so that a large one is never held as text.

mod arrays;
mod cell_costs;
mod drawing;
mod file;
mod image;
mod lines;
mod rows;
mod table;
mod walls;

pub(crate) use cell_costs::CostRule;
pub(crate) use file::read;
pub(crate) use rows::{MAX_SIDE, Map, MapOptions, from_rows, one_each};
