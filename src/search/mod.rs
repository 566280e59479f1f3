//! The methods: the level loop, guided search, iterative deepening and dead-end filling.

pub(crate) mod bfs;

pub(crate) mod branches;
pub(crate) mod census;
mod deepening;
pub(crate) mod estimate;
mod guided;
pub(crate) mod outcome;
pub(crate) mod path_layers;
pub(crate) mod solve;
pub(crate) mod strategy;
pub(crate) mod task;
pub(crate) mod trace;
