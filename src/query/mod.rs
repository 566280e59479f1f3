//! The typed API. A [`Search`](crate::Search) holds the settings, and a [`Question`](crate::Question) is one thing
//! asked of it. Each kind of question is answered in one place here.

pub(crate) mod all_paths;
mod cache;
pub(crate) mod check;
mod context;
pub(crate) mod costs;
#[cfg(feature = "storage")]
mod descent;
mod held;
pub(crate) mod hint;
mod pairs;
pub(crate) mod question;
#[cfg(feature = "storage")]
pub(crate) mod saved;
pub(crate) mod search;
pub(crate) mod settings;
pub(crate) mod shorthand;
pub(crate) mod solver;
#[cfg(feature = "storage")]
mod stored;
pub(crate) mod table;
pub(crate) mod whole_space;
