//! JSON files, parsed within the limits on memory and time.

use std::borrow::Cow;
use std::io::{self, BufReader, Read};

use serde_json::Value;

use super::error::{PuzzleError, refuse};
use crate::runtime::reservation::Reservation;
use crate::{Budget, Stop};

/// A parsed file. Its memory counts against the budget until it is dropped.
pub(crate) struct Document {
    pub value: Value,
    _reservation: Reservation,
}

/// Strips the comments and Markdown fence around pasted JSON. Also returns how many lines were cut from the top.
pub(crate) fn unwrapped<'a>(text: &'a str, budget: &Budget) -> (&'a str, usize) {
    let is_wrapping =
        |line: &&str| line.trim().is_empty() || ["//", "# ", "```"].iter().any(|mark| line.starts_with(mark));
    let above = budget.limit(text.split_inclusive('\n')).take_while(is_wrapping);
    let (bytes, lines) = above.fold((0, 0), |(bytes, lines), line| (bytes + line.len(), lines + 1));
    (text[bytes..].trim_end().trim_end_matches("```"), lines)
}

/// Does the text open as a JSON array or object does? A title in brackets does not.
pub(crate) fn looks_like(text: &str, budget: &Budget) -> bool {
    let mut start = unwrapped(text, budget).0.chars().filter(|c| !c.is_whitespace());
    matches!(
        (start.next(), start.next()),
        (Some('['), Some('"' | '[' | ']' | '{' | '0'..='9')) | (Some('{'), Some('"' | '}'))
    )
}

/// Parses a text that [looks like](looks_like) JSON. It is `None` if the text does not, and the inner error if it only
/// looks so.
pub(crate) fn try_parse(
    text: &str,
    file: &str,
    budget: &Budget,
) -> Result<Option<Result<Document, PuzzleError>>, Stop> {
    match looks_like(text, budget).then(|| parse(text, file, budget)) {
        Some(Err(PuzzleError::Stopped(reason))) => Err(reason),
        parsed => Ok(parsed),
    }
}

/// Parses a file. Several values in a row, as in JSON Lines, come back as an array.
pub(crate) fn parse(text: &str, file: &str, budget: &Budget) -> Result<Document, PuzzleError> {
    let (json, lines_above) = unwrapped(text, budget);
    let bytes = json.as_bytes();
    // The parsed value's size is estimated from the punctuation, so that it is reserved before it is allocated.
    let (items, objects) =
        (memchr::memchr3_iter(b',', b':', b'[', bytes).count(), memchr::memchr_iter(b'{', bytes).count());
    let reservation = Reservation::new(bytes.len() + items * (2 * size_of::<Value>() + 32) + objects * 512, budget)?;
    // Empty lines stand in for those left off, so that an error names the right line.
    let input = BufReader::new(io::repeat(b'\n').take(lines_above as u64).chain(BudgetedReader { bytes, budget }));
    let values: Result<Vec<Value>, _> = serde_json::Deserializer::from_reader(input).into_iter().collect();
    budget.check()?;
    match values {
        Ok(mut values) if values.len() == 1 => Ok(Document { value: values.remove(0), _reservation: reservation }),
        Ok(values) => Ok(Document { value: Value::Array(values), _reservation: reservation }),
        Err(error) => refuse!("{file} is not valid JSON: {error}"),
    }
}

/// A string, number or truth value as text.
pub(crate) fn scalar(value: &Value) -> Option<Cow<'_, str>> {
    match value {
        Value::String(text) => Some(text.into()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string().into()),
        _ => None,
    }
}

/// A state as text: `[1, 2]` is `1,2`, and `[[1, 2], [3, 0]]` is `1,2/3,0`.
pub(crate) fn state(value: &Value) -> Cow<'_, str> {
    let Value::Array(parts) = value else { return scalar(value).unwrap_or_else(|| value.to_string().into()) };
    let between = if parts.iter().any(Value::is_array) { "/" } else { "," };
    parts.iter().map(state).collect::<Vec<_>>().join(between).into()
}

/// Input that breaks off when a limit is reached.
struct BudgetedReader<'a> {
    bytes: &'a [u8],
    budget: &'a Budget<'a>,
}

impl Read for BudgetedReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.budget.check().map_err(io::Error::other)?;
        self.bytes.read(buffer)
    }
}
