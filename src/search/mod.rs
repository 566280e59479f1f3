//! The methods: the level loop, A*, guided search, iterative deepening, dead-end filling and Dijkstra's method.

mod a_star;
pub(crate) mod bfs;
pub(crate) mod branches;
mod buckets;
pub(crate) mod census;
pub(crate) mod cost_problem;
pub(crate) mod cost_task;
mod deepening;
pub(crate) mod dijkstra;
pub(crate) mod estimate;
mod guided;
mod open_list;
pub(crate) mod outcome;
pub(crate) mod path_layers;
mod radix_heap;
pub(crate) mod solve;
pub(crate) mod strategy;
pub(crate) mod task;
pub(crate) mod tight_edges;
pub(crate) mod trace;
mod walk;
