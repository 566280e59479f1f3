//! Turns a map's rows into walls, open cells, marks and costs.

use std::collections::BTreeSet;

use super::cell_costs::CellCosts;
use super::cells::{OPEN_NUMBER, WALL_NUMBER, one_character, one_each, unflipped};
use super::options::MapOptions;
use super::walls::{Walls, append_open};
use crate::data::numbers::is_number;
use crate::data::{PuzzleError, Weights, alternatives, counted, message, quoted, refuse};
use crate::runtime::reservation::Reservation;
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, Hexagons, Stop};

pub(crate) const MAX_SIDE: u32 = 32_768;

/// What a map holds besides its rows.
pub(crate) struct Map {
    /// The row and column of each marked start, and of each marked goal, if their mark was given.
    pub marked: [Option<BudgetedVec<(u32, u32)>>; 2],
    pub is_moving_ai: bool,
    /// If the file says that its cells are hexagons.
    pub hexagons: Option<Hexagons>,
    /// If it is of voxels: the number of layers, whose rows follow one another.
    pub layers: Option<u32>,
    /// The row and column of each cell of water, which is open but not joined to the land.
    pub water: BudgetedVec<(u32, u32)>,
    /// Row by row, if the options have a rule for them.
    pub costs: Option<(Weights, Reservation)>,
}

/// Takes each row from the top, as a byte for each cell: 1 if it is open, and 0 if it is a wall.
pub(crate) type TakeRow<'a> = dyn FnMut(&[u8]) -> Result<(), Stop> + 'a;

/// Calls `take_row` with each of these rows, which have a cell for each character.
pub(crate) fn from_rows(
    rows: impl IntoIterator<Item: AsRef<str>>,
    options: &MapOptions,
    notes: &mut Vec<String>,
    budget: &Budget,
    mut take_row: impl FnMut(&[u8]) -> Result<(), Stop>,
) -> Result<Map, PuzzleError> {
    let mut map = Builder::new(options, false, &mut take_row, budget)?;
    for (number, row) in (1..).zip(rows) {
        map.add_characters(row.as_ref(), 0)
            .map_err(|error| error.map_message(|fault| format!("row {number}: {fault}")))?;
    }
    // These rows are no file, so any character that the legend does not name is open.
    map.unnamed.retain(char::is_ascii_digit);
    map.finish("the text", notes)
}

/// Checks each row, collects its marks, and hands it on.
pub(crate) struct Builder<'a> {
    pub walls: Walls,
    pub costs: Option<CellCosts<'a>>,
    pub rows: u32,
    pub columns: u32,
    options: MapOptions<'a>,
    pub map: Map,
    take_row: &'a mut TakeRow<'a>,
    budget: &'a Budget<'a>,
    table_walls: String,
    /// The characters that mark starts, goals and water.
    marks: [&'a str; 3],
    has_walls: bool,
    /// While neither the user nor the map has shown a wall, the characters that could be meant as one.
    unnamed: BTreeSet<char>,
    /// The ASCII characters that have been considered for that set.
    is_judged: [bool; 128],
    /// The first cell that is a number of several digits, and neither a wall nor a cost.
    other_number: Option<String>,
    /// Does a table hold one of the digits of a wall such as `12`, and does it hold that number?
    has_wall_digit: bool,
    has_wall_number: bool,
    /// One byte for each cell of the current row: 1 if it is open.
    is_open: Vec<u8>,
}

impl<'a> Builder<'a> {
    pub fn new(
        options: &MapOptions<'a>,
        is_moving_ai: bool,
        take_row: &'a mut TakeRow<'a>,
        budget: &'a Budget<'a>,
    ) -> Result<Self, String> {
        let marked = options.marks.map(|marks| (!marks.is_empty()).then(BudgetedVec::default));
        let walls = Walls::new(options, if is_moving_ai { "@OT" } else { "#" })?;
        let has_water = is_moving_ai && options.walls.is_empty() && !options.costs.is_some_and(|rule| rule.names('W'));
        Ok(Self {
            table_walls: walls.in_table(),
            walls,
            costs: options.costs.map(|rule| CellCosts::new(rule, options.marks.concat())),
            rows: 0,
            columns: 0,
            options: *options,
            map: Map { marked, is_moving_ai, hexagons: None, layers: None, water: BudgetedVec::default(), costs: None },
            take_row,
            budget,
            marks: [options.marks[0], options.marks[1], if has_water { "W" } else { "" }],
            has_walls: is_moving_ai,
            unnamed: BTreeSet::new(),
            is_judged: [false; 128],
            other_number: None,
            has_wall_digit: false,
            has_wall_number: false,
            is_open: Vec::new(),
        })
    }

    /// The characters that are known to be walls or marks.
    pub fn known(&self) -> String {
        self.walls.characters.clone() + &self.options.marks.concat()
    }

    /// Adds a row of a drawing, filled out with open cells to `width`.
    pub fn add_characters(&mut self, line: &str, width: usize) -> Result<(), PuzzleError> {
        let mut row = one_each(line);
        if let missing @ 1.. = width.saturating_sub(if row.is_ascii() { row.len() } else { row.chars().count() }) {
            row.to_mut().extend(std::iter::repeat_n(' ', missing));
        }
        self.is_open.clear();
        append_open(&row, &self.walls.characters, &mut self.is_open);
        self.costs.iter_mut().try_for_each(|costs| costs.add_characters(&row, &self.walls.characters))?;
        self.end_row(&row)
    }

    /// Adds a row of a table.
    pub fn add_cells(&mut self, cells: impl Iterator<Item: AsRef<str>>) -> Result<(), PuzzleError> {
        let mut row = String::with_capacity(self.columns as usize);
        for cell in cells.take(MAX_SIDE as usize + 1) {
            match (one_character(cell.as_ref()), &mut self.costs) {
                (Some(character), None) => row.push(character),
                (Some(character), Some(costs)) => {
                    costs.add_characters(character.encode_utf8(&mut [0; 4]), &self.table_walls)?;
                    row.push(character);
                }
                (None, _) => row.push(self.add_number(cell.as_ref())?),
            }
        }
        self.has_wall_digit |=
            self.walls.run_of_digits.as_ref().is_some_and(|run| row.contains(|cell| run.contains(cell)));
        self.is_open.clear();
        append_open(&row, &self.table_walls, &mut self.is_open);
        self.end_row(&row)
    }

    /// Adds a row of an image.
    pub fn add_pixels(&mut self, are_walls: &mut dyn Iterator<Item = bool>) -> Result<(), PuzzleError> {
        self.is_open.clear();
        self.is_open.extend(are_walls.map(|is_wall| u8::from(!is_wall)));
        self.budget.check()?;
        self.end_row("")
    }

    /// Takes a cell that is more than one character, and returns the character that stands for it.
    fn add_number(&mut self, cell: &str) -> Result<char, PuzzleError> {
        let number = cell.replace(',', ".").parse::<f64>().ok();
        let is_wall = number.is_some_and(|number| self.walls.has_number(number));
        let is_flipped_wall =
            || cell.parse().ok().and_then(unflipped).is_some_and(|tile| self.walls.has_number(tile.into()));
        self.has_wall_number |= is_wall;
        match &mut self.costs {
            Some(costs) if is_wall || costs.are_values() => costs.add_number(cell, is_wall)?,
            _ if is_wall => {}
            None if is_flipped_wall() => {
                refuse!("{cell} may be a wall's tile that is flipped; if so, add {OPT_WALL}={cell}")
            }
            None if is_number(cell) && number.is_none_or(f64::is_finite) => {
                self.other_number.get_or_insert_with(|| cell.to_owned());
            }
            _ => return Err(too_long(cell).into()),
        }
        Ok(if is_wall { WALL_NUMBER } else { OPEN_NUMBER })
    }

    fn end_row(&mut self, characters: &str) -> Result<(), PuzzleError> {
        let (cells, budget) = (self.is_open.len(), self.budget);
        if cells > MAX_SIDE as usize || self.rows / self.map.layers.unwrap_or(1) == MAX_SIDE {
            refuse!("the map passes the limit of {MAX_SIDE} cells a side");
        } else if self.rows > 0 && cells != self.columns as usize {
            refuse!("the row has {}, but those above it have {}", counted(cells, "cell", "cells"), self.columns);
        }
        self.has_walls = self.has_walls || self.is_open.contains(&0);
        let has_values = self.costs.as_ref().is_some_and(CellCosts::are_values);
        let is_all_open = || characters.bytes().fold(true, |is_open, cell| is_open & (cell == b'.'));
        if !self.has_walls && self.options.walls.is_empty() && !has_values && self.unnamed.len() < 64 && !is_all_open()
        {
            // Maps often keep their S, E and G when the ends are given as coordinates.
            let has_cost = |cell: char| self.options.costs.is_some_and(|rule| rule.names(cell));
            let is_named = |cell: char| {
                " .·SEG\0".contains(cell) || has_cost(cell) || self.marks.iter().any(|marks| marks.contains(cell))
            };
            let mut is_new =
                |cell: char| self.is_judged.get_mut(cell as usize).is_none_or(|own| !std::mem::replace(own, true));
            self.unnamed.extend(characters.chars().filter(|&cell| is_new(cell) && !is_named(cell)));
        }
        (self.take_row)(&self.is_open)?;
        self.costs.iter_mut().try_for_each(|costs| costs.reserve(budget))?;
        let [starts, goals] = self.map.marked.each_mut().map(Option::as_mut);
        for (marks, marked) in self.marks.iter().zip([starts, goals, Some(&mut self.map.water)]) {
            let Some(marked) = marked.filter(|_| marks.chars().any(|mark| characters.contains(mark))) else { continue };
            let mut columns = (0..).zip(characters.chars()).filter(|&(_, cell)| marks.contains(cell));
            columns.try_for_each(|(column, _)| marked.push((self.rows, column), budget))?;
        }
        (self.rows, self.columns) = (self.rows + 1, cells as u32);
        Ok(())
    }

    /// Checks the map as a whole.
    pub fn finish(self, file: &str, notes: &mut Vec<String>) -> Result<Map, PuzzleError> {
        let has_values = self.costs.as_ref().is_some_and(CellCosts::are_values);
        if self.rows == 0 || self.columns == 0 {
            refuse!("{file} holds no map");
        } else if let Some(run) =
            self.walls.run_of_digits.filter(|_| self.has_wall_digit && !self.has_wall_number && !has_values)
        {
            let digits = Vec::from_iter(run.matches(|_| true)).join(",");
            refuse!(
                "{file} has no cell {run}; for its digits write {OPT_WALL} {digits}, and for the number {OPT_WALL} {run}-{run}"
            );
        } else if let Some(cell) = self.other_number.filter(|_| !self.has_walls) {
            refuse!("{file}: {}", too_long(&cell));
        } else if !self.has_walls && self.unnamed.iter().any(char::is_ascii_digit) {
            refuse!("{file} is a map of digits, and both 0 and 1 are used for walls; say which with {OPT_WALL}");
        } else if !self.has_walls && !self.unnamed.is_empty() {
            let others = alternatives(self.unnamed.iter().take(16).map(|other| quoted(&other.to_string())));
            refuse!(
                "{file} has no \"#\"; if {others} is a wall, say so with {OPT_WALL}, and if none is, give it as \"#\""
            );
        }
        for (marks, cells) in self.marks.iter().zip(&self.map.marked) {
            let is_absent = cells.as_ref().is_some_and(|cells| cells.is_empty());
            notes.extend(is_absent.then(|| format!("no cell of {file} shows {}", quoted(marks))));
        }
        self.budget.check()?;
        Ok(Map { costs: self.costs.map(|costs| costs.finish(file)).transpose()?, ..self.map })
    }
}

fn too_long(cell: &str) -> String {
    message!(
        "the cell {} is more than one character; a number may be named by {OPT_WALL}, or be a cost under {OPT_COSTS} values. A \
         drawing that holds separators needs {OPT_FORMAT} characters",
        quoted(cell)
    )
}
