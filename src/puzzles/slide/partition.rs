//! How the tiles of a board are divided into groups, each of which has a pattern table. A tile is named by its home.

use super::board::Size;

/// The groups of a 5 × 5 board whose blank belongs in the first corner (Korf and Felner, 2002).
const SIXES: [[u8; 6]; 4] =
    [[1, 2, 5, 6, 7, 12], [3, 4, 8, 9, 13, 14], [10, 11, 15, 16, 20, 21], [17, 18, 19, 22, 23, 24]];

/// The cells other than `blank`, in an order in which every few in a row lie close together: a zigzag through bands
/// of two rows.
pub(super) fn homes(size: Size, blank: usize) -> Vec<u8> {
    let mut cells: Vec<usize> = (0..size.cells()).filter(|&cell| cell != blank).collect();
    cells.sort_by_key(|cell| {
        let (row, column) = (cell / size.columns, cell % size.columns);
        (row / 2, if row / 2 % 2 == 0 { column } else { size.columns - column }, row)
    });
    cells.into_iter().map(|cell| cell as u8).collect()
}

/// Groups whose tables take a moment to build.
pub(super) fn small(size: Size, blank: usize) -> Vec<Vec<u8>> {
    homes(size, blank).chunks(if size.cells() <= 16 { 5 } else { 4 }).map(Vec::from).collect()
}

/// Groups of seven tiles on up to 16 cells, and of six on more.
pub(super) fn large(size: Size, blank: usize) -> Vec<Vec<u8>> {
    let homes = homes(size, blank);
    match (size.cells(), size.columns) {
        (16, _) => vec![homes[..7].into(), homes[7..8].into(), homes[8..].into()],
        (25, 5) => {
            // The groups are flipped so that their free corner is the nearest, and it stands in for the blank's cell.
            let flip = |line: usize, own: usize| if own > 2 { 4 - line } else { line };
            let flipped = |cell: usize| flip(cell / 5, blank / 5) * 5 + flip(cell % 5, blank % 5);
            let home = |cell: u8| Some(flipped(cell.into())).filter(|&own| own != blank).unwrap_or(flipped(0)) as u8;
            SIXES.map(|group| group.map(home).into()).into()
        }
        (cells, _) => homes.chunks(if cells < 16 { 7 } else { 6 }).map(Vec::from).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The tables are added, so a tile in two groups would make the bound too high.
    #[test]
    fn each_tile_is_in_one_group() {
        for size in [(2, 7), (3, 5), (4, 4), (4, 6), (5, 5)].map(|(rows, columns)| Size { rows, columns }) {
            for blank in 0..size.cells() {
                for groups in [small(size, blank), large(size, blank)] {
                    let mut cells = [groups.concat(), vec![blank as u8]].concat();
                    cells.sort_unstable();
                    assert_eq!(cells, Vec::from_iter(0..size.cells() as u8), "{groups:?}");
                }
            }
        }
    }
}
