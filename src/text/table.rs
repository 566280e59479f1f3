//! Splits lines into cells, as spreadsheets and people write them.

use std::borrow::Cow;

use csv_core::{ReadFieldResult, ReaderBuilder};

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

pub(crate) fn is_comment(line: &str) -> bool {
    line.starts_with('#') || line.starts_with("//") || line.starts_with("% ") || line == "%"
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
    cell.contains(|c: char| c.is_ascii_digit())
        && (cell.chars().all(|c| c.is_ascii_digit() || is_mark(c)) || cell.parse::<f64>().is_ok())
}
