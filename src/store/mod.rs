//! The states that a search has visited.
//!
//! A [`side::Side`] is one end of a search. It keeps its states in one of three [`visited::VisitedSet`]s: [`marks`],
//! [`hashed`] or [`bits`]. A census of a bipartite space goes on in [`parity`], and a search by cost keeps its states in
//! [`settled`].

#[cfg(feature = "dials")]
pub(crate) mod automaton;
mod bins;
pub(crate) mod bits;
pub(crate) mod cell_totals;
pub(crate) mod dead;
pub(crate) mod dead_rules;
pub(crate) mod dead_words;
#[cfg(feature = "dials")]
mod dial_sets;
mod found;
pub(crate) mod graph;
mod hashed;
mod indexed;
pub(crate) mod level;
pub(crate) mod marks;
pub(crate) mod moves;
#[cfg(feature = "dials")]
pub(crate) mod parity;
mod push;
pub(crate) mod quotient;
pub(crate) mod reached;
mod scatter;
mod select;
pub(crate) mod settled;
mod shard;
pub(crate) mod side;
mod slots;
pub(crate) mod state_set;
mod steps;
#[cfg(feature = "dials")]
mod sweep;
#[cfg(test)]
mod tests;
pub(crate) mod tile_totals;
mod visited;
pub(crate) mod walk_back;
pub(crate) mod weighted;
mod window_lists;
mod windows;
