//! A weighted graph as a hierarchy holds it.

use std::ops::{Add, Sub};

use crate::runtime::budget::Budget;
use crate::runtime::lists::Lists;
use crate::runtime::stop::Stop;

/// The length of an edge or a path. It is as wide as the graph needs.
pub(super) trait Length:
    Copy + 'static + Ord + Default + Send + Sync + From<u32> + Into<u128> + Add<Output = Self> + Sub<Output = Self>
{
    /// Stands for no path. Three of these can be added.
    const FAR: Self;

    fn from_total(total: u128) -> Self;
}

macro_rules! lengths {
    ($($integer:ty),*) => {$(
        impl Length for $integer {
            const FAR: Self = Self::MAX / 4;

            #[inline(always)]
            fn from_total(total: u128) -> Self {
                total as Self
            }
        }
    )*};
}

lengths!(u64, u128);

pub(super) const NO_NODE: u32 = u32::MAX;

/// An edge, as one of its ends lists it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Link<L> {
    pub length: L,
    /// The other end.
    pub node: u32,
    /// A shortcut stands for two edges that meet in this node. Any other edge has [`NO_NODE`].
    pub middle: u32,
}

/// The edges that leave each node, and then those that enter it. An undirected graph has only the first.
pub(super) struct Sides<L>(pub Vec<Lists<Link<L>>>);

pub(super) const OUT: usize = 0;
pub(super) const IN: usize = 1;

impl<L: Length> Sides<L> {
    /// Each list must be in the order of its other ends.
    pub fn new(leaving: Lists<Link<L>>, budget: &Budget) -> Result<Self, Stop> {
        let reversed = || leaving.iter().map(|(node, link)| (link.node, Link { node, ..link }));
        let entering = Lists::grouped(leaving.len(), reversed, budget)?;
        let is_undirected = (0..leaving.len() as u32).all(|node| leaving.of(node) == entering.of(node));
        Ok(Self(if is_undirected { vec![leaving] } else { vec![leaving, entering] }))
    }

    /// As many sides as `like` has, each from `make`.
    pub fn each(like: &Self, make: impl FnMut(usize) -> Result<Lists<Link<L>>, Stop>) -> Result<Self, Stop> {
        (0..like.0.len()).map(make).collect::<Result<_, _>>().map(Self)
    }

    /// An edge that leads both ways counts twice.
    pub fn edges(&self) -> usize {
        self.0[OUT].items.len()
    }

    pub fn nodes(&self) -> usize {
        self.0[OUT].len()
    }

    pub fn is_undirected(&self) -> bool {
        self.0.len() == 1
    }

    #[inline(always)]
    pub fn side(&self, side: usize) -> &Lists<Link<L>> {
        &self.0[side.min(self.0.len() - 1)]
    }

    /// The nodes that have an edge to or from this one, some of them twice.
    pub fn neighbours(&self, node: u32) -> impl Iterator<Item = u32> {
        self.0.iter().flat_map(move |lists| lists.of(node)).map(|link| link.node)
    }
}
