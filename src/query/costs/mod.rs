//! Questions that go by the costs of moves.

pub(crate) mod all_paths;
pub(crate) mod cheapest;
pub(crate) mod check;
pub(crate) mod context;
mod hint;
pub(crate) mod question;
mod shorthand;
pub(crate) mod table;
