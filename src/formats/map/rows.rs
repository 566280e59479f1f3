//! Turns a map's rows of characters into walls, open cells and marks.

use crate::formats::{PuzzleError, counted, quoted, refuse};
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, Stop};

pub(crate) const MAX_SIDE: u32 = 32_768;
/// Unless the user names the walls, this many rows are searched for other characters that could be meant as walls.
const SAMPLE_ROWS: u32 = 16;

pub(crate) struct MapOptions<'a> {
    /// The characters that are walls. `None` means `#`, or those of a Moving AI map.
    pub walls: Option<&'a str>,
    /// The characters that mark starts, and goals.
    pub marks: [Option<char>; 2],
}

/// What a map holds besides its rows.
pub(crate) struct Map {
    /// The row and column of each marked start, and of each marked goal, if their mark was given.
    pub marked: [Option<BudgetedVec<(u32, u32)>>; 2],
    pub is_moving_ai: bool,
}

/// Like [`read`](super::read), for rows that are already split, with a cell for each character.
pub(crate) fn from_rows(
    rows: impl IntoIterator<Item: AsRef<str>>,
    options: &MapOptions,
    notes: &mut Vec<String>,
    budget: &Budget,
    take_row: impl FnMut(&[u8]) -> Result<(), Stop>,
) -> Result<Map, PuzzleError> {
    let mut map = Builder::new(options, false, take_row);
    for (number, row) in (1..).zip(rows) {
        map.add_row(Ok(row.as_ref()), || format!("row {number}"), budget)?;
    }
    map.finish("the text", None, notes, budget)
}

/// Checks each row, collects its marks, and hands it on to `take_row`.
pub(super) struct Builder<'a, F> {
    map: Map,
    take_row: F,
    rows: u32,
    columns: u32,
    pub walls: &'a str,
    marks: [Option<char>; 2],
    /// The first rows, unless the user named the walls.
    sample: Option<String>,
    has_walls: bool,
    /// One byte for each cell of the current row: 1 if it is open.
    is_open: Vec<u8>,
}

impl<'a, F: FnMut(&[u8]) -> Result<(), Stop>> Builder<'a, F> {
    pub fn new(options: &MapOptions<'a>, is_moving_ai: bool, take_row: F) -> Self {
        Self {
            map: Map { marked: options.marks.map(|mark| mark.map(|_| BudgetedVec::default())), is_moving_ai },
            take_row,
            rows: 0,
            columns: 0,
            walls: options.walls.unwrap_or(if is_moving_ai { "@OTW" } else { "#" }),
            marks: options.marks,
            sample: options.walls.is_none().then(String::new),
            has_walls: false,
            is_open: Vec::new(),
        }
    }

    /// The width of the rows so far, or 0 before the first.
    pub fn columns(&self) -> usize {
        self.columns as usize
    }

    /// Adds a row, or reports why it could not be read. `place` names the row in a message.
    pub fn add_row(
        &mut self,
        row: Result<&str, &String>,
        place: impl Fn() -> String,
        budget: &Budget,
    ) -> Result<(), PuzzleError> {
        let row = row.map_err(|fault| format!("{}: {fault}", place()))?;
        let cells = if row.is_ascii() { row.len() } else { row.chars().count() };
        if cells > MAX_SIDE as usize || self.rows == MAX_SIDE {
            refuse!("{}: the map passes the limit of {MAX_SIDE} cells a side", place());
        } else if self.rows == 0 {
            self.columns = cells as u32;
        } else if cells != self.columns as usize {
            refuse!(
                "{}: the row has {}, but those above it have {}",
                place(),
                counted(cells, "cell", "cells"),
                self.columns
            );
        }
        if let Some(sample) = self.sample.as_mut().filter(|_| self.rows < SAMPLE_ROWS) {
            sample.push_str(row);
        }
        self.is_open.clear();
        if row.is_ascii() {
            self.is_open.resize(cells, 1);
            for wall in self.walls.bytes() {
                self.is_open.iter_mut().zip(row.bytes()).for_each(|(is_open, cell)| *is_open &= u8::from(cell != wall));
            }
        } else {
            self.is_open.extend(row.chars().map(|cell| u8::from(!self.walls.contains(cell))));
        }
        self.has_walls = self.has_walls || self.is_open.contains(&0);
        (self.take_row)(&self.is_open)?;
        for (mark, marked) in self.marks.iter().zip(&mut self.map.marked) {
            let Some(marked) = marked.as_mut().filter(|_| mark.is_some_and(|mark| row.contains(mark))) else {
                continue;
            };
            let mut columns = (0..).zip(row.chars()).filter(|&(_, cell)| Some(cell) == *mark);
            columns.try_for_each(|(column, _)| marked.push((self.rows, column), budget))?;
        }
        self.rows += 1;
        Ok(())
    }

    /// Checks the map as a whole, against the size that its header `declared` if it has one.
    pub fn finish(
        self,
        file: &str,
        declared: Option<(u32, u32)>,
        notes: &mut Vec<String>,
        budget: &Budget,
    ) -> Result<Map, PuzzleError> {
        let (rows, columns) = (self.rows, self.columns);
        if rows == 0 || columns == 0 {
            refuse!("{file} holds no map");
        } else if let Some((height, width)) = declared.filter(|&size| size != (rows, columns)) {
            refuse!("{file} declares {height} × {width} cells, but has {rows} × {columns}");
        }
        if let Some(sample) = self.sample.filter(|sample| !sample.contains('#') && declared.is_none()) {
            let cells = || sample.chars().filter(|&cell| cell != ' ');
            if cells().filter(char::is_ascii_digit).count() * 2 >= cells().count().max(1) {
                refuse!("{file} is a map of digits, and both 0 and 1 are used for walls; say which with --wall");
            } else if let Some(other) = cells().find(|&cell| cell != '.' && !self.marks.contains(&Some(cell)))
                && !self.has_walls
            {
                let other = quoted(&other.to_string());
                notes.push(format!(
                    "{file} has no \"#\", so every cell is open; if {other} is a wall, say so with --wall"
                ));
            }
        }
        for (mark, cells) in self.marks.iter().zip(&self.map.marked) {
            let absent = mark.filter(|_| cells.as_ref().is_some_and(|cells| cells.is_empty()));
            notes.extend(absent.map(|mark| format!("no cell of {file} shows {}", quoted(&mark.to_string()))));
        }
        budget.check()?;
        Ok(self.map)
    }
}
