//! A whole file in memory, as text.

use std::fmt;

use super::error::PuzzleError;
use super::reader::Reader;
use super::source::Source;
use super::{json, states, table};
use crate::runtime::reservation::Reservation;
use crate::{Budget, Stop};

/// The most bytes in a file, once gzip is expanded. Maps have a limit of their own.
const MAX_FILE: u64 = 512 << 20;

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

    /// Reads each of the files that a source stands for.
    pub fn read_all(source: &Source, notes: &mut Vec<String>, budget: &Budget) -> Result<Vec<Self>, PuzzleError> {
        source.parts().iter().map(|part| Self::read(part, notes, budget)).collect()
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
    /// They end early at a limit, so check the budget afterward.
    pub fn lines(&self, budget: &Budget) -> impl Iterator<Item = (usize, &str)> + Clone {
        (1..).zip(budget.limit(self.body.lines()).map(str::trim)).filter(|(_, line)| !line.is_empty())
    }

    /// An error that names the file and one of its lines.
    pub fn fault(&self, line: usize, message: impl fmt::Display) -> PuzzleError {
        PuzzleError::Input(format!("{}, line {line}: {message}", self.name))
    }

    /// Reads a file of one item a line, or a JSON array, and hands each item to `take`.
    ///
    /// A line is first taken as it stands, since any character may be a lock's symbol. Only if that fails is it read
    /// as a comment, or without the quotes and empty cells that a spreadsheet adds, or as several items. Those need
    /// arrows between them, unless they are the file's only line.
    pub fn items<T>(
        &self,
        parse: impl Fn(&str) -> Result<T, String>,
        mut take: impl FnMut(T) -> Result<(), Stop>,
        budget: &Budget,
    ) -> Result<(), PuzzleError> {
        let parse = |item: &str| parse(states::check_length(item)?);
        // Brackets may be a lock's symbols, so what is not JSON after all is read as lines.
        let document = json::try_parse(&self.body, &self.name, budget)?.and_then(Result::ok);
        if let Some(items) = document.as_ref().and_then(|document| document.value.as_array()) {
            for (number, item) in (1..).zip(items) {
                budget.check_at(number)?;
                let item = parse(&json::state(item));
                take(item.map_err(|fault| format!("{}, item {number}: {fault}", self.name))?)?;
            }
            return Ok(());
        }
        let is_one_line = self.lines(budget).filter(|(_, line)| !table::is_comment(line)).nth(1).is_none();
        for (number, line) in self.lines(budget) {
            let (item, bare) = (parse(line), || table::bare(line));
            match item {
                Ok(item) => take(item)?,
                Err(_) if bare().is_empty() => {}
                Err(fault) => match parse(bare()) {
                    Ok(item) => take(item)?,
                    Err(_) => {
                        let items = || budget.limit(states::sequence(bare(), is_one_line));
                        if items().next().is_none() {
                            return Err(self.fault(number, fault));
                        }
                        for item in items() {
                            // Where arrows stand between the items, the fault lies in one of them.
                            let fault = |own| if states::arrow(line).is_some() { own } else { fault.clone() };
                            take(parse(item).map_err(|own| self.fault(number, fault(own)))?)?;
                        }
                    }
                },
            }
        }
        Ok(budget.check()?)
    }
}
