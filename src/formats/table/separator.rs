//! Finds what stands between a table's cells.

use crate::data::{quoted, refuse};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Separator {
    Byte(u8),
    /// Any run of spaces and tabs.
    Space,
}

impl Separator {
    pub const COMMA: Self = Self::Byte(b',');
    pub const SEMICOLON: Self = Self::Byte(b';');
    pub const TAB: Self = Self::Byte(b'\t');

    /// Where the comma is the decimal mark, spreadsheets put semicolons between cells.
    pub fn suggests_decimal_comma(self) -> bool {
        self == Self::SEMICOLON
    }

    /// The separator that a line such as `sep=;` declares, as Excel has it.
    pub(super) fn declared_by(line: &str) -> Option<Self> {
        if let &[byte] = line.strip_prefix("sep=")?.as_bytes() { Some(Self::Byte(byte)) } else { None }
    }

    /// The separator of these lines: whichever of the `candidates` splits the most of them, and else spaces.
    ///
    /// A candidate must split half of the lower lines, since the upper ones may be a title.
    pub(super) fn of(lines: &[&str], candidates: &str) -> Result<Self, String> {
        let text = without_quoted(&lines.join("\n"));
        let is_split = |line: &&str| candidates.chars().chain([' ']).any(|c| line.trim_matches(' ').contains(c));
        let lines = Vec::from_iter(text.lines().filter(is_split));
        let lower = &lines[(lines.len() / 2).min(5)..];
        let split_by = |mark: char, lines: &[&str]| lines.iter().filter(|line| line.contains(mark)).count();
        let splits = |mark: char| split_by(mark, lower) * 2 >= lower.len().max(1);

        let mut marks = Vec::from_iter(candidates.chars().filter(|&mark| splits(mark)));
        if marks.contains(&',') && (marks.len() > 1 || splits(' ')) && has_commas_in_numbers(&text) {
            marks.retain(|&mark| mark != ',');
        }
        let most = marks.iter().map(|&mark| split_by(mark, &lines)).max();
        marks.retain(|&mark| Some(split_by(mark, &lines)) == most);
        // Punctuation in a cell has a space after it, or ends the line.
        let is_punctuation = |mark: char| text.split(mark).skip(1).all(|after| after.starts_with([' ', '\n']));
        let has_spaces = |line: &&str| line.trim().contains(' ');
        Ok(match marks[..] {
            [] => Self::Space,
            // Some lines have tabs and others spaces, and no cell between tabs holds a space.
            ['\t', ..] if lines.iter().any(has_spaces) && lines.iter().all(|l| has_spaces(l) != l.contains('\t')) => {
                Self::Space
            }
            [';', ',', ..] if is_punctuation(',') => Self::SEMICOLON,
            [';', ',', ..] if is_punctuation(';') => Self::COMMA,
            [';', ',', ..] => refuse!(
                "both \";\" and \",\" split lines such as {}; say which is meant in a first line, \"sep=;\" or \"sep=,\"",
                quoted(lower[0])
            ),
            [mark, ..] => Self::Byte(mark as u8),
        })
    }
}

/// The text with a letter in place of each part that is in double quotes.
fn without_quoted(text: &str) -> String {
    Vec::from_iter(text.split('"').step_by(2)).join("q") + "\n"
}

/// Does each comma stand alone between digits, as in `a;b;1,5` and `0,0 0,1`?
fn has_commas_in_numbers(text: &str) -> bool {
    text.split([' ', '\t', ';', '|', '\n']).filter_map(|cell| cell.split_once(',')).all(|(before, after)| {
        before.ends_with(|c: char| c.is_ascii_digit())
            && after.starts_with(|c: char| c.is_ascii_digit())
            && !after.contains(',')
    })
}
