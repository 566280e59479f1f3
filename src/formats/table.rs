//! Splits lines into cells, as spreadsheets and people write them.
//!
//! `csv_core` decodes a cell with escaped quotes. The ends of rows and cells are found here, since a CSV parser cannot
//! split at runs of white space, and would let one stray quote swallow all the rows below it.

use std::borrow::Cow;

use csv_core::{ReadFieldResult, ReaderBuilder};

/// Columns past this many are not looked at when a table's layout is detected.
pub(crate) const MOST_COLUMNS: usize = 64;

/// A header is looked for in this many rows.
pub(crate) const HEADER_ROWS: usize = 5;

/// What stands between cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Separator {
    Byte(u8),
    /// Any run of white space.
    Space,
}

impl Separator {
    /// In the order in which to try them: each is more likely than the next to be meant where it appears.
    pub const USUAL: [Self; 5] = [Self::Byte(b'\t'), Self::Byte(b';'), Self::Byte(b','), Self::Byte(b'|'), Self::Space];

    /// The cells of a line, trimmed and without their quotes.
    pub fn cells(self, line: &str) -> impl Iterator<Item = Cow<'_, str>> {
        let mut rest = Some(if self == Self::Space { line.trim() } else { line });
        std::iter::from_fn(move || {
            let text = rest.take()?.trim_start_matches(' ');
            let is_quoted = text.starts_with('"');
            let mut inside = false;
            let mut ends_cell = |c: char| {
                inside ^= is_quoted && c == '"';
                !inside && if let Self::Byte(byte) = self { c == char::from(byte) } else { c.is_whitespace() }
            };
            let (cell, after) = text.split_at(text.find(&mut ends_cell).unwrap_or(text.len()));
            rest = if self == Self::Space {
                Some(after.trim_start()).filter(|after| !after.is_empty())
            } else {
                after.get(1..)
            };
            Some(if is_quoted { unquote(cell.trim()) } else { cell.trim().into() })
        })
    }
}

fn unquote(cell: &str) -> Cow<'_, str> {
    if let Some(inner) = cell[1..].strip_suffix('"').filter(|inner| !inner.contains('"')) {
        return inner.trim().into();
    }
    let mut plain = vec![0; cell.len()];
    let mut reader = ReaderBuilder::new().delimiter(0).build();
    match reader.read_field(cell.as_bytes(), &mut plain) {
        (ReadFieldResult::InputEmpty, _, len) => String::from_utf8_lossy(&plain[..len]).into_owned().into(),
        _ => cell.into(),
    }
}

/// A comment, a Markdown fence around pasted text, or the line that tells Excel the separator.
#[inline]
pub(crate) fn is_comment(line: &str) -> bool {
    matches!(
        line.as_bytes(),
        [b'#', ..]
            | [b'/', b'/', ..]
            | [b'%']
            | [b'%', b' ', ..]
            | [b'`', b'`', b'`', ..]
            | [b's', b'e', b'p', b'=', ..]
    )
}

/// Is there nothing but white space and the separators of a spreadsheet's empty row?
#[inline]
pub(crate) fn is_blank(line: &str) -> bool {
    line.chars().all(|c| c == ',' || c == ';' || c.is_whitespace())
}

/// The rows of a table, each with the number of its first line. A row is a line, unless a quoted cell holds line breaks.
pub(crate) fn rows(mut rest: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let mut number = 1;
    std::iter::from_fn(move || {
        let line_end = |from: usize| rest[from..].find('\n').map_or(rest.len(), |end| from + end);
        let (first, mut end) = (number, line_end(0));
        let mut done = 0;
        while let Some(close) = broken_cell_end(&rest[done..], end - done) {
            number += rest[end..done + close].matches('\n').count();
            done += close + 1;
            end = line_end(done);
        }
        let row = (!rest.is_empty()).then(|| &rest[..end])?;
        (rest, number) = (rest.get(end + 1..).unwrap_or(""), number + 1);
        Some((first, row))
    })
}

/// If a quoted cell is open at `line_end`, where it closes. A stray quote must not swallow the rows below it, so the
/// cell has to stand after a separator, have text on its first line, and close soon and at a separator.
fn broken_cell_end(text: &str, line_end: usize) -> Option<usize> {
    const LONGEST: usize = 4096;
    let (bytes, is_separator) = (text.as_bytes(), |byte: &u8| b",;\t".contains(byte));
    let line = &bytes[..line_end];
    if memchr::memchr_iter(b'"', line).count().is_multiple_of(2)
        || !line.windows(3).any(|three| is_separator(&three[0]) && three[1] == b'"' && !is_separator(&three[2]))
    {
        return None;
    }
    let mut quotes = memchr::memchr_iter(b'"', &bytes[line_end..bytes.len().min(line_end + LONGEST)]).peekable();
    while let Some(quote) = quotes.next() {
        if quotes.next_if_eq(&(quote + 1)).is_none() {
            let close = line_end + quote;
            return bytes.get(close + 1).is_none_or(|next| is_separator(next) || *next == b'\n').then_some(close);
        }
    }
    None
}

/// The first 8 KiB of a row. Layouts are detected from this much, so that a huge row does not slow detection.
pub(crate) fn opening(row: &str) -> &str {
    const BYTES: usize = 8 << 10;
    (BYTES..BYTES + 4).find_map(|end| row.get(..end)).unwrap_or(row)
}

/// A header that names two wanted columns, such as `source` and `target`.
#[derive(Clone, Copy)]
pub(crate) struct Header {
    /// The rows down to the header, itself included.
    pub rows: usize,
    pub separator: Separator,
    pub columns: [usize; 2],
    pub width: usize,
}

impl Header {
    /// Looks in the first few rows for one pair of `names`. Only titles, which have other widths, may stand above it.
    pub fn find<'a>(rows: impl Iterator<Item = &'a str>, names: &[[&str; 2]]) -> Option<Self> {
        let rows: Vec<&str> = rows.map(opening).take(HEADER_ROWS).collect();
        let at = |row: usize, separator: Separator| {
            let cells = |row| separator.cells(row).take(MOST_COLUMNS);
            let column = |name: &str| cells(rows[row]).position(|cell| cell.eq_ignore_ascii_case(name));
            let columns = names.iter().find_map(|[first, second]| Some([column(first)?, column(second)?]))?;
            // Among spaces, the names may just be words of a sentence.
            let is_sentence = separator == Separator::Space && columns != [0, 1];
            let filled = |row| cells(row).filter(|cell| !cell.is_empty()).count();
            let width = filled(rows[row]);
            let is_header = !is_sentence && rows[..row].iter().all(|above| filled(above) != width);
            is_header.then_some(Self { rows: row + 1, separator, columns, width })
        };
        (0..rows.len()).find_map(|row| Separator::USUAL.into_iter().find_map(|separator| at(row, separator)))
    }
}

/// A line without its comment, trailing separators and quotes. Nothing is left of a line that is all comment.
pub(crate) fn bare(line: &str) -> &str {
    let line = line.trim_start_matches('\u{feff}');
    let end = if is_comment(line) { 0 } else { line.find(" #").or_else(|| line.find("\t#")).unwrap_or(line.len()) };
    let line = line[..end].trim_matches([',', ';', '\t', ' ']);
    ['"', '\''].iter().find_map(|&quote| line.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(line).trim()
}

/// Is this a number as a table would hold it, such as `1,024`, `-0.5`, `3e-7` or `12%`?
pub(crate) fn is_number(cell: &str) -> bool {
    let is_mark = |c: char| ".,+-%' \u{a0}()".contains(c);
    cell.contains(char::is_numeric)
        && (cell.chars().all(|c| c.is_numeric() || is_mark(c)) || cell.parse::<f64>().is_ok())
}
