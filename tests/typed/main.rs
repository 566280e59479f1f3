//! The built-in puzzles as public types.

#![cfg(feature = "puzzles")]

mod batches;
mod bounds;
mod costs;
mod first_programs;
mod graph;
mod grid;
mod lock;
mod pancakes;
mod perm;
mod search;
mod settings;
mod slide;
mod switches;
mod words;
