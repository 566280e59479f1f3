//! Switch puzzles such as Lights Out: a press flips a fixed set of switches.
//!
//! Bit `row * columns + column` of a state is that switch, so a press is an XOR.

#[cfg(feature = "puzzles")]
mod family;
mod lights;
mod notation;
#[cfg(feature = "puzzles")]
pub(crate) mod options;
mod presses;
mod size;
mod space;

pub use lights::Lights;
pub use presses::Presses;
pub use space::Switches;
