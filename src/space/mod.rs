//! The rules of a puzzle: packed states, the moves between them, and what may be promised about both.

pub(crate) mod audit;
pub(crate) mod closure;
pub(crate) mod fields;
pub(crate) mod rules;
pub(crate) mod state;
