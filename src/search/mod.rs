//! The methods: the level loop, the best-first loop, iterative deepening, indexes, algebra and decision
//! diagrams, and the scheduler that gives them turns.

pub(crate) mod a_star;
#[cfg(feature = "dials")]
pub(crate) mod algebra;
pub(crate) mod any_strategy;
mod best_first;
pub(crate) mod bfs;
pub(crate) mod census;
mod cost_guides;
pub(crate) mod cost_problem;
pub(crate) mod count;
pub(crate) mod deepening;
#[cfg(feature = "dials")]
pub(crate) mod diagram;
#[cfg(feature = "dials")]
pub(crate) mod dials;
pub(crate) mod dijkstra;
pub(crate) mod estimate;
pub(crate) mod first_moves;
mod guided;
pub(crate) mod index;
mod levels;
mod long_arithmetic;
pub(crate) mod map;
#[cfg(feature = "puzzles")]
pub(crate) mod moves_in_batches;
mod nearest_goal;
pub(crate) mod outcome;
pub(crate) mod path_layers;
mod queue;
mod routes;
pub(crate) mod slices;
pub(crate) mod solve;
mod step_buffers;
pub(crate) mod stepping;
pub(crate) mod strategy;
pub(crate) mod task;
#[cfg(test)]
mod tests;
pub(crate) mod tight_edges;
pub(crate) mod trace;
mod tree;
pub(crate) mod turns;
mod walk;
mod weighted_a_star;
mod width;
