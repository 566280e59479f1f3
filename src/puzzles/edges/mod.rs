//! Edge lists: a graph whose vertices have names.

pub(crate) mod options;

use std::sync::Arc;

use super::adjacency::Adjacency;
use super::family::{Ends, Family};
use super::rules::{AnyRules, Moves, Rules, erased};
use crate::formats::{self, PuzzleError, Strings, Text, quoted, refuse};
use crate::runtime::table::{BudgetedTable, hash};
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, Reversible, Space, Stop};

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
    /// Each name's number and short hash. With the hash at hand, the table grows without reading any name.
    numbers: BudgetedTable<(u32, u32)>,
}

/// hashbrown uses both ends of a hash.
fn widen(short: u32) -> u64 {
    u64::from(short) << 32 | u64::from(short)
}

impl Names {
    fn find(&self, name: &str) -> Option<u32> {
        let short = hash(name.as_bytes()) as u32;
        let is_it = |&(number, own): &(u32, u32)| own == short && self.texts.bytes(number as usize) == name.as_bytes();
        self.numbers.find(widen(short), is_it).map(|entry| entry.0)
    }

    fn add(&mut self, name: &str, budget: &Budget) -> Result<u32, Stop> {
        if let Some(known) = self.find(name) {
            return Ok(known);
        }
        let (entry, rehash) =
            ((self.texts.len() as u32, hash(name.as_bytes()) as u32), |entry: &(u32, u32)| widen(entry.1));
        self.texts.push(name, budget)?;
        self.numbers.reserve(1, rehash, budget)?.insert_unique(rehash(&entry), entry, rehash);
        Ok(entry.0)
    }
}

impl EdgeList {
    pub fn read(
        text: &Text,
        directed: bool,
        header: bool,
        notes: &mut Vec<String>,
        budget: &Budget,
    ) -> Result<Self, PuzzleError> {
        let (mut names, mut edges) = (Names::default(), BudgetedVec::default());
        formats::edges::read(text, header, notes, budget, |from, to| {
            let from = names.add(from, budget)?;
            to.map_or(Ok(()), |to| edges.push((from, names.add(to, budget)?), budget))
        })?;
        let vertices = names.texts.len();
        if edges.is_empty() && vertices > 0 {
            notes.push(format!("{} has no edges: each line was read as one name", text.name));
        } else if let Some(name) = names.texts.iter().find(|name| name.starts_with('#')) {
            notes.push(format!(
                "{}: a line that opens with {} is a comment, unless it is quoted",
                text.name,
                quoted(name)
            ));
        }
        let (along, against) = (|| edges.iter().copied(), || edges.iter().map(|&(from, to)| (to, from)));
        let (onward, inward) = if directed {
            (Adjacency::new(vertices, along, budget)?, Some(Adjacency::new(vertices, against, budget)?))
        } else {
            (Adjacency::new(vertices, || along().chain(against()), budget)?, None)
        };
        Ok(Self(Arc::new(Lists { names, onward, inward })))
    }
}

impl Family for EdgeList {
    fn build_space(&self, _: Ends, _: &Budget) -> Result<AnyRules, PuzzleError> {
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
