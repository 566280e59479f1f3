//! States that are any `Clone + Eq + Hash` value.
//!
//! Each question numbers the values that it meets, asks the typed API about those numbers, and turns the answer back
//! into values. No search is written here.

pub(crate) mod all_paths;
mod audit;
mod batch;
pub(crate) mod closure;
mod functions;
mod numbering;
mod other_paths;
pub(crate) mod path;
pub(crate) mod question;
pub(crate) mod resumable;
pub(crate) mod search;
mod setup;
mod shorthand;
pub(crate) mod space;
mod table;
mod terms;
mod weighing;
pub(crate) mod weights;
pub(crate) mod whole_space;
