//! Combination locks: a move turns one wheel one step, wrapping round.

mod costs;
mod family;
mod notation;
pub(crate) mod options;
mod space;
mod symbols;

pub use space::{Lock, Turn};
