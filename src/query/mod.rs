//! The typed API. A [`Search`](crate::Search) holds the settings, and a [`Question`](crate::Question) is one thing
//! asked of it. Each kind of question is answered in one place here, whether it goes by moves or by cost.

mod all_paths;
pub(crate) mod approximate;
pub(crate) mod backward;
mod cache;
pub(crate) mod check;
pub(crate) mod context;
mod costs;
#[cfg(feature = "storage")]
mod descent;
#[cfg(feature = "dials")]
mod dials;
mod held;
mod hint;
mod indexed;
pub(crate) mod indexes;
mod indexing;
mod least_costs;
pub(crate) mod nearest;
mod pairs;
pub(crate) mod pattern_table;
pub(crate) mod precompiled;
pub(crate) mod question;
pub(crate) mod ranking;
pub(crate) mod resumable;
#[cfg(feature = "storage")]
pub(crate) mod saved;
pub(crate) mod search;
pub(crate) mod settings;
mod shared_ends;
pub(crate) mod shortest_paths;
mod shorthand;
pub(crate) mod solved;
pub(crate) mod solver;
#[cfg(feature = "storage")]
mod stored;
pub(crate) mod table;
pub(crate) mod terms;
pub(crate) mod top_paths;
pub(crate) mod whole_space;
