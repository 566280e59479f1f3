//! Chooses the reader for a graph's file.

use super::sink::{EdgeOptions, Edges, Sink};
use super::{adjacency, arrows, dimacs, json, lookalikes, matrix, matrix_market, networkx, pajek, table};
use crate::Budget;
use crate::data::{PuzzleError, refuse};
use crate::formats::lines::first_lines;
use crate::formats::{Source, Text, literal};

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Edges,
    Adjacency,
    Matrix,
    Json,
    Dimacs,
    MatrixMarket,
    Pajek,
}

const FORMATS: [(&str, Format); 7] = [
    ("edges", Format::Edges),
    ("adjacency", Format::Adjacency),
    ("matrix", Format::Matrix),
    ("json", Format::Json),
    ("dimacs", Format::Dimacs),
    ("matrix-market", Format::MatrixMarket),
    ("pajek", Format::Pajek),
];

/// Adds one file's vertices and edges to `graph`.
pub(crate) fn read(
    source: &Source,
    options: EdgeOptions,
    graph: &mut dyn Edges,
    notes: &mut Vec<String>,
    budget: &Budget,
) -> Result<(), PuzzleError> {
    let (named, text) = (source.named_format(&FORMATS)?, Text::read(source, budget)?);
    let lines = first_lines(&text.body, budget);
    let is_json = json::is_signed(&text, budget);
    let format = match named {
        Some(format) => format,
        None if is_json => Format::Json,
        None => by_signature(&text, &lines, source, budget)?,
    };
    if options.columns.is_some() && !matches!(format, Format::Edges | Format::Json) {
        refuse!("{} is no table of edges, so {OPT_COLUMNS} does not go with it", text.name);
    } else if options.skips_first && (is_json || !matches!(format, Format::Edges | Format::Adjacency | Format::Matrix))
    {
        refuse!("{} has a form with no header to skip, so {OPT_HEADER} does not go with it", text.name);
    }
    let mut sink = Sink::new(&text, options, graph, notes, budget);
    let array = || literal::array(&text.body, budget);
    match format {
        Format::Edges if options.columns.is_none() && arrows::is_signed(&lines) => arrows::read(&mut sink),
        Format::Edges if networkx::is_signed(&lines) => networkx::read(&mut sink),
        Format::Edges => match array().filter(|_| table::is_array(&lines)) {
            Some(array) => table::read_array(&mut sink, array),
            None => table::read(&mut sink),
        },
        Format::Adjacency if is_json => json::read_adjacency(&mut sink),
        Format::Adjacency => adjacency::read(&mut sink, &lines),
        Format::Matrix => matrix::read(&mut sink, array()),
        Format::Json => json::read(&mut sink),
        Format::Dimacs => dimacs::read(&mut sink),
        Format::MatrixMarket => matrix_market::read(&mut sink),
        Format::Pajek => pajek::read(&mut sink),
    }?;
    sink.finish()
}

fn by_signature(text: &Text, lines: &[&str], source: &Source, budget: &Budget) -> Result<Format, String> {
    if let Some(name) = lookalikes::unread_format(lines) {
        refuse!("{} is a {name} file, which is not read; save it as an edge list, node-link JSON or Pajek", text.name);
    }
    Ok(if text.lines(budget).next().is_some_and(|(_, banner)| matrix_market::is_signed(banner)) {
        Format::MatrixMarket
    } else if dimacs::is_signed(lines) {
        Format::Dimacs
    } else if pajek::is_signed(lines) {
        Format::Pajek
    } else if source.has_extension("adjlist") || adjacency::is_signed(lines) {
        Format::Adjacency
    } else {
        Format::Edges
    })
}
