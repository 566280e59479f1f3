//! A* on a map, with the space's moves and bound inlined, and one word for each cell.
//!
//! It is [delta-stepping](super::stepping) for a bounded space whose totals fit in 64 bits, and takes about half the time.
//! It searches from the goals, so a cell's total is its cost to go, and the route is read by walking down the totals from
//! the start.
//!
//! On terrain with four steps it takes whole [`tiles`] in place of [`cells`], which is several times quicker.

mod cells;
mod reading;
mod search;
mod tiles;

pub(super) use search::{narrow_units, new};
