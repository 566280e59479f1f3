//! A puzzle whose states are Python objects and whose moves are Python functions.
//!
//! The thread that asks holds the GIL throughout. The functions give it up by themselves, and taking it back for each
//! call could wait 5 ms a state.

mod costs;
mod paths;
mod question;
mod rules;
mod state;

pub use paths::Paths;
pub use question::Question;
