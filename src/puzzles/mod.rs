//! The built-in puzzles.
//!
//! Each is a space that a [`Search`](crate::Search) can take, and [`Search::auto`](crate::Search::auto) gives it its
//! fastest method. Its [`Notation`] reads and writes its states, and names its moves.
//!
//! Each has a cargo feature, which builds it from data in memory: `words`, `lock`, `switches`, `grid`, `slide`, `perm`
//! and `graph`. The feature `puzzles` has them all, and adds the readers of files, patterns, pictures and the cache.

#[cfg(any(feature = "graph", feature = "words"))]
mod adjacency;
#[cfg(feature = "puzzles")]
pub(crate) mod custom;
#[cfg(feature = "puzzles")]
pub(crate) mod erased;
#[cfg(feature = "puzzles")]
pub(crate) mod family;
#[cfg(feature = "graph")]
pub(crate) mod graph;
#[cfg(feature = "grid")]
pub(crate) mod grid;
#[cfg(feature = "lock")]
pub(crate) mod lock;
mod notation;
#[cfg(feature = "puzzles")]
mod pattern;
#[cfg(feature = "perm")]
pub(crate) mod perm;
#[cfg(feature = "puzzles")]
mod picture;
#[cfg(any(feature = "perm", feature = "slide"))]
mod ranks;
#[cfg(feature = "puzzles")]
pub(crate) mod raster;
#[cfg(feature = "puzzles")]
pub(crate) mod report;
#[cfg(feature = "slide")]
pub(crate) mod slide;
#[cfg(feature = "puzzles")]
pub(crate) mod spec;
#[cfg(feature = "switches")]
pub(crate) mod switches;
#[cfg(any(feature = "perm", feature = "slide"))]
mod table_cache;
#[cfg(feature = "words")]
pub(crate) mod words;
#[cfg(any(feature = "lock", feature = "switches"))]
mod wrapping;

pub use crate::data::{Message, PuzzleError};
#[cfg(feature = "puzzles")]
pub use crate::{files::cache::Cache, formats::Source};
#[cfg(feature = "graph")]
pub use graph::{Graph, GraphOptions, Vertex};
#[cfg(feature = "grid")]
pub use grid::{Grid, Legend, Steps, Voxels};
#[cfg(feature = "lock")]
pub use lock::{Lock, Mechanism, Turn};
pub use notation::Notation;
#[cfg(feature = "perm")]
pub use perm::{Metric, Perm, PermRules};
#[cfg(feature = "slide")]
pub use slide::Slide;
#[cfg(feature = "switches")]
pub use switches::{Lights, Presses, Switches};
#[cfg(feature = "words")]
pub use words::{
    WordBench, WordBenchIndex, WordBenchOptions, WordBenchRow, WordDrawOptions, WordGraph, WordList, WordListOptions,
    WordStats, WordStatsOptions, WordStatsRow,
};
#[cfg(feature = "puzzles")]
pub use {pattern::Pattern, picture::Picture};
