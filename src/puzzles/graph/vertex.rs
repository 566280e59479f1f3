//! The state of a graph.

use crate::space::state::{PackedBits, State};

/// A vertex of a [`Graph`](super::Graph), as a search holds it. It is no integer, so a name that is one cannot be given
/// in its place by mistake.
///
/// [`Graph::state`](super::Graph::state) gives the vertex of a name, and [`Graph::name`](super::Graph::name) its name.
/// Vertices are ordered by their first mention.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Vertex(u32);

impl Vertex {
    /// Its place in the order of first mention, from 0.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl State for Vertex {}

impl PackedBits for Vertex {
    const WIDTH: u32 = u32::BITS;
    const EMPTY: Self = Self(0);

    #[inline]
    fn to_index(self) -> u64 {
        self.0.into()
    }

    #[inline]
    fn bits_at(&self, shift: u32) -> u64 {
        self.0.bits_at(shift)
    }

    #[inline]
    fn xor_at(self, shift: u32, bits: u64) -> Self {
        Self(self.0.xor_at(shift, bits))
    }

    #[inline]
    fn xor_with(self, other: &Self) -> Self {
        Self(self.0 ^ other.0)
    }
}
