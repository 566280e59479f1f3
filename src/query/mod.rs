//! The typed API: every question is asked here.

pub(crate) mod search;
pub(crate) mod solver;
pub(crate) mod table;
