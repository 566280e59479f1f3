//! The edges of a graph whose vertices are the numbers from 0.

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct NumberedEdges {
    pub vertices: u32,
    /// Each is below `vertices`.
    pub ends: Vec<(u32, u32)>,
}
