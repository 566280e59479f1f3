//! The building of an index: what it is given, and how it ends.

use std::fmt;

use super::route::Index;
#[cfg(feature = "storage")]
use crate::files::cache::Cache;
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;

/// What an index is built with, beside the space itself.
pub struct IndexJob<'a, S> {
    pub(crate) by_cost: bool,
    /// `None` if no state is dead.
    pub(crate) is_dead: Option<&'a (dyn Fn(S) -> bool + Sync)>,
    pub(crate) means: Means<'a>,
}

#[derive(Clone, Copy)]
pub(crate) struct Means<'a> {
    #[cfg(feature = "storage")]
    pub cache: Option<&'a Cache>,
    pub budget: &'a Budget<'a>,
}

/// An index, if there is one, and why some or all questions go by search, if they do.
pub struct BuiltIndex<S> {
    pub(crate) index: Option<Box<dyn Index<S>>>,
    pub(crate) warning: Option<&'static str>,
}

/// Why the building of an index ended without one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NoIndex {
    Stopped(Stop),
    Unbounded,
    Symmetry,
    InexactCosts,
    ContractsBadly,
    NoQuicker,
}

impl From<Stop> for NoIndex {
    fn from(reason: Stop) -> Self {
        Self::Stopped(reason)
    }
}

impl<S> BuiltIndex<S> {
    pub(crate) fn new(built: Result<impl Index<S> + 'static, NoIndex>) -> Result<Self, Stop> {
        built.map_or_else(Self::none, |index| Ok(Self { index: Some(Box::new(index)), warning: None }))
    }

    /// A search may fit in memory where an index does not, so only the other limits are errors.
    pub(crate) fn none(cause: NoIndex) -> Result<Self, Stop> {
        let warning = match cause {
            NoIndex::Stopped(Stop::Memory) => {
                "an index would take too much of the memory limit, so questions go by search"
            }
            NoIndex::Stopped(reason) => return Err(reason),
            NoIndex::Unbounded => "an index needs a bound that no move passes, so questions go by search",
            NoIndex::Symmetry => "an index does not go with a symmetry, so questions go by search",
            NoIndex::InexactCosts => "an index cannot add these costs exactly, so questions go by search",
            NoIndex::ContractsBadly => "the graph contracts badly, so it has no index and questions go by search",
            NoIndex::NoQuicker => "an index would be no quicker here, so questions go by search",
        };
        Ok(Self { index: None, warning: Some(warning) })
    }
}

impl<S> fmt::Debug for IndexJob<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("IndexJob").finish_non_exhaustive()
    }
}

impl<S> fmt::Debug for BuiltIndex<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BuiltIndex").field("warning", &self.warning).finish_non_exhaustive()
    }
}
