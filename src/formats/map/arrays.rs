//! Maps as JSON, and as arrays or strings copied from a program.

use std::borrow::Cow;

use serde_json::Value;

use super::rows::Row;
use crate::Budget;
use crate::formats::literal::{self, Item};
use crate::formats::{PuzzleError, json, refuse};

type TakeRow<'a> = dyn FnMut(&Row) -> Result<(), PuzzleError> + 'a;

/// Does the text open as an array does, or with a row in quotes?
pub(super) fn is_signed(head: &str, budget: &Budget) -> bool {
    json::looks_like(head, budget) || array(head, budget).is_some()
}

fn array<'a>(text: &'a str, budget: &Budget) -> Option<&'a str> {
    let (value, _) = literal::value(text, budget);
    let is_string = |line: &str| {
        let mut items = literal::items(line);
        items.next().is_some_and(|item| item.is_quoted && item.text.chars().nth(1).is_some()) && items.next().is_none()
    };
    let has_items = |array: &&str| {
        let mut items = literal::items(array).take(8);
        array.contains([',', ' ', '"', '\''])
            && items.all(|item| item.is_quoted || item.text.len() == 1 || item.text.contains(char::is_alphanumeric))
    };
    let are_strings =
        value.starts_with(['"', '\'']) && value.lines().filter(|line| !line.trim().is_empty()).take(8).all(is_string);
    literal::array(text, budget).filter(has_items).or(are_strings.then_some(value))
}

/// The lines of a string in triple quotes or backticks, if the text is one.
pub(super) fn long_string<'a>(text: &'a str, budget: &Budget) -> Option<&'a str> {
    let value = literal::value(text, budget).0.trim_start_matches('r');
    let inside =
        ["\"\"\"", "'''", "`"].iter().find_map(|quotes| Some(value.strip_prefix(quotes)?.rsplit_once(quotes)?.0))?;
    Some(inside.strip_prefix('\\').unwrap_or(inside).trim_end_matches([' ', '\t']))
}

/// Calls `take` with each row. Rows that are all strings are returned in place of that, one on each line.
pub(super) fn read(text: &str, file: &str, budget: &Budget, take: &mut TakeRow) -> Result<String, PuzzleError> {
    let mut strings = String::new();
    let fault = match json::try_parse(text, file, budget)? {
        Some(Ok(document)) => return read_json(&document.value, file, take).map(|()| strings),
        parsed => parsed.and_then(Result::err),
    };
    let Some(array) = array(text, budget) else {
        let advice = |fault| format!("{fault}; if its brackets are cells, add --format characters");
        return Err(fault.unwrap_or_else(|| format!("{file} holds no array").into()).map_message(advice));
    };
    let is_string =
        |item: &Item| item.is_quoted && item.text.chars().nth(1).is_some() && item.text.parse::<f64>().is_err();
    let is_drawing = literal::items(array)
        .find(|item| item.is_quoted || !item.text.starts_with(char::is_alphabetic))
        .is_some_and(|first| {
            is_string(&first)
                || first.is_quoted && first.text.len() > 2 && first.text.bytes().all(|byte| byte.is_ascii_digit())
        });
    if is_drawing {
        literal::items(array).filter(|item| item.is_quoted).for_each(|item| strings.extend([item.text, "\n"]));
        return Ok(strings);
    }
    literal::rows(array, file, budget, |row| take(&Row::Cells(row.iter().map(Cow::from).collect()))).map(|()| strings)
}

fn read_json(value: &Value, file: &str, take: &mut TakeRow) -> Result<(), PuzzleError> {
    let cells = |cells| Row::Cells(<[Value]>::iter(cells).map(|cell| json::scalar(cell).unwrap_or_default()).collect());
    // A tile editor writes a layer as one list, with its width.
    let layer = match value["layers"]
        .as_array()
        .map(|layers| Vec::from_iter(layers.iter().filter(|layer| layer["data"].is_array())))
        .as_deref()
    {
        Some(&[layer]) => layer,
        Some(layers) => refuse!("{file} has {} layers of tiles; export the one with the walls as CSV", layers.len()),
        None => value,
    };
    if let (Some(data), Some(width @ 1..)) =
        (layer["data"].as_array().filter(|data| data.iter().all(Value::is_number)), layer["width"].as_u64())
    {
        return data.chunks(usize::try_from(width).unwrap_or(usize::MAX)).try_for_each(|row| take(&cells(row)));
    }
    let is_matrix = |rows: &&Vec<Value>| rows.first().is_some_and(|row| row.is_array() || row.is_string());
    let rows = value.as_array().or_else(|| value.as_object()?.values().filter_map(Value::as_array).find(is_matrix));
    let rows = rows.ok_or_else(|| format!("{file} holds no matrix"))?;
    let width = rows.iter().filter_map(Value::as_str).map(|row| Row::characters(row).len()).max().unwrap_or(0);
    (1..).zip(rows).try_for_each(|(number, row)| match row {
        Value::Array(row) => take(&cells(row)),
        Value::String(row) => take(&Row::characters(row).filled_to(width)),
        _ => refuse!("{file}, row {number}: a row must be an array or a string"),
    })
}
