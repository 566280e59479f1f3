//! Chooses the reader for a graph's file.

use super::sink::{EdgeOptions, Edges, Sink};
use super::{adjacency, dimacs, json, matrix_market, pajek, table};
use crate::Budget;
use crate::formats::table::{is_comment, opening};
use crate::formats::{PuzzleError, Source, Text, refuse};

type Reader = fn(&mut Sink) -> Result<(), PuzzleError>;

/// Lists of neighbours may be lines, or JSON.
fn neighbours(sink: &mut Sink) -> Result<(), PuzzleError> {
    if json::is_signed(sink.text, sink.budget) { json::read_adjacency(sink) } else { adjacency::read(sink) }
}

const FORMATS: [(&str, Reader); 6] = [
    ("edges", table::read),
    ("adjacency", neighbours),
    ("json", json::read),
    ("dimacs", dimacs::read),
    ("matrix-market", matrix_market::read),
    ("pajek", pajek::read),
];

/// Adds one file's vertices and edges to `graph`.
pub(crate) fn read(
    source: &Source,
    options: EdgeOptions,
    graph: &mut dyn Edges,
    notes: &mut Vec<String>,
    budget: &Budget,
) -> Result<(), PuzzleError> {
    let (named, text) = (source.named_format(&FORMATS)?, Text::read(source, notes, budget)?);
    let reader = named.map_or_else(|| by_signature(&text, source, budget), Ok)?;
    let mut sink = Sink::new(&text, options, graph, notes, budget);
    reader(&mut sink)?;
    sink.finish();
    Ok(budget.check()?)
}

fn by_signature(text: &Text, source: &Source, budget: &Budget) -> Result<Reader, PuzzleError> {
    let lines = || text.lines(budget).map(|(_, line)| opening(line));
    let data = || lines().filter(|line| !is_comment(line));
    if let Some(name) = unread_format(data()) {
        refuse!("{} is a {name} file, which is not read; save it as an edge list, node-link JSON or Pajek", text.name);
    }
    Ok(if json::is_signed(text, budget) {
        json::read
    } else if matrix_market::is_signed(lines()) {
        matrix_market::read
    } else if dimacs::is_signed(data()) {
        dimacs::read
    } else if pajek::is_signed(lines()) {
        pajek::read
    } else if source.has_extension("adjlist") || adjacency::is_signed(data()) {
        adjacency::read
    } else {
        table::read
    })
}

/// The name of a well-known format that has no reader here.
fn unread_format<'a>(lines: impl Iterator<Item = &'a str>) -> Option<&'static str> {
    let top = Vec::from_iter(lines.take(4)).join("\n");
    let mut words = top.lines().skip_while(|line| line.starts_with("Creator ") || line.starts_with("Version "));
    let first = words.next()?.trim_start_matches("strict ");
    let (keyword, rest) = first.split_at(first.find([' ', '\t', '{', '[']).unwrap_or(first.len()));
    let next = if rest.trim().is_empty() { words.next().unwrap_or("") } else { rest.trim() };
    Some(match keyword {
        "graph" if next.starts_with('[') => "GML",
        "graph" | "digraph" if next.contains('{') && !next.contains(':') => "Graphviz",
        "<?xml" | "<graphml" | "<graphml>" | "<gexf" | "<gexf>" if top.contains("<gexf") => "GEXF",
        "<?xml" | "<graphml" | "<graphml>" => "GraphML or other XML",
        "LEDA.GRAPH" => "LEDA",
        "dl" | "DL" if next.to_lowercase().replace(' ', "").starts_with("n=") => "UCINET DL",
        _ if keyword.starts_with(">>graph6") || keyword.starts_with(">>sparse6") => "graph6",
        _ => return None,
    })
}
