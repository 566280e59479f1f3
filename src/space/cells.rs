//! The open cells of a rectangle, a bit each.
//!
//! One word holds a tile of 8 × 8 cells, so a frontier that crosses the rectangle touches few words, whichever way it
//! runs. A border of closed tiles surrounds the rectangle, so no step of up to eight cells needs a bounds check.

use super::bits::has_bit;

/// Which cells of a rectangle are open, for a [`Plane`](crate::Plane). It also numbers the cells.
#[derive(Clone, Debug)]
pub struct Cells {
    pub(crate) rows: u32,
    pub(crate) columns: u32,
    /// The tiles row by row, border included.
    pub(crate) open: Vec<u64>,
}

impl Cells {
    /// The most rows, and the most columns.
    pub const MAX_SIDE: u32 = 32_768;

    /// A rectangle whose cell in each row and column `is_open` or not. Returns `None` if a side is too long.
    pub fn new(rows: u32, columns: u32, mut is_open: impl FnMut(u32, u32) -> bool) -> Option<Self> {
        let mut cells = (rows.max(columns) <= Self::MAX_SIDE).then(|| Self::without_rows(columns))?;
        let mut bytes = Vec::new();
        for row in 0..rows {
            bytes.clear();
            bytes.extend((0..columns).map(|column| u8::from(is_open(row, column))));
            cells.push_row(&bytes);
        }
        Some(cells)
    }

    pub(crate) fn without_rows(columns: u32) -> Self {
        Self { rows: 0, columns, open: Vec::new() }
    }

    /// The memory that the cells touch once another row is added.
    pub(crate) fn bytes_with_next_row(&self) -> usize {
        (self.rows as usize / 8 + 3) * self.tiles_across() * 8
    }

    /// Adds a row, given as a byte for each cell: 1 if it is open, and else 0.
    pub(crate) fn push_row(&mut self, is_open: &[u8]) {
        // This row's tiles come after the top border, and before the bottom one.
        let (across, tile_row) = (self.tiles_across(), self.rows as usize / 8 + 1);
        self.open.resize((tile_row + 2) * across, 0);
        let (whole, rest) = is_open.as_chunks::<8>();
        let last = std::array::from_fn(|column| rest.get(column).copied().unwrap_or(0));
        for (tile, eight) in self.open[tile_row * across + 1..].iter_mut().zip(whole.iter().chain([&last])) {
            // The product gathers the low bit of each byte in its top byte.
            *tile |= u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56 << (self.rows % 8 * 8);
        }
        self.rows += 1;
    }

    /// The rows and columns.
    pub fn size(&self) -> (u32, u32) {
        (self.rows, self.columns)
    }

    /// A number above that of every cell.
    pub fn bound(&self) -> u64 {
        self.open.len() as u64 * 64
    }

    /// The number of a cell, if it is inside the rectangle.
    #[inline]
    pub fn cell(&self, row: u32, column: u32) -> Option<u32> {
        (row < self.rows && column < self.columns).then(|| self.number(row, column))
    }

    /// The row and column of a cell, if the number is one.
    #[inline]
    pub fn position(&self, cell: u32) -> Option<(u32, u32)> {
        Some(self.place(cell)).filter(|&(row, column)| row < self.rows && column < self.columns)
    }

    /// Is this the number of an open cell?
    #[inline]
    pub fn is_open(&self, cell: u32) -> bool {
        has_bit(&self.open, cell.into())
    }

    pub(crate) fn set_open(&mut self, row: u32, column: u32, is_open: bool) {
        let Some(cell) = self.cell(row, column) else { panic!("{row},{column} is outside {:?} cells", self.size()) };
        let tile = &mut self.open[cell as usize / 64];
        *tile = *tile & !(1 << (cell % 64)) | u64::from(is_open) << (cell % 64);
    }

    #[inline]
    pub(crate) fn tiles_across(&self) -> usize {
        self.columns.div_ceil(8) as usize + 2
    }

    /// [`cell`](Self::cell) for a row and column that are known to be inside.
    #[inline]
    pub(crate) fn number(&self, row: u32, column: u32) -> u32 {
        let tile = (row / 8 + 1) * self.tiles_across() as u32 + column / 8 + 1;
        tile * 64 + row % 8 * 8 + column % 8
    }

    /// [`position`](Self::position) for a number that is known to be a cell.
    #[inline]
    pub(crate) fn place(&self, cell: u32) -> (u32, u32) {
        let (tile, across) = (cell / 64, self.tiles_across() as u32);
        let along = |tile: u32, within: u32| (tile * 8 + within).wrapping_sub(8);
        (along(tile / across, cell / 8 % 8), along(tile % across, cell % 8))
    }

    /// How many tiles on, and how many bits on within a tile, a short step leads from this `bit` of a tile.
    pub(crate) fn tile_and_shift(&self, bit: i32, (down, right): (i32, i32)) -> (i32, i32) {
        let (row, column) = (bit / 8 + down, bit % 8 + right);
        let tile = row.div_euclid(8) * self.tiles_across() as i32 + column.div_euclid(8);
        (tile, row.rem_euclid(8) * 8 + column.rem_euclid(8) - bit)
    }
}
