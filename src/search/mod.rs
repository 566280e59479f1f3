//! The methods: the level loop, A*, guided search, iterative deepening and dead-end filling.

mod a_star;
pub(crate) mod bfs;
pub(crate) mod branches;
pub(crate) mod census;
mod deepening;
pub(crate) mod estimate;
mod guided;
mod open_list;
pub(crate) mod outcome;
pub(crate) mod path_layers;
mod radix_heap;
pub(crate) mod solve;
pub(crate) mod strategy;
pub(crate) mod task;
pub(crate) mod trace;
mod walk;
