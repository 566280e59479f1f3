//! Reads a grid's map a row at a time, so that a large one is never held as text.

mod arrays;
mod builder;
mod cell_costs;
mod cells;
mod drawing;
mod file;
mod image;
mod sizes;
mod table;
mod tiled;
mod walls;

pub(crate) use builder::{MAX_SIDE, Map, MapOptions, from_rows};
pub(crate) use cell_costs::CostRule;
pub(crate) use cells::one_each;
pub(crate) use file::read;
