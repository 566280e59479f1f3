//! Graphs given as a list of edges between named vertices.

mod arcs;
#[cfg(feature = "puzzles")]
mod family;
#[cfg(feature = "puzzles")]
mod files;
mod layout;
mod names;
#[cfg(feature = "puzzles")]
pub(crate) mod options;
mod space;
mod texts;
mod vertex;

pub use layout::GraphOptions;
pub use space::Graph;
pub use vertex::Vertex;
