//! Maps that are drawn in characters: a line is a row, and a character a cell.
//!
//! Where open cells have a symbol of their own and no space stands between cells, spaces are no cells, and the rows must
//! be equally long. In any other drawing a space is an open cell, and short rows have lost those at their ends.

use crate::data::map::{Builder, shows_open_cells, width};
use crate::data::{PuzzleError, quoted, refuse};
use crate::formats::lines::is_fence;

const ADVICE: &str = "characters takes every line as it stands";

#[derive(Clone, Copy, PartialEq)]
enum Spaces {
    NoCells,
    Open,
    /// They are open, and every line is a row, even an empty one.
    Literal,
}

pub(super) struct Drawing {
    spaces: Spaces,
    width: usize,
    /// Do the rows hold words? If not, a line that does is no row.
    has_words: bool,
    /// The empty lines since the last row.
    gaps: usize,
}

/// Does a line hold a word, as a title does? Three letters, not all alike, make one.
pub(super) fn has_word(line: &str) -> bool {
    let is_word = |run: &str| run.chars().nth(2).is_some() && run.chars().any(|letter| !run.starts_with(letter));
    // Most rows have no letter, which their greatest byte shows far sooner.
    line.bytes().fold(0, u8::max) >= b'A' && line.split(|c: char| !c.is_alphabetic()).any(is_word)
}

/// How many of these lines are a title: they hold words, or open with a semicolon as in Sokoban, and most rows do not.
pub(super) fn titles(lines: &[&str]) -> usize {
    let is_title = |line: &&&str| has_word(line) || line.starts_with("; ");
    let (title, below) = lines.split_at(lines.iter().take(5).take_while(is_title).count());
    // A row may spell a word by chance, but then it is as wide as the others.
    let is_row = |line: &&str| below.iter().all(|row| width(row) == width(line)) && !line.trim().contains(' ');
    if title.iter().all(is_row) || below.iter().filter(is_title).count() * 2 >= below.len() { 0 } else { title.len() }
}

impl Drawing {
    /// The rows of a Moving AI map, which hold no spaces.
    pub const PLAIN: Self = Self { spaces: Spaces::NoCells, width: 0, has_words: true, gaps: 0 };

    pub fn literal(head: &str) -> Self {
        Self { spaces: Spaces::Literal, width: head.lines().map(width).max().unwrap_or(0), ..Self::PLAIN }
    }

    /// `lines` are the first rows that are not blank, and `known` the map's walls and marks.
    pub fn of(lines: &[&str], known: &str) -> Result<Self, String> {
        let has_words = lines.iter().filter(|line| has_word(line)).count() * 2 >= lines.len();
        let rows = || lines.iter().copied().filter(|line| has_words || !has_word(line));
        let has_inner_spaces = rows().any(|row| row.trim().contains(' '));
        let is_even = |part: fn(&str) -> &str| rows().map(part).map(width).min() == rows().map(part).map(width).max();
        if lines.is_empty()
            || !has_inner_spaces && is_even(str::trim) && shows_open_cells(rows().flat_map(str::chars), known)
        {
            return Ok(Self { has_words, ..Self::PLAIN });
        }
        // Rows that line up only with the spaces at their ends have kept them.
        let is_padded = is_even(|row| row) && !is_even(str::trim_end);
        let has_blank_odd_columns = rows().all(|row| row.chars().skip(1).step_by(2).all(|cell| cell == ' '));
        if !is_padded && rows().all(|row| row.starts_with([' ', '\t'])) {
            refuse!("its indent may be a margin or open cells; take it out if it is a margin. {OPT_FORMAT} {ADVICE}");
        } else if rows().any(|row| row.trim_end().contains('\t')) {
            refuse!("its tabs may stand for any number of cells; put spaces in their place. {OPT_FORMAT} {ADVICE}");
        } else if has_blank_odd_columns && rows().any(|row| row.trim().matches(|cell| cell != ' ').count() > 2) {
            refuse!(
                "its spaces may be open cells, or stand between cells; for the second, draw open cells as dots. {OPT_FORMAT} {ADVICE}"
            );
        } else if !rows().any(|row| row.contains(' ')) && !is_even(|row| row) && rows().any(|row| row.contains('.')) {
            refuse!(
                "its rows differ in length, so cells may be missing. {OPT_FORMAT} {ADVICE}, and fills short rows with open cells"
            );
        }
        let width = rows().map(|row| width(if is_padded { row } else { row.trim_end() })).max().unwrap_or(0);
        Ok(Self { spaces: Spaces::Open, width, has_words, gaps: 0 })
    }

    /// Adds the line's row, if it is one.
    pub fn read(&mut self, line: &str, map: &mut Builder) -> Result<(), PuzzleError> {
        let row = match self.spaces {
            Spaces::NoCells => line.trim(),
            _ if width(line) > self.width => line.trim_end(),
            _ => line,
        };
        let is_gap = row.trim().is_empty() && (self.spaces == Spaces::NoCells || width(line) < self.width.max(1));
        if is_fence(line) || is_gap && (map.rows == 0 || self.spaces == Spaces::NoCells) {
            return Ok(());
        } else if is_gap {
            // Only a row below shows that this line is within the map.
            self.gaps += 1;
            return Ok(());
        } else if !self.has_words && width(row) != map.columns as usize && map.rows > 0 && has_word(line) {
            refuse!("{} is text, and no row of the map; take it out. {OPT_FORMAT} {ADVICE}", quoted(line.trim()));
        } else if self.gaps > 0 && self.spaces == Spaces::Open {
            refuse!(
                "the empty line above may be a row of open cells or no row; take it out if it is none. {OPT_FORMAT} {ADVICE}"
            );
        }
        (0..std::mem::take(&mut self.gaps)).try_for_each(|_| map.add_characters("", self.width))?;
        map.add_characters(row, self.width)
    }
}
