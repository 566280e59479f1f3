//! The text layer under every file reader: encodings, line ends, gzip, limits, and messages that name a cause.

pub(crate) mod json;
mod list;
mod pipe;
mod reader;
pub(crate) mod table;

use std::fmt::{self, Write};

use crate::Stop;
use crate::runtime::budget::Budget;
use crate::runtime::memory::{BudgetedVec, Reservation};

pub(crate) use list::TextList;
pub(crate) use reader::Reader;

/// The most bytes in a file, once gzip is expanded. Maps have a limit of their own.
pub(crate) const MAX_FILE: u64 = 512 << 20;

/// Why a request has no answer.
#[derive(Clone, Debug)]
pub(crate) enum PuzzleError {
    /// The input is bad, and this message says how.
    Input(String),
    Stopped(Stop),
}

impl From<Stop> for PuzzleError {
    fn from(reason: Stop) -> Self {
        Self::Stopped(reason)
    }
}

impl From<String> for PuzzleError {
    fn from(message: String) -> Self {
        Self::Input(message)
    }
}

/// Returns early with a message about bad input.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err(format!($($message)*).into())
    };
}
pub(crate) use refuse;

/// Where a file's text comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    /// A path, or `-` for standard input.
    File(String),
    /// Text that a request carries, under the name of its key.
    Inline { key: &'static str, text: std::sync::Arc<String> },
}

impl Source {
    pub fn name(&self) -> &str {
        match self {
            Self::File(path) if path == "-" => "standard input",
            Self::File(path) => path,
            Self::Inline { key, .. } => key,
        }
    }

    /// Does the file's name end in this extension, before any `.gz`?
    pub fn has_extension(&self, extension: &str) -> bool {
        let name = self.name().to_ascii_lowercase();
        name.trim_end_matches(".gz").rsplit_once('.').is_some_and(|(_, own)| own == extension)
    }
}

/// A whole file as UTF-8, every line ended by `\n`.
pub(crate) struct Text {
    pub name: String,
    pub body: String,
    _reservation: Reservation,
}

impl Text {
    /// Reads a file, and adds to `notes` whatever its user should be told.
    pub fn read(source: &Source, notes: &mut Vec<String>, budget: &Budget) -> Result<Self, PuzzleError> {
        let mut reader = Reader::open(source, MAX_FILE, budget)?;
        let text = Self::rest_of(&mut reader, "", budget)?;
        notes.extend(reader.note());
        Ok(text)
    }

    /// Reads to the end, after `head`, which was already taken from the reader.
    pub fn rest_of(reader: &mut Reader, head: &str, budget: &Budget) -> Result<Self, PuzzleError> {
        let (mut body, mut reservation) = (String::new(), Reservation::default());
        let mut append = |lines: &str, at_least: usize| {
            if body.capacity() - body.len() < lines.len() {
                let capacity = at_least.max((body.len() + lines.len()) / 4 * 5 + 8);
                reservation.resize(capacity, budget)?;
                body.try_reserve_exact(capacity - body.len()).map_err(|_| Stop::Memory)?;
            }
            body.push_str(lines);
            Ok::<(), Stop>(())
        };
        append(head, 0)?;
        let expected = reader.expected_size();
        while let Some(lines) = reader.next_lines(budget)? {
            append(lines, expected)?;
        }
        Ok(Self { name: reader.name().to_owned(), body, _reservation: reservation })
    }

    /// The lines that are not blank, trimmed, each with its number from 1.
    /// They end early at a limit, so look at the limits afterward.
    pub fn lines(&self, budget: &Budget) -> impl Iterator<Item = (usize, &str)> + Clone {
        (1..).zip(budget.limit(self.body.lines()).map(str::trim)).filter(|(_, line)| !line.is_empty())
    }

    /// A message about one line.
    pub fn fault(&self, line: usize, message: impl fmt::Display) -> PuzzleError {
        PuzzleError::Input(format!("{}, line {line}: {message}", self.name))
    }

    /// Reads a file of one item a line, or a JSON array, and hands each item to `take`.
    ///
    /// A line is first taken as it stands, since any character may be a lock's symbol. Only if that fails is it read
    /// as a comment, or without the quotes and empty cells that a spreadsheet adds.
    pub fn items<T>(
        &self,
        parse: impl Fn(&str) -> Result<T, String>,
        mut take: impl FnMut(T) -> Result<(), Stop>,
        budget: &Budget,
    ) -> Result<(), PuzzleError> {
        // Brackets may be a lock's symbols, so what is not JSON after all is read as lines.
        let document = match json::looks_like(&self.body, budget).then(|| json::parse(self, budget)) {
            Some(Err(PuzzleError::Stopped(reason))) => return Err(reason.into()),
            parsed => parsed.and_then(Result::ok),
        };
        if let Some(items) = document.as_ref().and_then(|document| document.value.as_array()) {
            for (number, item) in (1..).zip(items) {
                budget.check_at(number)?;
                let item = parse(&json::state(item));
                take(item.map_err(|fault| format!("{}, item {number}: {fault}", self.name))?)?;
            }
            return Ok(());
        }
        for (number, line) in self.lines(budget) {
            match parse(line) {
                Ok(item) => take(item)?,
                Err(fault) => match table::bare(line) {
                    "" => {}
                    bare => take(parse(bare).map_err(|_| self.fault(number, fault))?)?,
                },
            }
        }
        Ok(budget.check()?)
    }
}

/// Many short strings in one allocation.
#[derive(Debug, Default)]
pub(crate) struct Strings {
    bytes: BudgetedVec<u8>,
    ends: BudgetedVec<usize>,
}

impl Strings {
    pub fn push(&mut self, text: &str, budget: &Budget) -> Result<(), Stop> {
        self.bytes.extend(text.as_bytes(), budget)?;
        self.ends.push(self.bytes.len(), budget)
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn bytes(&self, number: usize) -> &[u8] {
        let start = number.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.bytes[start..self.ends[number]]
    }

    pub fn get(&self, number: usize) -> &str {
        std::str::from_utf8(self.bytes(number)).expect("only whole strings are pushed")
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        (0..self.len()).map(|number| self.get(number))
    }
}

/// Shows users' text with control characters escaped, so that it cannot drive a terminal.
pub(crate) struct Plain<'a>(pub &'a str);

impl fmt::Display for Plain<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_control = |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if !self.0.contains(is_control) {
            return f.pad(self.0);
        }
        self.0
            .chars()
            .try_for_each(|c| if is_control(c) { write!(f, "{}", c.escape_default()) } else { f.write_char(c) })
    }
}

/// Users' text for a message: in quotes, and cut short if it is long.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(80) {
        Some((end, _)) => format!("\"{}…\"", Plain(&text[..end])),
        None => format!("\"{}\"", Plain(text)),
    }
}

/// A number with its noun: `1 move`, `2,048 moves`.
pub(crate) fn counted(number: impl TryInto<u64>, one: &str, many: &str) -> String {
    let number = number.try_into().unwrap_or(u64::MAX);
    format!("{} {}", grouped(number), if number == 1 { one } else { many })
}

/// A whole number with commas between its thousands.
pub(crate) fn grouped(number: impl fmt::Display) -> String {
    let digits = number.to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(|group| String::from_utf8_lossy(group));
    groups.collect::<Vec<_>>().join(",")
}

/// Appends a number without the cost of a formatter.
pub(crate) fn push_number(out: &mut String, number: u64) {
    if number >= 10 {
        push_number(out, number / 10);
    }
    out.push(char::from(b'0' + (number % 10) as u8));
}
