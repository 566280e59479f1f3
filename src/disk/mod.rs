//! A census that keeps its levels on disk, in one process or several.
//!
//! The states are divided into *parts*, and each part has one process as its owner. A level takes the same three steps
//! as in memory:
//!
//! 1. **Expand.** A thread reads one part of the frontier, and sends the neighbours to their parts as *updates*.
//! 2. **Exchange.** Updates reach their owner's [`inbox`], which spills to disk when it is full.
//! 3. **Absorb.** A thread takes one part's updates, drops the known states, and writes the rest as the next frontier.
//!
//! This is Korf's delayed duplicate detection. [`dense`] and [`sparse`] are the two ways to lay out a part.

pub(crate) mod census;
mod chunk;
#[cfg(feature = "cluster")]
pub(crate) mod cluster;
mod dense;
mod exchange;
mod folder;
mod inbox;
mod layout;
mod levels;
mod manifest;
mod places;
mod plan;
mod rows;
mod segments;
mod sparse;
pub(crate) mod store;
