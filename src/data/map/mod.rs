//! Turns the rows of a grid's map into walls, marks and costs, a row at a time.

mod builder;
mod cell_costs;
mod cells;
mod options;
mod walls;

pub(crate) use builder::{Builder, MAX_SIDE, Map, from_rows};
pub(crate) use cell_costs::CostRule;
pub(crate) use cells::{WALL_NUMBER, one_character, one_each, shows_open_cells, unflipped, width};
pub(crate) use options::MapOptions;
