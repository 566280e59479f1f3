//! How the lines of a map hold their cells, as detected from the top of its file.

use std::borrow::Cow;

use super::cell_costs::CostRule;
use crate::formats::table::{Separator, is_blank, is_number};

/// The most lines of title and header above a table.
const MOST_ABOVE: usize = 5;

#[derive(Clone, Copy)]
pub(super) enum Layout {
    /// Each character is a cell. If spaces are cells, they count at the ends of a line too.
    Characters { with_spaces: bool },
    Table {
        separator: Separator,
        /// Does each row open with its own number?
        is_numbered: bool,
        /// Is an empty cell an open one, and not the margin that a spreadsheet leaves?
        with_blanks: bool,
    },
}

/// A Markdown fence around a pasted map, or the line that tells Excel the separator.
fn is_wrapping(line: &str) -> bool {
    line.starts_with("sep=") || line.strip_prefix("```").is_some_and(|tag| tag.chars().all(char::is_alphabetic))
}

impl Layout {
    /// The layout of the lines in `head`, and how many of them are a title or header.
    pub fn detect(head: &str, walls: &str, costs: Option<CostRule>) -> (Self, usize) {
        let (numbers, lines): (Vec<usize>, Vec<&str>) =
            head.lines().enumerate().filter(|(_, line)| !line.trim().is_empty() && !is_wrapping(line)).unzip();
        // A character is not a separator if it has a cost, and nor is `|` if it draws the walls.
        let (named, has_values) = costs.map_or((&[][..], false), |rule| (rule.named, rule.are_values));
        let is_drawn =
            |byte: u8| named.iter().any(|named| named.0 == char::from(byte)) || byte == b'|' && walls.contains('|');
        let mut separators =
            Separator::USUAL.into_iter().filter(|one| !matches!(*one, Separator::Byte(byte) if is_drawn(byte)));
        let Some(separator) = separators.find(|&separator| is_table(&lines, separator)) else {
            let vary = |part: fn(&str) -> &str| {
                lines.windows(2).any(|two| part(two[0]).chars().count() != part(two[1]).chars().count())
            };
            let has_inner_spaces = lines.iter().any(|line| line.trim().contains(' '));
            // The lines are of one length only when the spaces at their ends are counted.
            let is_padded = !vary(|line| line) && (vary(str::trim_start) || vary(str::trim_end));
            return (Self::Characters { with_spaces: has_inner_spaces || is_padded }, 0);
        };
        let above = lines_above(&lines, separator);
        let is_numbered = above > 0 && counts_columns(lines[above - 1], separator) == Some(true);
        let initials =
            |line| cells(line, separator, is_numbered).map(|cell| one_character(&cell).unwrap_or('0')).collect();
        let rows: Vec<String> = lines[above..].iter().map(|line| initials(line)).collect();
        let with_blanks = rows.iter().any(|row| row.trim().contains(' '))
            || !has_values && !rows.iter().any(|row| row.contains(['.', '0']));
        (Self::Table { separator, is_numbered, with_blanks }, if above > 0 { numbers[above] } else { 0 })
    }

    /// A line's cells, of which there are none if it is not a row. `columns` is the width of the rows above, or 0.
    pub fn row(self, line: &str, columns: usize) -> Row<'_> {
        Row::Characters(match self {
            _ if is_wrapping(line) => "",
            Self::Characters { with_spaces: true } if columns == 0 || line.chars().count() == columns => line,
            Self::Characters { with_spaces: true } => line.trim_end(),
            Self::Characters { with_spaces: false } => line.trim(),
            Self::Table { separator, .. } if line.trim().is_empty() && separator.cells(line).nth(1).is_none() => "",
            Self::Table { separator, is_numbered, with_blanks } => {
                let is_margin = |cell: &Cow<str>| !with_blanks && cell.is_empty();
                let mut row: Vec<_> = cells(line, separator, is_numbered).skip_while(is_margin).collect();
                while row.pop_if(|cell| is_margin(cell)).is_some() {}
                return Row::Cells(row);
            }
        })
    }
}

/// One row of a map.
pub(super) enum Row<'a> {
    Characters(&'a str),
    Cells(Vec<Cow<'a, str>>),
}

impl Row<'_> {
    pub fn len(&self) -> usize {
        match self {
            Self::Characters(row) if row.is_ascii() => row.len(),
            Self::Characters(row) => row.chars().count(),
            Self::Cells(cells) => cells.len(),
        }
    }
}

fn cells(line: &str, separator: Separator, is_numbered: bool) -> impl Iterator<Item = Cow<'_, str>> {
    separator.cells(line).skip(usize::from(is_numbered))
}

/// A table's cell as the character that stands for it. An empty cell is a space, and `1.0e+00` is `1`.
pub(super) fn one_character(cell: &str) -> Option<char> {
    let mut characters = cell.chars();
    if let (only, None) = (characters.next(), characters.next()) {
        return Some(only.unwrap_or(' '));
    }
    let number = cell.parse::<f64>().ok().or_else(|| cell.to_ascii_lowercase().parse::<bool>().ok().map(f64::from));
    number
        .filter(|digit| (0.0..=9.0).contains(digit) && digit.fract() == 0.0)
        .map(|digit| char::from(b'0' + digit as u8))
}

/// Is this meant as a cell? A number such as `255` is.
fn is_cell(cell: &str) -> bool {
    one_character(cell).is_some() || is_number(cell)
}

fn is_table(lines: &[&str], separator: Separator) -> bool {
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
    let headings = lines[..(lines.len() - 1).min(MOST_ABOVE)].iter().take_while(|line| is_heading(line)).count();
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
