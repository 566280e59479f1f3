//! Voxels as requests use them. They are read as one tall grid, whose layers stand one below another.

use std::sync::Arc;

use super::space::Grid;
use super::voxels::Voxels;
use crate::data::{PuzzleError, Weights, option_name, quoted, refuse};
use crate::options::Values;
use crate::puzzles::Notation;
use crate::puzzles::erased::{AnyWidth, Built, erased};
use crate::puzzles::family::{Change, Ends, Family, GivenEnds, OwnQuestion};
use crate::puzzles::raster::Raster;
use crate::puzzles::report::Report;
use crate::runtime::reservation::Reservation;
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, Space};

pub(super) struct VoxelFamily {
    voxels: Arc<Voxels>,
    marked: [Option<Arc<BudgetedVec<u32>>>; 2],
    _reservation: Reservation,
}

impl VoxelFamily {
    pub fn new(tall: &Grid, layers: u32, options: &Values, budget: &Budget) -> Result<Self, PuzzleError> {
        let has_corners = options.text("corners").is_some_and(|rule| rule != "cut");
        let flat = ["octile", "wrap"].into_iter().find(|&key| options.flag(key)).or(has_corners.then_some("corners"));
        if let Some(key) = flat {
            refuse!("{} does not go with voxels", option_name(key));
        }
        let neighbours = match options.text("moves").map_or("6", str::trim) {
            "6" => 6,
            "18" => 18,
            "26" => 26,
            other => refuse!("for voxels, {OPT_MOVES} takes 6, 18 or 26, not {}", quoted(other)),
        };
        let (rows, columns) = (tall.size().0 / layers, tall.size().1);
        let bound = [layers, rows, columns].iter().map(|&side| side as usize + 2).product::<usize>();
        let cost_bytes = tall.terrain.as_ref().map_or(0, |terrain| 2 * terrain.bytes() + bound);
        let _reservation = Reservation::new(bound / 8 + cost_bytes, budget)?;
        let mut voxels =
            Voxels::new([layers, rows, columns], |[layer, row, column]| tall.is_wall(layer * rows + row, column))?;
        if tall.terrain.is_some() {
            let places = (0..layers * rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
            voxels = voxels.with_weights(Weights::collect(
                budget.limit(places).filter_map(|(row, column)| tall.cost(row, column)),
            )?);
        }
        let voxel =
            |&cell: &u32| tall.position(cell).and_then(|(row, column)| voxels.voxel([row / rows, row % rows, column]));
        let [starts, goals] = tall.marked.each_ref().map(|cells| {
            cells
                .as_ref()
                .map(|cells| BudgetedVec::collect(cells.iter().filter_map(voxel), budget).map(Arc::new))
                .transpose()
        });
        Ok(Self { marked: [starts?, goals?], voxels: Arc::new(voxels.with_neighbours(neighbours)?), _reservation })
    }
}

impl Family for VoxelFamily {
    fn build_space(&self, _: Ends, _: &Budget) -> Result<AnyWidth, PuzzleError> {
        let built = Built::<Voxels>::indexable(self.voxels.clone());
        Ok(erased(Built { marked_ends: self.marked.clone(), raster: Some(|voxels: &Voxels| voxels as _), ..built }))
    }

    /// Any text picks the only space.
    fn indexed_starts(&self) -> Vec<String> {
        vec![String::new()]
    }

    fn raster(&self) -> Option<&dyn Raster> {
        Some(&*self.voxels)
    }

    fn change(&mut self, cell: &str, change: Option<Change>) -> Result<(), PuzzleError> {
        let place = self.voxels.parse(cell)?.and_then(|voxel| self.voxels.position(voxel)).expect("it is inside");
        match change {
            Some(Change::Wall(is_wall)) => Arc::make_mut(&mut self.voxels).set_wall(place, is_wall),
            Some(Change::Cost(cost)) => Arc::make_mut(&mut self.voxels).set_cost(place, cost),
            None => Ok(()),
        }
    }

    fn answer_own(&self, _: OwnQuestion, _: &mut Vec<String>, _: &Budget) -> Result<Report, PuzzleError> {
        refuse!("{OPT_SHOW_MAP} does not go with voxels")
    }

    /// No start needs to be given, since the map may mark them.
    fn complete(
        &self,
        _: &mut GivenEnds,
        options: &Values,
        _: &mut Vec<String>,
        _: &Budget,
    ) -> Result<(), PuzzleError> {
        if options.text("image").is_some() {
            refuse!("{OPT_IMAGE} does not go with voxels");
        }
        Ok(())
    }
}

impl Raster for Voxels {
    fn rows_and_columns(&self) -> (u32, u32) {
        (self.size()[0] * self.size()[1], self.size()[2])
    }

    fn layers(&self) -> Option<u32> {
        Some(self.size()[0])
    }

    fn open_cell(&self, row: u32, column: u32) -> Option<u32> {
        let rows = self.size()[1];
        self.voxel([row / rows, row % rows, column]).filter(|&voxel| self.contains(voxel))
    }

    fn row_and_column(&self, voxel: u32) -> (u32, u32) {
        let [layer, row, column] = self.position(voxel).expect("it is a voxel");
        (layer * self.size()[1] + row, column)
    }
}
