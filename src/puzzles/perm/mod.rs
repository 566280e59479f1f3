//! Permutation puzzles: a move rearranges pieces, and may turn them.
//!
//! The [`rules`] give a [`group`] of moves, and a question's starts add the [`pieces`]. A space small enough is then
//! [`ranked`] into a bit vector, and any other is [`packed`] into hashed states. [`pancakes`] have a method of their own,
//! and any other hard position is for [`deep`].

mod built_in;
mod coordinate;
mod deep;
#[cfg(feature = "puzzles")]
mod family;
mod group;
mod lanes;
#[cfg(feature = "puzzles")]
pub(crate) mod options;
mod packed;
mod pancakes;
mod pieces;
mod puzzle;
mod ranked;
mod rules;
mod states;
mod stickers;
mod turns;

pub use puzzle::Perm;
pub use rules::{Metric, PermRules};
