//! The built-in puzzles as public types.

#![cfg(feature = "puzzles")]

mod perm;
mod slide;
