//! Reads a file of pairs a batch of lines at a time, so that it may be of any length and may be a slow pipe.
//!
//! The writer of a pipe may wait for an answer before it sends another line. So a line is held back only while its
//! quoted cell is open, or while it may be a title: it is above all valid questions, opens with a capital, and is none.

use std::time::Duration;

use super::batch::{Batch, Layout, Question};
use super::scenario;
use crate::Budget;
use crate::data::{BudgetedString, PuzzleError, counted};
use crate::formats::lines::{is_blank, is_comment};
use crate::formats::table::{Kind, Row, Rows, Separator, Table};
use crate::formats::{Reader, Source};

const NAMES: [[&str; 2]; 4] = [["start", "goal"], ["start", "end"], ["from", "to"], ["source", "target"]];
/// A header is looked for in this many lines that are not valid questions.
const MOST_ABOVE: usize = 6;
/// The most bytes that are held back.
const MOST_HELD: usize = 256 << 10;
/// A pipe that has sent this much at once is taken to have more, and its writer not to wait for answers.
const BURST_BYTES: usize = 32 << 10;
/// A batch is not held back for more lines any longer than this.
const GATHER_TIME: Duration = Duration::from_millis(250);

pub(crate) struct PairsFile<'a> {
    /// A batch grows to about this size while more lines are at hand.
    batch_bytes: usize,
    source: &'a Source,
    reader: Reader<'a>,
    /// Whole lines, of which the last batch took the first `taken` bytes.
    text: BudgetedString,
    taken: usize,
    lines_taken: usize,
    /// How the input ended. An error is reported once the lines before it are answered.
    end: Option<Result<(), PuzzleError>>,
    layout: Layout,
    /// How many more lines may be a header.
    top_lines: usize,
}

struct Headers;

impl Kind for Headers {
    fn is_header(&self, row: &Row, _: &[Row]) -> bool {
        columns(row).is_some()
    }

    fn is_data(&self, _: &Row, _: &[Row]) -> bool {
        true
    }
}

fn columns(header: &Row) -> Option<[usize; 2]> {
    NAMES.iter().find_map(|[start, goal]| Some([header.column(start)?, header.column(goal)?]))
}

impl<'a> PairsFile<'a> {
    pub fn open(source: &'a Source, batch_bytes: usize, budget: &Budget) -> Result<Self, PuzzleError> {
        let (reader, (text, layout)) = (Reader::open(source, u64::MAX, budget)?, Default::default());
        Ok(Self {
            batch_bytes,
            source,
            reader,
            text,
            taken: 0,
            lines_taken: 0,
            end: None,
            layout,
            top_lines: MOST_ABOVE,
        })
    }

    /// The questions that have arrived, which may be none, or `None` at the end. `is_bad` says whether a question would
    /// be answered with an error.
    pub fn next_batch<'b>(
        &'b mut self,
        is_bad: impl Fn(&Question) -> bool,
        notes: &mut Vec<String>,
        budget: &'b Budget<'b>,
    ) -> Result<Option<Batch<'b>>, PuzzleError> {
        self.text.remove_first(std::mem::take(&mut self.taken));
        self.gather(budget);
        if let Some(end) = self.end.as_ref().filter(|_| self.text.is_empty()) {
            return end.clone().map(|()| None);
        }
        let (mut batch, mut rest, mut number) = (Batch::default(), &*self.text, self.lines_taken);
        batch.layout = self.layout;
        // The lines that may be a title: how many questions, bytes and lines came before them.
        let mut title: Option<[usize; 3]> = None;
        let may_wait = |held: usize| self.end.is_none() && held < MOST_HELD;
        while let Some(text) = next_row(rest, batch.layout, may_wait(rest.len()), budget) {
            let (before, line) = ([batch.len(), self.text.len() - rest.len(), number], number + 1);
            number += 1 + if batch.is_plain() { 0 } else { text.matches('\n').count() };
            rest = &rest[text.len() + 1..];
            budget.check_at(number)?;
            let layout = (self.top_lines > 0).then(|| header(text, self.source, budget)).flatten();
            if (layout.is_some() || is_blank(text))
                && let Some([questions, ..]) = title.take()
            {
                let lines = counted(batch.len() - questions, "line", "lines");
                notes.push(format!("{}: skipped {lines} of title", self.source.name()));
                batch.truncate(questions);
            }
            if let Some((layout, _)) = layout {
                (batch.layout, self.top_lines) = (layout, 0);
            }
            // A state may open as a comment does, so such a line is one only if it is no question.
            let may_be_states = text.starts_with(['#', '%', '/']) && !text.starts_with("# ") && text.len() > 1;
            let is_comment = is_comment(text.trim_ascii_start());
            if is_blank(text) || layout.is_some_and(|(_, is_header)| is_header) || is_comment && !may_be_states {
                continue;
            }
            batch.push(line, text, budget)?;
            if !is_comment && self.top_lines == 0 {
                continue;
            } else if !is_bad(&batch.get(before[0])) {
                (self.top_lines, title) = (0, None);
            } else if is_comment {
                batch.truncate(before[0]);
            } else {
                self.top_lines -= 1;
                let is_capitalised = text.starts_with(char::is_uppercase) && text.contains(char::is_lowercase);
                title = title.or(Some(before)).filter(|_| is_capitalised && self.top_lines > 0);
            }
        }
        (self.layout, self.taken, self.lines_taken) = (batch.layout, self.text.len() - rest.len(), number);
        if let Some([questions, bytes, lines]) = title.filter(|&[_, bytes, _]| may_wait(self.text.len() - bytes)) {
            self.top_lines += batch.len() - questions;
            (self.taken, self.lines_taken) = (bytes, lines);
            batch.truncate(questions);
        }
        Ok(Some(batch))
    }

    /// Waits for some lines, and takes more while they are at hand and the batch has room.
    fn gather(&mut self, budget: &Budget) {
        let started = budget.elapsed();
        while self.end.is_none() {
            self.end = match self.reader.next_lines(budget) {
                Ok(Some(lines)) => self.text.push(lines, budget).err().map(|reason| Err(reason.into())),
                Ok(None) => Some(Ok(())),
                Err(error) => Some(Err(error)),
            };
            let wants_more = (BURST_BYTES..self.batch_bytes).contains(&self.text.len());
            if !wants_more || budget.elapsed() > started + GATHER_TIME || !self.reader.has_lines(budget) {
                return;
            }
        }
    }
}

/// The first row of `text`, without its line end. It is `None` if there is none, or if more of it may yet arrive.
#[inline]
fn next_row<'a>(text: &'a str, layout: Layout, may_wait: bool, budget: &Budget) -> Option<&'a str> {
    let line = &text[..memchr::memchr(b'\n', text.as_bytes())?];
    match layout {
        Layout::Named { separator, .. } if line.matches('"').count() % 2 == 1 => {
            let mut rows = Rows::new(separator, false, budget);
            let len = rows.restart(text, 1).next_row().map(|row| row.map_or(0, |row| row.text.len()));
            len.map(|len| &text[..len]).ok().or((!may_wait || !rows.rest().is_empty()).then_some(line))
        }
        _ => Some(line),
    }
}

/// The layout that a line near the top shows, and whether the line is only a header.
fn header(line: &str, source: &Source, budget: &Budget) -> Option<(Layout, bool)> {
    if scenario::is_header(line) || source.has_extension("scen") && scenario::parse(line).is_some() {
        return Some((Layout::Scenario, scenario::is_header(line)));
    }
    let table = Table::open(line, "", &Headers, budget).ok()?;
    let (row, separator) = (table.header()?, table.separator);
    match columns(row)? {
        // With only these two, the rows may use another separator than the header does.
        [0, 1] if row.filled().count() == 2 => Some((Layout::Plain, true)),
        // In `Trips from here to there`, the names are words of a title.
        _ if separator == Separator::Space && row.len() > 4 => None,
        columns => Some((Layout::Named { separator, columns, width: row.len() }, true)),
    }
}
