//! Requests and answers: every question, on every built-in puzzle, for every front end.
//!
//! A [`Request`] is built key by key, or read from a JSON object. Its keys are the command line's long options, with `_`
//! for `-`. Nothing here prints, exits or panics on bad input: every request gets an [`Answer`].
//!
//! ```
//! use wavemeet::request::{Controls, Request, Session, Status};
//!
//! let request = Request::new("lock").with("start", "00").with("goal", "51").with("dead", ["01"]);
//! let answer = Session::new().answer(&request, &Controls::new());
//! assert_eq!((answer.status(), answer.distance()), (Status::Found, Some(6)));
//! ```
//!
//! A [`Session`] takes any request, and keeps what it has loaded. A [`Puzzle`] is one loaded puzzle, which may be a
//! space of your own. [`run_command`] is the whole of one command line.

mod admit;
mod answer;
mod batch;
mod bench;
mod changes;
mod command;
mod controls;
mod dead;
mod edge_columns;
mod guide;
mod host;
mod limits;
mod lists;
mod load;
mod many;
mod named;
mod options;
mod other_paths;
mod output;
mod overwrite;
mod pairs;
mod parse;
mod puzzle;
mod questions;
mod reply;
mod resumption;
mod session;
mod space;
mod spaces;
mod stamp;
mod stored;
mod unasked;

pub use crate::data::OptionStyle;
pub use crate::options::{OptionSpec, OptionValue};
pub use crate::puzzles::spec::PuzzleSpec;
pub use answer::{Answer, CostField, DistanceField, NextSteps, Status, VertexField};
pub use bench::Bench;
pub use command::run_command;
pub use controls::Controls;
pub use edge_columns::EdgeColumns;
pub use host::{HostBatch, HostSpace};
pub use options::{Request, general_options, puzzle_specs};
pub use output::Format;
pub use puzzle::Puzzle;
pub use resumption::Resumption;
pub use session::Session;

// For the binary, which writes manual pages.
#[doc(hidden)]
pub use crate::files::replace::write_file;
