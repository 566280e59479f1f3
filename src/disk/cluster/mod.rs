//! Spreads a census on disk over processes. They meet in [`handshake`], and timely dataflow then carries their updates.

mod handshake;
pub(crate) mod hosts;
pub(super) mod link;
mod stream;
