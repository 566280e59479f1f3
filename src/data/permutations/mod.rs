//! The definition of a permutation puzzle, and sequences of its moves.

mod definition;
mod notation;

pub(crate) use definition::{Cell, Definition, MAX_MOVES, MAX_PLACES, Orbit, Transform, check_permutation, generators};
#[cfg(feature = "puzzles")]
pub(crate) use definition::{MAX_ORIENTATIONS, Set};
pub(crate) use notation::{PRIMES, parse_moves};
