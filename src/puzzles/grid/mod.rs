//! Grids: a move is one of a set of steps, to an open cell.

mod costs;
#[cfg(feature = "puzzles")]
mod family;
#[cfg(feature = "puzzles")]
mod files;
mod jump_points;
mod legend;
mod lines;
mod notation;
#[cfg(feature = "puzzles")]
pub(crate) mod options;
mod space;
mod steps;
mod subgoals;
mod terrain;
#[cfg(feature = "puzzles")]
mod voxel_family;
mod voxels;

pub use legend::Legend;
pub use space::Grid;
pub use steps::Steps;
pub use voxels::Voxels;
