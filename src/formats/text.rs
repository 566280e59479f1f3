//! A whole file in memory, as text.

use serde_json::Value;

use super::json;
use super::lines::{bare, is_comment};
use super::reader::Reader;
use super::source::Source;
use crate::data::{BudgetedString, PuzzleError, split_lines, states};
use crate::{Budget, Stop};

/// The most bytes in a file, once gzip is expanded. Maps have a limit of their own.
const MAX_FILE: u64 = 512 << 20;

/// Parses an item, or else says what is wrong with it. It then takes the item, which a limit may stop.
type ReadItem<'a> = dyn FnMut(&str) -> Result<Result<(), Stop>, String> + 'a;

/// A whole file as UTF-8, every line ended by `\n`.
pub(crate) struct Text {
    pub name: String,
    pub body: BudgetedString,
    is_list: bool,
}

impl Text {
    pub fn read(source: &Source, budget: &Budget) -> Result<Self, PuzzleError> {
        let text = Self::rest_of(&mut Reader::open(source, MAX_FILE, budget)?, BudgetedString::default(), budget)?;
        Ok(Self { is_list: source.is_list, ..text })
    }

    /// Reads each of the files that a source stands for.
    pub fn read_all(source: &Source, budget: &Budget) -> Result<Vec<Self>, PuzzleError> {
        source.parts().iter().map(|part| Self::read(part, budget)).collect()
    }

    /// Reads to the end, after the `body` that was already taken from the reader.
    pub fn rest_of(reader: &mut Reader, mut body: BudgetedString, budget: &Budget) -> Result<Self, PuzzleError> {
        let size = reader.size.unwrap_or(0) as usize + 1;
        while let Some(lines) = reader.next_lines(budget)? {
            body.reserve(size.saturating_sub(body.len()), budget)?;
            body.push(lines, budget)?;
        }
        Ok(Self { name: reader.name.to_owned(), body, is_list: false })
    }

    /// The lines that are not blank, trimmed, each with its number from 1.
    /// They end early at a limit, so check the budget afterward.
    pub fn lines(&self, budget: &Budget) -> impl Iterator<Item = (usize, &str)> + Clone {
        (1..).zip(budget.limit(split_lines(&self.body)).map(str::trim)).filter(|(_, line)| !line.is_empty())
    }

    /// Reads a file of one item a line, or a JSON array, and hands each item to `take`.
    ///
    /// A line is first taken as it stands, since any character may be a lock's symbol. Only if that fails is it read
    /// as a comment, or without the quotes and empty cells that a spreadsheet adds, or as several items. Those need
    /// arrows between them, unless they are the file's only line.
    pub fn items<T>(
        &self,
        parse: impl Fn(&str) -> Result<T, String>,
        take: impl FnMut(T) -> Result<(), Stop>,
        budget: &Budget,
    ) -> Result<(), PuzzleError> {
        self.items_or_faults(parse, take, &mut Err, budget)
    }

    /// Like [`items`](Self::items), but `judge` says whether a line or an item that cannot be read is an error.
    pub fn items_or_faults<T>(
        &self,
        parse: impl Fn(&str) -> Result<T, String>,
        mut take: impl FnMut(T) -> Result<(), Stop>,
        judge: &mut dyn FnMut(PuzzleError) -> Result<(), PuzzleError>,
        budget: &Budget,
    ) -> Result<(), PuzzleError> {
        self.read_items(&mut |item| parse(states::check_length(item)?).map(&mut take), judge, budget)
    }

    fn read_items(
        &self,
        read: &mut ReadItem,
        judge: &mut dyn FnMut(PuzzleError) -> Result<(), PuzzleError>,
        budget: &Budget,
    ) -> Result<(), PuzzleError> {
        // Brackets may be a lock's symbols, so what is not JSON after all is read as lines.
        let document = json::try_parse(&self.body, &self.name, budget)?.and_then(Result::ok);
        // The one line of a list, such as `[1,2]`, is an item unless it is an array of strings.
        let is_file = |items: &&Vec<Value>| !self.is_list || !items.is_empty() && items.iter().all(Value::is_string);
        if let Some(items) = document.as_ref().and_then(|document| document.value.as_array()).filter(is_file) {
            for (number, item) in (1..).zip(items) {
                budget.check_at(number)?;
                match read(&json::state(item)) {
                    Ok(taken) => taken?,
                    Err(fault) => judge(format!("{}, item {number}: {fault}", self.name).into())?,
                }
            }
            return Ok(());
        }
        let is_one_line = self.lines(budget).filter(|(_, line)| !is_comment(line)).nth(1).is_none();
        for (number, line) in self.lines(budget) {
            let place = |fault: String| PuzzleError::from(fault).at_line(&self.name, number);
            let taken = read(line).or_else(|fault| {
                Some(bare(line)).filter(|bare| !bare.is_empty()).and_then(|bare| read(bare).ok()).ok_or(fault)
            });
            match taken {
                Ok(taken) => taken?,
                Err(_) if bare(line).is_empty() => {}
                Err(fault) => {
                    let mut items = budget.limit(states::sequence(bare(line), is_one_line)).peekable();
                    if items.peek().is_none() {
                        judge(place(fault.clone()))?;
                    }
                    for item in items {
                        match read(item) {
                            Ok(taken) => taken?,
                            // Where arrows stand between the items, the fault lies in one of them.
                            Err(own) => judge(place(if states::arrow(line).is_some() { own } else { fault.clone() }))?,
                        }
                    }
                }
            }
        }
        Ok(budget.check()?)
    }
}
