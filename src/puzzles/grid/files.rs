//! Reads a grid from a file, and draws it as one.

use super::legend::Legend;
use super::space::{Grid, Loader};
use super::terrain::Terrain;
use crate::Budget;
use crate::data::{OptionStyle, PuzzleError, refuse};
use crate::formats::{Source, map};
use crate::puzzles::picture::{Picture, Shading};

impl Grid {
    /// Reads rows of characters, a table, an array, an image, or a Moving AI map, whose corners are [clear](crate::Corners::Clear).
    ///
    /// # Errors
    /// If the source cannot be read or is no map, or the budget runs out.
    pub fn read(source: &Source, legend: &Legend, budget: &Budget) -> Result<Self, PuzzleError> {
        match Self::read_noting(source, legend, &mut Vec::new(), budget)? {
            (grid, None) => Ok(grid),
            _ => refuse!("the map is of voxels, and a grid has two dimensions"),
        }
    }

    /// [`read`](Self::read), which also adds its warnings to `notes`, even if it then fails.
    ///
    /// For voxels it gives the number of layers, which stand one below another in the grid.
    pub(super) fn read_noting(
        source: &Source,
        legend: &Legend,
        notes: &mut Vec<String>,
        budget: &Budget,
    ) -> Result<(Self, Option<u32>), PuzzleError> {
        let (mut loader, earlier) = (Loader::new(), notes.len());
        let map = map::read(source, &legend.map_options(), notes, budget, |row| loader.push(row, budget))?;
        let layers = map.layers;
        Ok((loader.finish(map, OptionStyle::Method.apply_to_all(&notes[earlier..]), budget)?, layers))
    }

    /// A picture of the map, in which dearer cells are browner.
    pub fn picture(&self) -> Picture<'_> {
        let mut picture = Picture::new(self.cells());
        picture.ground = self.terrain.as_ref().map(|terrain| terrain as _);
        picture
    }
}

impl Shading for Terrain {
    fn shade(&self, cell: u32) -> Option<f32> {
        self.dearness(cell)
    }
}
