//! Spaces whose states are the positions of several dials, and whose moves add to some of them.

pub(crate) mod distance;
pub(crate) mod layout;
pub(crate) mod moves;
pub(crate) mod structure;
