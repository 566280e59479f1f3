//! The states that a search has visited.

pub(crate) mod bits;
pub(crate) mod dead;
pub(crate) mod graph;
mod hashed;
mod marks;
pub(crate) mod moves;
pub(crate) mod side;
mod steps;
pub(crate) mod walk_back;
