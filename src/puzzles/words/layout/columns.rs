//! Finds the words in a table.

use std::borrow::Cow;
use std::collections::BTreeSet;

use crate::puzzles::words::list::fold;
use crate::text::table::{Separator, is_number};
use crate::text::{quoted, refuse};

/// Columns past this many are not looked at.
const MOST_COLUMNS: usize = 64;
/// Titles and headers are looked for in this many rows.
const HEAD_ROWS: usize = 10;

const WORD_HEADERS: &str =
    "word words wordlist term terms lemma entry headword token spelling wort mot palabra słowo слово";
const OTHER_HEADERS: &str = "count freq frequency rank id index definition meaning translation length pos type score \
                             notes note name english german french spanish polish italian source target left right";

pub(super) fn names_words(cell: &str) -> bool {
    let cell = cell.to_lowercase();
    WORD_HEADERS.split(' ').any(|name| name == cell)
}

fn is_usual_header(cell: &str) -> bool {
    names_words(cell) || OTHER_HEADERS.split(' ').any(|name| name.eq_ignore_ascii_case(cell))
}

/// Does the cell look like an entry of a word list, even one that will be skipped, such as `it's`?
pub(super) fn is_wordlike(cell: &str) -> bool {
    let letters = cell.trim_end_matches(':').replace(['\'', '’', '-'], "");
    fold(&letters).is_some() && !is_number(&letters)
}

pub(super) enum Choice {
    Column {
        column: usize,
        header_rows: usize,
    },
    /// Every cell is a word.
    Every {
        header_rows: usize,
    },
    /// This is no table of words.
    None,
}

/// A sample of a table's rows.
pub(super) struct Table<'a> {
    rows: Vec<Vec<Cow<'a, str>>>,
    is_spaced: bool,
    /// Is the first row known to name the columns?
    has_header: bool,
}

impl<'a> Table<'a> {
    /// Splits lines into cells, if `separator` parts most of them.
    pub fn split(lines: &[&'a str], separator: Separator) -> Option<Self> {
        let cells = |line: &&'a str| {
            separator.cells(line).take_while(|cell| !cell.starts_with('#')).take(MOST_COLUMNS).collect()
        };
        let parts = |line: &&&str| {
            separator
                .cells(line)
                .skip(1)
                .take(MOST_COLUMNS)
                .take_while(|cell| !cell.starts_with('#'))
                .any(|cell| !cell.is_empty())
        };
        let parted = lines.iter().filter(parts).count();
        // One long line of words may stand under a title.
        let ends_long = lines.len() <= 3 && lines.last().is_some_and(|last| separator.cells(last).nth(3).is_some());
        (parted * 2 > lines.len() || ends_long).then(|| Self {
            rows: lines.iter().map(cells).collect(),
            is_spaced: separator == Separator::Space,
            has_header: false,
        })
    }

    pub fn of_records(rows: Vec<Vec<Cow<'a, str>>>, has_header: bool) -> Self {
        Self { rows, is_spaced: false, has_header }
    }

    pub fn choose(&self, wanted: Option<&str>, file: &str) -> Result<Choice, String> {
        let header_rows = self.header_rows();
        if let Some(wanted) = wanted {
            return self.find(wanted, header_rows, file);
        }
        let (header, body) = (header_rows.checked_sub(1).map(|row| &self.rows[row][..]), &self.rows[header_rows..]);
        if let Some(header_rows) = self.flows(header_rows) {
            return Ok(Choice::Every { header_rows });
        }
        let name = |column: usize| header.and_then(|header| header.get(column)).map_or("", |name| name);
        let named: Vec<usize> = (0..self.width()).filter(|&column| names_words(name(column))).collect();
        let mut wordy: Vec<usize> = (0..self.width()).filter(|&column| mostly(body, column, is_wordlike)).collect();
        // A column that repeats a few values holds tags, such as parts of speech.
        let distinct = |column: usize| body.iter().filter_map(|row| row.get(column)).collect::<BTreeSet<_>>().len();
        let most = wordy.iter().map(|&column| distinct(column)).max().unwrap_or(0);
        wordy.retain(|&column| distinct(column) * 2 > most);
        // Spaces also part the words of a definition, which stands after its word.
        if self.is_spaced && body.iter().any(|row| row.len() > 2) {
            wordy.truncate(1);
        }
        match (&named[..], &wordy[..]) {
            (&[column], _) | (_, &[column]) => Ok(Choice::Column { column, header_rows }),
            (_, []) if mostly(body, 0, is_number) && mostly(body, 1, is_number) => {
                refuse!("{file} holds only columns of numbers; choose one with --column")
            }
            (_, []) if mostly(body, 0, is_number) && !self.is_spaced => Ok(Choice::Column { column: 0, header_rows }),
            (_, []) => Ok(Choice::None),
            _ => {
                let first = |column: usize| {
                    quoted(self.rows[header_rows.saturating_sub(1)].get(column).map_or("", |cell| cell))
                };
                let columns: Vec<_> =
                    wordy.iter().take(8).map(|&column| format!("{} ({})", column + 1, first(column))).collect();
                refuse!("{file}: the words could be in column {}; choose one with --column", columns.join(" or "))
            }
        }
    }

    /// The column that the user named, by its header or its number from 1.
    fn find(&self, wanted: &str, header_rows: usize, file: &str) -> Result<Choice, String> {
        let place = |(row, cells): (usize, &Vec<Cow<str>>)| {
            let column = cells.iter().position(|cell| cell.to_lowercase() == wanted.trim().to_lowercase())?;
            Some(Choice::Column { column, header_rows: header_rows.max(row + 1) })
        };
        match wanted.parse::<usize>() {
            Ok(number) if (1..=self.width()).contains(&number) => {
                Ok(Choice::Column { column: number - 1, header_rows })
            }
            Ok(number) => refuse!("{file} has columns 1 to {}, and no column {number}", self.width()),
            Err(_) => match self.rows.iter().enumerate().take(header_rows + 1).find_map(place) {
                Some(choice) => Ok(choice),
                None => {
                    let header = self.rows[header_rows.saturating_sub(1)].join(", ");
                    refuse!("{file} has no column {}; its header is {}", quoted(wanted), quoted(&header))
                }
            },
        }
    }

    fn width(&self) -> usize {
        self.rows.iter().map(Vec::len).max().unwrap_or(0)
    }

    /// How many rows at the top are unlike the rest: too short, words where numbers belong, or the usual names.
    fn header_rows(&self) -> usize {
        if self.has_header {
            return 1;
        }
        let body = &self.rows[(self.rows.len() / 2).min(HEAD_ROWS)..];
        let numeric: Vec<usize> = (0..self.width()).filter(|&column| mostly(body, column, is_number)).collect();
        let filled = |row: &[Cow<str>]| row.iter().filter(|cell| !cell.is_empty()).count();
        let is_always_parted = body.iter().all(|row| filled(row) > 1);
        let is_odd = |row: &&Vec<Cow<str>>| {
            let is_text = |&column: &usize| row.get(column).is_some_and(|cell| !cell.is_empty() && !is_number(cell));
            numeric.iter().any(is_text) || is_always_parted && filled(row) < 2
        };
        let most = (self.rows.len() - 1).min(HEAD_ROWS);
        let odd = self.rows.iter().take(most).take_while(is_odd).count();
        let next = &self.rows[odd];
        let is_named = next.iter().filter(|cell| is_usual_header(cell)).count() * 2 >= filled(next).max(2);
        let after_header = odd > 0 && filled(&self.rows[odd - 1]) > 1 && !numeric.is_empty();
        odd + usize::from(
            odd < most
                && is_named
                && !after_header
                && !numeric.iter().any(|&column| next.get(column).is_some_and(|cell| is_number(cell))),
        )
    }

    /// If the words simply run along the lines, the number of rows above them.
    fn flows(&self, header_rows: usize) -> Option<usize> {
        let is_entry = |cell: &Cow<str>| cell.is_empty() || is_wordlike(cell);
        let last = self.rows.last()?;
        let is_one_line =
            self.rows.len() <= 3 && self.rows.iter().rev().skip(1).all(|row| row.len() == 1 && last.len() > 3);
        if is_one_line && !self.has_header {
            let numbers = last.iter().filter(|cell| is_number(cell)).count();
            let is_list =
                last.iter().filter(|cell| is_entry(cell)).count() * 4 > last.len() * 3 || numbers == last.len();
            return is_list.then_some(self.rows.len() - 1);
        }
        let cells: Vec<_> = self.rows[header_rows..].iter().flatten().filter(|cell| !cell.is_empty()).collect();
        let letters = |cell: &str| cell.chars().count();
        let is_regular = cells.is_sorted()
            || cells.iter().all(|cell| letters(cell) == letters(cells[0]))
            || self.width() >= 8 && cells.iter().collect::<BTreeSet<_>>().len() * 50 >= cells.len() * 49;
        let are_words =
            cells.iter().all(|cell| is_entry(cell)) || self.width() > 4 && cells.iter().all(|cell| is_number(cell));
        (header_rows == 0 && self.width() > 2 && is_regular && are_words).then_some(0)
    }
}

/// Do more than half of the rows have a cell in this column that passes `test`?
fn mostly(rows: &[Vec<Cow<str>>], column: usize, test: fn(&str) -> bool) -> bool {
    rows.iter().filter(|row| row.get(column).is_some_and(|cell| test(cell))).count() * 2 > rows.len()
}
