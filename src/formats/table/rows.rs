//! Splits text into rows and cells, with the `csv` crate.

use std::io::{self, Read};
use std::ops::Range;

use csv::{ReaderBuilder, StringRecord, Terminator};

use super::separator::Separator;
use crate::Budget;
use crate::data::{PuzzleError, quoted, refuse};
use crate::formats::lines::is_comment;
use crate::runtime::reservation::Reservation;

/// The most bytes that a row takes after its first line. A quote that is never closed then stops soon.
const MAX_CONTINUED: usize = 1 << 20;

/// One row's cells, trimmed and without their quotes.
#[derive(Clone, Default)]
pub(crate) struct Row<'a> {
    /// The row as it was written.
    pub text: &'a str,
    /// The number of its first line.
    pub line: usize,
    record: StringRecord,
    cells: Vec<Range<usize>>,
}

impl Row<'_> {
    /// A row of cells that needed no splitting, such as those of a JSON array.
    pub fn of(cells: impl IntoIterator<Item: AsRef<str>>) -> Self {
        let record = StringRecord::from_iter(cells);
        Self { cells: (0..record.len()).filter_map(|cell| record.range(cell)).collect(), record, ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// A cell, which is empty if the row is too short to have it.
    #[inline]
    pub fn get(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| &self.record.as_slice()[cell.clone()])
    }

    pub fn cells(&self) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator + Clone {
        (0..self.len()).map(|column| self.get(column))
    }

    /// The cells that are not empty.
    pub fn filled(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells().filter(|cell| !cell.is_empty())
    }

    #[inline]
    pub fn is_blank(&self) -> bool {
        self.cells.iter().all(Range::is_empty)
    }

    /// The first column whose cell is `name`, in any case.
    pub fn column(&self, name: &str) -> Option<usize> {
        let name = name.trim().to_lowercase();
        self.cells().position(|cell| cell.to_lowercase() == name)
    }

    /// The row's cells, for a message.
    pub fn quoted(&self) -> String {
        quoted(&Vec::from_iter(self.cells().take(40)).join(", "))
    }

    /// Finds the cells in the record that was just parsed.
    fn trim_cells(&mut self, separator: Separator) -> Result<(), String> {
        let all = self.record.as_slice();
        for field in &self.record {
            let mut cell = field.trim();
            // The parser takes a quote after a space for text, as in `"a", "b"`.
            if cell.starts_with('"') && field.starts_with(' ') && !self.is_in_quotes(field) {
                match cell[1..].strip_suffix('"').filter(|inner| !inner.contains('"')) {
                    Some(inner) => cell = inner.trim(),
                    None => refuse!("in {}, take out the space before the opening quote", quoted(self.text)),
                }
            }
            if !cell.is_empty() || separator != Separator::Space {
                let start = cell.as_ptr().addr() - all.as_ptr().addr();
                self.cells.push(start..start + cell.len());
            }
        }
        Ok(())
    }

    /// Does each cell with a line break end at its closing quote? If not, a stray quote has joined several rows.
    fn has_whole_cells(&self) -> bool {
        self.record.iter().filter(|cell| cell.contains('\n')).all(|cell| self.is_in_quotes(cell))
    }

    fn is_in_quotes(&self, cell: &str) -> bool {
        self.text.contains(&format!("\"{}\"", cell.replace('"', "\"\"")))
    }
}

/// The rows of a text, blank ones too. A row is a line, unless a quoted cell holds line breaks.
pub(crate) struct Rows<'a> {
    parser: csv::Reader<Lines<'a>>,
    row: Row<'a>,
    has_comments: bool,
    reservation: Reservation,
}

impl<'a> Rows<'a> {
    /// Rows of no text yet. With `has_comments` it skips those, and among spaces also whatever follows a lone `#`.
    pub fn new(separator: Separator, has_comments: bool, budget: &'a Budget<'a>) -> Self {
        let lines = Lines { rest: "", number: 1, unread: None, continued: 0, separator, is_quoted: false, budget };
        let mut builder = ReaderBuilder::new();
        builder.has_headers(false).flexible(true).terminator(Terminator::Any(b'\n'));
        builder.delimiter(if let Separator::Byte(byte) = separator { byte } else { b' ' });
        Self { parser: builder.from_reader(lines), row: Row::default(), has_comments, reservation: Default::default() }
    }

    /// Goes on with `text`, whose first line has this number.
    pub fn restart(&mut self, text: &'a str, line: usize) -> &mut Self {
        (self.parser.get_mut().rest, self.parser.get_mut().number) = (text, line);
        self
    }

    /// The text that has not been read.
    pub fn rest(&self) -> &'a str {
        self.parser.get_ref().rest
    }

    /// Calls `take` with each row that is not blank, and adds the place to any error.
    pub fn each(
        &mut self,
        file: &str,
        mut take: impl FnMut(&Row<'a>) -> Result<(), PuzzleError>,
    ) -> Result<(), PuzzleError> {
        self.each_with_blanks(file, |row| if row.is_blank() { Ok(()) } else { take(row) })
    }

    pub fn each_with_blanks(
        &mut self,
        file: &str,
        mut take: impl FnMut(&Row<'a>) -> Result<(), PuzzleError>,
    ) -> Result<(), PuzzleError> {
        loop {
            let taken = match self.next_row() {
                Ok(Some(row)) => take(row),
                Ok(None) => return Ok(()),
                Err(error) => Err(error),
            };
            taken.map_err(|error| error.at_line(file, self.row.line))?;
        }
    }

    pub fn next_row(&mut self) -> Result<Option<&Row<'a>>, PuzzleError> {
        let lines = self.parser.get_mut();
        let (separator, budget) = (lines.separator, lines.budget);
        let (from, mut line) = loop {
            budget.check_at(lines.number)?;
            self.row.line = lines.number;
            match (lines.rest, lines.next_line()) {
                (_, None) => return Ok(None),
                (_, Some(line)) if self.has_comments && is_comment(line.trim_ascii_start()) => {}
                (from, Some(line)) => break (from, line),
            }
        };
        if self.has_comments && separator == Separator::Space {
            line = before_comment(line);
        }
        self.row.text = line;
        self.row.cells.clear();
        if !line.is_empty() {
            // A cell of one byte takes some forty in the record and its ranges.
            self.reservation.cover(24 * line.len(), budget)?;
            (lines.unread, lines.continued, lines.is_quoted) = (Some(line.as_bytes()), 0, false);
            let mut is_whole = self.parser.read_record(&mut self.row.record).is_ok();
            if self.parser.get_ref().continued > 0 {
                self.row.text = from[..from.len() - self.rest().len()].trim_end_matches('\n');
                is_whole &= self.row.has_whole_cells();
            }
            if !is_whole {
                // The parser is left inside the quotes, so it is replaced.
                let mut fresh = Self::new(separator, self.has_comments, budget);
                fresh.restart(self.rest(), self.parser.get_ref().number);
                self.parser = fresh.parser;
                budget.check()?;
                refuse!("{} opens a quote that is not closed", quoted(line));
            }
            self.row.trim_cells(separator)?;
        }
        Ok(Some(&self.row))
    }
}

#[inline]
fn before_comment(line: &str) -> &str {
    let is_space = |byte: Option<&u8>| byte.is_none_or(u8::is_ascii_whitespace);
    let (bytes, mut marks) = (line.as_bytes(), memchr::memchr_iter(b'#', line.as_bytes()));
    let is_outside_quotes = |at: usize| line[..at].matches('"').count().is_multiple_of(2);
    let comment = marks.find(|&at| is_space(bytes[..at].last()) && is_space(bytes.get(at + 1)));
    comment.filter(|&at| is_outside_quotes(at)).map_or(line, |at| &line[..at])
}

/// The parser's input. It gives one line at a time, so that between rows the parser holds no text.
struct Lines<'a> {
    rest: &'a str,
    /// That of the first line of `rest`.
    number: usize,
    /// What is left of the current line. It is `None` once the line's end has been given.
    unread: Option<&'a [u8]>,
    /// The bytes of the current row after its first line.
    continued: usize,
    separator: Separator,
    is_quoted: bool,
    budget: &'a Budget<'a>,
}

impl<'a> Lines<'a> {
    #[inline]
    fn next_line(&mut self) -> Option<&'a str> {
        let end = memchr::memchr(b'\n', self.rest.as_bytes()).unwrap_or(self.rest.len());
        let line = self.rest.get(..end).filter(|_| !self.rest.is_empty())?;
        (self.rest, self.number) = (self.rest.get(end + 1..).unwrap_or(""), self.number + 1);
        Some(line)
    }
}

impl Read for Lines<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.is_none() && self.continued <= MAX_CONTINUED {
            self.unread = self.next_line().map(str::as_bytes).inspect(|line| self.continued += line.len() + 1);
        }
        let mut line = self.unread.take().ok_or(io::ErrorKind::UnexpectedEof)?;
        let len = line.read(buffer)?;
        if self.separator == Separator::Space {
            for byte in &mut buffer[..len] {
                self.is_quoted ^= *byte == b'"';
                *byte = if *byte == b'\t' && !self.is_quoted { b' ' } else { *byte };
            }
        }
        if let Some(end) = buffer.get_mut(len) {
            *end = b'\n';
            return Ok(len + 1);
        }
        self.unread = Some(line);
        self.budget.check().map(|()| len).map_err(io::Error::other)
    }
}
