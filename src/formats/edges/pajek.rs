//! Pajek: `*Vertices` with their labels, and then sections of `*Edges`, `*Arcs`, lists of either, or a `*Matrix`.
//!
//! `*Vertices 5 2` opens a two-mode network. Its matrix has the first 2 vertices as rows and the others as columns.

use std::borrow::Cow;

use super::sink::{Sink, Way, check_declared, vertex_number};
use crate::data::numbers::is_number;
use crate::data::{PuzzleError, quoted, refuse};
use crate::formats::table::{Row, Rows, Separator};
use crate::runtime::reservation::Reservation;
use crate::runtime::table::BudgetedTable;
use crate::runtime::vec::BudgetedVec;

#[derive(Clone, Copy, Default)]
enum Section {
    #[default]
    Title,
    Vertices,
    Pairs(Way),
    Lists(Way),
    /// With the number of entries so far.
    Matrix(u64),
}

#[derive(Default)]
struct Network {
    section: Section,
    labels: BudgetedVec<Option<Box<str>>>,
    /// The vertices of the first mode, or 0 if there is only one.
    first_mode: u64,
}

pub(super) fn is_signed(lines: &[&str]) -> bool {
    let keywords = lines.iter().filter(|line| !line.starts_with('%')).filter_map(|line| line.split_whitespace().next());
    keywords.map(str::to_lowercase).find(|word| word != "*network").is_some_and(|word| word == "*vertices")
}

pub(super) fn read(sink: &mut Sink) -> Result<(), PuzzleError> {
    let (mut network, mut rows) = (Network::default(), Rows::new(Separator::Space, false, sink.budget));
    let _labels = Reservation::new(sink.text.body.len() / 2, sink.budget)?;
    sink.each_line(|sink, line| match rows.restart(line, 1).next_row()? {
        Some(row) if line.starts_with('*') => network.open_section(row, sink),
        Some(row) if !line.starts_with('%') => network.add(row, sink),
        _ => Ok(()),
    })?;
    network.check_matrix().map_err(|fault| sink.fault(fault))?;
    let mut numbers = BudgetedTable::default();
    for number in 1..=network.len() {
        sink.budget.check_at(number as usize)?;
        let name = network.name(number);
        let first = numbers.get_or_add(name.clone(), number, sink.budget)?;
        if first != number {
            return Err(
                sink.fault(format!("the Pajek vertices {first} and {number} are both called {}", quoted(&name)))
            );
        }
        sink.vertex(&name)?;
    }
    Ok(())
}

impl Network {
    fn len(&self) -> u64 {
        self.labels.len() as u64
    }

    /// A vertex's label, or else its number.
    fn name(&self, number: u64) -> Cow<'_, str> {
        self.labels[number as usize - 1].as_deref().map_or_else(|| number.to_string().into(), Cow::Borrowed)
    }

    fn matrix_size(&self) -> [u64; 2] {
        if self.first_mode > 0 { [self.first_mode, self.len() - self.first_mode] } else { [self.len(); 2] }
    }

    fn check_matrix(&self) -> Result<(), String> {
        match (self.section, self.matrix_size()) {
            (Section::Matrix(entries), [rows, columns]) if entries < rows * columns => {
                refuse!("the matrix of {rows} × {columns} has only {entries} entries")
            }
            _ => Ok(()),
        }
    }

    fn open_section(&mut self, row: &Row, sink: &Sink) -> Result<(), PuzzleError> {
        self.check_matrix()?;
        self.section = match (&*row.get(0).to_lowercase(), row.get(1).parse(), self.len()) {
            ("*network", _, 0) => Section::Title,
            ("*vertices", Ok(count), 0) => {
                self.labels.resize(check_declared(count)? as usize, None, sink.budget)?;
                self.first_mode = if row.len() > 2 { vertex_number(row.get(2), count)? } else { 0 };
                Section::Vertices
            }
            ("*edges", ..) => Section::Pairs(Way::Both),
            ("*arcs", ..) => Section::Pairs(Way::Forward),
            ("*edgeslist", ..) => Section::Lists(Way::Both),
            ("*arcslist", ..) => Section::Lists(Way::Forward),
            ("*matrix", _, 1..) => Section::Matrix(0),
            _ => refuse!("{} is no section of one Pajek network", quoted(row.text)),
        };
        Ok(())
    }

    fn add(&mut self, row: &Row, sink: &mut Sink) -> Result<(), PuzzleError> {
        let number = |column: usize| vertex_number(row.get(column), self.len());
        // Pajek's default weight is 1.
        let mut edge =
            |from, to, way, weight| sink.edge([&self.name(from), &self.name(to)], way, sink.unless_one(weight));
        match self.section {
            Section::Title => refuse!("{} comes before \"*Vertices\"", quoted(row.text)),
            Section::Vertices => {
                let place = number(0)? as usize - 1;
                self.labels[place] = Some(row.get(1)).filter(|label| !label.is_empty()).map(Box::from);
            }
            Section::Pairs(way) => {
                edge(number(0)?, number(1)?, way, Some(row.get(2)).filter(|cell| is_number(cell)).unwrap_or("1"))?;
            }
            Section::Lists(way) => (1..row.len()).try_for_each(|to| edge(number(0)?, number(to)?, way, "1"))?,
            Section::Matrix(before) => {
                let [rows, columns] = self.matrix_size();
                let way = if self.first_mode > 0 { Way::Both } else { Way::Forward };
                for (place, value) in (before..).zip(row.cells()) {
                    if place >= rows * columns || !is_number(value) {
                        refuse!("{} is no entry of the matrix of {rows} × {columns}", quoted(value));
                    } else if value.parse() != Ok(0.0) {
                        edge(place / columns + 1, self.first_mode + place % columns + 1, way, value)?;
                    }
                }
                self.section = Section::Matrix(before + row.len() as u64);
            }
        }
        Ok(())
    }
}
