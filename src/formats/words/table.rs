//! Word lists that are lines or cells: one word a line, running words, or a table with a column of words.

use super::columns::{choose, is_usual_header, is_word_header, is_wordlike};
use crate::data::numbers::is_number;
use crate::data::words::Take;
use crate::data::{PuzzleError, message, split_lines};
use crate::formats::Text;
use crate::formats::lines::is_comment;
use crate::formats::table::{Kind, Row, Separator, Table, labels_numbers};
use crate::{Budget, Stop};

pub(super) struct WordTable<'a> {
    /// The column that the user named.
    pub column: Option<&'a str>,
    /// Is the file's name that of a table, which usually has a header?
    pub is_csv: bool,
}

impl Kind for WordTable<'_> {
    /// A header has the wanted name, or usual ones. One name alone may also be an entry, so it has to stand out.
    fn is_header(&self, row: &Row, below: &[Row]) -> bool {
        if self.column.is_some_and(|name| !is_number(name) && row.column(name).is_some()) {
            return true;
        } else if row.len() == 1 || row.filled().count() == 1 && below.iter().all(|row| row.filled().count() == 1) {
            let is_count = is_number(row.get(0)) && !below.iter().any(|row| is_number(row.get(0)));
            let is_name = row.filled().all(is_word_header) && (self.is_csv || stands_out(row, below));
            return (is_name || is_count) && below.first().is_some_and(|next| next.filled().count() == 1);
        }
        // `word,noun` is an entry if `noun` comes again below it.
        let recurs =
            |(column, cell): (usize, &str)| !cell.is_empty() && below.iter().any(|row| row.get(column) == cell);
        let has_usual_names = row.filled().filter(|cell| is_usual_header(cell)).count() * 2 >= row.filled().count();
        (has_usual_names || row.filled().any(is_word_header) && labels_numbers(row, below))
            && !row.filled().any(is_number)
            && (labels_numbers(row, below) || !row.cells().enumerate().any(recurs))
            && (self.is_csv || below.iter().any(|next| next.len() == row.len()))
    }

    fn is_data(&self, row: &Row, below: &[Row]) -> bool {
        let is_entry = |cell: &str| is_wordlike(cell) || is_number(cell);
        let cells = row.filled().count();
        let is_like_rest = cells > 1 && below.iter().any(|next| next.filled().count() == cells);
        is_like_rest || row.filled().all(is_entry) && !stands_out(row, below)
    }
}

/// Does the row open with a capital, as no row of data below it does?
fn stands_out(row: &Row, below: &[Row]) -> bool {
    let is_capitalised = |cell: &str| cell.starts_with(char::is_uppercase) && cell.contains(char::is_lowercase);
    let may_be_header = below.first().is_some_and(|next| labels_numbers(next, &below[1..]));
    let mut cells = below.iter().skip(usize::from(may_be_header)).flat_map(Row::filled);
    row.filled().next().is_some_and(is_capitalised) && !cells.any(is_capitalised)
}

impl WordTable<'_> {
    /// With `must_be_table`, the rows have columns whatever they look like.
    pub fn read(
        &self,
        text: &Text,
        must_be_table: bool,
        notes: &mut Vec<String>,
        budget: &Budget,
        take: &mut Take,
    ) -> Result<(), PuzzleError> {
        let (table, file) = (Table::open(&text.body, &text.name, self, budget)?, &text.name);
        let (header, sample, (body, _)) = (table.header(), table.sample(), table.body());
        notes.extend(table.warning(file));
        notes.extend(header.filter(|header| header.len() == 1 && self.column.is_none()).map(|header| {
            message!("{file}: skipped the header {}; {OPT_FORMAT} lines takes every line", header.quoted())
        }));
        if !must_be_table && self.column.is_none() && header.is_none_or(|header| header.len() == 1) {
            if is_running_text(sample) {
                return Ok(each_word(body, budget, take)?);
            } else if is_one_column(sample) {
                return Ok(each_line(body, budget).try_for_each(take)?);
            }
        }
        let column = choose(header, sample, self.column).map_err(|fault| format!("{file}: {fault}"))?;
        let width =
            if table.separator == Separator::Space && self.column.is_none() { table.width() } else { usize::MAX };
        // A spreadsheet's last row may hold the totals.
        let is_total = |row: &Row| {
            let is_last = text.body.trim_end().ends_with(row.text.trim_end()) && row.filled().any(is_number);
            is_last && stands_out(row, &sample[..sample.len().saturating_sub(1)])
        };
        table.rows().each(file, |row| match row.get(column) {
            "Total" if is_total(row) => {
                notes.push(format!("{file}: skipped the totals in line {}", row.line));
                Ok(())
            }
            // A phrase such as `ice cream 5`, or a line that lacks the separator, counts as one entry.
            _ if row.len() > width || row.len() == 1 && column > 0 => Ok(take(row.text.trim())?),
            entry => Ok(take(entry)?),
        })
    }
}

/// Is every cell an entry? So it is in one line of them, or in wider rows whose cells are sorted or of one length.
fn is_running_text(rows: &[Row]) -> bool {
    let (cells, letters) = (rows.iter().flat_map(Row::filled), |cell: &str| cell.chars().count());
    let width = rows.iter().map(|row| row.filled().count()).max().unwrap_or(0);
    let are_words = || cells.clone().filter(|cell| is_wordlike(cell)).count() * 4 > cells.clone().count() * 3;
    let are_numbers = || (width > 4 || rows.len() == 1) && cells.clone().all(is_number);
    let is_regular =
        || cells.clone().is_sorted() || cells.clone().map(letters).min() == cells.clone().map(letters).max();
    (rows.len() == 1 && width > 1 || width > 2 && is_regular()) && (are_words() || are_numbers())
}

/// Are most rows one cell? The others are then phrases, which are no words.
fn is_one_column(rows: &[Row]) -> bool {
    let split = rows.iter().map(|row| row.filled().count()).filter(|&cells| cells > 1);
    split.clone().sum::<usize>() <= 2 * (rows.len() - split.count())
}

/// The lines that are neither empty nor comments, trimmed.
pub(super) fn each_line<'a>(text: &'a str, budget: &Budget) -> impl Iterator<Item = &'a str> {
    budget.limit(split_lines(text)).map(str::trim_ascii).filter(|line| !line.is_empty() && !is_comment(line))
}

pub(super) fn each_word(text: &str, budget: &Budget, take: &mut Take) -> Result<(), Stop> {
    let words = each_line(text, budget).flat_map(|line| line.split(|c: char| c.is_whitespace() || ",;|".contains(c)));
    words.filter(|word| !word.is_empty()).try_for_each(take)
}
