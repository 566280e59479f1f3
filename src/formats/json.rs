//! JSON files, parsed within the limits on memory and time.

use std::borrow::Cow;
use std::io::{self, BufReader, Read};
use std::ops::Range;

use serde_json::Value;

use crate::data::{PuzzleError, refuse};
use crate::runtime::reservation::Reservation;
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, Stop};

/// A parsed file. Its memory counts against the budget until it is dropped.
pub(crate) struct Document {
    pub value: Value,
    /// How many keys its text has.
    keys: usize,
    _reservation: Reservation,
}

impl Document {
    /// Refuses an object that has a key twice, since the parser keeps only the last value.
    pub fn check_keys(&self, file: &str) -> Result<&Value, String> {
        fn keys(value: &Value) -> usize {
            match value {
                Value::Array(items) => items.iter().map(keys).sum(),
                Value::Object(members) => members.len() + members.values().map(keys).sum::<usize>(),
                _ => 0,
            }
        }
        if keys(&self.value) < self.keys {
            refuse!("{file} has an object with the same key twice; join their values");
        }
        Ok(&self.value)
    }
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
    let outline = Outline::of(json, budget)?;
    // The value's size is estimated from the punctuation, so that it is reserved before it is allocated.
    let size = json.len() * 2 + outline.items * (2 * size_of::<Value>() + 32) + outline.objects * 512;
    let (_reservation, json) = (Reservation::new(size, budget)?, outline.with_long_numbers_quoted(json));
    let bytes = json.as_bytes();
    // Empty lines stand in for those left off, so that an error names the right line.
    let input = BufReader::new(io::repeat(b'\n').take(lines_above as u64).chain(BudgetedReader { bytes, budget }));
    let values: Result<Vec<Value>, _> = serde_json::Deserializer::from_reader(input).into_iter().collect();
    budget.check()?;
    let value = match values {
        Ok(mut values) if values.len() == 1 => values.remove(0),
        Ok(values) => Value::Array(values),
        Err(error) => refuse!("{file} is not valid JSON: {error}"),
    };
    Ok(Document { value, keys: outline.keys, _reservation })
}

/// What stands outside the strings of a JSON text.
#[derive(Default)]
struct Outline {
    items: usize,
    objects: usize,
    keys: usize,
    /// Whole numbers that may not fit in 64 bits. The parser would round them, though they may be ids.
    long_numbers: BudgetedVec<Range<usize>>,
}

impl Outline {
    fn of(json: &str, budget: &Budget) -> Result<Self, Stop> {
        let (mut outline, bytes, mut at) = (Self::default(), json.as_bytes(), 0);
        while let Some(&byte) = bytes.get(at) {
            let start = at;
            at += 1;
            match byte {
                b',' | b'[' => {
                    outline.items += 1;
                    budget.check_at(outline.items)?;
                }
                b':' => outline.keys += 1,
                b'{' => outline.objects += 1,
                b'"' => {
                    while let Some(&byte) = bytes.get(at).filter(|&&byte| byte != b'"') {
                        at += if byte == b'\\' { 2 } else { 1 };
                    }
                    at += 1;
                }
                b'-' | b'0'..=b'9' => {
                    at += bytes[at..].iter().take_while(|byte| b"0123456789.eE+-".contains(byte)).count();
                    if at - start > 18 && bytes[start + 1..at].iter().all(u8::is_ascii_digit) {
                        outline.long_numbers.push(start..at, budget)?;
                    }
                }
                _ => {}
            }
        }
        Ok(Self { items: outline.items + outline.keys, ..outline })
    }

    fn with_long_numbers_quoted<'a>(&self, json: &'a str) -> Cow<'a, str> {
        let (mut quoted, mut done) = (String::new(), 0);
        for number in &self.long_numbers[..] {
            quoted.extend([&json[done..number.start], "\"", &json[number.clone()], "\""]);
            done = number.end;
        }
        if done == 0 { json.into() } else { (quoted + &json[done..]).into() }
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
