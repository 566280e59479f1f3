//! States as people type them: with spaces, hyphens or brackets, on several lines, or as JSON.
//!
//! Each puzzle reads its own notation first, and comes here for anything else.

use super::error::refuse;
use super::messages::quoted;

/// The most bytes in the text of one state. The largest board of switches takes a fifth of this, with spaces.
const MAX_TEXT: usize = 256 << 10;

const ARROWS: [&str; 4] = ["-->", "->", "=>", "→"];
const BRACKETS: &str = "[](){}\"'";

/// Refuses a text that is too long to be a state. Splitting one takes many times its memory, so this comes first.
pub(crate) fn check_length(text: &str) -> Result<&str, String> {
    if text.len() > MAX_TEXT {
        refuse!("{} is longer than the limit of 256 KiB for a state", quoted(text));
    }
    Ok(text)
}

/// The rows of a state, each with its cells. A row ends at `/`, `;`, a line's end or a closing bracket.
///
/// A character that `is_symbol` separates nothing.
pub(crate) fn rows(text: &str, is_symbol: impl Fn(char) -> bool + Copy) -> Vec<Vec<&str>> {
    let ends_row = |c: char| "/;\n])}".contains(c) && !is_symbol(c);
    let ends_cell = |c: char| (c == ',' || c == '|' || c.is_whitespace() || BRACKETS.contains(c)) && !is_symbol(c);
    let cells = |row| str::split(row, ends_cell).flat_map(move |cell| between_hyphens(cell, is_symbol('-'))).collect();
    text.split(ends_row).map(cells).filter(|row: &Vec<_>| !row.is_empty()).collect()
}

/// Splits `1-2-3`. A hyphen at either end is a sign, or stands for a gap.
fn between_hyphens(cell: &str, is_symbol: bool) -> impl Iterator<Item = &str> {
    let splits = !is_symbol && cell.split('-').all(|part| !part.is_empty());
    cell.split(move |c| splits && c == '-').filter(|cell| !cell.is_empty())
}

/// The cells of a state that is one list, or `None` if it has several rows on one line.
pub(crate) fn cells(text: &str, is_symbol: impl Fn(char) -> bool + Copy) -> Option<Vec<&str>> {
    let rows = rows(text, is_symbol);
    (rows.len() == 1 || !text.contains(['/', ';'])).then(|| rows.concat())
}

/// The arrow that a line has between its parts, if it has one.
pub(crate) fn arrow(line: &str) -> Option<&'static str> {
    ARROWS.into_iter().find(|arrow| line.contains(arrow))
}

/// The states of a line that has arrows between them, or if it `may_be_plain`, spaces or commas.
pub(crate) fn sequence(line: &str, may_be_plain: bool) -> impl Iterator<Item = &str> + Clone {
    let plain = || ["\t", " ", ";", ","].into_iter().find(|separator| may_be_plain && line.contains(separator));
    let parts = arrow(line).or_else(plain).into_iter().flat_map(|separator| line.split(separator));
    parts.map(|part| part.trim_matches([' ', ',', ';', '"', '\''])).filter(|part| !part.is_empty())
}
