//! Matrix Market: a banner, a line of sizes, and then entries. The entry in row i and column j is an arc from i to j,
//! or an edge if the matrix has a symmetry. Entries are listed with their places, or else all of them by columns.

use super::sink::{Sink, check_declared};
use crate::formats::{PuzzleError, quoted, refuse};

pub(super) fn is_signed<'a>(mut lines: impl Iterator<Item = &'a str>) -> bool {
    lines.next().is_some_and(|banner| {
        banner.starts_with('%') && banner.trim_start_matches('%').to_lowercase().starts_with("matrixmarket")
    })
}

pub(super) fn read(sink: &mut Sink) -> Result<(), PuzzleError> {
    let text = sink.text;
    let banner = text.lines(sink.budget).next().map_or(String::new(), |(_, line)| line.to_lowercase());
    let [_, "matrix", layout @ ("coordinate" | "array"), field, symmetry] =
        Vec::from_iter(banner.split_whitespace().take(6))[..]
    else {
        refuse!("{} does not open as \"%%MatrixMarket matrix coordinate real general\" does", text.name);
    };
    if field == "complex" && sink.options.has_weights {
        refuse!("{} holds complex numbers, which cannot be costs", text.name);
    }
    sink.set_arcs(symmetry == "general");
    let (mut sizes, mut places) = (None::<[u64; 2]>, None);
    sink.each_line(|sink, line| {
        let mut cells = line.split_whitespace();
        match (sizes, [(); 3].map(|()| cells.next())) {
            _ if line.starts_with('%') => {}
            (None, cells) => {
                let [Some(rows), Some(columns), entries] = cells.map(|cell| cell?.parse::<u64>().ok()) else {
                    refuse!("{} is not the sizes of the matrix", quoted(line));
                };
                if rows != columns {
                    refuse!("the matrix is {rows} × {columns}, and only a square one is a graph");
                }
                sizes = Some([check_declared(rows)?, entries.unwrap_or(0)]);
                places = Some(array_places(rows, symmetry));
            }
            (Some([vertices, _]), [Some(from), Some(to), weight]) if layout == "coordinate" => {
                sink.numbered_edge([from, to], vertices, weight)?;
            }
            (_, [Some(value), ..]) if layout == "array" => {
                match (places.as_mut().and_then(Iterator::next), value.parse()) {
                    (Some(_), Ok(0.0)) if line.split_whitespace().all(|part| part.parse() == Ok(0.0)) => {}
                    (Some([row, column]), Ok::<f64, _>(_)) => {
                        sink.edge(&row.to_string(), &column.to_string(), Some(value))?
                    }
                    _ => refuse!("{} is no entry of the matrix", quoted(line)),
                }
            }
            _ => refuse!("{} is no entry of the matrix", quoted(line)),
        }
        Ok(())
    })?;
    let Some([vertices, entries]) = sizes else { refuse!("{} has no line of sizes", text.name) };
    sink.expect_edges(entries);
    if layout == "array" && places.is_some_and(|mut places| places.next().is_some()) {
        refuse!("{} has fewer entries than its matrix", text.name);
    }
    sink.declare_vertices(vertices)
}

/// The row and column of each entry of a dense matrix. With a symmetry, only the lower triangle is there.
fn array_places(size: u64, symmetry: &str) -> impl Iterator<Item = [u64; 2]> {
    (1..=size).flat_map(move |column| {
        let first = match symmetry {
            "general" => 1,
            "skew-symmetric" => column + 1,
            _ => column,
        };
        (first..=size).map(move |row| [row, column])
    })
}
