//! How the lines of a file of pairs hold their starts and goals.

use std::borrow::Cow;

use crate::formats::table::{Header, Separator, is_blank, is_comment};
use crate::formats::{Source, quoted, refuse, states};

const HEADERS: [[&str; 2]; 3] = [["start", "goal"], ["start", "end"], ["from", "to"]];

/// A line's START and GOAL.
pub(crate) type Pair<'a> = [Option<Cow<'a, str>>; 2];

#[derive(Clone, Copy, Default)]
pub(crate) enum Layout {
    /// `START GOAL`, or `START` alone.
    #[default]
    Plain,
    /// A table whose header says where they are.
    Named(Header),
    /// A Moving AI scenario.
    Scenario,
}

/// Is the line neither blank nor a comment? A state may open as a comment does, so such a line is one only if it `is_error`.
pub(super) fn is_question(line: &str, is_error: impl Fn(&str) -> bool) -> bool {
    let may_be_states = || line.starts_with(['#', '%', '/']) && !line.starts_with("# ") && line.len() > 1;
    !is_blank(line) && (!is_comment(line.trim_ascii_start()) || may_be_states() && !is_error(line))
}

impl Layout {
    /// The layout of a file that opens with these lines, and how many of them are its title and header.
    pub fn detect<'a>(lines: impl Iterator<Item = &'a str> + Clone, source: &Source) -> (Self, usize) {
        let first = lines.clone().next().unwrap_or("");
        match Header::find(lines, &HEADERS) {
            _ if is_scenario_header(first) => (Self::Scenario, 1),
            _ if source.has_extension("scen") && scenario_cells(first).is_some() => (Self::Scenario, 0),
            Some(header) if header.columns == [0, 1] && header.width == 2 => (Self::Plain, header.rows),
            Some(header) => (Self::Named(header), header.rows),
            None => (Self::Plain, 0),
        }
    }

    pub fn pair(self, line: &str) -> Result<Pair<'_>, String> {
        states::check_length(line)?;
        match self {
            Self::Plain => {
                if let Some((start, goal)) = two_plain_states(line) {
                    return Ok([Some(start.into()), Some(goal.into())]);
                }
                let line = line.trim();
                let separator = if line.contains('\t') { Separator::Byte(b'\t') } else { Separator::Space };
                let mut cells = separator.cells(line).filter(|cell| !cell.is_empty()).take_while(|cell| cell != "#");
                let pair = [cells.next(), cells.next()];
                if pair[1].is_some() && cells.next().is_some_and(|more| !more.starts_with('#')) {
                    refuse!("{} is more than START GOAL", quoted(line));
                }
                Ok(pair)
            }
            Self::Named(Header { separator, columns, .. }) => {
                match columns.map(|column| separator.cells(line).nth(column).filter(|cell| !cell.is_empty())) {
                    [None, _] => refuse!("{} has no start", quoted(line)),
                    pair => Ok(pair),
                }
            }
            Self::Scenario => match scenario_cells(line) {
                Some([.., x, y, to_x, to_y]) => {
                    Ok([Some(format!("{y},{x}").into()), Some(format!("{to_y},{to_x}").into())])
                }
                None => refuse!("{} is not a line of a scenario", quoted(line)),
            },
        }
    }

    /// The rows and columns of the map that a line of a scenario is for.
    pub fn map_size(self, line: &str) -> Option<(u32, u32)> {
        let [width, height, ..] = matches!(self, Self::Scenario).then(|| scenario_cells(line))??;
        Some((height, width))
    }

    /// Is this a line of a scenario whose length is no whole number?
    pub fn has_diagonals(self, line: &str) -> bool {
        let length = || line.split_whitespace().next_back()?.parse::<f64>().ok();
        matches!(self, Self::Scenario) && length().is_some_and(|length| length.fract() != 0.0)
    }

    /// Both ends of a line, for a puzzle whose states hold no comma or semicolon.
    pub fn likely_pair<'a>(self, line: &'a str) -> Option<[Cow<'a, str>; 2]> {
        let both = |[start, goal]: Pair<'a>| Some([start?, goal?]);
        self.pair(line).ok().and_then(both).or_else(|| both(self.second_reading(line)?))
    }

    /// Splits the line at commas or semicolons. Many states hold commas, so try this only after [`Self::pair`] has
    /// given a bad question.
    pub fn second_reading(self, line: &str) -> Option<Pair<'_>> {
        states::check_length(line).ok()?;
        let separator = Separator::Byte(if line.contains(';') { b';' } else { b',' });
        let mut cells = separator.cells(line);
        let pair = [cells.next(), cells.next()].map(|cell| cell.filter(|cell| !cell.is_empty()));
        (matches!(self, Self::Plain) && pair[0].is_some() && cells.all(|cell| cell.is_empty())).then_some(pair)
    }
}

/// The usual line, which is quick to split: letters and digits of ASCII on both sides of one space.
fn two_plain_states(line: &str) -> Option<(&str, &str)> {
    let (start, rest) = line.split_at(line.bytes().position(|byte| !byte.is_ascii_alphanumeric())?);
    let goal = rest.strip_prefix(' ').filter(|goal| goal.bytes().all(|byte| byte.is_ascii_alphanumeric()))?;
    (!start.is_empty() && !goal.is_empty()).then_some((start, goal))
}

fn is_scenario_header(line: &str) -> bool {
    line.trim()
        .strip_prefix("version")
        .is_some_and(|number| number.starts_with([' ', '\t']) && number.trim().parse::<f32>().is_ok())
}

/// The map's width and height, and the start's and the goal's x and y. They are counted from the end, since the map's
/// name may hold spaces.
fn scenario_cells(line: &str) -> Option<[u32; 6]> {
    let mut fields = line.split_whitespace().rev().skip(1);
    let [to_y, to_x, y, x, height, width] = [(); 6].map(|()| fields.next()?.parse().ok());
    // The bucket and the map come before them.
    fields.nth(1).and(Some([width?, height?, x?, y?, to_x?, to_y?]))
}
