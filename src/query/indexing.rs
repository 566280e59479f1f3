//! How a search asks for an index.

use std::borrow::BorrowMut;
use std::sync::Arc;

use super::indexes::{IndexSettings, IndexSummary, Indexes};
use super::question::{Buffers, Question};
use super::search::Search;
use super::solved::Report;
#[cfg(feature = "storage")]
use crate::files::cache::Cache;
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::space::rules::Space;
use crate::space::state::State;

impl<P: Space> Search<'_, P> {
    /// Answers distances, paths and hints from an index, in microseconds. It takes a moment to build: at the first such
    /// question, or in [`build_index`](Self::build_index).
    ///
    /// A map of one cost and a word list have indexes of their own. Any other space gets a contraction hierarchy. That needs
    /// a [bound](Space::bound), and expands every number below it that the space [contains](Space::contains).
    ///
    /// A question that the index cannot serve goes by search: one with dead states of its own, a limit on states, a named
    /// method, a goal test, or over 64 pairs of ends. Of several shortest paths, the index may give another than a search
    /// does. A change to the space or its dead states drops the index, and the next question builds it again.
    ///
    /// ```
    /// use wavemeet::{Method, Search, from_weighted_fn};
    ///
    /// let ring = from_weighted_fn(|n: u32| [((n + 1) % 1000, 2), ((n + 30) % 1000, 45)]).bounded(1000);
    /// let path = Search::new(&ring).indexed().path(0, 100).found().unwrap();
    /// assert_eq!((path.cost().to_u128(), path.method()), (Some(155), Method::Index));
    /// ```
    pub fn indexed(self) -> Self {
        let mut settings = self.settings.indexes.as_ref().map(|indexes| indexes.settings.clone()).unwrap_or_default();
        settings.is_asked = true;
        self.with_index(settings)
    }

    /// Like [`indexed`](Self::indexed), and keeps the index in `cache` for later runs. That changes no answer.
    #[cfg(feature = "storage")]
    pub fn indexed_in(self, cache: &Cache) -> Self {
        self.with_index(IndexSettings { is_asked: true, cache: Some(cache.clone()) })
    }

    pub(crate) fn with_index(mut self, settings: IndexSettings) -> Self {
        self.indexer = |space| Some(space);
        self.settings.indexes = Some(Arc::new(Indexes::new(settings)));
        self
    }

    /// Builds the index of an [`indexed`](Self::indexed) search now, within `budget`, so that no question waits for it.
    ///
    /// ```
    /// use wavemeet::{Budget, Search, from_fn};
    ///
    /// let unbounded = from_fn(|n: u32| [n + 1]);
    /// let summary = Search::new(&unbounded).indexed().build_index(&Budget::new())?;
    /// assert!(summary.bytes == 0 && summary.warning.unwrap().contains("needs a bound"));
    /// # Ok::<(), wavemeet::Stop>(())
    /// ```
    ///
    /// # Errors
    /// If the time runs out, or the work is cancelled. Without the memory for an index, questions go by search.
    pub fn build_index(&self, budget: &Budget) -> Result<IndexSummary, Stop> {
        self.ask(&[]).within(budget).build_index()
    }

    /// Does it hold an index, or know that it can have none?
    pub(crate) fn has_tried_index(&self) -> bool {
        self.settings.indexes.as_ref().is_some_and(|indexes| indexes.each_built().next().is_some())
    }

    /// See [`Indexes::take_warning`].
    pub(crate) fn take_index_warning(&self) -> Option<&'static str> {
        self.settings.indexes.as_ref()?.take_warning()
    }
}

impl<S: State, B: BorrowMut<Buffers<S>>, E: Report> Question<'_, S, B, E> {
    fn build_index(mut self) -> Result<IndexSummary, Stop> {
        self.terms.problem.max_depth = None;
        Ok(self.run(|context| match context.index {
            Some((_, indexer)) => Ok(indexer.build(context)?.into()),
            None => Ok(IndexSummary::default()),
        })?)
    }
}
