//! Finds the column of a table that holds the words.

use std::collections::BTreeSet;

use crate::data::numbers::is_number;
use crate::data::words::is_word;
use crate::data::{alternatives, quoted, refuse};
use crate::formats::table::Row;

/// Columns past this many are not searched for words.
const MOST_COLUMNS: usize = 64;

const WORD_HEADERS: &str =
    "word words wordlist term terms lemma entry headword token spelling wort mot palabra słowo слово";
const OTHER_HEADERS: &str = "count freq frequency rank id index definition meaning translation length pos type score \
                             notes note name english german french spanish polish italian source target left right";

pub(super) fn is_word_header(cell: &str) -> bool {
    let cell = cell.to_lowercase();
    WORD_HEADERS.split(' ').any(|name| name == cell)
}

pub(super) fn is_usual_header(cell: &str) -> bool {
    is_word_header(cell) || OTHER_HEADERS.split(' ').any(|name| name.eq_ignore_ascii_case(cell))
}

/// Does the cell look like an entry of a word list, even one that will be skipped, such as `it's`?
pub(super) fn is_wordlike(cell: &str) -> bool {
    cell.split(['\'', '’', '-']).all(|part| part.is_empty() || is_word(part)) && cell.contains(char::is_alphabetic)
}

/// The `wanted` column, by its header or its number from 1. Without that, it is the one that is headed `word` or the
/// like, or else the only one that holds varied words.
pub(super) fn choose(header: Option<&Row>, sample: &[Row], wanted: Option<&str>) -> Result<usize, String> {
    let width = header.into_iter().chain(sample).map(Row::len).max().unwrap_or(1);
    let top = header.or(sample.first()).cloned().unwrap_or_default();
    match wanted.map(|name| (name, name.parse::<usize>())) {
        Some((_, Ok(number))) if (1..=width).contains(&number) => return Ok(number - 1),
        Some((_, Ok(number))) => refuse!("it has columns 1 to {width}, and no column {number}"),
        Some((name, _)) => {
            let missing = || format!("it has no column {}; its header is {}", quoted(name), top.quoted());
            return header.and_then(|header| header.column(name)).ok_or_else(missing);
        }
        None => {}
    }
    let columns = 0..width.min(MOST_COLUMNS);
    let mostly = |column: usize, test: fn(&str) -> bool| {
        sample.iter().filter(|row| test(row.get(column))).count() * 2 >= sample.len()
    };
    let named = Vec::from_iter(columns.clone().filter(|&column| header.is_some() && is_word_header(top.get(column))));
    let mut wordy = Vec::from_iter(columns.clone().filter(|&column| mostly(column, is_wordlike)));
    // A column that repeats a few values holds tags, such as parts of speech.
    let variety = |column: usize| BTreeSet::from_iter(sample.iter().map(|row| row.get(column))).len();
    let most = wordy.iter().map(|&column| variety(column)).max().unwrap_or(0);
    wordy.retain(|&column| variety(column) * 2 > most && !mostly(column, is_number));
    match (&named[..], &wordy[..]) {
        (&[column], _) | (_, &[column]) => Ok(column),
        (_, []) => {
            refuse!("no column holds words; pick one with {OPT_COLUMN}, or take every cell with {OPT_FORMAT} text")
        }
        _ => {
            let describe = |&column: &usize| format!("{} ({})", column + 1, quoted(top.get(column)));
            let columns = alternatives(wordy.iter().take(8).map(describe));
            refuse!(
                "the words could be in column {columns}; pick one with {OPT_COLUMN}, or take all with {OPT_FORMAT} text"
            )
        }
    }
}
