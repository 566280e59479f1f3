//! Grids: a move is one of a set of steps, to an open cell.

mod family;
pub(crate) mod image;
mod legend;
mod notation;
pub(crate) mod options;
mod space;
mod steps;

pub use image::Picture;
pub use legend::Legend;
pub use space::Grid;
pub use steps::Steps;
