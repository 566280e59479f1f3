//! Tells a table's title and header from its data.
//!
//! A *header* holds names that its kind of table knows, or has text above each column of numbers. A *title* is up to
//! five rows at the top that cannot be data. It stands above a header, an empty row or a rule, or is narrower than the
//! table.

use super::rows::{Row, Rows};
use super::separator::Separator;
use crate::Budget;
use crate::data::numbers::is_number;
use crate::data::{PuzzleError, counted};
use crate::formats::lines::{is_comment, is_fence, opening};

/// The most rows that a table is judged by.
const SAMPLE: usize = 1000;
const MOST_TITLES: usize = 5;

/// What a kind of table knows about its rows. `below` are some of the rows that follow.
pub(crate) trait Kind {
    /// Does the row hold names that are known for columns?
    fn is_header(&self, row: &Row, below: &[Row]) -> bool;

    /// Could the row be data?
    fn is_data(&self, row: &Row, below: &[Row]) -> bool;

    /// The characters that may be the separator, the likeliest first.
    fn separators(&self) -> &str {
        "\t;,|"
    }

    fn has_comments(&self) -> bool {
        true
    }
}

pub(crate) struct Table<'a> {
    pub separator: Separator,
    /// How many rows are a title.
    pub titles: usize,
    /// Is the row after the title a header?
    pub has_header: bool,
    /// The first rows that are neither blank nor rules.
    top: Vec<Row<'a>>,
    text: &'a str,
    has_comments: bool,
    budget: &'a Budget<'a>,
}

/// What follows a row.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Below {
    Row,
    Gap,
    Rule,
}

impl<'a> Table<'a> {
    pub fn open(text: &'a str, file: &str, kind: &dyn Kind, budget: &'a Budget<'a>) -> Result<Self, PuzzleError> {
        let has_comments = kind.has_comments();
        let is_skipped = |line: &str| if has_comments { is_comment(line.trim_ascii_start()) } else { is_fence(line) };
        let opening = opening(text, is_skipped, budget);
        let lines = Vec::from_iter(opening.lines().filter(|line| !is_skipped(line) && !is_rule(line)).take(SAMPLE));
        let separator = match text.lines().take(MOST_TITLES).find_map(Separator::declared_by) {
            Some(separator) => separator,
            None => Separator::of(&lines, kind.separators()).map_err(|fault| format!("{file}: {fault}"))?,
        };

        let (mut rows, mut top, mut below) = (Rows::new(separator, has_comments, budget), Vec::new(), Vec::new());
        rows.restart(opening, 1 + memchr::memchr_iter(b'\n', &text.as_bytes()[..offset(opening, text)]).count());
        // A row that is faulty, or cut off by the end of the opening, ends the sample. Its fault is found again later.
        while let Some(row) = rows.next_row().ok().flatten().filter(|_| top.len() < SAMPLE) {
            let own = if is_rule(row.text) {
                Below::Rule
            } else if row.is_blank() {
                Below::Gap
            } else {
                Below::Row
            };
            if own == Below::Row && !is_fence(row.text) {
                top.push(row.clone());
                below.push(own);
            } else if let Some(last) = below.last_mut().filter(|last| own > **last) {
                *last = own;
            }
        }
        budget.check()?;
        let (titles, has_header) = find_head(&top, &below, kind);
        Ok(Self { separator, titles, has_header, top, text, has_comments, budget })
    }

    pub fn title(&self) -> &[Row<'a>] {
        &self.top[..self.titles]
    }

    pub fn header(&self) -> Option<&Row<'a>> {
        self.top.get(self.titles).filter(|_| self.has_header)
    }

    /// The first rows of data.
    pub fn sample(&self) -> &[Row<'a>] {
        &self.top[self.rows_above()..]
    }

    /// How many cells a row of data usually fills.
    pub fn width(&self) -> usize {
        usual_width(self.sample())
    }

    /// The text below the title and the header, and the number of its first line.
    pub fn body(&self) -> (&'a str, usize) {
        let Some(last) = self.top[..self.rows_above()].last() else { return (self.text, 1) };
        let after = &self.text[offset(last.text, self.text) + last.text.len()..];
        let (mut rest, mut line) = (after.split_once('\n').map_or("", |(_, rest)| rest), last.line + 1);
        if let Some((_, after_rule)) = rest.split_once('\n').filter(|(first, _)| is_rule(first)) {
            (rest, line) = (after_rule, line + 1);
        }
        (rest, line + last.text.matches('\n').count())
    }

    /// All the rows of data.
    pub fn rows(&self) -> Rows<'a> {
        let (mut rows, (body, line)) = (Rows::new(self.separator, self.has_comments, self.budget), self.body());
        rows.restart(body, line);
        rows
    }

    /// Says so if a title is skipped.
    pub fn warning(&self, file: &str) -> Option<String> {
        let (first, lines) = (self.title().first()?, counted(self.titles, "line", "lines"));
        Some(format!("{file}: skipped {lines} of title, from {}", Row::of(first.filled()).quoted()))
    }

    fn rows_above(&self) -> usize {
        self.top.len().min(self.titles + usize::from(self.has_header))
    }
}

/// How many rows are a title, and whether a header follows them.
fn find_head(top: &[Row], below: &[Below], kind: &dyn Kind) -> (usize, bool) {
    let (width, filled) = (usual_width(top), |row: usize| top[row].filled().count());
    let is_data = |row: usize| kind.is_data(&top[row], &top[row + 1..]);
    let is_header = |&row: &usize| {
        kind.is_header(&top[row], &top[row + 1..])
            && (0..row).all(|above| filled(above) != filled(row) || !is_data(above))
    };
    if let Some(header) = (0..top.len().min(MOST_TITLES + 1)).find(is_header) {
        return (header, true);
    } else if top.len() > 1 && below[0] == Below::Rule {
        // In Markdown a rule stands below a header, and in plain text below a title.
        let is_header = width > 1 && filled(0) == width;
        return (usize::from(!is_header), is_header);
    }
    let candidates = (0..top.len().saturating_sub(1).min(MOST_TITLES)).take_while(|&row| !is_data(row)).count();
    let titles = match below[..candidates].iter().rposition(|&below| below != Below::Row) {
        Some(last) => last + 1,
        None => (0..candidates).take_while(|&row| filled(row) < width).count(),
    };
    (titles, top[titles..].split_first().is_some_and(|(first, rest)| labels_numbers(first, rest)))
}

/// Does the row have a different name above each column of numbers? The first column may be a data frame's, with none.
pub(crate) fn labels_numbers(row: &Row, below: &[Row]) -> bool {
    let is_numeric = |&column: &usize| below.iter().filter(|row| is_number(row.get(column))).count() * 2 > below.len();
    let is_name = |&column: &usize| {
        let cell = row.get(column);
        let is_missing = ["na", "n/a", "null", "none", "true", "false"].iter().any(|no| no.eq_ignore_ascii_case(cell));
        cell.starts_with(char::is_alphabetic) && !is_number(cell) && !is_missing && row.column(cell) == Some(column)
    };
    let columns = usize::from(row.get(0).is_empty())..below.iter().map(Row::len).max().unwrap_or(0).min(64);
    let mut numeric = columns.filter(is_numeric).peekable();
    numeric.peek().is_some() && numeric.all(|column| is_name(&column))
}

/// The median of the cells that the rows fill.
fn usual_width(rows: &[Row]) -> usize {
    let mut widths = Vec::from_iter(rows.iter().map(|row| row.filled().count()));
    widths.sort_unstable();
    widths.get(widths.len() / 2).copied().unwrap_or(0)
}

/// Is this a line such as `=====` or `|---|---|`?
fn is_rule(line: &str) -> bool {
    line.bytes().all(|byte| b"-=|+: ".contains(&byte)) && (line.contains("---") || line.contains("==="))
}

/// Where `part` begins in `text`, of which it is a slice.
fn offset(part: &str, text: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}
