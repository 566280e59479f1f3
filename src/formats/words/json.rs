//! Finds the words in a JSON value: an array, an object's keys, records, or any of these inside a wrapper.

use std::borrow::Cow;

use serde_json::{Map, Value};

use super::columns::{Choice, SAMPLE, Table, is_word_header};
use crate::Stop;
use crate::formats::json::scalar;
use crate::formats::table::{MOST_COLUMNS, is_number};
use crate::formats::{PuzzleError, quoted, refuse};

/// An object with more members than this is a list of words, not a wrapper around one.
const WRAPPER_MEMBERS: usize = 8;

type Take<'a> = dyn FnMut(&str) -> Result<(), Stop> + 'a;

pub(super) fn entries(value: &Value, file: &str, column: Option<&str>, take: &mut Take) -> Result<(), PuzzleError> {
    match value {
        Value::Array(items) if items.iter().any(|item| item.is_object() || item.is_array()) => {
            records(items, file, column, take)
        }
        Value::Array(items) => Ok(items.iter().filter_map(scalar).try_for_each(|item| take(&item))?),
        Value::Object(members) => object(members, file, column, take),
        _ => refuse!("{file} holds no list of words"),
    }
}

fn object(members: &Map<String, Value>, file: &str, column: Option<&str>, take: &mut Take) -> Result<(), PuzzleError> {
    if let Some(chosen) =
        column.and_then(|name| members.get(name)).filter(|value| value.is_array() || value.is_object())
    {
        return entries(chosen, file, None, take);
    }
    let is_label = |key: &String| is_number(key) || key.chars().count() == 1;
    if members.iter().all(|(key, group)| is_label(key) && group.is_array()) {
        return members.values().try_for_each(|group| entries(group, file, column, take));
    } else if let Some(list) = wrapped_list(members, file)? {
        return entries(list, file, column, take);
    } else if members.iter().all(|(key, word)| is_number(key) && word.is_string()) {
        return Ok(members.values().filter_map(scalar).try_for_each(|word| take(&word))?);
    }
    Ok(members.keys().try_for_each(|key| take(key))?)
}

/// The member that holds the words, or `None` if the keys are the words and the members only describe them.
fn wrapped_list<'a>(members: &'a Map<String, Value>, file: &str) -> Result<Option<&'a Value>, String> {
    if members.len() > WRAPPER_MEMBERS {
        return Ok(None);
    }
    let is_alone = members.values().filter(|value| value.is_array() || value.is_object()).count() == 1;
    let is_phrase = |item: &Value| item.as_str().is_some_and(|text| text.contains(' '));
    let is_list = |(key, value): &(&String, &Value)| match value {
        Value::Array(items) if items.first().is_some_and(Value::is_number) => is_alone,
        Value::Array(items) => items.iter().filter(|item| is_phrase(item)).count() * 2 < items.len().max(1),
        Value::Object(inner) => inner.len() > WRAPPER_MEMBERS || is_plural(key) || is_alone && members.len() > 1,
        _ => false,
    };
    let lists: Vec<_> = members.iter().filter(is_list).collect();
    match (lists.iter().find(|(key, _)| is_plural(key)), &lists[..]) {
        (Some((_, list)), _) | (_, [(_, list)]) => Ok(Some(list)),
        (None, []) => Ok(None),
        (None, _) => {
            let names: Vec<_> = lists.iter().map(|(key, _)| quoted(key)).collect();
            refuse!("{file}: the words could be in {}; choose one with --column", names.join(" or "))
        }
    }
}

/// `words` names a list, where `word` may be an entry of one.
fn is_plural(key: &str) -> bool {
    is_word_header(key) && (key.ends_with(['s', 'S']) || key.eq_ignore_ascii_case("wordlist"))
}

/// Reads objects with the same keys, or arrays with the same columns, as the rows of a table.
fn records(items: &[Value], file: &str, column: Option<&str>, take: &mut Take) -> Result<(), PuzzleError> {
    let keys: Vec<&String> =
        items.iter().find_map(Value::as_object).into_iter().flat_map(Map::keys).take(MOST_COLUMNS).collect();
    fn cells<'a>(item: &'a Value, keys: &[&String]) -> Vec<Cow<'a, str>> {
        match item {
            Value::Array(cells) => cells.iter().map(|cell| scalar(cell).unwrap_or_default()).collect(),
            _ => keys.iter().map(|&key| item.get(key).and_then(scalar).unwrap_or_default()).collect(),
        }
    }
    let header = (!keys.is_empty()).then(|| keys.iter().map(|key| Cow::from(key.as_str())).collect());
    let sample = items.iter().take(SAMPLE).map(|item| cells(item, &keys).into_iter().take(MOST_COLUMNS).collect());
    let added = usize::from(header.is_some());
    let table = Table::of_records(header.into_iter().chain(sample).collect(), added == 1);
    let Some(Choice { header_rows, columns }) = table.choose(column, file)? else {
        refuse!("{file}: no field holds words; name one with --column");
    };
    for item in &items[header_rows - added..] {
        cells(item, &keys).iter().take(columns.end).skip(columns.start).try_for_each(|cell| take(cell))?;
    }
    Ok(())
}
