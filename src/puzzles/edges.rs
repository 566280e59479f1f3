//! Edge lists: a graph whose vertices have names.

use std::borrow::Cow;
use std::sync::Arc;

use super::adjacency::Adjacency;
use super::rules::{AnyRules, Ends, Family, Moves, Rules, erased};
use crate::engine::memory::Stock;
use crate::engine::state_set::{LeasedTable, hash};
use crate::engine::watch::Watch;
use crate::text::table::{Separator, is_number};
use crate::text::{Failure, Strings, Text, counted, quoted, refuse};
use crate::{Reversible, Space, Stop};

const HEADERS: [[&str; 2]; 2] = [["source", "target"], ["from", "to"]];

#[derive(Clone)]
pub(crate) struct EdgeList(Arc<Lists>);

struct Lists {
    names: Names,
    onward: Adjacency,
    /// For a directed graph, the arcs that enter each vertex.
    inward: Option<Adjacency>,
}

/// Numbers the vertices in the order of their first mention.
#[derive(Default)]
struct Names {
    texts: Strings,
    numbers: LeasedTable<u32>,
}

impl Names {
    fn find(&self, name: &str) -> Option<u32> {
        self.numbers
            .find(hash(name.as_bytes()), |&number| self.texts.bytes(number as usize) == name.as_bytes())
            .copied()
    }

    fn add(&mut self, name: &str, watch: &Watch) -> Result<u32, Stop> {
        if let Some(known) = self.find(name) {
            return Ok(known);
        }
        let number = self.texts.len() as u32;
        self.texts.push(name, watch)?;
        let rehash = |&number: &u32| hash(self.texts.bytes(number as usize));
        self.numbers.reserve(1, rehash, watch)?.insert_unique(hash(name.as_bytes()), number, rehash);
        Ok(number)
    }
}

impl EdgeList {
    pub fn read(
        text: &Text,
        directed: bool,
        header: bool,
        notes: &mut Vec<String>,
        watch: &Watch,
    ) -> Result<Self, Failure> {
        let is_data = |(_, line): &(usize, &str)| !line.starts_with('#') && !line.starts_with("% ");
        let separator = separator(text.lines().filter(is_data).skip(usize::from(header)).map(|(_, line)| line));
        let (mut names, mut edges, mut with_more) = (Names::default(), Stock::default(), 0);
        let mut cells: Vec<Cow<str>> = Vec::new();
        for (turn, (number, line)) in text.lines().filter(is_data).enumerate() {
            watch.check_at(turn)?;
            cells.clear();
            cells.extend(separator.cells(line).take_while(|cell| cell != "#" && !cell.starts_with("# ")).take(64));
            while cells.pop_if(|cell| cell.is_empty()).is_some() {}
            let is_named =
                |pair: &[&str; 2]| cells.len() >= 2 && pair.iter().zip(&cells).all(|(a, b)| b.eq_ignore_ascii_case(a));
            if header && turn == 0 {
                continue;
            } else if edges.is_empty() && turn < 4 && HEADERS.iter().any(is_named) {
                notes.push(format!("{}: skipped the header {} and anything above it", text.name, quoted(line)));
                names = Names::default();
                continue;
            }
            match &cells[..] {
                [] => {}
                [lone] => drop(names.add(lone, watch)?),
                [from, to, more @ ..] if more.first().is_none_or(|more| is_attribute(more, separator)) => {
                    if from.is_empty() || to.is_empty() {
                        return Err(text.fault(number, format!("{} lacks a vertex's name", quoted(line))));
                    }
                    with_more += usize::from(!more.is_empty());
                    edges.push((names.add(from, watch)?, names.add(to, watch)?), watch)?;
                }
                _ => {
                    let advice = "put a tab or a comma between names that hold spaces, and skip a title with --header";
                    return Err(text.fault(number, format!("{} has more than two names; {advice}", quoted(line))));
                }
            }
        }
        if with_more > 0 {
            let lines = counted(with_more, "line has", "lines have");
            notes.push(format!(
                "{}: {lines} more columns, which were ignored; every edge counts as one move",
                text.name
            ));
        }
        let vertices = names.texts.len();
        let (along, against) = (|| edges.iter().copied(), || edges.iter().map(|&(from, to)| (to, from)));
        let (onward, inward) = if directed {
            (Adjacency::new(vertices, along, watch)?, Some(Adjacency::new(vertices, against, watch)?))
        } else {
            (Adjacency::new(vertices, || along().chain(against()), watch)?, None)
        };
        Ok(Self(Arc::new(Lists { names, onward, inward })))
    }
}

/// A third cell is a weight or other data if it is a number, a dictionary, or in a column of its own.
fn is_attribute(cell: &str, separator: Separator) -> bool {
    separator != Separator::Space || is_number(cell) || cell.starts_with('{')
}

/// The first usual separator that splits most of the lines that anything splits. Lone vertices have no say.
fn separator<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> Separator {
    let splits = |separator: Separator, line: &str| separator.cells(line).nth(1).is_some();
    let sample: Vec<&str> =
        lines.filter(|line| Separator::USUAL.iter().any(|&one| splits(one, line))).take(1000).collect();
    let share = |separator| sample.iter().filter(|line| splits(separator, line)).count();
    // Tabs and spaces may be mixed, and then both just part names.
    let is_pair = |line: &&str| Separator::Space.cells(line).count() == 2 && !line.contains([',', ';', '|']);
    if sample.iter().all(is_pair) {
        return Separator::Space;
    }
    // Names such as `0,0` hold a comma themselves, and then a space parts them.
    let in_both_names = |separator, line: &&str| {
        let names: Vec<_> = Separator::Space.cells(line).collect();
        names.len() == 2
            && names.iter().all(|name| Separator::cells(separator, name).filter(|cell| !cell.is_empty()).count() > 1)
    };
    let is_meant = |&separator: &Separator| {
        share(separator) * 2 >= sample.len() && !sample.iter().all(|line| in_both_names(separator, line))
    };
    Separator::USUAL.into_iter().find(is_meant).unwrap_or(Separator::Space)
}

impl Family for EdgeList {
    fn pose(&self, _: Ends, _: &Watch) -> Result<AnyRules, Failure> {
        Ok(erased(self.clone()))
    }
}

impl Space for EdgeList {
    type State = u32;

    fn successors(&self, vertex: u32, emit: impl FnMut(u32)) {
        self.0.onward.of(vertex).iter().copied().for_each(emit);
    }

    fn bound(&self) -> Option<u64> {
        Some(self.0.onward.vertices() as u64)
    }

    fn is_undirected(&self) -> bool {
        self.0.inward.is_none()
    }

    fn is_gapless(&self) -> bool {
        true
    }
}

impl Reversible for EdgeList {
    fn predecessors(&self, vertex: u32, emit: impl FnMut(u32)) {
        self.0.inward.as_ref().unwrap_or(&self.0.onward).of(vertex).iter().copied().for_each(emit);
    }

    fn any_predecessor(&self, vertex: u32, test: impl FnMut(u32) -> bool) -> bool {
        self.0.inward.as_ref().unwrap_or(&self.0.onward).of(vertex).iter().copied().any(test)
    }
}

impl Rules<u32> for EdgeList {
    fn moves(&self) -> Moves<'_, u32> {
        (self, Some(self))
    }

    fn parse(&self, text: &str) -> Result<Option<u32>, String> {
        match self.0.names.find(text) {
            None => refuse!("the graph has no vertex {}", quoted(text)),
            vertex => Ok(vertex),
        }
    }

    fn write(&self, vertex: u32, out: &mut String) {
        out.push_str(self.0.names.texts.get(vertex as usize));
    }

    fn write_move(&self, _: u32, to: u32, out: &mut String) {
        self.write(to, out);
    }
}
