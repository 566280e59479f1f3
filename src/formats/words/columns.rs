//! Finds the words in a table.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Range;

use super::spelling::is_word;
use crate::formats::table::{MOST_COLUMNS, Separator, is_number};
use crate::formats::{quoted, refuse};

/// How many rows from the top of a list are sampled to detect its layout.
pub(super) const SAMPLE: usize = 1000;

/// Titles and headers are looked for in this many rows.
const HEAD_ROWS: usize = 10;

const WORD_HEADERS: &str =
    "word words wordlist term terms lemma entry headword token spelling wort mot palabra słowo слово";
const OTHER_HEADERS: &str = "count freq frequency rank id index definition meaning translation length pos type score \
                             notes note name english german french spanish polish italian source target left right";

/// What stands in a column of numbers where one is missing.
const NO_NUMBER: [&str; 7] = ["na", "n/a", "nan", "null", "none", "inf", "infinity"];

pub(super) fn is_word_header(cell: &str) -> bool {
    let cell = cell.to_lowercase();
    WORD_HEADERS.split(' ').any(|name| name == cell)
}

fn is_usual_header(cell: &str) -> bool {
    is_word_header(cell) || OTHER_HEADERS.split(' ').any(|name| name.eq_ignore_ascii_case(cell))
}

/// Does the cell look like an entry of a word list, even one that will be skipped, such as `it's`?
pub(super) fn is_wordlike(cell: &str) -> bool {
    let letters = cell.replace(['\'', '’', '-'], "");
    is_word(&letters) && !is_number(&letters)
}

pub(super) fn is_capitalised(text: &str) -> bool {
    text.starts_with(char::is_uppercase) && text.contains(char::is_lowercase)
}

/// Where a table's words are.
pub(super) struct Choice {
    pub header_rows: usize,
    pub columns: Range<usize>,
}

impl Choice {
    fn column(column: usize, header_rows: usize) -> Option<Self> {
        Some(Self { header_rows, columns: column..column + 1 })
    }

    fn every_cell(header_rows: usize) -> Option<Self> {
        Some(Self { header_rows, columns: 0..usize::MAX })
    }
}

type Row<'a> = Vec<Cow<'a, str>>;

/// A sample of a table's rows. There is at least one.
pub(super) struct Table<'a> {
    rows: Vec<Row<'a>>,
    /// `None` for JSON.
    separator: Option<Separator>,
    /// Is the first row known to name the columns?
    has_header: bool,
}

impl<'a> Table<'a> {
    /// Splits lines into cells, if most of them hold `separator`, or they are one line of words below a title.
    pub fn split(lines: &[&'a str], separator: Separator) -> Option<Self> {
        let cells = |line: &'a str| {
            separator.cells(line).take(MOST_COLUMNS).take_while(|cell| !cell.starts_with("# ") && cell != "#")
        };
        let is_split = |line: &&&'a str| cells(line).skip(1).any(|cell| !cell.is_empty());
        let is_table = lines.iter().filter(is_split).count() * 2 > lines.len();
        if !is_table && !(2..=3).contains(&lines.len()) {
            return None;
        }
        let rows = lines.iter().map(|line| cells(line).collect()).collect();
        Some(Self { rows, separator: Some(separator), has_header: false })
            .filter(|table| is_table || table.one_line().is_some())
    }

    pub fn of_records(rows: Vec<Row<'a>>, has_header: bool) -> Self {
        Self { rows, separator: None, has_header }
    }

    /// Picks the columns that hold the words, or the `wanted` one. Returns `None` if this is not a table of words.
    pub fn choose(&self, wanted: Option<&str>, file: &str) -> Result<Option<Choice>, String> {
        let header_rows = self.header_rows();
        if let Some(wanted) = wanted {
            return self.find(wanted, header_rows, file);
        } else if let Some(title_rows) = self.one_line() {
            return Ok(Choice::every_cell(title_rows));
        } else if header_rows == 0 && self.is_wrapped() {
            return Ok(Choice::every_cell(0));
        }
        let (top, body) = (&self.rows[header_rows.saturating_sub(1)], &self.rows[header_rows..]);
        let named: Vec<usize> =
            (0..top.len()).filter(|&column| header_rows > 0 && is_word_header(&top[column])).collect();
        let is_numeric = |column| mostly(body, column, is_number);
        match (&named[..], &self.word_columns(body)[..]) {
            (&[column], _) => Ok(Choice::column(column, header_rows)),
            _ if header_rows == 0 && self.splits_definitions() => Ok(None),
            (_, &[column]) => Ok(Choice::column(column, header_rows)),
            (_, []) if is_numeric(0) && is_numeric(1) => {
                refuse!("{file} holds only columns of numbers; choose one with --column")
            }
            (_, []) if is_numeric(0) && self.separator != Some(Separator::Space) => Ok(Choice::column(0, header_rows)),
            (_, []) => Ok(None),
            (_, wordy) => {
                let describe =
                    |&column: &usize| format!("{} ({})", column + 1, quoted(top.get(column).map_or("", |cell| cell)));
                let columns: Vec<_> = wordy.iter().take(8).map(describe).collect();
                refuse!("{file}: the words could be in column {}; choose one with --column", columns.join(" or "))
            }
        }
    }

    /// Might every cell be an entry, and not just this column's? Definitions would come after their words, and have
    /// punctuation or words as short as `a`.
    pub fn may_be_text(&self, column: usize) -> bool {
        let is_entry = |cell: &str| is_wordlike(cell) && cell.chars().nth(1).is_some();
        let looked_at = if column > 0 { column } else { usize::MAX };
        self.separator == Some(Separator::Space)
            && self.width() > 2
            && self.rows.iter().flat_map(|row| filled(row).take(looked_at)).all(is_entry)
    }

    /// The column that the user named, by its header or its number from 1.
    fn find(&self, wanted: &str, header_rows: usize, file: &str) -> Result<Option<Choice>, String> {
        match wanted.parse::<usize>() {
            Ok(number) if (1..=self.width()).contains(&number) => return Ok(Choice::column(number - 1, header_rows)),
            Ok(_) if self.width() == MOST_COLUMNS => refuse!("--column takes a number from 1 to {MOST_COLUMNS}"),
            Ok(number) => refuse!("{file} has columns 1 to {}, and no column {number}", self.width()),
            Err(_) => {}
        }
        let name = wanted.trim().to_lowercase();
        for (row, cells) in self.rows.iter().enumerate().take(header_rows + 1) {
            if let Some(column) = cells.iter().position(|cell| cell.to_lowercase() == name) {
                return Ok(Choice::column(column, header_rows.max(row + 1)));
            }
        }
        let header = self.rows[header_rows.saturating_sub(1)].join(", ");
        refuse!("{file} has no column {}; its header is {}", quoted(wanted), quoted(&header))
    }

    fn width(&self) -> usize {
        self.rows.iter().map(Vec::len).max().unwrap_or(0)
    }

    fn word_columns(&self, body: &[Row]) -> Vec<usize> {
        let mut wordy: Vec<usize> = (0..self.width()).filter(|&column| mostly(body, column, is_wordlike)).collect();
        // A column that repeats a few values holds tags, such as parts of speech.
        let variety = |column: usize| distinct(body.iter().filter_map(|row| row.get(column)));
        let most = wordy.iter().map(|&column| variety(column)).max().unwrap_or(0);
        wordy.retain(|&column| variety(column) * 2 > most);
        // In `cat a small pet`, only the first column is the word, and the rest is its definition.
        if self.separator == Some(Separator::Space) && body.iter().any(|row| row.len() > 2) {
            wordy.truncate(1);
        }
        wordy
    }

    /// Is the separator just punctuation inside definitions, like the comma in `cat: a pet, furry`? Then nearly every
    /// first cell is a different word followed by more text.
    fn splits_definitions(&self) -> bool {
        let openings =
            self.rows.iter().filter_map(|row| row.first()?.split_once([' ', ':', '='])).map(|(first, _)| first);
        matches!(self.separator, Some(Separator::Byte(byte)) if byte != b'\t')
            && distinct(openings.filter(|first| is_wordlike(first))) * 5 > self.rows.len() * 4
    }

    /// How many rows at the top are titles or a header. They end with a row of usual column names, or else before the
    /// first row that looks like data.
    fn header_rows(&self) -> usize {
        if self.has_header {
            return 1;
        }
        let body = &self.rows[(self.rows.len() / 2).min(HEAD_ROWS)..];
        let numeric: Vec<usize> = (0..self.width()).filter(|&column| mostly(body, column, is_number)).collect();
        let is_always_split = body.iter().all(|row| filled(row).count() > 1);
        let head = &self.rows[..(self.rows.len() - 1).min(HEAD_ROWS)];
        for (number, row) in head.iter().enumerate() {
            let for_numbers = || numeric.iter().filter_map(|&column| row.get(column));
            if !for_numbers().any(|cell| is_number(cell)) && has_usual_names(row, &self.rows[number + 1..]) {
                return number + 1;
            }
            let is_bare_word =
                |cell: &str| cell.starts_with(char::is_lowercase) && is_wordlike(cell) && !is_word_header(cell);
            let is_title = is_always_split && filled(row).count() < 2 && !filled(row).any(is_bare_word);
            if !is_title && !for_numbers().any(|cell| is_label(cell)) {
                return number;
            }
        }
        head.len()
    }

    /// If the words run along the last of a few lines, the number of title rows above them.
    fn one_line(&self) -> Option<usize> {
        let (last, above) = self.rows.split_last().filter(|(_, above)| above.len() < 3 && !self.has_header)?;
        let are_words = last.iter().filter(|cell| cell.is_empty() || is_wordlike(cell)).count() * 4 > last.len() * 3;
        if !are_words && !last.iter().all(|cell| is_number(cell)) || !above.is_empty() && last.len() < 4 {
            return None;
        }
        let is_title = |row: &&Row| match &row[..] {
            [lone] if !is_wordlike(lone) => true,
            [first, ..] => row.len() < last.len() && is_capitalised(first) && !is_capitalised(&last[0]),
            [] => true,
        };
        let titles = above.iter().take_while(is_title).count();
        above[titles..].iter().all(|row| row.len() == 1).then_some(titles)
    }

    /// Is this one long list wrapped over several lines, so that every cell is a word? It is taken to be if the cells
    /// are sorted, or of one length, or in wide rows and nearly all different.
    fn is_wrapped(&self) -> bool {
        let cells: Vec<&str> = self.rows.iter().flat_map(|row| filled(row)).collect();
        let letters = |cell: &str| cell.chars().count();
        let is_regular = cells.is_sorted()
            || cells.iter().all(|cell| letters(cell) == letters(cells[0]))
            || self.width() >= 8 && distinct(cells.iter()) * 50 >= cells.len() * 49;
        let are_words =
            cells.iter().all(|cell| is_wordlike(cell)) || self.width() > 4 && cells.iter().all(|cell| is_number(cell));
        self.width() > 2 && is_regular && are_words
    }
}

fn filled<'a>(row: &'a [Cow<str>]) -> impl Iterator<Item = &'a str> {
    row.iter().map(|cell| &**cell).filter(|cell| !cell.is_empty())
}

fn distinct<T: Ord>(items: impl Iterator<Item = T>) -> usize {
    items.collect::<BTreeSet<_>>().len()
}

/// Could this name a column of numbers?
fn is_label(cell: &str) -> bool {
    cell.starts_with(char::is_alphabetic) && !NO_NUMBER.iter().any(|none| none.eq_ignore_ascii_case(cell))
}

/// Are half of the row's cells usual headers? `word,noun` is still an entry if `noun` comes again below it.
fn has_usual_names(row: &[Cow<str>], below: &[Row]) -> bool {
    let recurs = |(column, cell): (usize, &Cow<str>)| {
        !cell.is_empty() && !is_usual_header(cell) && below.iter().any(|row| row.get(column) == Some(cell))
    };
    filled(row).filter(|cell| is_usual_header(cell)).count() * 2 >= filled(row).count().max(2)
        && !row.iter().enumerate().any(recurs)
}

/// Do more than half of the rows have a cell in this column that passes `test`?
fn mostly(rows: &[Row], column: usize, test: fn(&str) -> bool) -> bool {
    rows.iter().filter(|row| row.get(column).is_some_and(|cell| test(cell))).count() * 2 > rows.len()
}
