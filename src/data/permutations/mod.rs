//! The definition of a permutation puzzle, and sequences of its moves.

mod definition;
mod notation;

pub(crate) use definition::{Cell, Definition, MAX_MOVES, MAX_PLACES, Orbit, Transform, check_permutation, generators};
pub(crate) use notation::{PRIMES, parse_moves};
