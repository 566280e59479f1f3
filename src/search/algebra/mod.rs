//! Shortest paths where moves commute, with no search.
//!
//! The order of such moves does not change where they lead. So a path is a count `x` of each move, with
//! `x · moves = goal − start`, and a shortest one has the least `Σ cost · x`. Call such counts a *solution*, and their
//! cost the *free distance*. Finding it is decoding a linear code, and `decoder` picks the way that suits the moves.
//!
//! Dead states can only lengthen a path. So the free distance is a lower bound, and is the answer if some order of a best
//! solution avoids them.
//!
//! The decoders know only the positions of dials, and are compiled once. `commuting` turns states into positions.

pub(crate) mod bound;
mod code;
pub(crate) mod commuting;
mod counters;
pub(crate) mod decoder;
mod echelon;
mod kernel;
pub(crate) mod levels;
mod modular;
mod multinomial;
mod order;
pub(crate) mod paths;
mod rows;
mod runs;
mod simplex;
mod singles;
mod solutions;
mod solve;
mod stages;
mod trellis;
mod value;
mod walsh;
