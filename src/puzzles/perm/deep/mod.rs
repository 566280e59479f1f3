//! Solves hard positions of any permutation puzzle, by iterative deepening toward a ball round the goal.
//!
//! | module | gives |
//! |---|---|
//! | [`points`] | the puzzle as permutations of points, and a position as their colours |
//! | [`chain`] | whether the moves can solve a position at all |
//! | [`symmetries`] | the permutations of points that turn moves into moves |
//! | [`sequences`] | an automaton that refuses redundant sequences of moves |
//! | [`hashing`] | a hash that symmetric positions share, and the moves that update it |
//! | [`classes`] | the positions near the goal, exactly, one of each class |
//! | [`filters`] | for each distance, a Bloom filter of the positions within it |
//! | [`subgroup`], [`cosets`] | a cheaper filter for the last distance |
//! | [`ball`] | all of those for one puzzle, and when to add a filter |
//! | [`tree`] | the tree that the engine's deepening walks |
//!
//! `docs/methods.md` has the argument that no answer depends on a hash.

mod ball;
mod chain;
mod classes;
mod cosets;
mod filters;
mod hashing;
mod points;
mod sequences;
mod solve;
mod subgroup;
mod symmetries;
mod tree;

pub(super) use solve::{Means, Tables, solve};
