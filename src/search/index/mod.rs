//! Indexes: what is worked out once about a space, so that each later question needs little or no search.
//!
//! Each implements [`Index`](route::Index). Two are here: dead-end filling, and the contraction hierarchy, which suits any
//! bounded space. A map and a word list bring their own.

pub(crate) mod branches;
mod contraction;
mod corridors;
pub(crate) mod hierarchy;
pub(crate) mod job;
mod links;
mod potentials;
pub(crate) mod route;
#[cfg(feature = "storage")]
mod stored;
mod top;
mod upward;
pub(crate) mod whole_space;
mod witness;
