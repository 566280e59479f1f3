//! Reads the definition of a permutation puzzle, and sequences of its moves.

mod definition;
mod file;
mod notation;

pub(crate) use definition::{Cell, Definition, MAX_MOVES, MAX_PLACES, Orbit, Transform};
pub(crate) use file::{generators, read};
pub(crate) use notation::parse_moves;
