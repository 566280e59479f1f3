//! Eight levels at once on a [`Plane`] with the four nearest steps.
//!
//! A *window* is 4 × 4 tiles. Eight steps cannot carry anything from outside it to its *centre* of 2 × 2 tiles, so each
//! window takes all eight levels by itself, in cache, and only its centre is kept. The centres cover the plane.
//!
//! ```text
//! . . . .      Within a window a row of cells is one `u32`. Each lane of a vector holds
//! . C C .      the same row of another window, so no step crosses lanes.
//! . C C .
//! . . . .
//! ```

use std::hint::select_unpredictable;

use crate::runtime::prefetch::prefetch;
use crate::space::cells::Cells;

pub(crate) const LEVELS: usize = 8;
/// The windows that are taken together.
pub(crate) const LANES: usize = 16;
const ROWS: usize = 32;

type Row = [u32; LANES];

/// By the parity of a tile's row and column: its cells from which eight steps reach the centre that it touches at a corner.
const NEAR_CORNER: [u64; 4] = {
    let (mut masks, mut cell) = ([0; 4], 0);
    while cell < 64 {
        let (top, left) = (cell / 8 + 1, cell % 8 + 1);
        masks[0] |= ((18 - top - left <= LEVELS) as u64) << cell;
        masks[1] |= ((9 - top + left <= LEVELS) as u64) << cell;
        masks[2] |= ((9 + top - left <= LEVELS) as u64) << cell;
        masks[3] |= ((top + left <= LEVELS) as u64) << cell;
        cell += 1;
    }
    masks
};

/// A window's central tiles, after all the levels and after all but the last.
#[derive(Clone, Copy, Default)]
pub(crate) struct Centre {
    pub ball: [u64; 4],
    pub inner: [u64; 4],
}

/// One thread's rows, and the cells that its windows' centres have gained in each level.
#[derive(Default)]
#[repr(align(64))]
pub(crate) struct WindowWorker {
    rows: [[Row; ROWS]; 3],
    pub widths: [u64; LEVELS],
}

/// The windows of a plane. Each is known by its first tile.
#[derive(Clone, Copy)]
pub(crate) struct Windows<'a> {
    open: &'a [u64],
    across: usize,
    /// The row and column of tiles at which the last window begins.
    last: [u32; 2],
}

impl<'a> Windows<'a> {
    pub fn of(cells: &'a Cells) -> Self {
        let last = [cells.rows, cells.columns].map(|side| side.saturating_sub(1) / 16 * 2);
        Self { open: &cells.open, across: cells.tiles_across(), last }
    }

    /// The windows whose centres these `cells` of a tile can reach. Some may repeat.
    #[inline]
    pub fn around(self, tile: usize, cells: u64) -> [usize; 4] {
        let (row, column) = (tile as u32 / self.across as u32, tile as u32 % self.across as u32);
        // The first has the tile in its centre, and the second at its edge.
        let starts = |at: u32, last: u32| {
            let own = (at - 1) & !1;
            let other = select_unpredictable(at & 1 == 1, own.saturating_sub(2), last.min(own + 2));
            (own as usize, other as usize)
        };
        let ((rows, other_rows), (columns, other_columns)) = (starts(row, self.last[0]), starts(column, self.last[1]));
        let (rows, other_rows) = (rows * self.across, other_rows * self.across);
        let is_near_corner = cells & NEAR_CORNER[(row % 2 * 2 + column % 2) as usize] != 0;
        let corner = select_unpredictable(is_near_corner, other_rows, rows) + other_columns;
        [rows + columns, rows + other_columns, other_rows + columns, corner]
    }

    #[inline]
    pub fn central_tiles(self, window: usize) -> [usize; 4] {
        let first = window + self.across + 1;
        [first, first + 1, first + self.across, first + self.across + 1]
    }

    /// Grows `ball` in a window for each of at most [`LANES`] `centres`. Meanwhile it prefetches the windows after those.
    #[inline(always)]
    pub fn grow(self, ball: &[u64], windows: &[usize], centres: &mut [Centre], worker: &mut WindowWorker) {
        let WindowWorker { rows: [open, now, before], widths } = worker;
        let (mut now, mut before, (windows, later)) = (now, before, windows.split_at(centres.len()));
        self.load(self.open, windows, open);
        self.load(ball, windows, now);
        let (mut count, mut later) = (count_centres(now), later.chunks(LANES / LEVELS));
        for (level, width) in (1..).zip(widths) {
            for first in
                later.next().unwrap_or_default().iter().flat_map(|own| (0..4).map(move |row| own + row * self.across))
            {
                [self.open, ball].into_iter().for_each(|tiles| prefetch(tiles, first + 1));
            }
            std::mem::swap(&mut now, &mut before);
            // Rows nearer the window's edge can no longer matter.
            for row in level..ROWS - level {
                let (above, own, below, open) = (before[row - 1], before[row], before[row + 1], open[row]);
                for lane in 0..LANES {
                    now[row][lane] =
                        own[lane] | (own[lane] << 1 | own[lane] >> 1 | above[lane] | below[lane]) & open[lane];
                }
            }
            let old = std::mem::replace(&mut count, count_centres(now));
            *width += count - old;
        }
        transpose_bytes(&mut now[8..24]);
        transpose_bytes(&mut before[8..24]);
        for (lane, centre) in centres.iter_mut().enumerate().take(LANES) {
            // As `load` had them: each eight rows are four tiles' lower halves, and then their upper halves.
            for (place, row) in [9, 10, 17, 18].into_iter().enumerate() {
                centre.ball[place] = u64::from(now[row][lane]) | u64::from(now[row + 4][lane]) << 32;
                centre.inner[place] = u64::from(before[row][lane]) | u64::from(before[row + 4][lane]) << 32;
            }
        }
    }

    /// A window at the right edge runs on into the border of the next row. Tiles past the last are empty, and so are
    /// lanes with no window.
    #[inline(always)]
    fn load(self, tiles: &[u64], windows: &[usize], rows: &mut [Row; ROWS]) {
        for lane in 0..LANES {
            let window = windows.get(lane).copied().unwrap_or(tiles.len());
            for (tile_row, rows) in rows.as_chunks_mut::<8>().0.iter_mut().enumerate() {
                let first = window + tile_row * self.across;
                let four = tiles.get(first..).and_then(<[u64]>::first_chunk).unwrap_or(&[0; 4]);
                for (column, &tile) in four.iter().enumerate() {
                    (rows[column][lane], rows[column + 4][lane]) = (tile as u32, (tile >> 32) as u32);
                }
            }
        }
        transpose_bytes(rows);
    }
}

/// Transposes each square of 4 × 4 bytes. That turns halves of four tiles side by side into four rows of cells, and back.
#[inline(always)]
#[allow(clippy::needless_range_loop, reason = "a lane is one word of each of the four rows")]
fn transpose_bytes(rows: &mut [Row]) {
    for square in rows.as_chunks_mut::<4>().0 {
        for lane in 0..LANES {
            for (a, b, shift, mask) in
                [(0, 1, 8, 0xff_00ff), (2, 3, 8, 0xff_00ff), (0, 2, 16, 0xffff), (1, 3, 16, 0xffff)]
            {
                let differences = (square[a][lane] >> shift ^ square[b][lane]) & mask;
                square[a][lane] ^= differences << shift;
                square[b][lane] ^= differences;
            }
        }
    }
}

#[inline(always)]
fn count_centres(rows: &[Row; ROWS]) -> u64 {
    // Two rows of a centre fill a `u32`. The slices are flat, or the compiler would gather each lane from all the rows.
    let pairs = rows[8..16].as_flattened().iter().zip(rows[16..24].as_flattened());
    pairs.map(|(upper, lower)| (upper >> 8 & 0xffff | lower >> 8 << 16).count_ones()).sum::<u32>().into()
}
