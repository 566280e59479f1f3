//! The rules of a puzzle: packed states, the moves between them, and what may be promised about both.

pub(crate) mod audit;
mod audit_goals;
pub(crate) mod bits;
pub(crate) mod cells;
pub(crate) mod closure;
pub(crate) mod cost;
pub(crate) mod depth_first;
#[cfg(feature = "dials")]
pub(crate) mod dial_space;
#[cfg(feature = "dials")]
pub(crate) mod dials;
pub(crate) mod direction;
pub(crate) mod edges;
pub(crate) mod fields;
#[cfg(feature = "dials")]
pub(crate) mod flips;
pub(crate) mod hexagons;
pub(crate) mod labels;
pub(crate) mod lattice;
pub(crate) mod plane;
pub(crate) mod rules;
pub(crate) mod span;
pub(crate) mod state;
pub(crate) mod structure;
pub(crate) mod symmetry;
pub(crate) mod units;
pub(crate) mod weight;
