//! The indexes that a search keeps. They are plain data, so that a program with no index compiles none of their code.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

#[cfg(feature = "storage")]
use crate::files::cache::Cache;
use crate::runtime::lazy::Lazy;
use crate::search::index::job::BuiltIndex;

/// How a search comes by its index.
#[derive(Clone, Debug, Default)]
pub(crate) struct IndexSettings {
    /// If not, no question builds one. One that is built for a batch gives no path, since that might be another.
    pub is_asked: bool,
    #[cfg(feature = "storage")]
    pub cache: Option<Cache>,
}

pub(crate) struct Indexes<S> {
    pub settings: IndexSettings,
    /// That for questions by moves, and that for questions by cost.
    pub built: [Lazy<BuiltIndex<S>>; 2],
    has_warned: AtomicBool,
}

impl<S> Indexes<S> {
    pub fn new(settings: IndexSettings) -> Self {
        Self { settings, built: Default::default(), has_warned: false.into() }
    }

    pub fn each_built(&self) -> impl Iterator<Item = &BuiltIndex<S>> {
        self.built.iter().filter_map(Lazy::get)
    }

    /// Why questions go by search although an index was asked for. Only the first caller is told.
    pub fn take_warning(&self) -> Option<&'static str> {
        let warning = self.each_built().find_map(|built| built.warning)?;
        (self.settings.is_asked && !self.has_warned.load(Relaxed) && !self.has_warned.swap(true, Relaxed))
            .then_some(warning)
    }
}

/// What [`Search::build_index`](crate::Search::build_index) has built.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct IndexSummary {
    /// The memory that the index holds, or 0 if there is none.
    pub bytes: usize,
    /// Why some or all questions go by search, if they do.
    pub warning: Option<&'static str>,
}
