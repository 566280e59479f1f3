//! The steps of a question that goes by the costs of moves.

pub(super) mod all_paths;
mod context;
mod hint;
mod methods;
