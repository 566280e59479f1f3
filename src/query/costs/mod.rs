//! The steps of a question that goes by the costs of moves, or that counts them as if each cost 1.

pub(super) mod all_paths;
pub(super) mod context;
mod hint;
pub(super) mod methods;
pub(super) mod slices;
