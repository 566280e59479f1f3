//! Turns a map's rows into walls, open cells, marks and costs.

use std::borrow::Cow;
use std::collections::BTreeSet;

use unicode_segmentation::UnicodeSegmentation;

use super::cell_costs::{CellCosts, CostRule};

use super::walls::Walls;
use crate::formats::costs::Weights;
use crate::formats::table::is_number;
use crate::formats::{PuzzleError, alternatives, counted, quoted, refuse};
use crate::runtime::reservation::Reservation;
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, Stop};

pub(crate) const MAX_SIDE: u32 = 32_768;
/// Unless the user names the walls, this many rows are searched for other characters that could be meant as walls.
const SAMPLE_ROWS: u32 = 16;

#[derive(Clone, Copy)]
pub(crate) struct MapOptions<'a> {
    /// The texts that name the walls. Without any they are `#`, or those of a Moving AI map.
    pub walls: &'a [String],
    /// The characters that mark starts, and goals.
    pub marks: [&'a str; 2],
    pub costs: Option<CostRule<'a>>,
}

impl MapOptions<'_> {
    pub(super) fn wall_characters(&self, is_moving_ai: bool) -> String {
        match self.walls {
            [] => if is_moving_ai { "@OT" } else { "#" }.to_owned(),
            texts => texts.iter().map(|text| one_each(text)).collect(),
        }
    }
}

/// One row of a map.
pub(super) enum Row<'a> {
    /// A `char` for each cell.
    Characters(Cow<'a, str>),
    Cells(Vec<Cow<'a, str>>),
}

impl<'a> Row<'a> {
    pub fn characters(line: &'a str) -> Self {
        Self::Characters(one_each(line))
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Characters(row) if row.is_ascii() => row.len(),
            Self::Characters(row) => row.chars().count(),
            Self::Cells(cells) => cells.len(),
        }
    }

    /// A row of characters with spaces added, until it has so many cells.
    pub fn filled_to(mut self, width: usize) -> Self {
        if let (missing @ 1.., Self::Characters(row)) = (width.saturating_sub(self.len()), &mut self) {
            row.to_mut().extend(std::iter::repeat_n(' ', missing));
        }
        self
    }
}

/// The first `char` of each character that a reader sees. An emoji may be several.
pub(crate) fn one_each(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.graphemes(true).filter_map(|cell| cell.chars().next()).collect() }
}

/// A table's cell as the character that stands for it. An empty cell is a space, and `1.0e+00` is `1`.
pub(super) fn one_character(cell: &str) -> Option<char> {
    if let Ok(only) = one_each(if cell.is_empty() { " " } else { cell }).parse() {
        return Some(only);
    }
    let number = cell.parse::<f64>().ok().or_else(|| cell.to_ascii_lowercase().parse::<bool>().ok().map(f64::from));
    number
        .filter(|digit| (0.0..=9.0).contains(digit) && digit.fract() == 0.0)
        .map(|digit| char::from(b'0' + digit as u8))
}

/// What a map holds besides its rows.
pub(crate) struct Map {
    /// The row and column of each marked start, and of each marked goal, if their mark was given.
    pub marked: [Option<BudgetedVec<(u32, u32)>>; 2],
    pub is_moving_ai: bool,
    /// The row and column of each cell of water, which is open but not joined to the land.
    pub water: BudgetedVec<(u32, u32)>,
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
        let added = map.add_row(&Row::characters(row.as_ref()), budget);
        added.map_err(|error| error.map_message(|fault| format!("row {number}: {fault}")))?;
    }
    map.finish("the text", notes, budget)
}

/// Checks each row, collects its marks, and hands it on to `take_row`.
pub(super) struct Builder<'a, F> {
    map: Map,
    take_row: F,
    rows: u32,
    columns: u32,
    walls: Walls,
    costs: Option<CellCosts<'a>>,
    /// In a table, `--wall 12` is the number 12 if a cell holds that, and otherwise two characters. Until the end shows
    /// which, each cell waits here, with a bit for each reading: 1 if it is open among characters, 2 among numbers.
    undecided: BudgetedVec<u8>,
    has_wall_number: bool,
    /// The first cell that is a number of several digits, and no wall or cost. It is open if any cell is a wall.
    other_number: Option<String>,
    has_named_walls: bool,
    /// The characters that mark starts, goals and water.
    marks: [String; 3],
    /// The first rows, unless the user named the walls.
    sample: Option<String>,
    has_walls: bool,
    /// One byte for each cell of the current row: 1 if it is open.
    is_open: Vec<u8>,
}

impl<'a, F: FnMut(&[u8]) -> Result<(), Stop>> Builder<'a, F> {
    pub fn new(options: &MapOptions<'a>, is_moving_ai: bool, take_row: F) -> Self {
        let (marked, has_named_walls) =
            (options.marks.map(|marks| (!marks.is_empty()).then(BudgetedVec::default)), !options.walls.is_empty());
        let water = if is_moving_ai && !has_named_walls { "W" } else { "" };
        Self {
            map: Map { marked, is_moving_ai, water: BudgetedVec::default(), costs: None },
            take_row,
            rows: 0,
            columns: 0,
            walls: Walls::new(options.walls, options.wall_characters(is_moving_ai)),
            costs: options.costs.map(|rule| CellCosts::new(rule, options.marks.concat())),
            undecided: BudgetedVec::default(),
            has_wall_number: false,
            other_number: None,
            has_named_walls,
            marks: [options.marks[0], options.marks[1], water].map(str::to_owned),
            sample: (!has_named_walls && !is_moving_ai && options.costs.is_none()).then(String::new),
            has_walls: false,
            is_open: Vec::new(),
        }
    }

    /// The rows and columns so far.
    pub fn size(&self) -> [u32; 2] {
        [self.rows, self.columns]
    }

    pub fn add_row(&mut self, row: &Row, budget: &Budget) -> Result<(), PuzzleError> {
        let cells = row.len();
        if cells > MAX_SIDE as usize || self.rows == MAX_SIDE {
            refuse!("the map passes the limit of {MAX_SIDE} cells a side");
        }
        self.is_open.clear();
        let characters = match row {
            Row::Characters(row) => {
                self.walls.append_open(row, &mut self.is_open);
                self.costs.iter_mut().try_for_each(|costs| costs.add_characters(row, &self.walls.characters))?;
                Cow::Borrowed(&**row)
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
        self.has_walls = self.has_walls
            || self.is_open.iter().any(|&bits| bits & 1 == 0 || self.walls.may_be_numbers() && bits == 1);
        if !self.undecided.is_empty() || self.rows == 0 && self.walls.may_be_numbers() && matches!(row, Row::Cells(_)) {
            let both = if matches!(row, Row::Cells(_)) { 1 } else { 3 };
            self.undecided.reserve(cells, budget)?.extend(self.is_open.iter().map(|bits| bits * both));
        } else {
            (self.take_row)(&self.is_open)?;
        }
        self.costs.iter_mut().try_for_each(|costs| costs.reserve(budget))?;
        let [starts, goals] = self.map.marked.each_mut().map(Option::as_mut);
        for (marks, marked) in self.marks.iter().zip([starts, goals, Some(&mut self.map.water)]) {
            let Some(marked) = marked.filter(|_| marks.chars().any(|mark| characters.contains(mark))) else { continue };
            let mut columns = (0..).zip(characters.chars()).filter(|&(_, cell)| marks.contains(cell));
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
                    let walls = if may_be_numbers && has_values { &walls.beside_numbers } else { &walls.characters };
                    costs.add_characters(character.encode_utf8(&mut [0; 4]), walls)?
                }
                (None, Some(costs)) if has_values || is_wall_number => costs.add_number(cell, is_wall_number)?,
                (None, None) if !is_wall_number && self.has_named_walls && is_number(cell) => {
                    // A negative number is the likeliest to be meant as a wall.
                    self.other_number.take_if(|first| cell.starts_with('-') && !first.starts_with('-'));
                    self.other_number.get_or_insert_with(|| cell.to_string());
                }
                (None, _) if !is_wall_number => return Err(too_long(cell).into()),
                _ => {}
            }
            self.has_wall_number |= has_values || is_wall_number && character.is_none();
            let is_open = u8::from(character.is_none_or(|character| !walls.characters.contains(character)));
            self.is_open.push(
                is_open
                    | u8::from(
                        may_be_numbers
                            && !is_wall_number
                            && character.is_none_or(|own| !walls.beside_numbers.contains(own)),
                    ) << 1,
            );
            characters.push(character.unwrap_or('\0'));
        }
        Ok(characters)
    }

    /// Checks the map as a whole.
    pub fn finish(mut self, file: &str, notes: &mut Vec<String>, budget: &Budget) -> Result<Map, PuzzleError> {
        let columns = self.columns;
        if self.rows == 0 || columns == 0 {
            refuse!("{file} holds no map");
        }
        match &self.other_number {
            Some(cell) if !self.has_walls => refuse!("{file}: {}", too_long(cell)),
            Some(cell) if cell.starts_with('-') => {
                notes.push(format!("{file}: {cell} was read as an open cell; if it is a wall, add --wall={cell}"))
            }
            _ => {}
        }
        if let Some(sample) = self.sample.filter(|sample| !sample.contains('#')) {
            let cells = || sample.chars().filter(|&cell| cell != ' ');
            if cells().filter(char::is_ascii_digit).count() * 2 >= cells().count().max(1) {
                refuse!("{file} is a map of digits, and both 0 and 1 are used for walls; say which with --wall");
            }
            let others =
                BTreeSet::from_iter(cells().filter(|&cell| cell != '.' && !self.marks.concat().contains(cell)));
            if !others.is_empty() && !self.has_walls {
                let others = alternatives(others.iter().take(16).map(|other| quoted(&other.to_string())));
                notes.push(format!(
                    "{file} has no \"#\", so every cell is open; if {others} is a wall, say so with --wall"
                ));
            }
        }
        for (marks, cells) in self.marks.iter().zip(&self.map.marked) {
            let is_absent = cells.as_ref().is_some_and(|cells| cells.is_empty());
            notes.extend(is_absent.then(|| format!("no cell of {file} shows {}", quoted(marks))));
        }
        for row in self.undecided.chunks_mut(columns as usize) {
            row.iter_mut().for_each(|bits| *bits = *bits >> u8::from(self.has_wall_number) & 1);
            (self.take_row)(row)?;
        }
        budget.check()?;
        Ok(Map { costs: self.costs.map(|costs| costs.finish(file, notes)), ..self.map })
    }
}

fn too_long(cell: &str) -> String {
    format!(
        "the cell {} is more than one character; a number may be named by --wall, or be a cost under --costs values",
        quoted(cell)
    )
}
