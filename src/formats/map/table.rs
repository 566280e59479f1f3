//! Maps that are tables, with a separator between their cells.
//!
//! Where open cells have a symbol of their own, empty rows and columns around the table are a margin. In any other table
//! an empty cell is open.

use super::drawing::has_word;
use crate::Budget;
use crate::data::map::{Builder, MapOptions, WALL_NUMBER, one_character, shows_open_cells};
use crate::data::numbers::is_number;
use crate::data::{PuzzleError, refuse};
use crate::formats::lines::is_fence;
use crate::formats::table::{Kind, Row, Rows, Separator, Table};

struct MapKind {
    separators: String,
}

impl Kind for MapKind {
    /// A data frame's header is `0,1,2,…`. It is known by an empty corner, or by a last number that no cell has.
    fn is_header(&self, row: &Row, below: &[Row]) -> bool {
        let last = row.get(row.len() - 1);
        let is_unused =
            || row.len() > 3 && !below.is_empty() && !below.iter().flat_map(Row::cells).any(|cell| cell == last);
        numbers_columns(row) && (has_row_numbers(row, below) || is_unused())
    }

    fn is_data(&self, row: &Row, _: &[Row]) -> bool {
        has_mostly_cells(row) || !has_word(row.text)
    }

    fn separators(&self) -> &str {
        &self.separators
    }

    fn has_comments(&self) -> bool {
        false
    }
}

fn is_cell(cell: &str) -> bool {
    one_character(cell).is_some() || is_number(cell)
}

fn has_mostly_cells(row: &Row) -> bool {
    row.filled().filter(|cell| is_cell(cell)).count() * 2 > row.filled().count()
}

fn numbers_columns(row: &Row) -> bool {
    let mut numbers = row.cells().skip(usize::from(row.get(0).is_empty())).enumerate();
    numbers.len() > 1 && numbers.all(|(column, cell)| cell.parse() == Ok(column))
}

/// Is the header's corner empty, with the rows numbered from 0 or 1 below it?
fn has_row_numbers(header: &Row, below: &[Row]) -> bool {
    let counts_from = |first: usize| (first..).zip(below).all(|(number, row)| row.get(0).parse() == Ok(number));
    header.get(0).is_empty() && !below.is_empty() && (counts_from(0) || counts_from(1))
}

/// How the lines of a table are taken.
pub(super) struct MapTable {
    separator: Separator,
    /// The cells before each row's own: its number, or the empty columns that a spreadsheet leaves.
    margin: usize,
    are_empty_cells_open: bool,
    /// The lines of title and header.
    pub above: usize,
}

impl MapTable {
    /// The table that `head` begins, if it is one: every row is split, into cells that are characters or numbers.
    pub fn open(
        head: &str,
        must_be_table: bool,
        (options, map): (&MapOptions, &mut Builder),
        (file, notes): (&str, &mut Vec<String>),
        budget: &Budget,
    ) -> Result<Option<Self>, PuzzleError> {
        // A character is no separator if it has a cost, and nor is `|` if it draws the walls.
        let known = map.walls.in_table() + &options.marks.concat();
        let is_drawn =
            |mark: char| options.costs.is_some_and(|rule| rule.names(mark)) || mark == '|' && known.contains(mark);
        let kind = MapKind { separators: "\t;,|".replace(is_drawn, "") };
        // With no separator, every row is one cell. That is no table, so it need not be parsed as one.
        if !must_be_table
            && !head.contains("sep=")
            && !kind.separators.chars().chain([' ', '\t']).any(|own| head.contains(own))
        {
            return Ok(None);
        }
        let mut table = Table::open(head, file, &kind, budget)?;
        // Marks and walls above numbers are no header.
        table.has_header &=
            table.header().is_some_and(|top| numbers_columns(top) || !top.filled().any(|cell| known.contains(cell)));

        let (header, sample) = (table.header(), table.sample());
        let numbered = usize::from(header.is_some_and(|header| has_row_numbers(header, sample)));
        let is_wall = |cell: &str| cell.parse().is_ok_and(|number| map.walls.has_number(number));
        let symbols = |row: &Row| {
            let symbol = |cell| one_character(cell).unwrap_or(if is_wall(cell) { WALL_NUMBER } else { '.' });
            row.cells().skip(numbered).map(symbol).collect()
        };
        let rows: Vec<String> = sample.iter().map(symbols).collect();
        let has_values = options.costs.is_some_and(|rule| rule.are_values);
        let shows_open = has_values || shows_open_cells(rows.iter().flat_map(|row| row.chars()), &known);
        let are_cells = sample.iter().all(|row| row.len() > 1 && row.cells().all(is_cell));
        let is_table = match table.separator {
            // Spaces may be open cells, so they separate only cells that are shown, and then evenly.
            Separator::Space => {
                let is_even = |row: &Row| !row.text.trim().contains("  ") || !row.text.contains('#');
                let has_digits = sample.iter().all(|row| row.text.contains(|c: char| c.is_ascii_digit()));
                let are_mostly_cells = sample.iter().all(|row| row.len() > 1 && has_mostly_cells(row));
                (are_cells && shows_open || are_mostly_cells && has_digits) && sample.iter().all(is_even)
            }
            Separator::Byte(_) => are_cells || sample.iter().all(|row| row.len() > 1 && row.len() == sample[0].len()),
        };
        if sample.is_empty() || !is_table && !must_be_table {
            return Ok(None);
        } else if !must_be_table && header.is_none() && numbers_columns(&sample[0]) && sample[0].len() > 4 {
            refuse!(
                "{file}: its first line may number the columns or be a row; take it out, or for a row add {OPT_FORMAT} table"
            );
        }

        let are_empty_cells_open = !shows_open || !has_values && rows.iter().any(|row| row.trim().contains(' '));
        let left = rows.iter().map(|row| row.len() - row.trim_start().len()).min().filter(|_| !are_empty_cells_open);
        notes.extend(table.warning(file));
        notes.extend(header.map(|header| format!("{file}: skipped the header {}", header.quoted())));
        map.costs.iter_mut().for_each(|costs| costs.reader.expect_cells(table.separator.suggests_decimal_comma()));
        let above = if table.titles > 0 || table.has_header { sample[0].line - 1 } else { 0 };
        Ok(Some(Self { separator: table.separator, margin: numbered + left.unwrap_or(0), are_empty_cells_open, above }))
    }

    /// Adds the rows of `text`, whose first line has this number.
    pub fn read(
        &self,
        text: &str,
        line: usize,
        file: &str,
        map: &mut Builder,
        budget: &Budget,
    ) -> Result<(), PuzzleError> {
        let mut rows = Rows::new(self.separator, false, budget);
        rows.restart(text, line).each_with_blanks(file, |row| {
            let last = row.cells().rposition(|cell| !cell.is_empty());
            let end = if self.are_empty_cells_open {
                row.len()
            } else {
                last.map_or(0, |last| last + 1).max(row.len().min(self.margin + map.columns as usize))
            };
            if is_fence(row.text) || last.is_none() && (!self.are_empty_cells_open || row.len() < 2) {
                return Ok(());
            } else if row.cells().take(self.margin).skip(1).any(|cell| !cell.is_empty()) {
                refuse!("the row begins further left than those above it");
            }
            map.add_cells(row.cells().take(end).skip(self.margin))
        })
    }
}
