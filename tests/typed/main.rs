//! The built-in puzzles as public types.

#![cfg(feature = "puzzles")]

mod graph;
mod perm;
mod slide;
