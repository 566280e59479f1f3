//! The built-in puzzles.
//!
//! Each is a space that a [`Search`](crate::Search) can take, and [`Search::auto`](crate::Search::auto) gives it its
//! fastest method. Its [`Notation`] reads and writes its states, and names its moves.

mod adjacency;
pub(crate) mod custom;
pub(crate) mod erased;
pub(crate) mod family;
pub(crate) mod graph;
pub(crate) mod grid;
pub(crate) mod lock;
mod notation;
mod pattern;
pub(crate) mod perm;
mod picture;
mod ranks;
pub(crate) mod report;
pub(crate) mod slide;
pub(crate) mod spec;
pub(crate) mod switches;
pub(crate) mod words;
mod wrapping;

pub use crate::data::PuzzleError;
pub use crate::files::cache::Cache;
pub use crate::formats::Source;
pub use graph::{Graph, GraphOptions};
pub use grid::{Grid, Legend, Steps};
pub use lock::{Lock, Mechanism, Turn};
pub use notation::Notation;
pub use pattern::Pattern;
pub use perm::{Metric, Perm, PermRules};
pub use picture::Picture;
pub use slide::Slide;
pub use switches::{Lights, Presses, Switches};
pub use words::{
    WordBench, WordBenchOptions, WordBenchRow, WordDrawOptions, WordGraph, WordList, WordListOptions, WordStats,
    WordStatsOptions, WordStatsRow,
};
