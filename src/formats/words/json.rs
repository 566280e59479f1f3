//! Finds the words in a JSON value: an array, an object's keys, records, or any of these inside a wrapper.

use serde_json::{Map, Value};

use super::columns::{choose, is_word_header};
use crate::data::numbers::is_number;
use crate::data::words::Take;
use crate::data::{PuzzleError, alternatives, quoted, refuse};
use crate::formats::json::scalar;
use crate::formats::table::{Row, labels_numbers};

pub(super) fn entries(value: &Value, column: Option<&str>, take: &mut Take) -> Result<(), PuzzleError> {
    match (value, column) {
        (Value::Array(items), _) if items.iter().any(is_list) => records(items, column, take),
        (Value::Array(items), None | Some("1")) => {
            Ok(items.iter().filter_map(scalar).try_for_each(|item| take(&item))?)
        }
        (Value::Array(_), Some(name)) => refuse!("it is one list of words, and has no column {}", quoted(name)),
        (Value::Object(members), _) => object(members, column, take),
        _ => refuse!("it holds no list of words"),
    }
}

fn is_list(value: &Value) -> bool {
    value.is_array() || value.is_object()
}

fn object(members: &Map<String, Value>, column: Option<&str>, take: &mut Take) -> Result<(), PuzzleError> {
    let is_label = |key: &String| is_number(key) || key.chars().count() == 1;
    let keys = |take: &mut Take| Ok(members.keys().try_for_each(|key| take(key))?);
    if let Some(chosen) = column.and_then(|name| members.get(name)).filter(|value| is_list(value)) {
        return entries(chosen, None, take);
    } else if column == Some("keys") {
        return keys(take);
    } else if members.iter().all(|(key, group)| is_label(key) && group.is_array()) {
        return members.values().try_for_each(|group| entries(group, column, take));
    }
    match (wrapped_list(members)?, column) {
        (Some(list), _) => entries(list, column, take),
        (None, Some(name)) => refuse!("it has no list {}", quoted(name)),
        _ if members.iter().all(|(key, word)| key.parse::<u64>().is_ok() && word.is_string()) => {
            Ok(members.values().filter_map(scalar).try_for_each(|word| take(&word))?)
        }
        _ => keys(take),
    }
}

/// The member that holds the words, or `None` if the keys are the words and the members only describe them.
///
/// Members of one kind describe their keys, unless they are lists of words. A lone list among others holds the words.
fn wrapped_list(members: &Map<String, Value>) -> Result<Option<&Value>, String> {
    let is_entry = |item: &&Value| is_list(item) || item.as_str().is_some_and(|text| !text.contains(' '));
    let holds_words =
        |value: &Value| value.as_array().is_some_and(|items| items.iter().filter(is_entry).count() * 2 > items.len());
    let lists = Vec::from_iter(members.iter().filter(|(_, value)| is_list(value)));
    let of_words = Vec::from_iter(lists.iter().filter(|(_, value)| holds_words(value)));
    // A dictionary may define `words` too, but that is not then its longest member.
    let len = |value: &Value| value.as_array().map(Vec::len).or(value.as_object().map(Map::len));
    let is_plural =
        |key: &str| is_word_header(key) && (key.ends_with(['s', 'S']) || key.eq_ignore_ascii_case("wordlist"));
    let named = lists.iter().find(|(key, list)| is_plural(key) && len(list) >= Some(members.len()));
    match (named, &lists[..], &of_words[..]) {
        (Some((_, list)), ..) | (_, _, [(_, list)]) if members.len() <= 64 => Ok(Some(list)),
        (_, [(_, list)], _) if members.len() <= 64 && (members.len() > 1 || len(list) > Some(8)) => Ok(Some(list)),
        (_, _, []) => Ok(None),
        _ => {
            let names = alternatives(of_words.iter().take(4).map(|(key, _)| quoted(key)));
            refuse!(
                "the words could be in a list such as {names}, or be the keys; say which with {OPT_COLUMN} NAME or {OPT_COLUMN} keys"
            )
        }
    }
}

/// Reads objects with the same keys, or arrays with the same columns, as the rows of a table.
fn records(items: &[Value], column: Option<&str>, take: &mut Take) -> Result<(), PuzzleError> {
    let keys = Vec::from_iter(items.iter().find_map(Value::as_object).into_iter().flat_map(Map::keys));
    let row = |item: &Value| match item {
        Value::Array(cells) => Row::of(cells.iter().map(|cell| scalar(cell).unwrap_or_default())),
        Value::Object(_) => Row::of(keys.iter().map(|&key| scalar(&item[key]).unwrap_or_default())),
        lone => Row::of(scalar(lone)),
    };
    let top = Vec::from_iter(items.iter().take(1000).map(row));
    let is_named = column.is_some_and(|name| top[0].column(name).is_some() && !is_number(name));
    let skipped = usize::from(keys.is_empty() && (is_named || labels_numbers(&top[0], &top[1..])));
    let header = if keys.is_empty() { top[..skipped].first().cloned() } else { Some(Row::of(&keys)) };
    let column = choose(header.as_ref(), &top[skipped..], column)?;
    Ok(items[skipped..].iter().map(row).try_for_each(|row| take(row.get(column.min(row.len().saturating_sub(1)))))?)
}
