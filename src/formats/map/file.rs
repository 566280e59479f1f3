//! Finds the rows in a map's file: lines of characters, a table, a JSON matrix or a Moving AI map.

use serde_json::Value;

use super::layout::{Layout, Row};
use super::rows::{Builder, MAX_SIDE, Map, MapOptions};
use crate::formats::{PuzzleError, Reader, Source, Text, counted, json, refuse};
use crate::{Budget, Stop};

/// Enough for the largest map with a separator after each cell.
const MAX_MAP_FILE: u64 = 2304 << 20;
/// The layout is detected from at least this many bytes at the top.
const HEAD_BYTES: usize = 16 << 10;

/// Calls `take_row` with each row from the top, as a byte for each cell: 1 if it is open, and 0 if it is a wall.
///
/// All rows have the same length, and a map without cells is an error.
pub(crate) fn read(
    source: &Source,
    options: &MapOptions,
    notes: &mut Vec<String>,
    budget: &Budget,
    take_row: impl FnMut(&[u8]) -> Result<(), Stop>,
) -> Result<Map, PuzzleError> {
    let mut reader = Reader::open(source, MAX_MAP_FILE, budget)?;
    let (file, mut head) = (reader.name(), String::new());
    while let Some(lines) = if head.len() < HEAD_BYTES { reader.next_lines(budget)? } else { None } {
        head.push_str(lines);
    }
    let declared = moving_ai_header(&head, file)?;
    let mut map = Builder::new(options, declared.is_some(), take_row);
    if json::looks_like(&head, budget) {
        let document = json::parse(&Text::rest_of(&mut reader, &head, budget)?.body, file, budget)?;
        for (number, row) in (1..).zip(json_rows(&document.value).ok_or_else(|| format!("{file} holds no matrix"))?) {
            let row = match row {
                Value::Array(cells) => {
                    Row::Cells(cells.iter().map(|cell| json::scalar(cell).unwrap_or_default()).collect())
                }
                Value::String(row) => Row::Characters(row),
                _ => refuse!("{file}, row {number}: a row must be an array or a string"),
            };
            map.add_row(&row, || format!("{file}, row {number}"), budget)?;
        }
    } else {
        let (layout, header_lines) = match declared {
            Some(Declared { lines, .. }) => (Layout::Characters { with_spaces: false }, lines),
            None => Layout::detect(&head, map.walls.characters, options.costs),
        };
        if declared.is_none() && header_lines > 0 {
            notes.push(format!("{file}: skipped {} above the map", counted(header_lines, "line", "lines")));
        }
        let (mut number, mut lines) = (0, Some(head.as_str()));
        while let Some(text) = lines {
            for line in text.lines() {
                number += 1;
                let row = layout.row(if number > header_lines { line } else { "" }, map.columns());
                if row.len() > 0 {
                    map.add_row(&row, || format!("{file}, line {number}"), budget)?;
                }
            }
            lines = reader.next_lines(budget)?;
        }
    }
    notes.extend(reader.note());
    map.finish(file, declared.map(|declared| declared.size), notes, budget)
}

/// A Moving AI header.
#[derive(Clone, Copy)]
struct Declared {
    /// How many lines the header takes.
    lines: usize,
    /// The map's rows and columns.
    size: (u32, u32),
}

fn moving_ai_header(head: &str, file: &str) -> Result<Option<Declared>, String> {
    if !head.trim_start().get(..5).is_some_and(|start| start.eq_ignore_ascii_case("type ")) {
        return Ok(None);
    }
    let header: Vec<String> = head.lines().take(12).map(|line| line.trim().to_ascii_lowercase()).collect();
    let side = |name| header.iter().find_map(|line| line.strip_prefix(name)?.trim().parse::<u64>().ok());
    match (header.iter().position(|line| line == "map"), side("height"), side("width")) {
        (Some(_), Some(rows), Some(columns)) if rows.max(columns) > MAX_SIDE.into() => {
            refuse!("{file} declares {rows} × {columns} cells, and the limit is {MAX_SIDE} a side")
        }
        (Some(last), Some(rows), Some(columns)) => {
            Ok(Some(Declared { lines: last + 1, size: (rows as u32, columns as u32) }))
        }
        _ => refuse!("{file} starts as a Moving AI map, but lacks a \"height\", \"width\" or \"map\" line"),
    }
}

/// The rows of a matrix, which may be the one array in an object.
fn json_rows(value: &Value) -> Option<&Vec<Value>> {
    let is_matrix = |rows: &&Vec<Value>| rows.first().is_some_and(|row| row.is_array() || row.is_string());
    value.as_array().or_else(|| value.as_object()?.values().filter_map(Value::as_array).find(is_matrix))
}
