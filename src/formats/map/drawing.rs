//! Maps that are drawn in characters, a cell each.

use super::rows::Row;
use crate::formats::{counted, quoted, refuse};

/// A map with no more cells than this that are neither walls nor spaces may have them as its start and its goal.
const FEW_MARKS: usize = 2;

/// How the lines of a drawing are taken.
#[derive(Clone, Copy)]
pub(super) struct Drawing {
    /// Are spaces cells? Then they count at the ends of a line too.
    with_spaces: bool,
    /// The spaces before every row that are no cells.
    margin: usize,
    width: usize,
    /// Is an empty line between rows a row that has lost its spaces?
    has_empty_rows: bool,
    /// Do the rows hold words? If not, a line that does is no row.
    has_words: bool,
    /// The blank lines since the last row, or `None` before the first.
    blanks: Option<[usize; 2]>,
    short_rows: usize,
    skipped_lines: usize,
}

/// Does a line hold a word, as a title does? Three letters, not all alike, make one.
pub(super) fn has_word(line: &str) -> bool {
    let is_word = |run: &str| run.chars().nth(2).is_some() && run.chars().any(|letter| !run.starts_with(letter));
    // Most rows have no letter, which their greatest byte shows far sooner.
    line.bytes().fold(0, u8::max) >= b'A' && line.split(|c: char| !c.is_alphabetic()).any(is_word)
}

/// Does a map with these cells show its open ones by a character of their own? `known` are its walls and marks.
pub(super) fn shows_open_cells(cells: impl Iterator<Item = char>, known: &str) -> bool {
    let mut open = cells.filter(|&cell| !cell.is_whitespace() && !known.contains(cell));
    open.by_ref().take(FEW_MARKS).any(|cell| ".0·".contains(cell)) || open.next().is_some()
}

impl Drawing {
    /// Every line is a row, as it stands.
    pub fn literal(lines: &[&str]) -> Self {
        let width = lines.iter().map(|line| Row::characters(line).len()).max().unwrap_or(0);
        Self { with_spaces: true, width, has_empty_rows: true, ..Self::trimmed(0) }
    }

    /// The rows hold no spaces. None is filled out if `width` is 0.
    pub fn trimmed(width: usize) -> Self {
        let (has_words, blanks) = (true, None);
        Self {
            with_spaces: false,
            margin: 0,
            width,
            has_empty_rows: false,
            has_words,
            blanks,
            short_rows: 0,
            skipped_lines: 0,
        }
    }

    /// `lines` are those at the top of the map that are not blank. `known` are its walls and marks.
    pub fn detect(lines: &[&str], known: &str, is_double_spaced: bool) -> Self {
        // A few lines with words may be no rows, and so do not decide the width.
        let has_words = lines.iter().filter(|line| has_word(line)).count() * 2 >= lines.len();
        let lines = &Vec::from_iter(lines.iter().copied().filter(|line| has_words || !has_word(line)))[..];
        let widths = |part: fn(&str) -> &str| lines.iter().map(move |line| Row::characters(part(line)).len());
        let vary = |part| widths(part).min() != widths(part).max();
        let indents = || lines.iter().map(|line| line.len() - line.trim_start_matches([' ', '\t']).len());
        let has_inner_spaces = lines.iter().any(|line| line.trim().contains(' '));
        let shows_open = shows_open_cells(lines.iter().flat_map(|line| line.chars()), known);
        // The rows line up only when the spaces at their ends are counted.
        let is_padded = !vary(|line| line) && (vary(str::trim_start) || vary(str::trim_end));
        let is_shifted = vary(str::trim) && indents().min() != indents().max();
        if !has_inner_spaces && !is_padded && !is_shifted {
            let has_empty_rows = !shows_open && !is_double_spaced;
            return Self { has_words, has_empty_rows, ..Self::trimmed(widths(str::trim).max().unwrap_or(0)) };
        }
        // Spaces to the left of a border are a margin.
        let indent = indents().min().unwrap_or(0);
        let is_border = |line: &&str| {
            line[indent..].trim_end().chars().filter(|&cell| cell != ' ').count() * 4
                > widths(str::trim).max().unwrap_or(0) * 3
        };
        let is_bordered =
            lines.len() > 2 && lines.first().is_some_and(is_border) && lines.last().is_some_and(is_border);
        let margin = if is_bordered && (indent > 1 || !is_padded) || lines.iter().all(|line| line.starts_with('\t')) {
            indent
        } else {
            0
        };
        let width = widths(str::trim_end).max().max(widths(|line| line).min()).unwrap_or(0) - margin;
        let has_empty_rows = !shows_open && !is_double_spaced && indents().any(|own| own > margin) && !is_bordered;
        Self { with_spaces: true, margin, width, has_empty_rows, has_words, ..Self::trimmed(0) }
    }

    /// Calls `take` with the line's row, if it is one, and first with any rows of open cells that come before it.
    pub fn read<E: From<String>>(&mut self, line: &str, mut take: impl FnMut(&Row) -> Result<(), E>) -> Result<(), E> {
        let line =
            line.get(..self.margin).filter(|margin| margin.trim().is_empty()).map_or(line, |_| &line[self.margin..]);
        let whole = Row::characters(if self.with_spaces { line } else { line.trim() });
        let row = if whole.len() == self.width {
            whole
        } else {
            Row::characters(if self.with_spaces { line.trim_end() } else { line.trim() })
        };
        if row.len() == 0 {
            // Only a row below shows that this line is within the map.
            let is_row = self.has_empty_rows || self.with_spaces && !line.is_empty();
            self.blanks.iter_mut().for_each(|blanks| blanks[usize::from(is_row)] += 1);
            return Ok(());
        } else if row.len() != self.width && !self.has_words && has_word(line) {
            refuse!("{} is text, and no row of the map; take it out, or add --format characters", quoted(line.trim()));
        }
        let [skipped, empty_rows] = self.blanks.replace([0; 2]).unwrap_or_default();
        self.skipped_lines += skipped;
        self.short_rows += empty_rows + usize::from(row.len() < self.width);
        (0..empty_rows).try_for_each(|_| take(&Row::characters("").filled_to(self.width)))?;
        take(&row.filled_to(self.width))
    }

    /// What was taken for granted, once all lines are read.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let advice = "--format characters takes every line as it stands";
        let warnings = [
            (self.margin > 0).then(|| format!("its indent of {} was taken as a margin; {advice}", self.margin)),
            (self.short_rows > 0).then(|| {
                format!("{} filled out with open cells", counted(self.short_rows, "short row was", "short rows were"))
            }),
            (self.with_spaces && self.skipped_lines > 0).then(|| {
                format!(
                    "{} between its rows; {advice}",
                    counted(self.skipped_lines, "empty line was skipped", "empty lines were skipped")
                )
            }),
        ];
        warnings.into_iter().flatten()
    }
}
