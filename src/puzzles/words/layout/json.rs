//! Finds the words in a JSON value: an array, an object's keys, records, or any of these inside a wrapper.

use std::borrow::Cow;

use serde_json::{Map, Value};

use super::SAMPLE;
use super::columns::{Choice, Table, names_words};
use crate::Stop;
use crate::text::json::scalar;
use crate::text::table::is_number;
use crate::text::{Failure, quoted, refuse};

/// An object with more members than this is a list of words, not a wrapper around one.
const WRAPPER_MEMBERS: usize = 8;

type Take<'a> = dyn FnMut(&str) -> Result<(), Stop> + 'a;

pub(super) fn entries(value: &Value, file: &str, column: Option<&str>, take: &mut Take) -> Result<(), Failure> {
    match value {
        Value::Array(items) if items.iter().any(|item| item.is_object() || item.is_array()) => {
            records(items, file, column, take)
        }
        Value::Array(items) => Ok(items.iter().filter_map(scalar).try_for_each(|item| take(&item))?),
        Value::Object(members) => object(members, file, column, take),
        _ => refuse!("{file} holds no list of words"),
    }
}

fn object(members: &Map<String, Value>, file: &str, column: Option<&str>, take: &mut Take) -> Result<(), Failure> {
    if let Some(chosen) =
        column.and_then(|name| members.get(name)).filter(|value| value.is_array() || value.is_object())
    {
        return entries(chosen, file, None, take);
    }
    let nested: Vec<_> = members.iter().filter(|(_, value)| value.is_array() || value.is_object()).collect();
    let lists: Vec<_> = nested.iter().filter(|(_, value)| value.is_array()).collect();
    let holds_words = |value: &Value| value.get(0).and_then(Value::as_str).is_some_and(|first| !first.contains(' '));
    let is_label = |key: &String| is_number(key) || key.chars().count() == 1;
    if members.keys().all(is_label) && lists.len() == members.len() {
        return members.values().try_for_each(|group| entries(group, file, column, take));
    }
    if members.len() <= WRAPPER_MEMBERS {
        let named = nested.iter().find(|(key, _)| names_words(key));
        match (named, &nested[..], &lists[..]) {
            (Some((_, list)), ..) | (_, [(_, list)], _) | (_, _, [(_, list)]) => {
                return entries(list, file, column, take);
            }
            (_, _, [_, ..]) if lists.iter().all(|(_, list)| holds_words(list)) => {
                let names: Vec<_> = lists.iter().map(|(key, _)| quoted(key)).collect();
                refuse!("{file}: the words could be in {}; choose one with --column", names.join(" or "));
            }
            _ => {}
        }
    }
    if members.keys().all(|key| is_number(key)) && members.values().all(Value::is_string) {
        return Ok(members.values().filter_map(scalar).try_for_each(|word| take(&word))?);
    }
    Ok(members.keys().try_for_each(|key| take(key))?)
}

/// Objects with the same keys, or arrays with the same columns.
fn records(items: &[Value], file: &str, column: Option<&str>, take: &mut Take) -> Result<(), Failure> {
    let keys: Vec<&String> = items.iter().find_map(Value::as_object).into_iter().flat_map(Map::keys).collect();
    fn cells<'a>(item: &'a Value, keys: &[&String]) -> Vec<Cow<'a, str>> {
        match item {
            Value::Array(cells) => cells.iter().map(|cell| scalar(cell).unwrap_or_default()).collect(),
            _ => keys.iter().map(|&key| item.get(key).and_then(scalar).unwrap_or_default()).collect(),
        }
    }
    let header = (!keys.is_empty()).then(|| keys.iter().map(|key| Cow::from(key.as_str())).collect());
    let sample = items.iter().take(SAMPLE).map(|item| cells(item, &keys));
    let added = usize::from(header.is_some());
    let table = Table::of_records(header.into_iter().chain(sample).collect(), added == 1);
    let (header_rows, columns) = match table.choose(column, file)? {
        Choice::Column { column, header_rows } => (header_rows, column..column + 1),
        Choice::Every { header_rows } => (header_rows, 0..usize::MAX),
        Choice::None => refuse!("{file}: no field holds words; name one with --column"),
    };
    for item in &items[header_rows - added..] {
        cells(item, &keys).iter().take(columns.end).skip(columns.start).try_for_each(|cell| take(cell))?;
    }
    Ok(())
}
