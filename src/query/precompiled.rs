//! Compiles the search by levels here for the two commonest state types, and the search by cost for a grid's.
//!
//! A generic function is compiled again in each crate that uses it, and so after every edit of a user's program. One that
//! is `#[inline(never)]` is not, if a dependency has already compiled it for the same types. So the ways into a search
//! have that attribute, and are named here. The linker drops those that a program does not call.

use super::context::{ByCost, Context};
use super::costs::methods::Methods;
use super::terms::Terms;
use crate::search::bfs::Bfs;
use crate::space::state::State;

/// Nothing calls this. It is public so that it is compiled.
#[doc(hidden)]
#[inline(never)]
pub fn precompiled() -> impl Sized {
    let by_cost: Option<&dyn ByCost<u32>> = if cfg!(feature = "grid") { Some(&Methods) } else { None };
    (entries::<u32>(), entries::<u64>(), by_cost)
}

fn entries<S: State>() -> [*const (); 4] {
    [Terms::<S>::enter as _, Context::<S>::solve as _, Context::<S>::lift as _, Bfs::<S>::release as _]
}
