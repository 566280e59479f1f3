//! Turns a map's rows into walls, open cells, marks and costs.

use std::borrow::Cow;

use super::cell_costs::{CellCosts, CostRule};
use super::layout::{Row, one_character};
use super::walls::Walls;
use crate::formats::costs::Weights;
use crate::formats::{PuzzleError, counted, quoted, refuse};
use crate::runtime::reservation::Reservation;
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
    pub costs: Option<CostRule<'a>>,
}

/// What a map holds besides its rows.
pub(crate) struct Map {
    /// The row and column of each marked start, and of each marked goal, if their mark was given.
    pub marked: [Option<BudgetedVec<(u32, u32)>>; 2],
    pub is_moving_ai: bool,
    /// Row by row, if the options have a rule for them.
    pub costs: Option<(Weights, Reservation)>,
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
        map.add_row(&Row::Characters(row.as_ref()), || format!("row {number}"), budget)?;
    }
    map.finish("the text", None, notes, budget)
}

/// Checks each row, collects its marks, and hands it on to `take_row`.
pub(super) struct Builder<'a, F> {
    map: Map,
    take_row: F,
    rows: u32,
    columns: u32,
    pub walls: Walls<'a>,
    costs: Option<CellCosts<'a>>,
    /// In a table, `--wall 12` is the number 12 if a cell holds that, and otherwise two characters. Until the end shows
    /// which, each cell waits here, with a bit for each reading: 1 if it is open among characters, 2 among numbers.
    undecided: BudgetedVec<u8>,
    has_wall_number: bool,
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
            map: Map {
                marked: options.marks.map(|mark| mark.map(|_| BudgetedVec::default())),
                is_moving_ai,
                costs: None,
            },
            take_row,
            rows: 0,
            columns: 0,
            walls: Walls::new(options.walls.unwrap_or(if is_moving_ai { "@OTW" } else { "#" })),
            costs: options.costs.map(|rule| CellCosts::new(rule, options.marks)),
            undecided: BudgetedVec::default(),
            has_wall_number: false,
            marks: options.marks,
            sample: (options.walls.is_none() && options.costs.is_none()).then(String::new),
            has_walls: false,
            is_open: Vec::new(),
        }
    }

    /// The width of the rows so far, or 0 before the first.
    pub fn columns(&self) -> usize {
        self.columns as usize
    }

    /// Adds a row. `place` names it in a message.
    pub fn add_row(&mut self, row: &Row, place: impl Fn() -> String, budget: &Budget) -> Result<(), PuzzleError> {
        self.read_row(row, budget).map_err(|error| error.map_message(|fault| format!("{}: {fault}", place())))
    }

    fn read_row(&mut self, row: &Row, budget: &Budget) -> Result<(), PuzzleError> {
        let cells = row.len();
        if cells > MAX_SIDE as usize || self.rows == MAX_SIDE {
            refuse!("the map passes the limit of {MAX_SIDE} cells a side");
        }
        self.is_open.clear();
        let characters = match row {
            Row::Characters(row) => {
                self.walls.append_open(row, &mut self.is_open);
                self.costs.iter_mut().try_for_each(|costs| costs.add_characters(row, self.walls.characters))?;
                Cow::Borrowed(*row)
            }
            Row::Cells(cells) => Cow::Owned(self.read_cells(cells)?),
        };
        if self.rows == 0 {
            self.columns = cells as u32;
        } else if cells != self.columns as usize {
            refuse!("the row has {}, but those above it have {}", counted(cells, "cell", "cells"), self.columns);
        }
        if let Some(sample) = self.sample.as_mut().filter(|_| self.rows < SAMPLE_ROWS) {
            sample.push_str(&characters);
        }
        self.has_walls = self.has_walls || self.is_open.contains(&0);
        if !self.undecided.is_empty() || self.rows == 0 && self.walls.may_be_numbers() && matches!(row, Row::Cells(_)) {
            let both = if matches!(row, Row::Cells(_)) { 1 } else { 3 };
            self.undecided.reserve(cells, budget)?.extend(self.is_open.iter().map(|bits| bits * both));
        } else {
            (self.take_row)(&self.is_open)?;
        }
        self.costs.iter_mut().try_for_each(|costs| costs.reserve(budget))?;
        for (mark, marked) in self.marks.iter().zip(&mut self.map.marked) {
            let Some(marked) = marked.as_mut().filter(|_| mark.is_some_and(|mark| characters.contains(mark))) else {
                continue;
            };
            let mut columns = (0..).zip(characters.chars()).filter(|&(_, cell)| Some(cell) == *mark);
            columns.try_for_each(|(column, _)| marked.push((self.rows, column), budget))?;
        }
        self.rows += 1;
        Ok(())
    }

    /// Fills `is_open` from a table's cells, and returns them as characters, with a NUL for each longer number.
    fn read_cells(&mut self, cells: &[Cow<str>]) -> Result<String, PuzzleError> {
        let (mut characters, walls) = (String::with_capacity(cells.len()), &self.walls);
        let (may_be_numbers, has_values) =
            (walls.may_be_numbers(), self.costs.as_ref().is_some_and(CellCosts::are_values));
        for cell in cells {
            let (character, is_wall_number) = (one_character(cell), walls.has_number(cell));
            match (character, &mut self.costs) {
                (Some(character), Some(costs)) => {
                    // Among costs, `--wall 12` is a number, and so the cell 2 is no wall.
                    let walls = if may_be_numbers && has_values { "" } else { walls.characters };
                    costs.add_characters(character.encode_utf8(&mut [0; 4]), walls)?
                }
                (None, Some(costs)) if has_values || is_wall_number => costs.add_number(cell, is_wall_number)?,
                (None, _) if !is_wall_number => {
                    let advice = "a number may be named by --wall, or be a cost under --costs values";
                    refuse!("the cell {} is more than one character; {advice}", quoted(cell))
                }
                _ => {}
            }
            self.has_wall_number |= has_values || is_wall_number && character.is_none();
            let is_open = u8::from(character.is_none_or(|character| !walls.characters.contains(character)));
            self.is_open.push(is_open | u8::from(may_be_numbers && !is_wall_number) << 1);
            characters.push(character.unwrap_or('\0'));
        }
        Ok(characters)
    }

    /// Checks the map as a whole, against the size that its header `declared` if it has one.
    pub fn finish(
        mut self,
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
        for row in self.undecided.chunks_mut(columns as usize) {
            row.iter_mut().for_each(|bits| *bits = *bits >> u8::from(self.has_wall_number) & 1);
            (self.take_row)(row)?;
        }
        budget.check()?;
        Ok(Map { costs: self.costs.map(|costs| costs.finish(file, notes)), ..self.map })
    }
}
