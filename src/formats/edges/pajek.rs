//! Pajek: `*Vertices` with their labels, and then sections of `*Edges`, `*Arcs`, lists of either, or a `*Matrix`.

use std::borrow::Cow;

use super::sink::{Sink, check_declared, vertex_number};
use crate::formats::table::{Separator, is_comment, is_number};
use crate::formats::{PuzzleError, quoted, refuse};
use crate::runtime::table::BudgetedTable;
use crate::runtime::vec::BudgetedVec;

#[derive(Clone, Copy)]
enum Section {
    Title,
    Vertices,
    Pairs,
    Lists,
    /// With the number of entries so far.
    Matrix(u64),
}

pub(super) fn is_signed<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let mut keywords = lines.filter(|line| !is_remark(line)).map(keyword).skip_while(|word| word == "*network");
    keywords.next().is_some_and(|word| word == "*vertices")
}

fn is_remark(line: &str) -> bool {
    line.starts_with('%') || is_comment(line)
}

fn keyword(line: &str) -> String {
    line.split_whitespace().next().unwrap_or("").to_lowercase()
}

pub(super) fn read(sink: &mut Sink) -> Result<(), PuzzleError> {
    let (mut section, mut labels, budget) = (Section::Title, BudgetedVec::<Option<Cow<str>>>::default(), sink.budget);
    sink.each_line(|sink, line| {
        let (vertices, mut cells) = (labels.len() as u64, Separator::Space.cells(line));
        let first = cells.next().unwrap_or_default();
        let named = |cell: &str| vertex_number(cell, vertices).map(|number| name(&labels, number));
        match section {
            _ if is_remark(line) => {}
            _ if line.starts_with('*') => {
                let keyword = keyword(line);
                sink.set_arcs(!keyword.starts_with("*edges"));
                section = match (&*keyword, cells.next().and_then(|count| count.parse().ok())) {
                    ("*network", _) if vertices == 0 => Section::Title,
                    ("*vertices", Some(count)) if vertices == 0 => {
                        labels.resize(check_declared(count)? as usize, None, budget)?;
                        Section::Vertices
                    }
                    ("*edges" | "*arcs", _) => Section::Pairs,
                    ("*edgeslist" | "*arcslist", _) => Section::Lists,
                    ("*matrix", _) if vertices > 0 => Section::Matrix(0),
                    _ => refuse!("{} is no section of one Pajek network", quoted(line)),
                };
            }
            Section::Title => refuse!("{} comes before \"*Vertices\"", quoted(line)),
            Section::Vertices => {
                labels[vertex_number(&first, vertices)? as usize - 1] = cells.next().filter(|label| !label.is_empty())
            }
            Section::Pairs => {
                let (from, to) = (named(&first)?, named(&cells.next().unwrap_or_default())?);
                let weight = cells.next().filter(|weight| is_number(weight));
                sink.edge(&from, &to, weight_or_one(sink, weight.as_deref()))?;
            }
            Section::Lists => {
                let from = named(&first)?;
                cells.try_for_each(|to| sink.edge(&from, &named(&to)?, weight_or_one(sink, None)))?;
            }
            Section::Matrix(ref mut entries) => {
                for value in line.split_whitespace() {
                    if *entries >= vertices * vertices || !is_number(value) {
                        refuse!("{} is no entry of the matrix", quoted(value));
                    } else if value.parse() != Ok(0.0) {
                        let [from, to] =
                            [*entries / vertices, *entries % vertices].map(|place| name(&labels, place + 1));
                        sink.edge(&from, &to, weight_or_one(sink, Some(value)))?;
                    }
                    *entries += 1;
                }
            }
        }
        Ok(())
    })?;
    let mut numbers = BudgetedTable::default();
    for number in 1..=labels.len() as u64 {
        budget.check_at(number as usize)?;
        let (name, file) = (name(&labels, number), &sink.text.name);
        let first = numbers.get_or_add(name.clone(), number, budget)?;
        if first != number {
            refuse!("{file}: the Pajek vertices {first} and {number} are both called {}", quoted(&name));
        }
        sink.vertex(&name)?;
    }
    Ok(())
}

/// A vertex's label, or else its number.
fn name<'a>(labels: &'a [Option<Cow<str>>], number: u64) -> Cow<'a, str> {
    labels[number as usize - 1].as_deref().map_or_else(|| number.to_string().into(), Cow::Borrowed)
}

/// Pajek's default weight is 1, so that is a weight only where weights are wanted.
fn weight_or_one<'a>(sink: &Sink, weight: Option<&'a str>) -> Option<&'a str> {
    Some(weight.unwrap_or("1")).filter(|weight| sink.options.has_weights || weight.parse() != Ok(1.0))
}
