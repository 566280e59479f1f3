//! Graphs in JSON: an array of edges, a node-link object, or an object from each vertex to its neighbours.

use std::borrow::Cow;
use std::collections::HashSet;

use serde_json::Value;

use super::sink::Sink;
use super::table::{HEADERS, MORE_COLUMNS};
use crate::Budget;
use crate::formats::{PuzzleError, Text, json, quoted, refuse};

/// `[1,2] [1,3]` is an edge between two names with brackets, so one bracket is not enough.
pub(super) fn is_signed(text: &Text, budget: &Budget) -> bool {
    let opening = json::unwrapped(&text.body, budget).0.chars().filter(|c| !c.is_whitespace()).take(2);
    ["[[", "[{", "{\""].contains(&&*String::from_iter(opening))
}

pub(super) fn read(sink: &mut Sink) -> Result<(), PuzzleError> {
    let document = json::parse(&sink.text.body, &sink.text.name, sink.budget)?;
    // The JSON Graph Format and Cytoscape wrap the graph.
    let inner =
        ["graph", "elements"].iter().find_map(|key| document.value.get(key).filter(|inner| inner["edges"].is_array()));
    let graph = inner.filter(|_| document.value.get("edges").is_none()).unwrap_or(&document.value);
    graph["directed"].as_bool().inspect(|&is_directed| sink.believe(is_directed));
    let nodes: Vec<Cow<str>> = match &graph["nodes"] {
        Value::Array(nodes) => nodes.iter().enumerate().map(node_name).collect(),
        Value::Object(nodes) => nodes.keys().map(Cow::from).collect(),
        _ => Vec::new(),
    };
    let edges = ["edges", "links"].iter().find_map(|key| graph.get(key)).unwrap_or(graph);
    match (edges, graph["adjacency"].as_array()) {
        (Value::Array(edges), _) => read_edges(sink, edges, &nodes)?,
        // A file of JSON Lines may have a single line.
        (edge, _) if ends(sink, edge).is_some_and(|(from, _)| !from.is_array()) => {
            read_edges(sink, std::slice::from_ref(edge), &nodes)?
        }
        (_, Some(lists)) if lists.len() == nodes.len() => {
            nodes.iter().zip(lists).try_for_each(|(from, list)| read_list(sink, from, list))?
        }
        (Value::Object(lists), _)
            if lists.values().all(|list| list.is_array() || list.is_object()) && nodes.is_empty() =>
        {
            lists.iter().try_for_each(|(from, list)| read_list(sink, from, list))?;
        }
        _ => refuse!("{} holds no array of edges, and no lists of neighbours", sink.text.name),
    }
    nodes.iter().try_for_each(|name| sink.vertex(name))
}

/// Also reads an array whose item number i, from 0, has the neighbours of vertex i.
pub(super) fn read_adjacency(sink: &mut Sink) -> Result<(), PuzzleError> {
    let document = json::parse(&sink.text.body, &sink.text.name, sink.budget)?;
    let Some(lists) = document.value.as_array() else { return read(sink) };
    lists.iter().enumerate().try_for_each(|(from, list)| read_list(sink, &from.to_string(), list))
}

/// A node's `id`, or else its name, or else its place.
fn node_name((place, node): (usize, &Value)) -> Cow<'_, str> {
    let node = node.get("data").filter(|data| data.get("id").is_some()).unwrap_or(node);
    let name = ["id", "key", "name", "label"].iter().find_map(|key| node.get(key)).unwrap_or(node);
    if is_name(name) { json::state(name) } else { place.to_string().into() }
}

fn is_name(value: &Value) -> bool {
    value.is_string() || value.is_number() || value.is_array()
}

/// An item of an array by its number from 1, or a member of an object by its key.
fn field<'a>(edge: &'a Value, column: &str) -> Option<&'a Value> {
    edge.get(column.trim()).or_else(|| edge.get(column.trim().parse::<usize>().ok()?.checked_sub(1)?))
}

fn ends<'a>(sink: &Sink, edge: &'a Value) -> Option<(&'a Value, Option<&'a Value>)> {
    if let Some(columns) = sink.options.columns {
        let mut ends = columns.split(',').map(|column| field(edge, column));
        return Some((ends.next()??, Some(ends.next()??)));
    }
    match edge.as_array().map(Vec::as_slice) {
        Some([lone]) => Some((lone, None)),
        Some([from, to, ..]) => Some((from, Some(to))),
        _ => HEADERS.iter().find_map(|[from, to]| Some((edge.get(from)?, Some(edge.get(to)?)))),
    }
}

fn read_edges(sink: &mut Sink, edges: &[Value], nodes: &[Cow<str>]) -> Result<(), PuzzleError> {
    let edges =
        || edges.iter().map(|edge| edge.get("data").filter(|data| data.get("source").is_some()).unwrap_or(edge));
    // D3's links give the places of their nodes. That shows in a number which is no node's name.
    let names = HashSet::<&str>::from_iter(nodes.iter().map(|name| &**name));
    let numbers = || edges().filter_map(|edge| ends(sink, edge)).flat_map(|(from, to)| [Some(from), to]).flatten();
    let are_places = !nodes.is_empty()
        && numbers().all(|end| end.as_u64().is_some_and(|place| place < nodes.len() as u64))
        && numbers().any(|end| !names.contains(&*json::state(end)));
    let name = |end| {
        Value::as_u64(end)
            .filter(|_| are_places)
            .map_or_else(|| json::state(end), |place| Cow::from(&*nodes[place as usize]))
    };

    let (file, mut has_more) = (&sink.text.name, false);
    for (number, edge) in (1..).zip(edges()) {
        sink.budget.check_at(number)?;
        let Some((from, to)) = ends(sink, edge).filter(|(from, to)| is_name(from) && to.is_none_or(is_name)) else {
            refuse!(
                "{file}, edge {number}: {} is not two names; --columns says where they are",
                quoted(&edge.to_string())
            );
        };
        let weight = match sink.options.columns {
            Some(columns) => columns.split(',').nth(2).map_or(edge.get("weight"), |column| field(edge, column)),
            None => edge.get("weight").or_else(|| edge.get(2).map(|third| third.get("weight").unwrap_or(third))),
        };
        let is_unused = |cell: &Value| !sink.options.has_weights && sink.options.columns.is_none() && !cell.is_object();
        has_more |= edge.get(2).is_some_and(is_unused);
        let weight = weight
            .filter(|weight| sink.options.has_weights || weight.is_number() && !edge.get(2).is_some_and(is_unused));
        let added = match to {
            Some(to) => sink.edge(&name(from), &name(to), weight.map(json::state).as_deref()),
            None => sink.vertex(&name(from)),
        };
        added.map_err(|error| error.map_message(|fault| format!("{file}, edge {number}: {fault}")))?;
    }
    if has_more {
        sink.warn(format!("some edges have more items, which were ignored; {}", MORE_COLUMNS));
    }
    Ok(())
}

/// Reads a vertex's neighbours: an array of names or of records, or an object from each name to its weight.
fn read_list(sink: &mut Sink, from: &str, list: &Value) -> Result<(), PuzzleError> {
    let file = &sink.text.name;
    sink.budget.check()?;
    sink.vertex(from)?;
    let mut add = |to: &str, about: &Value| {
        let weight =
            Some(about.get("weight").unwrap_or(about)).filter(|weight| weight.is_number() || weight.is_string());
        sink.edge(from, to, weight.map(json::state).as_deref())
    };
    let added = match list {
        Value::Object(neighbours) => neighbours.iter().try_for_each(|(to, about)| add(to, about)),
        Value::Array(neighbours) => neighbours.iter().try_for_each(|to| match to.as_array().map(Vec::as_slice) {
            Some([Value::String(to), weight]) => add(to, weight),
            _ if to.get("id").is_some_and(is_name) => add(&json::state(&to["id"]), to),
            _ if is_name(to) => add(&json::state(to), &Value::Null),
            _ => refuse!("{} is no name", quoted(&to.to_string())),
        }),
        _ => Err("they are no list".to_owned().into()),
    };
    added.map_err(|error| error.map_message(|fault| format!("{file}, the neighbours of {}: {fault}", quoted(from))))
}
