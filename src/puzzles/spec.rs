//! What a built-in puzzle declares so that requests and the command line can name it.

use super::family::Family;
use crate::Budget;
use crate::data::numbered_edges::NumberedEdges;
use crate::data::{PuzzleError, Weights};
use crate::files::cache::Cache;
use crate::options::{OptionSpec, Values};

/// Describes a built-in puzzle: its name, its help and its own options.
///
/// [`puzzle_specs`](crate::request::puzzle_specs) has an example.
#[derive(Clone, Copy, Debug)]
pub struct PuzzleSpec {
    pub(crate) name: &'static str,
    pub(crate) help: &'static str,
    pub(crate) state_help: &'static str,
    pub(crate) examples: &'static [&'static str],
    /// A key that two puzzles share must take the same kind of value in both.
    pub(crate) options: &'static [OptionSpec],
    pub(crate) load: fn(Loading) -> Result<Box<dyn Family>, PuzzleError>,
}

/// The option of each puzzle that can have an index.
pub(crate) const INDEX: OptionSpec =
    OptionSpec::flag("index", "Build an index first, and answer many questions far sooner");

/// The arguments of a puzzle's `load` function.
pub(crate) struct Loading<'a> {
    /// The puzzle's own options, except those that are given with each question.
    pub options: &'a Values,
    /// Costs that a program gave as numbers, to a puzzle that has an option for costs.
    pub costs: Option<&'a Weights>,
    /// Edges that a program gave as numbers, to a graph.
    pub numbered_edges: Option<&'a NumberedEdges>,
    pub cache: Option<Cache>,
    /// Whether it is worth building indexes that a single question does not need.
    pub many_questions: bool,
    /// Collects warnings about the files.
    pub notes: &'a mut Vec<String>,
    pub budget: &'a Budget<'a>,
}

impl PuzzleSpec {
    /// The value of a request's `puzzle`, and the command line's subcommand.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// One line that says what the puzzle is.
    pub fn help(&self) -> &'static str {
        self.help
    }

    /// How a state is written, usually by example.
    pub fn state_help(&self) -> &'static str {
        self.state_help
    }

    /// Examples of the arguments that follow its name on the command line.
    pub fn examples(&self) -> &'static [&'static str] {
        self.examples
    }

    /// The options that it takes besides the [general ones](crate::request::general_options).
    pub fn options(&self) -> &'static [OptionSpec] {
        self.options
    }

    pub(crate) fn option(&self, key: &str) -> Option<&'static OptionSpec> {
        self.options.iter().find(|option| option.key == key)
    }
}
