//! The moves of a space as plain data.

#[cfg(feature = "dials")]
use super::dials::structure::Dials;
#[cfg(feature = "dials")]
use super::flips::Flips;
use super::plane::Plane;

/// A pattern in a space's moves that lets a search move 64 states or more in one instruction.
///
/// A space that has one numbers its states as the structure does, and its [`bound`](crate::Space::bound) is the
/// structure's, or every question ends in [`Stop::BadStructure`](crate::Stop::BadStructure). Its `successors` must agree
/// with the structure, and so must any weights with the costs of dials.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Structure<'a> {
    /// A move adds to some dials. [`DialSpace`](crate::DialSpace) has this one.
    #[cfg(feature = "dials")]
    Dials(&'a Dials),
    /// A move XORs a mask into the state.
    ///
    /// ```
    /// use wavemeet::{Flips, Search, Space, Structure};
    ///
    /// /// Twenty lamps, switched two neighbours at a time.
    /// struct Lamps(Flips);
    ///
    /// impl Space for Lamps {
    ///     type State = u64;
    ///     fn successors(&self, lit: u64, emit: impl FnMut(u64)) {
    ///         self.0.masks().iter().map(|mask| lit ^ mask).for_each(emit);
    ///     }
    ///     fn bound(&self) -> Option<u64> {
    ///         Some(self.0.bound())
    ///     }
    ///     fn structure(&self) -> Option<Structure<'_>> {
    ///         Some(Structure::Flips(&self.0))
    ///     }
    /// }
    ///
    /// let lamps = Lamps(Flips::new(20, (0..19).map(|lamp| 0b11 << lamp)).unwrap());
    /// assert_eq!(Search::new(&lamps).census([0]).states(), 1 << 19);
    /// ```
    #[cfg(feature = "dials")]
    Flips(&'a Flips),
    /// A move steps to an open cell.
    Plane(&'a Plane),
}

impl Structure<'_> {
    pub(crate) fn bound(self) -> Option<u64> {
        match self {
            #[cfg(feature = "dials")]
            Self::Dials(dials) => dials.bound(),
            #[cfg(feature = "dials")]
            Self::Flips(flips) => Some(flips.bound()),
            Self::Plane(plane) => Some(plane.cells().bound()),
        }
    }
}
