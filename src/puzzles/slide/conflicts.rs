//! A lower bound on the moves between two boards that needs no table: the Manhattan distance, and linear conflicts
//! (Hansson, Mayer and Yung, 1992).
//!
//! Of the tiles that are already in their own row, only those in the right order can stay in it. Each of the others must
//! step out and back, which is two more moves. The same holds for columns.

use super::board::{MAX_CELLS, Size};

/// For each cell, where its tile belongs, or `None` if it is blank.
pub(super) type Homes = [Option<u8>; MAX_CELLS];

pub(super) fn lower_bound(Size { rows, columns }: Size, homes: &Homes) -> u32 {
    // The product stands in for a division.
    let (mut moves, inverse) = (0, 1024 / columns + 1);
    let (mut in_rows, mut in_columns) = ([0; MAX_CELLS], [0; MAX_CELLS]);
    for (row, in_row) in in_rows.iter_mut().enumerate().take(rows) {
        for (column, in_column) in in_columns.iter_mut().enumerate().take(columns) {
            let Some(home) = homes[row * columns + column].map(usize::from) else { continue };
            let (own_row, own_column) = (home * inverse / 1024, home - home * inverse / 1024 * columns);
            moves += (row.abs_diff(own_row) + column.abs_diff(own_column)) as u32;
            moves += 2 * add(in_row, u32::from(row == own_row) << own_column);
            moves += 2 * add(in_column, u32::from(column == own_column) << own_row);
        }
    }
    moves
}

/// One step of patience sorting. `ends` has a bit for the least end of a rising run of each length, and `bit` may be 0.
/// Returns 1 if the longest run does not grow by it.
#[inline(always)]
fn add(ends: &mut u32, bit: u32) -> u32 {
    let above = *ends & bit.wrapping_neg();
    *ends ^= above & above.wrapping_neg() | bit;
    u32::from(above != 0)
}
