//! How a graph's edges are taken.

/// How the edges of a [`Graph`](super::Graph) are read.
///
/// ```
/// use wavemeet::Budget;
/// use wavemeet::puzzles::{Graph, GraphOptions, Source};
///
/// let options = GraphOptions::new().directed(true).header(true);
/// let calls = Graph::read(&Source::text("caller,callee\nmain,parse\n"), &options, &Budget::new())?;
/// assert_eq!(calls.path("main", "parse").found().unwrap().distance(), 1);
/// assert!(calls.path("parse", "main").found().is_none());
/// # Ok::<(), wavemeet::puzzles::PuzzleError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct GraphOptions {
    pub(super) directed: bool,
    pub(super) undirected: bool,
    pub(super) header: bool,
    pub(super) weights: bool,
    pub(super) columns: Option<String>,
}

impl GraphOptions {
    /// Edges lead both ways unless a file says otherwise, and its first line is skipped only if it is a known header,
    /// such as `source,target`.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets whether an edge leads only from its first name to its second.
    pub fn directed(self, directed: bool) -> Self {
        Self { directed, ..self }
    }

    /// Sets whether edges lead both ways even in a file that says it is directed.
    pub fn undirected(self, undirected: bool) -> Self {
        Self { undirected, ..self }
    }

    /// Picks the columns of the two names and of any weight, by header or by number from 1, as in `"2,3,km"`.
    pub fn columns(self, columns: impl Into<String>) -> Self {
        Self { columns: Some(columns.into()), ..self }
    }

    /// Sets whether a file's first line is skipped, whatever it holds.
    pub fn header(self, header: bool) -> Self {
        Self { header, ..self }
    }

    /// Sets whether a file gives each edge a cost, in the column headed `weight` or `cost`, or the third of three.
    pub fn weights(self, weights: bool) -> Self {
        Self { weights, ..self }
    }
}
