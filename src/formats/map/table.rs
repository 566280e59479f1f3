//! Maps that are tables, with a separator between their cells.

use std::borrow::Cow;

use super::drawing::shows_open_cells;
use super::rows::{Row, one_character};
use crate::formats::table::{Separator, is_blank, is_number};

/// The most lines of title and header above a table.
const MOST_ABOVE: usize = 5;

/// How the lines of a table are taken.
#[derive(Clone, Copy)]
pub(super) struct Table {
    separator: Separator,
    /// The cells before each row's own: its number, or the empty columns that a spreadsheet leaves.
    margin: usize,
    /// The cells of a row, after which there may be empty ones. It is `None` where empty cells are open everywhere.
    width: Option<usize>,
    /// Did the last column hold only empty cells, which were taken as open?
    pub has_blank_end: bool,
}

impl Table {
    /// The table that these lines begin, and how many of them are a title or header. `known` are its walls and marks.
    pub fn detect(lines: &[&str], separator: Separator, known: &str, has_values: bool) -> (Self, usize) {
        let above = lines_above(lines, separator);
        let is_numbered = above > 0 && counts_columns(lines[above - 1], separator) == Some(true);
        let initials =
            |line| cells(line, separator, is_numbered).map(|cell| one_character(&cell).unwrap_or('0')).collect();
        let rows: Vec<String> = lines[above..].iter().map(|line| initials(line)).collect();
        let filled = || rows.iter().filter(|row| !row.trim().is_empty());
        let left = filled().map(|row| row.len() - row.trim_start_matches(' ').len()).min().unwrap_or(0);
        let right = filled().map(|row| row.trim_end_matches(' ').chars().count()).max().unwrap_or(0);
        let shows_open = has_values || shows_open_cells(rows.iter().flat_map(|row| row.chars()), known);
        let (margin, width) = match shows_open && !rows.iter().any(|row| row.trim().contains(' ')) {
            true => (left, Some(right - left)),
            false => (0, None),
        };
        let has_blank_end = width.is_none() && rows.iter().all(|row| row.ends_with(' '));
        (Self { separator, margin: margin + usize::from(is_numbered), width, has_blank_end }, above)
    }

    /// A line's cells, if it is a row.
    pub fn row(self, line: &str) -> Option<Row<'_>> {
        let mut cells = Vec::from_iter(self.separator.cells(line));
        let is_blank = cells.iter().all(|cell| cell.is_empty());
        if is_blank && (self.width.is_some() || cells.len() < 2) {
            return None;
        }
        cells.drain(..self.margin.min(cells.len()));
        while cells.len() > self.width.unwrap_or(usize::MAX) && cells.pop_if(|cell| cell.is_empty()).is_some() {}
        Some(Row::Cells(cells))
    }
}

fn cells(line: &str, separator: Separator, is_numbered: bool) -> impl Iterator<Item = Cow<'_, str>> {
    separator.cells(line).skip(usize::from(is_numbered))
}

/// Is this meant as a cell? A number such as `255` is.
fn is_cell(cell: &str) -> bool {
    one_character(cell).is_some() || is_number(cell)
}

pub(super) fn is_table(lines: &[&str], separator: Separator) -> bool {
    let tally = |line: &str| {
        separator.cells(line).fold((0, 0), |(good, all), cell| (good + usize::from(is_cell(&cell)), all + 1))
    };
    let tallies: Vec<(usize, usize)> = lines.iter().map(|line| tally(line)).collect();
    let Some(&(_, width)) = tallies.last() else { return false };
    if separator == Separator::Space {
        // Spaces may be open cells, so they separate cells only if they do so in every row, and evenly.
        let is_even = |line: &&str| !line.trim().contains("  ") || !line.contains('#');
        return tallies.iter().all(|&(good, all)| all > 1 && good == all) && lines.iter().all(is_even);
    }
    // A row with a stray word in it is still a row. Otherwise the whole table would be read as characters.
    let is_row = |&&(good, all): &&(usize, usize)| all > 1 && (good == all || all == width && good * 3 > all * 2);
    tallies.iter().filter(is_row).count() * 2 >= lines.len()
}

/// How many lines are titles, or a header: words, letters above digits, or the columns' numbers.
fn lines_above(lines: &[&str], separator: Separator) -> usize {
    let has_digits = lines.last().is_some_and(|last| last.contains(|c: char| c.is_ascii_digit()));
    let is_heading = |line: &str| {
        separator.cells(line).all(|cell| cell.is_empty() || !is_cell(&cell))
            || has_digits && separator.cells(line).all(|cell| one_character(&cell).is_some_and(char::is_alphabetic))
            || counts_columns(line, separator).is_some()
    };
    let headings =
        lines[..lines.len().saturating_sub(1).min(MOST_ABOVE)].iter().take_while(|line| is_heading(line)).count();
    // Empty rows are part of the map, unless they only follow a title.
    if lines[..headings].iter().all(|line| is_blank(line)) { 0 } else { headings }
}

/// Is this a data frame's header, `0,1,2,…`? If so, does it leave room for a column of row numbers?
fn counts_columns(line: &str, separator: Separator) -> Option<bool> {
    let mut cells = separator.cells(line).peekable();
    let is_numbered = cells.next_if(|corner| corner.is_empty()).is_some();
    let columns = cells.try_fold(0, |column: usize, cell| (cell.parse() == Ok(column)).then_some(column + 1))?;
    // `0,1,2` could be a row of the map.
    (columns >= if is_numbered { 3 } else { 5 }).then_some(is_numbered)
}
