//! The search engine. It knows no puzzle, no text and no terminal.
//!
//! [`waves`] holds the one level loop, which grows a [`side`] at a time. [`solve`], [`census`], [`table`] and
//! [`all_paths`] drive it to answer their questions, and [`search`] is the public face of them all.

pub(crate) mod all_paths;
pub(crate) mod bitmap;
#[cfg(feature = "puzzles")]
pub(crate) mod branches;
pub(crate) mod census;
pub(crate) mod crew;
mod deepening;
pub(crate) mod forced;
pub(crate) mod graph;
mod guided;
pub(crate) mod kernels;
pub(crate) mod memory;
pub(crate) mod outcome;
mod pages;
pub(crate) mod search;
pub(crate) mod side;
pub(crate) mod solve;
pub(crate) mod solver;
pub(crate) mod state_set;
mod system;
pub(crate) mod table;
pub(crate) mod trace;
pub(crate) mod watch;
pub(crate) mod waves;
