//! A board as plain data and as text: its size, and its tiles in reading order with 0 for the blank.

use crate::formats::{push_number, quoted, refuse};

pub(super) const MAX_CELLS: usize = 25;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Size {
    pub rows: usize,
    pub columns: usize,
}

impl Size {
    pub fn cells(self) -> usize {
        self.rows * self.columns
    }

    /// For each cell, the cells beside it.
    pub fn neighbours(self) -> Vec<Vec<u8>> {
        let beside =
            |cell| (0..self.cells()).filter(move |&other| self.apart(cell, other) == 1).map(|other| other as u8);
        (0..self.cells()).map(|cell| beside(cell).collect()).collect()
    }

    /// The tiles in order, and then the blank.
    pub fn usual_goal(self) -> Vec<u8> {
        (1..self.cells() as u8).chain([0]).collect()
    }

    /// The steps along rows and columns from one cell to another.
    pub fn apart(self, a: usize, b: usize) -> usize {
        (a / self.columns).abs_diff(b / self.columns) + (a % self.columns).abs_diff(b % self.columns)
    }
}

/// Reads a board: its size, and its tiles in reading order with 0 for the blank.
pub(super) fn parse_board(text: &str) -> Result<(Size, Vec<u8>), String> {
    let size = Size { rows: text.split('/').count(), columns: text.split('/').next().unwrap_or("").split(',').count() };
    if text.split('/').any(|row| row.split(',').count() != size.columns) {
        refuse!("{} is not a board: its rows must be equally long", quoted(text));
    } else if size.cells() > MAX_CELLS {
        refuse!("{} has {} cells, and the limit is {MAX_CELLS}", quoted(text), size.cells());
    }
    let mut tiles = Vec::new();
    for label in text.split(['/', ',']) {
        match label.trim().parse::<u8>() {
            Ok(tile) if tiles.contains(&tile) => refuse!("{} has tile {tile} twice", quoted(text)),
            Ok(tile) if usize::from(tile) < size.cells() => tiles.push(tile),
            _ if !text.contains(',') => refuse!("{} is not a board: write it like 1,2,3/4,0,5", quoted(text)),
            _ => refuse!(
                "{} has {}, but a board of its size holds 1 to {} and 0 for the blank, with commas between",
                quoted(text),
                quoted(label),
                size.cells() - 1
            ),
        }
    }
    Ok((size, tiles))
}

pub(super) fn write_board(size: Size, tiles: &[u8], out: &mut String) {
    for (cell, &tile) in tiles.iter().enumerate() {
        out.extend((cell > 0).then_some(if cell % size.columns == 0 { '/' } else { ',' }));
        push_number(out, tile.into());
    }
}

pub(super) fn blank_of(tiles: &[u8]) -> usize {
    tiles.iter().position(|&tile| tile == 0).expect("every board has a blank")
}
