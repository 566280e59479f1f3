//! The steps of a question that goes by the costs of moves.

mod context;
mod hint;
mod methods;
