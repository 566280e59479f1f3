//! The open cells of a map as lines of bits, once for each straight direction, so that 55 cells are scanned at once.
//!
//! Rows and columns here count from the corner of the closed border around the map.

use std::sync::Arc;

use crate::runtime::reservation::Reservation;
use crate::{Budget, Cells, Stop};

/// Rows down and columns right, for a place or for a step.
pub(super) type Point = (i32, i32);

/// The width of the border.
const BORDER: i32 = 8;
/// A word read at any byte holds 57 bits from any bit of that byte. The first is known, and the last looks ahead.
const WINDOW: u32 = 55;

#[derive(Clone)]
pub(super) struct Lines {
    /// Rightward, leftward, downward and upward.
    views: [View; 4],
    _reservation: Arc<Reservation>,
}

#[derive(Clone)]
struct View {
    bytes: Vec<u8>,
    bytes_in_line: usize,
}

impl View {
    #[inline(always)]
    fn window(&self, line: i32, place: i32) -> u64 {
        let bytes = self.bytes[line as usize * self.bytes_in_line + place as usize / 8..].first_chunk();
        u64::from_le_bytes(*bytes.expect("the border lies beyond")) >> (place % 8)
    }
}

pub(super) fn point((row, column): (u32, u32)) -> Point {
    (row as i32 + BORDER, column as i32 + BORDER)
}

pub(super) fn position((row, column): Point) -> (u32, u32) {
    ((row - BORDER) as u32, (column - BORDER) as u32)
}

impl Lines {
    pub fn new(cells: &Cells, budget: &Budget) -> Result<Self, Stop> {
        let (across, bytes) = (cells.tiles_across(), size_of_val(&cells.open[..]));
        let (down, reservation) = (cells.open.len() / across, Reservation::new(4 * bytes, budget)?);
        let mut views =
            [across, across, down, down].map(|bytes_in_line| View { bytes: vec![0; bytes + 8], bytes_in_line });
        for (number, &tile) in cells.open.iter().enumerate() {
            budget.check_at(number)?;
            let places =
                [(tile, number / across, number % across), (transposed(tile), number % across, number / across)];
            for ([onward, back], (tile, band, place)) in views.as_chunks_mut().0.iter_mut().zip(places) {
                for (line, byte) in (band * 8..).zip(tile.to_le_bytes()) {
                    onward.bytes[line * onward.bytes_in_line + place] = byte;
                    back.bytes[(line + 1) * back.bytes_in_line - 1 - place] = byte.reverse_bits();
                }
            }
        }
        Ok(Self { views, _reservation: Arc::new(reservation) })
    }

    pub fn set_open(&mut self, at: Point, is_open: bool) {
        for step in [(0, 1), (0, -1), (1, 0), (-1, 0)] {
            let (view, line, place) = self.locate(at, step);
            let View { bytes, bytes_in_line } = &mut self.views[view];
            let byte = &mut bytes[line as usize * *bytes_in_line + place as usize / 8];
            *byte = *byte & !(1 << (place % 8)) | u8::from(is_open) << (place % 8);
        }
    }

    #[inline(always)]
    pub fn is_open(&self, (row, column): Point) -> bool {
        self.views[0].window(row, column) & 1 == 1
    }

    /// Goes straight from `at` to the first wall or turning point, and returns the steps and whether it is no wall.
    ///
    /// A turning point lies beside the first open cell after a wall. If `turns_early`, it is the cell before that.
    #[inline(always)]
    pub fn scan(&self, at: Point, step: Point, turns_early: bool) -> (i32, bool) {
        let (view, line, first) = self.locate(at, step);
        let (view, mut place) = (&self.views[view], first);
        loop {
            let [left, own, right] = [line - 1, line, line + 1].map(|line| view.window(line, place));
            let openings = left & !(left << 1) | right & !(right << 1);
            let steps = ((openings >> u8::from(turns_early) | !own) & !1).trailing_zeros();
            if steps <= WINDOW {
                return (place + steps as i32 - first, own >> steps & 1 == 1);
            }
            place += WINDOW as i32;
        }
    }

    /// The first closed cell that straight steps from `at` lead to.
    #[inline(always)]
    pub fn first_closed(&self, at: Point, step: Point) -> Point {
        let ((view, line, place), mut steps) = (self.locate(at, step), 1);
        loop {
            let open = self.views[view].window(line, place + steps).trailing_ones().min(WINDOW);
            steps += open as i32;
            if open < WINDOW {
                return (at.0 + steps * step.0, at.1 + steps * step.1);
            }
        }
    }

    /// The view for a straight step, and the line of a cell and its place on that line.
    #[inline(always)]
    fn locate(&self, (row, column): Point, (down, right): Point) -> (usize, i32, i32) {
        let (view, line, place) = if down == 0 { (0, row, column) } else { (2, column, row) };
        if down + right > 0 {
            (view, line, place)
        } else {
            (view + 1, line, self.views[view].bytes_in_line as i32 * 8 - 1 - place)
        }
    }
}

/// Swaps the rows and columns of a tile: within squares of two cells a side, then four, then eight.
fn transposed(tile: u64) -> u64 {
    let rounds = [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0x0000_0000_f0f0_f0f0)];
    rounds.into_iter().fold(tile, |tile, (shift, mask): (u32, u64)| {
        let differences = (tile ^ tile >> shift) & mask;
        tile ^ differences ^ differences << shift
    })
}
