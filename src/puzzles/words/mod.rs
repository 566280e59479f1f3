//! Word ladders: a move changes one letter, and must lead to a word of the list.
//!
//! A [`WordList`] only sorts its words by length. A [`WordGraph`] packs them (`packed`) and lists its edges (`index`).

mod all_pairs;
mod bench;
#[cfg(feature = "storage")]
mod cached;
mod compact;
mod diameter;
mod distance_index;
mod draw;
mod export;
#[cfg(feature = "puzzles")]
mod family;
mod graph;
mod many_pairs;
mod multi_source;
#[cfg(feature = "puzzles")]
mod reports;

mod index;
mod keys;
mod list;
mod measure;
mod notation;
#[cfg(feature = "puzzles")]
pub(crate) mod options;
mod packed;
mod probe;
mod stats;
mod unlisted;

pub use bench::{WordBench, WordBenchIndex, WordBenchOptions, WordBenchRow};
pub use draw::WordDrawOptions;
pub use graph::WordGraph;
pub use list::{WordList, WordListOptions};
pub use stats::{WordStats, WordStatsOptions, WordStatsRow};
