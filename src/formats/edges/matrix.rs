//! An adjacency matrix: row i, column j is the edge from i to j. An entry that is 0, empty or infinite is no edge.
//!
//! The vertices are numbered from 0, unless a header names them. Each row may then open with its own name.

use super::sink::{Sink, Way};
use crate::data::numbers::is_number;
use crate::data::{PuzzleError, counted, quoted, refuse};
use crate::formats::literal;
use crate::formats::table::{Kind, Row, Table};

#[derive(Default)]
struct Matrix {
    names: Vec<String>,
    rows: usize,
}

impl Kind for Matrix {
    fn is_header(&self, row: &Row, below: &[Row]) -> bool {
        row.get(0).is_empty()
            && below.len() > 1
            && below.iter().zip(row.cells().skip(1)).all(|(own, name)| own.get(0) == name)
    }

    fn is_data(&self, row: &Row, _: &[Row]) -> bool {
        row.filled().any(is_number)
    }
}

/// `array` is the text of a program's array or of JSON, if the file is that and no table.
pub(super) fn read(sink: &mut Sink, array: Option<&str>) -> Result<(), PuzzleError> {
    let (text, budget, mut matrix) = (sink.text, sink.budget, Matrix::default());
    if let Some(array) = array {
        literal::rows(array, &text.name, budget, |items| {
            matrix.add(&Row::of(items.iter().map(|item| item.text)), 0, sink).map_err(|error| error.in_file(&text.name))
        })?;
    } else {
        let mut table = Table::open(&text.body, &text.name, &matrix, budget)?;
        table.has_header |= sink.options.skips_first;
        sink.costs.expect_cells(table.separator.suggests_decimal_comma());
        sink.notes.extend(table.warning(&text.name));
        let has_corner = table
            .header()
            .zip(table.sample().first())
            .is_some_and(|(top, row)| top.get(1) == row.get(0) && (top.get(0).is_empty() || !is_number(row.get(0))));
        let labels = usize::from(has_corner);
        matrix.names.extend(table.header().iter().flat_map(|header| header.cells().skip(labels)).map(str::to_owned));
        table.rows().each(&text.name, |row| matrix.add(row, labels, sink))?;
    }
    if matrix.rows != matrix.names.len() {
        refuse!(
            "{} has {} × {} entries, and only a square matrix is a graph",
            text.name,
            matrix.rows,
            matrix.names.len()
        );
    }
    Ok(())
}

impl Matrix {
    /// Adds a row whose entries follow so many `labels`.
    fn add(&mut self, row: &Row, labels: usize, sink: &mut Sink) -> Result<(), PuzzleError> {
        if self.names.is_empty() {
            self.names.extend((0..row.len()).map(|number| number.to_string()));
        }
        if self.rows == 0 {
            self.names.iter().try_for_each(|name| sink.vertex(name))?;
        }
        let (size, entries) = (self.names.len(), row.len() - labels);
        let Some(from) = self.names.get(self.rows).filter(|_| entries == size) else {
            let (number, entries) = (self.rows + 1, counted(entries, "entry", "entries"));
            refuse!("row {number} has {entries}, and does not fit a square matrix of {size} × {size}");
        };
        if labels > 0 && row.get(0) != from {
            refuse!("the row is named {}, but its column {}", quoted(row.get(0)), quoted(from));
        }
        self.rows += 1;
        sink.budget.check()?;
        for (to, entry) in self.names.iter().zip(row.cells().skip(labels)) {
            match entry.replace(',', ".").parse::<f64>() {
                Ok(0.0 | f64::INFINITY) => {}
                Ok(number) if !number.is_nan() => sink.edge([from, to], Way::Forward, sink.unless_one(entry))?,
                _ if entry.is_empty() => {}
                _ => refuse!("{} is no entry of a matrix; 0 is no edge", quoted(entry)),
            }
        }
        Ok(())
    }
}
