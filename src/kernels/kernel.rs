//! Picks the kernel for a structure.

use super::dials::DialSweep;
use super::flips::FlipSweep;
use super::sweep::Sweep;
use super::tiles::TileSteps;
use crate::space::direction::Direction;
use crate::space::structure::Structure;

/// A space's moves in one direction, in word-parallel form.
pub(crate) enum Kernel {
    Sweep(Box<dyn Sweep>),
    Tiles(TileSteps),
}

impl Kernel {
    pub fn exists_for(structure: Structure) -> bool {
        match structure {
            Structure::Dials(dials) => dials.bound().is_some(),
            Structure::Flips(_) => true,
            Structure::Plane(plane) => plane.has_short_steps(),
        }
    }

    pub fn new(structure: Structure, direction: Direction) -> Option<Self> {
        Some(match structure {
            _ if !Self::exists_for(structure) => return None,
            Structure::Dials(dials) => Self::Sweep(Box::new(DialSweep::new(dials, direction)?)),
            Structure::Flips(flips) => Self::Sweep(Box::new(FlipSweep::new(flips.masks().iter().copied()))),
            Structure::Plane(plane) => Self::Tiles(TileSteps::new(plane, direction)),
        })
    }
}
