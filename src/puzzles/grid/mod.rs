//! Grids: a move is one of a set of steps, to an open cell.

mod costs;
mod family;
mod jump_points;
mod legend;
mod lines;
mod notation;
pub(crate) mod options;
mod space;
mod steps;
mod terrain;

pub use legend::Legend;
pub use space::Grid;
pub use steps::Steps;
