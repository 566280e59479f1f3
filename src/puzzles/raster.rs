//! The cells of a map in rows and columns, as a field of distances lists them.

use crate::Cells;

/// The layers of a map of voxels stand one below another.
pub(crate) trait Raster: Sync {
    /// The rows of all layers together, and the columns.
    fn rows_and_columns(&self) -> (u32, u32);

    fn layers(&self) -> Option<u32> {
        None
    }

    /// The state in this row and column, if that is inside and no wall.
    fn open_cell(&self, row: u32, column: u32) -> Option<u32>;

    fn row_and_column(&self, cell: u32) -> (u32, u32);
}

impl Raster for Cells {
    fn rows_and_columns(&self) -> (u32, u32) {
        self.size()
    }

    fn open_cell(&self, row: u32, column: u32) -> Option<u32> {
        self.cell(row, column).filter(|&cell| self.is_open(cell))
    }

    fn row_and_column(&self, cell: u32) -> (u32, u32) {
        self.place(cell)
    }
}
