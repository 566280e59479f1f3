//! Maps as JSON, and as arrays or strings copied from a program.

use serde_json::Value;

use super::tiled;
use crate::Budget;
use crate::data::map::{Builder, width};
use crate::data::{PuzzleError, alternatives, counted, message, quoted, refuse};
use crate::formats::literal::{self, Item};
use crate::formats::{Text, json};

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

/// Does the text open with a key, as a JSON object does? Read as an array, it would lose what its keys say.
fn is_object(text: &str) -> bool {
    let key = text.trim_start().strip_prefix('{').and_then(|rest| rest.trim_start().strip_prefix('"'));
    key.and_then(|key| key.split_once('"')).is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
}

/// The lines of a string in triple quotes or backticks, if the text is one.
pub(super) fn long_string<'a>(text: &'a str, budget: &Budget) -> Option<&'a str> {
    let value = literal::value(text, budget).0.trim_start_matches('r');
    let inside =
        ["\"\"\"", "'''", "`"].iter().find_map(|quotes| Some(value.strip_prefix(quotes)?.rsplit_once(quotes)?.0))?;
    Some(inside.strip_prefix('\\').unwrap_or(inside).trim_end_matches([' ', '\t']))
}

/// `layer` names a layer of a Tiled map, or one of an object's matrices.
pub(super) fn read(text: &Text, layer: Option<&str>, map: &mut Builder, budget: &Budget) -> Result<(), PuzzleError> {
    let file = &text.name;
    let fault = match json::try_parse(&text.body, file, budget)? {
        Some(Ok(document)) => {
            return read_json(document.check_keys(file)?, layer, map).map_err(|own| own.in_file(file));
        }
        parsed => parsed.and_then(Result::err),
    };
    let may_be_literal = layer.is_none() && map.map.layers.is_none() && !is_object(&text.body);
    let Some(array) = array(&text.body, budget).filter(|_| may_be_literal) else {
        let advice = |fault| message!("{fault}; if its brackets are cells, add {OPT_FORMAT} characters");
        return Err(fault.unwrap_or_else(|| format!("{file} holds no array").into()).map_message(advice));
    };
    // Strings of several characters are rows. One that is a number is a cell, unless it is three digits or more.
    let is_row = |item: &Item| {
        let is_run = item.text.len() > 2 && item.text.bytes().all(|byte| byte.is_ascii_digit());
        item.is_quoted && width(item.text) > 1 && (is_run || item.text.parse::<f64>().is_err())
    };
    let first = literal::items(array).find(|item| item.is_quoted || !item.text.starts_with(char::is_alphabetic));
    if first.is_some_and(|first| is_row(&first)) {
        let rows = budget.limit(literal::items(array)).filter(|item| item.is_quoted).map(|item| item.text);
        let width = rows.clone().map(width).max().unwrap_or(0);
        return rows
            .into_iter()
            .try_for_each(|row| at_row(map, |map| map.add_characters(row, width)).map_err(|own| own.in_file(file)));
    } else if literal::depth(array) > 2 {
        refuse!("{file} is an array of more than two dimensions; voxels must be valid JSON that is three deep");
    }
    literal::rows(array, file, budget, |row| {
        at_row(map, |map| map.add_cells(row.iter().map(|item| item.text))).map_err(|own| own.in_file(file))
    })
}

/// Adds the row's number to any error.
fn at_row(map: &mut Builder, add: impl FnOnce(&mut Builder) -> Result<(), PuzzleError>) -> Result<(), PuzzleError> {
    add(map).map_err(|error| error.map_message(|fault| format!("row {}: {fault}", map.rows + 1)))
}

fn read_json(value: &Value, layer: Option<&str>, map: &mut Builder) -> Result<(), PuzzleError> {
    if value.get("layerInstances").is_some()
        || value["__header__"]["app"] == "LDtk"
        || value["defs"]["layers"].is_array()
    {
        refuse!("it is an LDtk project, which is not read; export the layer with the walls as CSV");
    } else if tiled::is_signed(value) && map.map.layers.is_none() {
        return tiled::read(value, layer, map);
    }
    let is_matrix = |(key, rows): &(&String, &Value)| {
        layer.is_none_or(|name| name == *key) && (rows[0].is_array() || rows[0].is_string())
    };
    let matrices = Vec::from_iter(value.as_object().into_iter().flatten().filter(is_matrix));
    let rows = match (value.as_array(), &matrices[..], layer) {
        (Some(rows), _, None) => rows,
        (_, [(_, Value::Array(rows))], _) => rows,
        (_, [], Some(name)) => refuse!("it has no layer or matrix named {}", quoted(name)),
        (_, [], None) => refuse!("it holds no matrix"),
        _ => refuse!(
            "the map could be {}; pick one with {OPT_LAYER}",
            alternatives(matrices.iter().take(16).map(|own| quoted(own.0)))
        ),
    };
    if map.map.layers.is_some() || rows.first().is_some_and(|layer| layer[0].is_array()) {
        return read_layers(rows, map);
    }
    read_rows(rows, map)
}

fn read_layers(layers: &[Value], map: &mut Builder) -> Result<(), PuzzleError> {
    map.map.layers = Some(layers.len().clamp(1, u32::MAX as usize) as u32);
    let height = |layer: &Value| layer.as_array().map_or(0, Vec::len);
    for (number, layer) in layers.iter().enumerate() {
        match layer.as_array() {
            Some(rows) if rows.len() == height(&layers[0]) => read_rows(rows, map)?,
            Some(rows) => refuse!(
                "layer {number} has {}, but layer 0 has {}",
                counted(rows.len(), "row", "rows"),
                height(&layers[0])
            ),
            None => refuse!("layer {number} is no array of rows"),
        }
    }
    Ok(())
}

fn read_rows(rows: &[Value], map: &mut Builder) -> Result<(), PuzzleError> {
    let width = rows.iter().filter_map(Value::as_str).map(width).max().unwrap_or(0);
    rows.iter().try_for_each(|row| {
        at_row(map, |map| match row {
            Value::Array(row) => {
                map.add_cells(row.iter().map(|cell| json::scalar(cell).unwrap_or_else(|| cell.to_string().into())))
            }
            Value::String(row) => map.add_characters(row, width),
            _ => refuse!("a row must be an array or a string"),
        })
    })
}
