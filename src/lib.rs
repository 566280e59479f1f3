//! Finds the fewest moves in graphs that are never written down.
//!
//! A puzzle is a type for its states and a function that gives their moves. Here is a whole one, in which jugs of 3 and
//! 5 litres must measure out 4:
//!
//! ```
//! use wavemeet::{ValueSearch, from_value_moves};
//!
//! #[derive(Clone, PartialEq, Eq, Hash)]
//! struct Jugs { small: u8, large: u8 }
//!
//! let moves = from_value_moves(|&Jugs { small, large }| {
//!     let (up, down) = (small.min(5 - large), large.min(3 - small));
//!     [
//!         ("fill small", Jugs { small: 3, large }),
//!         ("fill large", Jugs { small, large: 5 }),
//!         ("empty small", Jugs { small: 0, large }),
//!         ("empty large", Jugs { small, large: 0 }),
//!         ("pour into large", Jugs { small: small - up, large: large + up }),
//!         ("pour into small", Jugs { small: small + down, large: large - down }),
//!     ]
//! });
//! let path = ValueSearch::new(moves).path_where(&Jugs { small: 0, large: 0 }, |jugs| jugs.large == 4).found().unwrap();
//! assert_eq!((path.distance(), path.labels()[0]), (6, "fill large"));
//! ```
//!
//! - A [`ValueSearch`] takes states that are any `Clone + Eq + Hash` value, and [`ValueSpace`] is the trait behind
//!   [`from_value_fn`] and [`from_value_moves`]. States that are packed into integers are faster, and use the rest.
//! - [`Space`] is the trait behind [`from_fn`], and [`Fields`] packs its states. [`Reversible`] and [`LowerBound`] unlock
//!   faster methods, and [`Audit`] tests all their promises.
//! - [`Search`] sets the method and the limits, and asks the questions. Each ends in an [`Outcome`]: found and
//!   shortest, proved unreachable, or stopped.
//! - A [`Solver`] keeps its buffers from one [`Question`] to the next. A [`DistanceTable`] answers by looking up.
//! - An [index](Search::indexed) answers repeated questions about one space in microseconds.
//! - A running program can [resume](Question::resume) a search each frame, go to the [nearest](Question::nearest) place,
//!   follow a field [toward a goal](Question::backward), or settle for [a good path](Question::path_within).
//! - A [`DialSpace`] states its moves as data, which lets a search answer for 10^200 states. It needs the feature
//!   `dials`.
//! - Moves may have a [`Cost`]. See [`from_weighted_fn`] for packed states, and [`from_weighted_value_fn`] for values.
//! - A [`SavedTable`] outlives its process, and a [`DiskStore`] holds a census that is too large for memory.
//!   Both need the feature `storage`.
//! - The `puzzles` module has each built-in puzzle as a type, under a feature of its own such as `grid`. The feature
//!   `puzzles`, which is on by default, has them all, and the `request` module that answers the command line.

#![cfg_attr(not(feature = "puzzles"), allow(dead_code, reason = "some helpers serve only one feature"))]

#[cfg(feature = "any-puzzle")]
mod data;
#[cfg(feature = "storage")]
mod disk;
mod files;
#[cfg(feature = "puzzles")]
mod formats;
mod kernels;
#[cfg(feature = "puzzles")]
mod options;
#[cfg(feature = "any-puzzle")]
pub mod puzzles;
mod query;
#[cfg(feature = "puzzles")]
pub mod request;
mod runtime;
mod search;
mod space;
mod store;
#[cfg(test)]
mod tests;
mod values;

#[cfg(feature = "cluster")]
pub use disk::cluster::hosts::Cluster;
#[cfg(feature = "storage")]
pub use disk::store::DiskStore;
#[cfg(feature = "storage")]
pub use files::cache::Cache;
#[cfg(feature = "storage")]
pub use files::error::StorageError;
pub use files::fingerprint::{Fingerprint, Fingerprinted};
pub use query::approximate::ApproximatePath;
pub use query::backward::Backward;
pub use query::check::Checked;
#[cfg(feature = "puzzles")]
pub(crate) use query::indexes::IndexSettings;
pub use query::indexes::IndexSummary;
pub use query::nearest::Nearest;
pub use query::pattern_table::PatternTable;
#[doc(hidden)]
pub use query::precompiled::precompiled;
#[cfg(feature = "puzzles")]
pub(crate) use query::question::Fallible;
pub use query::question::Question;
pub use query::resumable::Resumable;
#[cfg(feature = "storage")]
pub use query::saved::SavedTable;
pub use query::search::Search;
pub use query::shortest_paths::ShortestPaths;
pub use query::solved::Solved;
pub use query::solver::Solver;
pub use query::table::{DistanceTable, Verdict};
pub use query::top_paths::TopPaths;
pub use runtime::budget::Budget;
pub use runtime::cancel::Cancel;
pub use runtime::progress::Progress;
pub use runtime::stop::Stop;
#[cfg(feature = "switches")]
pub(crate) use search::algebra::commuting::Commuting;
pub use search::census::Census;
pub use search::count::BigCount;
#[cfg(any(feature = "perm", feature = "slide"))]
pub(crate) use search::deepening::RoundEnd;
#[cfg(feature = "grid")]
pub(crate) use search::index::hierarchy::{AnyHierarchy, new_hierarchy};
#[cfg(feature = "grid")]
pub(crate) use search::index::job::NoIndex;
#[cfg(any(feature = "grid", feature = "words"))]
pub(crate) use search::index::job::{BuiltIndex, IndexJob};
#[cfg(any(feature = "grid", feature = "words"))]
pub(crate) use search::index::route::{Index, Route};
#[cfg(feature = "grid")]
pub(crate) use search::map::Map;
pub use search::outcome::{Method, Outcome, Path, Proof};
pub use search::strategy::{Class, Strategy};
pub use search::task::{Solution, Task};
pub use search::trace::{Trace, TraceRow};
pub use space::audit::{Audit, Fault};
pub use space::cells::Cells;
pub use space::closure::{FnSpace, from_fn, from_labelled_fn, from_weighted_fn};
pub use space::cost::{Cost, CostError};
#[cfg(feature = "dials")]
pub use space::dial_space::DialSpace;
#[cfg(feature = "dials")]
pub use space::dials::moves::DialMove;
#[cfg(feature = "dials")]
pub use space::dials::structure::{DialError, Dials};
pub use space::direction::Direction;
pub use space::fields::Fields;
#[cfg(feature = "dials")]
pub use space::flips::Flips;
pub use space::hexagons::Hexagons;
pub use space::labels::Labelled;
pub use space::plane::{Corners, Plane};
pub use space::rules::{LowerBound, Reversible, Space, Weighted};
pub use space::state::State;
pub use space::structure::Structure;
pub use space::units::Units;
pub use space::weight::Weight;
#[cfg(any(feature = "perm", feature = "slide"))]
pub(crate) use store::dead::DeadSet;
pub use store::state_set::StateSet;
pub use store::weighted::Halt;
pub use values::all_paths::ValuePaths;
pub use values::closure::{FnValueSpace, from_value_fn, from_value_moves, from_weighted_value_fn};
pub use values::path::ValuePath;
pub use values::question::ValueQuestion;
pub use values::resumable::ValueResumable;
pub use values::search::ValueSearch;
pub use values::space::ValueSpace;
pub use values::weights::LabelCosts;
pub use values::whole_space::ValueTable;

/// Runs the README's example with the other documentation tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadMe;

/// Runs the manual's examples too.
#[cfg(all(doctest, feature = "puzzles"))]
#[doc = include_str!("../docs/embedding.md")]
#[doc = include_str!("../docs/symmetry.md")]
#[doc = include_str!("../docs/costs.md")]
#[doc = include_str!("../docs/answers.md")]
#[doc = include_str!("../docs/indexes.md")]
struct Manual;
