//! Chooses the reader for a map's file, by its signature or by name.

use super::lines::Layout;
use super::rows::{Builder, MAX_SIDE, Map, MapOptions, Row};
use super::{arrays, image};
use crate::formats::{PuzzleError, Reader, Source, Text, refuse};
use crate::runtime::reservation::Reservation;
use crate::{Budget, Stop};

/// Enough for the largest map with a separator after each cell.
const MAX_MAP_FILE: u64 = 2304 << 20;
/// The layout and the width are found from at least this many bytes at the top.
const HEAD_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Characters,
    Table,
    Array,
    MovingAi,
    Image,
}

const FORMATS: [(&str, Format); 6] = [
    ("characters", Format::Characters),
    ("table", Format::Table),
    ("array", Format::Array),
    ("json", Format::Array),
    ("moving-ai", Format::MovingAi),
    ("image", Format::Image),
];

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
    let (format, mut reader) = (source.named_format(&FORMATS)?, Reader::open(source, MAX_MAP_FILE, budget)?);
    let (file, signature) = (reader.name(), reader.signature(budget)?);
    if format.map_or(image::is_signed(signature), |format| format == Format::Image) {
        notes.extend(
            (!options.walls.is_empty())
                .then(|| format!("{file} is an image, whose walls are its dark pixels; --wall has no effect")),
        );
        let walls = ["#".to_owned()];
        let mut map = Builder::new(&MapOptions { walls: &walls, ..*options }, false, take_row);
        let read =
            image::read(&reader.into_bytes(budget)?, budget, &mut |row| map.add_row(&Row::characters(row), budget));
        read.map_err(|error| error.map_message(|fault| format!("{file}: {fault}")))?;
        return map.finish(file, notes, budget);
    } else if let Some(name) = image::unread_format(signature).filter(|_| format.is_none()) {
        refuse!("{file} is a {name} file, which is not read; save the map as PNG, CSV or text");
    }

    let (mut head, mut reservation) = (String::new(), Reservation::default());
    while let Some(lines) = if head.len() < HEAD_BYTES { reader.next_lines(budget)? } else { None } {
        reservation.cover(head.len() + lines.len(), budget)?;
        head.push_str(lines);
    }
    let is_moving_ai = format.map_or(Layout::is_moving_ai(&head), |format| format == Format::MovingAi);
    let mut map = Builder::new(options, is_moving_ai, take_row);
    let draws_brackets = options.wall_characters(false).contains(['[', '{', '(']) && !head.contains([',', '"']);
    if format.map_or(!draws_brackets && arrays::is_signed(&head, budget), |format| format == Format::Array) {
        let mut number = 0;
        head = arrays::read(&Text::rest_of(&mut reader, &head, budget)?.body, file, budget, &mut |row| {
            number += 1;
            map.add_row(row, budget)
                .map_err(|error| error.map_message(|fault| format!("{file}, row {number}: {fault}")))
        })?;
    } else if let Some(lines) = arrays::long_string(&head, budget).filter(|_| format.is_none()) {
        head = lines.to_owned();
    }

    check_lines(&head, file)?;
    let mut layout = match format {
        _ if is_moving_ai => Layout::moving_ai(&head, file)?,
        Some(Format::Characters) => Layout::literal(&head),
        _ => Layout::detect(&head, options, format == Some(Format::Table)),
    };
    let (mut number, mut lines) = (0, Some(head.as_str()));
    while let Some(text) = lines {
        check_lines(text, file)?;
        for line in text.lines() {
            number += 1;
            let read = if number > layout.above { layout.read(line, |row| map.add_row(row, budget)) } else { Ok(()) };
            read.map_err(|error| error.map_message(|fault| format!("{file}, line {number}: {fault}")))?;
        }
        lines = reader.next_lines(budget)?;
    }
    notes.extend(reader.note().into_iter().chain(layout.warnings().map(|warning| format!("{file}: {warning}"))));
    let [rows, columns] = map.size();
    match layout.declared {
        Some([height, width])
            if rows > 0
                && [height, width] != [rows, columns]
                && (layout.is_moving_ai || [width, height] != [rows, columns]) =>
        {
            refuse!("{file} declares {height} × {width} cells as its size, but has {rows} × {columns}")
        }
        _ => map.finish(file, notes, budget),
    }
}

/// Refuses a line that is too long to be a row, before it is split into cells.
fn check_lines(text: &str, file: &str) -> Result<(), String> {
    const MAX_LINE: usize = 32 * MAX_SIDE as usize;
    if text.len() > MAX_LINE && text.lines().any(|line| line.len() > MAX_LINE) {
        refuse!("{file} has a line of more than 1 MiB; a map has at most {MAX_SIDE} cells a side");
    }
    Ok(())
}
