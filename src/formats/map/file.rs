//! Chooses the reader for a map's file, by its signature or by name.

use super::drawing::{self, Drawing};
use super::sizes::{self, Sizes};
use super::table::MapTable;
use super::{arrays, image};
use crate::data::map::{Builder, MAX_SIDE, Map, MapOptions};
use crate::data::{BudgetedString, PuzzleError, counted, refuse, split_lines};
use crate::formats::lines::is_fence;
use crate::formats::{Reader, Source, Text};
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
    Voxels,
    MovingAi,
    Image,
}

const FORMATS: [(&str, Format); 7] = [
    ("characters", Format::Characters),
    ("table", Format::Table),
    ("array", Format::Array),
    ("json", Format::Array),
    ("voxels", Format::Voxels),
    ("moving-ai", Format::MovingAi),
    ("image", Format::Image),
];

/// A map with a row on each line.
enum Lines {
    Table(MapTable),
    Drawing(Drawing),
}

/// Calls `take_row` with each row from the top, as a byte for each cell: 1 if it is open, and 0 if it is a wall.
///
/// All rows have the same length, and a map without cells is an error.
pub(crate) fn read(
    source: &Source,
    options: &MapOptions,
    notes: &mut Vec<String>,
    budget: &Budget,
    mut take_row: impl FnMut(&[u8]) -> Result<(), Stop>,
) -> Result<Map, PuzzleError> {
    let (named, mut reader) = (source.named_format(&FORMATS)?, Reader::open(source, MAX_MAP_FILE, budget)?);
    let (file, signature) = (reader.name, reader.signature(budget)?);
    if let Some(name) = image::unread_format(&signature).filter(|_| matches!(named, None | Some(Format::Image))) {
        refuse!("{file} is a {name} file, which is not read; save the map as PNG, CSV or text");
    }
    let (mut format, mut head) =
        (named.or(image::is_signed(&signature).then_some(Format::Image)), BudgetedString::default());
    while format != Some(Format::Image) && head.len() < HEAD_BYTES {
        let Some(lines) = reader.next_lines(budget)? else { break };
        head.push(lines, budget)?;
    }
    let draws_brackets = options.walls.iter().any(|wall| wall.contains(['[', '{', '('])) && !head.contains([',', '"']);
    format = format.or(sizes::is_moving_ai(&head).then_some(Format::MovingAi));
    format = format.or((!draws_brackets && arrays::is_signed(&head, budget)).then_some(Format::Array));
    if source.layer_name().is_some() && !matches!(format, Some(Format::Array | Format::Voxels)) {
        refuse!("{file} is no Tiled map or other JSON, so {OPT_LAYER} does not go with it");
    }

    let mut map = Builder::new(options, format == Some(Format::MovingAi), &mut take_row, budget)?;
    match format {
        Some(Format::Image) => {
            image::read(&reader.into_bytes(budget)?, options, &mut map, budget).map_err(|error| error.in_file(file))?
        }
        Some(Format::Array | Format::Voxels) => {
            map.map.layers = (format == Some(Format::Voxels)).then_some(1);
            arrays::read(&Text::rest_of(&mut reader, head, budget)?, source.layer_name(), &mut map, budget)?
        }
        _ => {
            let head = arrays::long_string(&head, budget).filter(|_| format.is_none()).unwrap_or(&head);
            read_lines(head, reader, format, (options, &mut map), notes, budget)?;
        }
    }
    map.finish(file, notes)
}

/// Reads `head`, and then the rest of the file.
fn read_lines(
    head: &str,
    mut reader: Reader,
    format: Option<Format>,
    (options, map): (&MapOptions, &mut Builder),
    notes: &mut Vec<String>,
    budget: &Budget,
) -> Result<(), PuzzleError> {
    let (file, is_row) = (reader.name, |(_, line): &(usize, &str)| !line.trim().is_empty() && !is_fence(line));
    let in_file = |fault: String| PuzzleError::from(fault).in_file(file);
    check_lines(head, file)?;
    let (numbers, top): (Vec<usize>, Vec<&str>) =
        (1..).zip(head.lines()).filter(is_row).take(MAX_SIDE as usize).unzip();
    let lines_of = |rows: usize| rows.checked_sub(1).map_or(0, |last| numbers[last]);
    let below = |lines: usize| &head[head.split_inclusive('\n').take(lines).map(str::len).sum()..];

    let (sizes, above, mut lines);
    if format == Some(Format::MovingAi) {
        sizes = Sizes::moving_ai(&top).map_err(in_file)?;
        (above, lines) = (lines_of(sizes.lines), Lines::Drawing(Drawing::PLAIN));
    } else if format == Some(Format::Characters) {
        (sizes, above, lines) = (Sizes::default(), 0, Lines::Drawing(Drawing::literal(head)));
    } else {
        let titles = drawing::titles(&top);
        sizes = if format.is_none() { Sizes::above(&top[titles..]) } else { Sizes::default() };
        // A table finds its own title, unless its sizes stand below that.
        let skipped = if sizes.lines > 0 { lines_of(titles + sizes.lines) } else { 0 };
        let first = titles + sizes.lines;
        (above, lines) = match MapTable::open(below(skipped), format.is_some(), (options, map), (file, notes), budget)?
        {
            Some(table) => (skipped + table.above, Lines::Table(table)),
            None => (lines_of(first), Lines::Drawing(Drawing::of(&top[first..], &map.known()).map_err(in_file)?)),
        };
        if first > 0 && (skipped > 0 || matches!(lines, Lines::Drawing(_))) {
            notes.push(format!("{file}: skipped {} of title or sizes above the map", counted(first, "line", "lines")));
        }
    }

    let (mut text, mut number) = (Some(below(above)), above + 1);
    while let Some(piece) = text {
        check_lines(piece, file)?;
        match &mut lines {
            Lines::Table(table) => table.read(piece, number, file, map, budget)?,
            Lines::Drawing(drawing) => (number..)
                .zip(split_lines(piece))
                .try_for_each(|(number, line)| drawing.read(line, map).map_err(|error| error.at_line(file, number)))?,
        }
        number += memchr::memchr_iter(b'\n', piece.as_bytes()).count();
        text = reader.next_lines(budget)?;
    }
    sizes.check(map.rows, map.columns).map_err(in_file)
}

/// Refuses a line that is too long to be a row, before it is split into cells.
fn check_lines(text: &str, file: &str) -> Result<(), String> {
    const MAX_LINE: usize = 32 * MAX_SIDE as usize;
    if text.len() > MAX_LINE && text.lines().any(|line| line.len() > MAX_LINE) {
        refuse!("{file} has a line of more than 1 MiB; a map has at most {MAX_SIDE} cells a side");
    }
    Ok(())
}
