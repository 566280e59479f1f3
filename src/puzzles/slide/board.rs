//! A board as plain data and as text: its size, and its tiles in reading order with 0 for the blank.

use crate::data::{push_number, quoted, refuse, states};

/// What people write for the blank, besides 0 and the number of cells.
const BLANKS: [&str; 8] = ["x", "X", "_", "__", ".", "-", "*", "null"];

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
///
/// A flat row of tiles is a square. A board of one row stands in two brackets.
pub(super) fn parse_board(text: &str) -> Result<(Size, Vec<u8>), String> {
    let (size, tiles) = parse_usual(text).or_else(|fault| tidy(text).map_or(Err(fault), |tidy| parse_usual(&tidy)))?;
    let is_nested = text.matches(['[', '(', '{']).count() > 1;
    match size.cells().isqrt() {
        _ if size.rows > 1 || is_nested => Ok((size, tiles)),
        side if side * side == size.cells() => Ok((Size { rows: side, columns: side }, tiles)),
        _ => refuse!(
            "{} fills no square; write its rows as in 1,2,3/4,0,5, or a single row as in [[2,1,0]]",
            quoted(text)
        ),
    }
}

/// A board in the usual notation, however it was typed.
fn tidy(text: &str) -> Option<String> {
    let mut rows = states::rows(Some(text).filter(|text| text.len() < 64 * MAX_CELLS)?, |_| false);
    // A small board may have its digits side by side, as in `123 456 78x`.
    let digits = rows.concat().concat();
    let are_runs = rows.concat().iter().all(|cell| cell.len() > 1)
        && !digits.char_indices().any(|(at, digit)| digits[..at].contains(digit));
    if are_runs && digits.contains(|c: char| c.is_ascii_digit()) {
        rows = rows.concat().iter().map(|run| run.matches(|_| true).collect()).collect();
    }
    let cells = rows.concat().len();
    let has_blank = rows.concat().iter().any(|cell| cell.parse() == Ok(0) || BLANKS.contains(cell));
    let is_blank = |cell: &str| BLANKS.contains(&cell) || !has_blank && cell.parse() == Ok(cells);
    let row =
        |row: &Vec<&str>| Vec::from_iter(row.iter().map(|&cell| if is_blank(cell) { "0" } else { cell })).join(",");
    (cells > 1).then(|| Vec::from_iter(rows.iter().map(row)).join("/"))
}

fn parse_usual(text: &str) -> Result<(Size, Vec<u8>), String> {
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
    tiles.iter().enumerate().for_each(|(cell, &tile)| write_tile(size, cell, tile.into(), out));
}

/// A tile with the signs around it.
pub(super) fn write_tile(size: Size, cell: usize, tile: u32, out: &mut String) {
    let is_row = size.rows == 1 && size.columns > 1;
    out.extend((is_row && cell == 0).then_some("[["));
    out.extend((cell > 0).then_some(if cell.is_multiple_of(size.columns) { '/' } else { ',' }));
    push_number(out, tile.into());
    out.extend((is_row && cell + 1 == size.columns).then_some("]]"));
}

pub(super) fn blank_of(tiles: &[u8]) -> usize {
    tiles.iter().position(|&tile| tile == 0).expect("every board has a blank")
}
