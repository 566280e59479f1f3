//! Word-parallel moves for each [`Structure`](crate::Structure): whole words of a bit vector advance in one instruction.

#[cfg(feature = "dials")]
mod dials;
#[cfg(feature = "dials")]
mod flips;
pub(crate) mod isa;
pub(crate) mod kernel;
#[cfg(feature = "dials")]
pub(crate) mod parity;
#[cfg(feature = "perm")]
pub(crate) mod power_sums;
pub(crate) mod relax;
#[cfg(feature = "dials")]
pub(crate) mod sweep;
pub(crate) mod tiles;
pub(crate) mod windows;
