//! Graphs given as a list of edges between named vertices.

mod arcs;
#[cfg(feature = "puzzles")]
mod family;
#[cfg(feature = "puzzles")]
mod files;
mod names;
#[cfg(feature = "puzzles")]
pub(crate) mod options;
mod space;

pub use space::{Graph, GraphOptions};
