//! Times each method on seeded ladders of a word list.

mod chart;
mod comparison;
mod results;
mod run;

pub use results::{WordBench, WordBenchIndex, WordBenchRow};
pub use run::WordBenchOptions;
