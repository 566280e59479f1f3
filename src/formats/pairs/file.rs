//! Reads a file of pairs a batch of lines at a time, so that it may be of any length and may be a slow pipe.

use std::time::Duration;

use super::layout::{Layout, is_question};
use crate::Budget;
use crate::formats::table::HEADER_ROWS;
use crate::formats::{PuzzleError, Reader, Source, counted};
use crate::runtime::reservation::Reservation;
use crate::runtime::vec::BudgetedVec;

/// The most bytes that are held back as a possible title.
const TITLE_BYTES: usize = 4096;

/// A pipe that has sent this much at once is taken to have more, and its writer not to wait for answers.
const BURST_BYTES: usize = 32 << 10;
/// A batch is not held back for more lines any longer than this.
const GATHER_TIME: Duration = Duration::from_millis(250);

pub(crate) struct PairsFile<'a> {
    /// A batch grows to about this size while more lines are at hand.
    batch_bytes: usize,
    source: &'a Source,
    reader: Reader<'a>,
    layout: Layout,
    /// The file's first lines, kept until it is known whether there is a header.
    top: Option<Vec<String>>,
    /// The lines of the current batch.
    text: (String, Reservation),
    lines_before: usize,
    /// The error that cut the last batch short. It is reported once the lines before it are answered.
    failure: Option<PuzzleError>,
}

/// Lines to answer, each with its number from 1.
pub(crate) struct Batch<'a> {
    pub lines: BudgetedVec<(usize, &'a str)>,
    pub layout: Layout,
}

impl<'a> PairsFile<'a> {
    pub fn open(source: &'a Source, batch_bytes: usize, budget: &Budget) -> Result<Self, PuzzleError> {
        let (reader, layout, top) = (Reader::follow(source, budget)?, Layout::default(), Some(Vec::new()));
        Ok(Self { batch_bytes, source, reader, layout, top, text: Default::default(), lines_before: 0, failure: None })
    }

    /// What the user should know about the file's encoding, once it has been read to its end.
    pub fn note(&self) -> Option<String> {
        self.reader.note()
    }

    /// The lines that have arrived, or `None` at the end. `is_error` says whether a line would be answered with an error.
    pub fn next_batch(
        &mut self,
        is_error: impl Fn(&str) -> bool,
        notes: &mut Vec<String>,
        budget: &Budget,
    ) -> Result<Option<Batch<'_>>, PuzzleError> {
        self.lines_before += memchr::memchr_iter(b'\n', self.text.0.as_bytes()).count();
        self.text.0.clear();
        let (mut above, started) = (0, budget.elapsed());
        while self.failure.is_none() && self.read_more(budget) {
            if self.top.is_some() {
                let Some(rows) = self.find_header(&is_error, notes) else { continue };
                above = rows;
            }
            let wants_more = (BURST_BYTES..self.batch_bytes).contains(&self.text.0.len());
            let has_more = self.reader.has_line_ready()
                || wants_more && budget.elapsed() < started + GATHER_TIME && self.reader.wait_briefly();
            if self.top.is_some() || !has_more {
                break;
            }
        }
        if self.text.0.is_empty() {
            return self.failure.take().map_or(Ok(None), Err);
        }
        let lines = (self.lines_before + 1..).zip(self.text.0.lines()).filter(|(_, line)| is_question(line, &is_error));
        Ok(Some(Batch { lines: BudgetedVec::collect(lines.skip(above), budget)?, layout: self.layout }))
    }

    /// Adds lines to the batch, and says whether there were any.
    fn read_more(&mut self, budget: &Budget) -> bool {
        let (text, reservation) = &mut self.text;
        let added = self.reader.next_lines(budget).and_then(|lines| {
            let Some(lines) = lines else { return Ok(false) };
            reservation.cover(text.len() + lines.len(), budget)?;
            text.push_str(lines);
            Ok(true)
        });
        added.map_err(|failure| self.failure = Some(failure)) == Ok(true)
    }

    /// Looks for a header. Returns how many lines of the batch are title or header, or `None` if more must be read.
    ///
    /// The writer of a pipe may wait for an answer before it sends another line. So this asks for more only if the
    /// lines so far look like a title and are not valid questions.
    fn find_header(&mut self, is_error: impl Fn(&str) -> bool, notes: &mut Vec<String>) -> Option<usize> {
        let top = self.top.as_mut()?;
        let own: Vec<&str> =
            self.text.0.lines().filter(|line| is_question(line, &is_error)).take(HEADER_ROWS).collect();
        let (layout, rows) = Layout::detect(top.iter().map(String::as_str).chain(own.iter().copied()), self.source);
        let is_title = |line: &&str| line.starts_with(char::is_uppercase) && line.contains(char::is_lowercase);
        let above = rows.saturating_sub(top.len());
        let is_scenario = matches!(layout, Layout::Scenario);
        if above > 0 && !is_scenario {
            notes.push(format!(
                "{}: skipped {} of title or header",
                self.source.name(),
                counted(above, "line", "lines")
            ));
        } else if top.len() + own.len() < HEADER_ROWS && !is_scenario {
            let may_wait = top.is_empty() && !own.is_empty() && self.text.0.len() < TITLE_BYTES;
            if may_wait && own.iter().all(|line| is_title(line) && is_error(line)) {
                return None;
            }
            top.extend(own.into_iter().map(str::to_owned));
            return Some(0);
        }
        (self.layout, self.top) = (layout, None);
        Some(above)
    }
}
