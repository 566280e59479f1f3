//! The sweep for [`Dials`](crate::Dials), such as the wheels of a lock.
//!
//! The *inner* dials number the bits of a block, and the *outer* ones number the blocks. A move's outer steps say which
//! block it comes from. If it has no inner steps, that block is ORed in as it is. Otherwise the block is shifted under
//! a mask, once for each way in which the inner dials can wrap. A stretch is one row of blocks, along the last outer dial.
//!
//! The shifts are most of the work, and are seldom needed, because an inner move commutes with an outer one:
//!
//! ```text
//! block A     t ──inner──> t'
//!             │ outer      │ outer
//! block B     s ──inner──> s'
//! ```
//!
//! If `s` was reached from `t`, and block A has no dead state, then `t'` is visited no later than `s`, and the outer
//! move finds `s'` in time. A block whose new states all came that way is *covered*, and skips its own shifts.

mod rows;
mod sources;

pub(super) use sources::DialSweep;
