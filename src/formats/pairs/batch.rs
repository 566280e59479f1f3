//! The questions of some lines, split into their starts and goals.

use super::scenario;
use crate::Budget;
use crate::data::{PuzzleError, Strings, quoted, refuse, states};
use crate::formats::table::{Row, Rows, Separator};
use crate::runtime::vec::BudgetedVec;

/// A line's START and GOAL.
pub(crate) type Pair<'a> = [Option<&'a str>; 2];

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Layout {
    /// `START GOAL`, or `START` alone.
    #[default]
    Plain,
    /// A table whose header says where they are.
    Named {
        separator: Separator,
        columns: [usize; 2],
        width: usize,
    },
    Scenario,
}

pub(crate) struct Question<'a> {
    /// The number of its line, from 1.
    pub line: usize,
    pub text: &'a str,
    /// Its ends, or what is wrong with the line.
    pub pair: Result<Pair<'a>, &'a str>,
    /// The line split at commas or semicolons. Many states hold commas, so this counts only if `pair` is no question.
    pub second_reading: Option<Pair<'a>>,
    /// The rows and columns of the map that a line of a scenario is for.
    pub map_size: Option<(u32, u32)>,
}

impl<'a> Question<'a> {
    /// Both ends, for a puzzle whose states hold no comma or semicolon.
    pub fn likely_pair(&self) -> Option<[&'a str; 2]> {
        let both = |[start, goal]: Pair<'a>| Some([start?, goal?]);
        self.second_reading.and_then(both).or_else(|| both(self.pair.ok()?))
    }
}

#[derive(Default)]
pub(crate) struct Batch<'a> {
    pub(super) layout: Layout,
    /// Each line's number and text, and unless it is two plain states, the first of its cells.
    lines: BudgetedVec<(usize, &'a str, Option<u32>)>,
    /// Five for a line: its fault, its ends, and those of the second reading. Any of them may be empty.
    cells: Strings,
    /// For the separators that have been needed.
    splitters: Vec<(Separator, Rows<'a>)>,
}

impl<'a> Batch<'a> {
    pub fn len(&self) -> usize {
        self.lines.len()
    }

    /// Is the file no more than states, so that a line can stand for its question?
    pub fn is_plain(&self) -> bool {
        self.layout == Layout::Plain
    }

    /// Is this a scenario with a length that is no whole number?
    pub fn has_diagonals(&self) -> bool {
        self.layout == Layout::Scenario
            && self.lines.iter().any(|line| scenario::parse(line.1).is_some_and(|own| own.has_diagonals))
    }

    #[inline]
    pub fn get(&self, place: usize) -> Question<'_> {
        let (line, text, first) = self.lines[place];
        let Some(first) = first else {
            let (start, goal) = text.split_at(text.bytes().take_while(u8::is_ascii_alphanumeric).count());
            return Question {
                line,
                text,
                pair: Ok([Some(start), goal.get(1..)]),
                second_reading: None,
                map_size: None,
            };
        };
        let cell = |cell: usize| Some(self.cells.get(first as usize + cell)).filter(|cell| !cell.is_empty());
        let pair = cell(0).map_or(Ok([cell(1), cell(2)]), Err);
        let map_size = (self.layout == Layout::Scenario).then(|| Some(scenario::parse(text)?.map_size)).flatten();
        Question { line, text, pair, second_reading: cell(3).map(|start| [Some(start), cell(4)]), map_size }
    }

    pub(super) fn truncate(&mut self, len: usize) {
        self.lines.as_vec_mut().truncate(len);
    }

    /// Adds the question of a row, which may have several lines only under a header.
    #[inline]
    pub(super) fn push(&mut self, line: usize, text: &'a str, budget: &'a Budget<'a>) -> Result<(), PuzzleError> {
        if self.layout == Layout::Plain && is_two_plain_states(text) {
            return Ok(self.lines.push((line, text, None), budget)?);
        }
        self.lines.push((line, text, Some(self.cells.len() as u32)), budget)?;
        let (fault, ends) = match self.ends(text, budget) {
            Ok(ends) => (String::new(), ends),
            Err(PuzzleError::Input(fault)) => (fault.0, Default::default()),
            Err(stopped) => return Err(stopped),
        };
        let second = self.second_reading(text, budget).unwrap_or_default();
        Ok([fault].iter().chain(&ends).chain(&second).try_for_each(|cell| self.cells.push(cell, budget))?)
    }

    fn ends(&mut self, text: &'a str, budget: &'a Budget<'a>) -> Result<[String; 2], PuzzleError> {
        match self.layout {
            Layout::Plain => {
                let separator = if text.trim().contains('\t') { Separator::TAB } else { Separator::Space };
                let mut cells = self.split(separator, text, budget)?.filled().take_while(|cell| *cell != "#");
                let ends = [(); 2].map(|()| cells.next().unwrap_or("").to_owned());
                if cells.next().is_some_and(|more| !more.starts_with('#')) {
                    refuse!("{} is more than START GOAL", quoted(text.trim()));
                }
                Ok(ends)
            }
            Layout::Named { separator, columns, width } => match self.split(separator, text, budget)? {
                row if row.cells().skip(width).any(|cell| !cell.is_empty()) && separator != Separator::Space => {
                    refuse!(
                        "{} has more cells than the header; put quotes around a state with a separator",
                        quoted(text)
                    )
                }
                row if row.get(columns[0]).is_empty() => refuse!("{} has no start", quoted(text)),
                row => Ok(columns.map(|column| row.get(column).to_owned())),
            },
            Layout::Scenario => match scenario::parse(states::check_length(text)?) {
                Some(line) => Ok(line.ends),
                None => refuse!("{} is not a line of a scenario", quoted(text)),
            },
        }
    }

    fn second_reading(&mut self, text: &'a str, budget: &'a Budget<'a>) -> Option<[String; 2]> {
        let mark = b";,".iter().find(|mark| text.as_bytes().contains(mark)).filter(|_| self.is_plain())?;
        let row = self.split(Separator::Byte(*mark), text, budget).ok()?;
        row.cells().skip(2).all(str::is_empty).then(|| [0, 1].map(|column| row.get(column).to_owned()))
    }

    fn split(&mut self, separator: Separator, text: &'a str, budget: &'a Budget<'a>) -> Result<&Row<'a>, PuzzleError> {
        let place = self.splitters.iter().position(|(own, _)| *own == separator).unwrap_or_else(|| {
            self.splitters.push((separator, Rows::new(separator, false, budget)));
            self.splitters.len() - 1
        });
        let row = self.splitters[place].1.restart(states::check_length(text)?, 1).next_row()?;
        Ok(row.expect("a question's line is not empty"))
    }
}

/// The usual line, which needs no parser: letters and digits of ASCII on both sides of one space.
#[inline]
fn is_two_plain_states(line: &str) -> bool {
    let is_plain =
        |state: &str| (1..=1024).contains(&state.len()) && state.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let (start, rest) = line.split_at(line.bytes().take_while(u8::is_ascii_alphanumeric).count());
    is_plain(start) && rest.strip_prefix(' ').is_some_and(is_plain)
}
