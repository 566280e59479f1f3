//! Reads a map a row at a time, straight into tiles, so that a large map is never held as text.

mod layout;

use serde_json::Value;

use crate::Cells;
use crate::formats::{PuzzleError, Reader, Source, Text, counted, json, quoted, refuse};
use crate::runtime::budget::Budget;
use crate::runtime::memory::{BudgetedVec, Reservation};
use layout::{Layout, one_character};

pub(super) const MAX_SIDE: u32 = 32_768;
/// Enough for the largest map with a separator after each cell.
const MAX_MAP_FILE: u64 = 2304 << 20;
/// The layout is judged on at least this many bytes from the top.
const HEAD_BYTES: usize = 16 << 10;
/// Unless the user names the walls, this many rows are searched for what else could be meant as walls.
const SAMPLE_ROWS: u32 = 16;

pub(crate) struct MapOptions<'a> {
    pub source: &'a Source,
    pub walls: Option<&'a str>,
    /// The characters that mark starts, and goals.
    pub marks: [Option<&'a str>; 2],
}

pub(super) struct Map {
    pub plane: Cells,
    pub reservation: Reservation,
    pub marked: [Option<BudgetedVec<u32>>; 2],
    pub is_moving_ai: bool,
}

pub(super) fn read(options: &MapOptions, notes: &mut Vec<String>, budget: &Budget) -> Result<Map, PuzzleError> {
    let mut reader = Reader::open(options.source, MAX_MAP_FILE, budget)?;
    let (file, mut head) = (reader.name(), String::new());
    while let Some(lines) = if head.len() < HEAD_BYTES { reader.next_lines(budget)? } else { None } {
        head.push_str(lines);
    }
    let declared = moving_ai_header(&head, file)?;
    let mut map = Builder::new(options, declared.is_some())?;
    if json::looks_like(&head, budget) {
        let document = json::parse(&Text::rest_of(&mut reader, &head, budget)?.body, file, budget)?;
        for (number, row) in (1..).zip(json_rows(&document.value).ok_or_else(|| format!("{file} holds no matrix"))?) {
            let cells = match row {
                Value::Array(cells) => {
                    cells.iter().map(|cell| one_character(&json::scalar(cell).unwrap_or_default())).collect()
                }
                Value::String(row) => Ok(row.clone()),
                _ => Err("a row must be an array or a string".to_owned()),
            };
            map.add_row(cells.as_deref(), || format!("{file}, row {number}"), budget)?;
        }
    } else {
        let (layout, header_lines) = match declared {
            Some(Declared { lines, .. }) => (Layout::Characters { with_spaces: false }, lines),
            None => Layout::judge(&head, map.walls),
        };
        if declared.is_none() && header_lines > 0 {
            notes.push(format!("{file}: skipped {} above the map", counted(header_lines, "line", "lines")));
        }
        let (mut number, mut lines) = (0, Some(head.as_str()));
        while let Some(text) = lines {
            for line in text.lines() {
                number += 1;
                let row = layout.row(if number > header_lines { line } else { "" }, map.map.plane.columns as usize);
                if !row.as_ref().is_ok_and(|row| row.is_empty()) {
                    map.add_row(row.as_deref(), || format!("{file}, line {number}"), budget)?;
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
    /// Its own lines.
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

struct Builder<'a> {
    map: Map,
    walls: &'a str,
    marks: [Option<char>; 2],
    /// The first rows, unless the user named the walls.
    sample: Option<String>,
    has_walls: bool,
    /// One byte for each cell of the current row: 1 if it is open.
    is_open: Vec<u8>,
}

impl<'a> Builder<'a> {
    fn new(options: &MapOptions<'a>, is_moving_ai: bool) -> Result<Self, String> {
        let mark = |text: Option<&str>, flag| {
            text.map(|text| text.parse().map_err(|_| format!("{flag} takes one character, not {}", quoted(text))))
                .transpose()
        };
        let plane = Cells::without_rows(0);
        Ok(Self {
            map: Map {
                plane,
                reservation: Reservation::default(),
                marked: options.marks.map(|mark| mark.map(|_| BudgetedVec::default())),
                is_moving_ai,
            },
            walls: options.walls.unwrap_or(if is_moving_ai { "@OTW" } else { "#" }),
            marks: [mark(options.marks[0], "--from-cells")?, mark(options.marks[1], "--to-cells")?],
            sample: options.walls.is_none().then(String::new),
            has_walls: false,
            is_open: Vec::new(),
        })
    }

    fn add_row(
        &mut self,
        row: Result<&str, &String>,
        place: impl Fn() -> String,
        budget: &Budget,
    ) -> Result<(), PuzzleError> {
        let row = row.map_err(|fault| format!("{}: {fault}", place()))?;
        let (plane, cells) = (&mut self.map.plane, if row.is_ascii() { row.len() } else { row.chars().count() });
        if cells > MAX_SIDE as usize || plane.rows == MAX_SIDE {
            refuse!("{}: the map passes the limit of {MAX_SIDE} cells a side", place());
        } else if plane.rows == 0 {
            plane.columns = cells as u32;
        } else if cells != plane.columns as usize {
            refuse!(
                "{}: the row has {}, but those above it have {}",
                place(),
                counted(cells, "cell", "cells"),
                plane.columns
            );
        }
        if let Some(sample) = self.sample.as_mut().filter(|_| plane.rows < SAMPLE_ROWS) {
            sample.push_str(row);
        }
        self.is_open.clear();
        if row.is_ascii() {
            self.is_open.resize(cells, 1);
            for wall in self.walls.bytes() {
                self.is_open.iter_mut().zip(row.bytes()).for_each(|(is_open, cell)| *is_open &= u8::from(cell != wall));
            }
        } else {
            self.is_open.extend(row.chars().map(|cell| u8::from(!self.walls.contains(cell))));
        }
        self.has_walls = self.has_walls || self.is_open.contains(&0);
        self.map.reservation.cover(plane.bytes_with_next_row(), budget)?;
        plane.push_row(&self.is_open);
        for (mark, marked) in self.marks.iter().zip(&mut self.map.marked) {
            let Some(marked) = marked.as_mut().filter(|_| mark.is_some_and(|mark| row.contains(mark))) else {
                continue;
            };
            let mut columns = (0..).zip(row.chars()).filter(|&(_, cell)| Some(cell) == *mark);
            columns.try_for_each(|(column, _)| marked.push(plane.number(plane.rows - 1, column), budget))?;
        }
        Ok(())
    }

    fn finish(
        self,
        file: &str,
        declared: Option<(u32, u32)>,
        notes: &mut Vec<String>,
        budget: &Budget,
    ) -> Result<Map, PuzzleError> {
        let Cells { rows, columns, .. } = self.map.plane;
        if rows == 0 || columns == 0 {
            refuse!("{file} holds no map");
        } else if let Some((height, width)) = declared.filter(|&size| size != (rows, columns)) {
            refuse!("{file} declares {height} × {width} cells, but has {rows} × {columns}");
        }
        if let Some(sample) = self.sample.filter(|sample| !sample.contains('#') && declared.is_none()) {
            let cells = || sample.chars().filter(|&cell| cell != ' ');
            if cells().filter(char::is_ascii_digit).count() * 2 >= cells().count().max(1) {
                refuse!("{file} is a map of digits, and both 0 and 1 are used for walls; say which with --wall");
            } else if let Some(other) = cells().find(|&cell| cell != '.' && !self.marks.contains(&Some(cell)))
                && !self.has_walls
            {
                let other = quoted(&other.to_string());
                notes.push(format!(
                    "{file} has no \"#\", so every cell is open; if {other} is a wall, say so with --wall"
                ));
            }
        }
        for (mark, cells) in self.marks.iter().zip(&self.map.marked) {
            let absent = mark.filter(|_| cells.as_ref().is_some_and(|cells| cells.is_empty()));
            notes.extend(absent.map(|mark| format!("no cell of {file} shows {}", quoted(&mark.to_string()))));
        }
        budget.check()?;
        Ok(self.map)
    }
}
