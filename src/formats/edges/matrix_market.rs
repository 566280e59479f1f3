//! Matrix Market: a banner, a line of sizes, and then entries. The entry in row i and column j is an arc from i to j,
//! or an edge if the matrix has a symmetry. Entries are listed with their places, or else all of them by columns.

use super::sink::{Sink, Way, check_declared};
use crate::data::{PuzzleError, quoted, refuse};

pub(super) fn is_signed(banner: &str) -> bool {
    let word = banner.trim_start_matches('%').get(..12);
    banner.starts_with('%') && word.is_some_and(|word| word.eq_ignore_ascii_case("matrixmarket"))
}

pub(super) fn read(sink: &mut Sink) -> Result<(), PuzzleError> {
    let banner = sink.text.lines(sink.budget).next().map_or(String::new(), |(_, line)| line.to_lowercase());
    let [_, "matrix", layout @ ("coordinate" | "array"), field, symmetry] =
        Vec::from_iter(banner.split_whitespace().take(6))[..]
    else {
        return Err(sink.fault("it does not open as \"%%MatrixMarket matrix coordinate real general\" does"));
    };
    let (parts, way) = meaning(field, symmetry, sink.options.has_weights).map_err(|fault| sink.fault(fault))?;
    let (mut sizes, mut places) = (None::<[u64; 2]>, None);
    sink.each_line(|sink, line| {
        let mut cells = line.split_whitespace();
        let cells = [(); 5].map(|()| cells.next());
        let count = cells.iter().flatten().count();
        match (sizes, cells) {
            _ if line.starts_with('%') => {}
            (None, _) => {
                let [Some(rows), Some(columns), entries, ..] = cells.map(|cell| cell?.parse::<u64>().ok()) else {
                    refuse!("{} is not the sizes of the matrix", quoted(line));
                };
                if rows != columns {
                    refuse!("the matrix is {rows} × {columns}, and only a square one is a graph");
                }
                sizes = Some([check_declared(rows)?, entries.unwrap_or(0)]);
                places = (layout == "array").then(|| array_places(rows, symmetry));
            }
            (Some([vertices, _]), [Some(from), Some(to), weight, ..]) if places.is_none() && count == 2 + parts => {
                sink.numbered_edge([from, to], vertices, way, weight)?;
            }
            _ => {
                let numbers = Result::<Vec<f64>, _>::from_iter(cells.iter().flatten().map(|part| part.parse()));
                match (places.as_mut().and_then(Iterator::next).filter(|_| count == parts), numbers) {
                    (Some(_), Ok(numbers)) if numbers.iter().all(|&part| part == 0.0) => {}
                    (Some([row, column]), Ok(_)) => {
                        sink.edge([&row.to_string(), &column.to_string()], way, cells[0])?
                    }
                    _ => refuse!("{} is no entry of a {field} matrix", quoted(line)),
                }
            }
        }
        Ok(())
    })?;
    match sizes {
        None => Err(sink.fault("it has no line of sizes")),
        _ if places.is_some_and(|mut places| places.next().is_some()) => {
            Err(sink.fault("it has fewer entries than its matrix"))
        }
        Some([vertices, entries]) => sink.declared(vertices, entries, false),
    }
}

/// How many numbers an entry has, and which way it leads.
fn meaning(field: &str, symmetry: &str, has_weights: bool) -> Result<(usize, Way), String> {
    let parts = match field {
        "pattern" => 0,
        "real" | "double" | "integer" => 1,
        "complex" if has_weights => refuse!("it holds complex numbers, which cannot be costs"),
        "complex" => 2,
        _ => refuse!("{} is no field; they are real, integer, complex and pattern", quoted(field)),
    };
    match symmetry {
        "general" => Ok((parts, Way::Forward)),
        "skew-symmetric" if has_weights => refuse!("it is skew-symmetric, so half of its entries are negative costs"),
        "symmetric" | "skew-symmetric" | "hermitian" => Ok((parts, Way::Both)),
        _ => refuse!("{} is no symmetry; they are general, symmetric, skew-symmetric and hermitian", quoted(symmetry)),
    }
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
