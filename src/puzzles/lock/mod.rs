//! Combination locks: a move turns one wheel or several.

mod family;
mod mechanism;
mod notation;
pub(crate) mod options;
mod space;
mod symbols;

pub use mechanism::{Mechanism, Turn};
pub use space::Lock;
