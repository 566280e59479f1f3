//! Reads a grid's map a row at a time, so that a large one is never held as text.

mod cell_costs;
mod file;
mod layout;
mod rows;
mod walls;

pub(crate) use cell_costs::CostRule;
pub(crate) use file::read;
pub(crate) use rows::{MAX_SIDE, Map, MapOptions, from_rows};
