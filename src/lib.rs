//! Finds the fewest moves in graphs that are never written down.
//!
//! A puzzle is a packed integer for each state and a function that gives its successors. Here is a whole one, in which
//! jugs of 3 and 5 litres must measure out 4:
//!
//! ```
//! use wavemeet::{Fields, Search, from_fn};
//!
//! let jugs = Fields::<u32>::new([4, 6]).unwrap();
//! let space = from_fn(|state| {
//!     let (a, b) = (jugs.get(state, 0), jugs.get(state, 1));
//!     let (to_b, to_a) = (a.min(5 - b), b.min(3 - a));
//!     [[3, b], [a, 5], [0, b], [a, 0], [a - to_b, b + to_b], [a + to_a, b - to_a]].map(|next| jugs.pack(next))
//! });
//! let path = Search::new(&space).path_where(&[jugs.pack([0, 0])], |state| jugs.get(state, 1) == 4);
//! assert_eq!(path.found().unwrap().distance(), 6);
//! ```
//!
//! - [`Space`] is the trait behind [`from_fn`]. [`Reversible`] and [`LowerBound`] unlock faster methods, and [`Audit`]
//!   tests all their promises.
//! - [`Search`] sets the method and the limits, and asks the questions. Each ends in an [`Outcome`]: found and
//!   shortest, proved unreachable, or stopped.
//! - [`Solver`] and [`DistanceTable`] serve many questions about one space.
//! - With the `puzzles` feature, which is on by default, the `puzzles` module has locks and word lists as spaces, and
//!   the `request` module answers the JSON requests of the command line for every built-in puzzle.

mod engine;
#[cfg(feature = "puzzles")]
pub mod puzzles;
#[cfg(feature = "puzzles")]
pub mod request;
mod space;
#[cfg(test)]
mod tests;
#[cfg(feature = "puzzles")]
mod text;

pub use engine::all_paths::PathCount;
pub use engine::census::Census;
pub use engine::graph::Direction;
pub use engine::outcome::{Method, Outcome, Path, Proof, Stop};
pub use engine::search::{AllPaths, Search};
pub use engine::solver::Solver;
pub use engine::table::{DistanceTable, Verdict};
pub use engine::trace::{Trace, TraceRow};
pub use engine::watch::{Cancel, Progress};
pub use space::{Audit, Fault, Fields, FnSpace, LowerBound, Reversible, Space, State, from_fn};

/// Runs the README's example with the other documentation tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadMe;
