//! Combination locks: a move turns one wheel or several.

#[cfg(feature = "puzzles")]
mod family;
mod mechanism;
mod notation;
#[cfg(feature = "puzzles")]
pub(crate) mod options;
mod space;
mod symbols;

pub use mechanism::{Mechanism, Turn};
pub use space::Lock;
