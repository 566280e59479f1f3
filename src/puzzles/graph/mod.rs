//! Graphs given as a list of edges between named vertices.

mod arcs;
mod family;
mod names;
pub(crate) mod options;
mod space;

pub use space::{Graph, GraphOptions};
