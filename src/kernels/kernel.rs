//! Picks the kernel for a structure.

#[cfg(feature = "dials")]
use super::dials::DialSweep;
#[cfg(feature = "dials")]
use super::flips::FlipSweep;
#[cfg(feature = "dials")]
use super::sweep::Sweep;
use super::tiles::TileSteps;
use crate::space::direction::Direction;
use crate::space::structure::Structure;

pub(crate) type NewKernel = fn(Structure, Direction) -> Option<Kernel>;

/// A space's moves in one direction, in word-parallel form.
pub(crate) enum Kernel {
    #[cfg(feature = "dials")]
    Sweep(Box<dyn Sweep>),
    Tiles(TileSteps),
}

impl Kernel {
    pub fn exists_for(structure: Structure) -> bool {
        match structure {
            #[cfg(feature = "dials")]
            Structure::Dials(dials) => dials.bound().is_some(),
            #[cfg(feature = "dials")]
            Structure::Flips(_) => true,
            Structure::Plane(plane) => plane.has_short_steps(),
        }
    }

    /// The function that makes kernels for this kind of structure. A program links only those that its spaces name.
    #[inline(always)]
    pub fn maker(structure: Structure) -> NewKernel {
        match structure {
            #[cfg(feature = "dials")]
            Structure::Dials(_) => |structure, direction| match structure {
                Structure::Dials(dials) => Some(Self::Sweep(Box::new(DialSweep::new(dials, direction)?))),
                _ => None,
            },
            #[cfg(feature = "dials")]
            Structure::Flips(_) => |structure, _| match structure {
                Structure::Flips(flips) => Some(Self::Sweep(Box::new(FlipSweep::new(flips.masks().iter().copied())))),
                _ => None,
            },
            Structure::Plane(_) => |structure, direction| match structure {
                Structure::Plane(plane) => Some(Self::Tiles(TileSteps::new(plane, direction))),
                #[cfg(feature = "dials")]
                _ => None,
            },
        }
    }
}
