//! The methods: the level loop, A*, guided search, iterative deepening, dead-end filling, Dijkstra's method and
//! decision diagrams.

mod a_star;
pub(crate) mod bfs;
pub(crate) mod branches;
mod buckets;
pub(crate) mod census;
mod corridors;
pub(crate) mod cost_problem;
pub(crate) mod cost_task;
pub(crate) mod count;
pub(crate) mod deepening;
pub(crate) mod diagram;
mod dials;
pub(crate) mod dijkstra;
pub(crate) mod estimate;
pub(crate) mod free_paths;
mod guided;
mod long_arithmetic;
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
