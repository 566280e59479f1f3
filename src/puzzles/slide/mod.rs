//! Sliding puzzles: a move slides a tile into the blank.
//!
//! Boards of up to 12 cells are [`ranked`] into a bit vector. Larger ones are [`packed`], and solved by iterative
//! deepening under [`patterns`].

mod board;
mod conflicts;
#[cfg(feature = "puzzles")]
mod family;
mod group;
#[cfg(feature = "puzzles")]
pub(crate) mod options;
mod packed;
mod partition;
mod patterns;
mod puzzle;
mod ranked;
mod tree;

pub use puzzle::Slide;
