//! Graphs in JSON: an array of edges, an object of nodes and edges, or an object from each vertex to its neighbours.
//!
//! The object of nodes and edges is that of NetworkX, D3, Cytoscape, graphology, vis or the JSON Graph Format.

use std::borrow::Cow;
use std::collections::HashSet;

use serde_json::Value;

use super::columns::named;
use super::sink::{Sink, Way};
use super::table::checked_columns;
use crate::Budget;
use crate::data::{PuzzleError, quoted, refuse};
use crate::formats::table::Row;
use crate::formats::{Text, json};

/// The members in which these forms keep the fields of a node or an edge.
const NESTED: [&str; 3] = ["data", "metadata", "attributes"];

/// `[1,2] [1,3]` is an edge between two names with brackets, so one bracket is not enough.
pub(super) fn is_signed(text: &Text, budget: &Budget) -> bool {
    let opening = json::unwrapped(&text.body, budget).0.chars().filter(|c| !c.is_whitespace()).take(2);
    ["[[", "[{", "{\""].contains(&&*String::from_iter(opening))
}

pub(super) fn read(sink: &mut Sink) -> Result<(), PuzzleError> {
    let document = json::parse(&sink.text.body, &sink.text.name, sink.budget)?;
    read_value(document.check_keys(&sink.text.name)?, sink).map_err(|error| error.in_file(&sink.text.name))
}

/// Also reads an array whose item number i, from 0, has the neighbours of vertex i.
pub(super) fn read_adjacency(sink: &mut Sink) -> Result<(), PuzzleError> {
    let document = json::parse(&sink.text.body, &sink.text.name, sink.budget)?;
    let read = match document.check_keys(&sink.text.name)? {
        Value::Array(lists) => (0..).zip(lists).try_for_each(|(from, list)| read_list(sink, &from.to_string(), list)),
        other => read_value(other, sink),
    };
    read.map_err(|error| error.in_file(&sink.text.name))
}

fn read_value(top: &Value, sink: &mut Sink) -> Result<(), PuzzleError> {
    let (graph, is_directed_by_default) = unwrap_graph(top)?;
    let stated = [&graph["directed"], &top["directed"], &top["options"]["directed"], &top["data"]["directed"]];
    match (stated.into_iter().find(|value| !value.is_null() && !is_list(value)), top["options"]["type"].as_str()) {
        (Some(&Value::Bool(is_directed)), _) => sink.believe(is_directed),
        (Some(other), _) => refuse!("\"directed\" is {}, and neither true nor false", quoted(&other.to_string())),
        (None, Some(kind)) => sink.believe(kind != "undirected"),
        (None, None) if is_directed_by_default => sink.believe(true),
        (None, None) => {}
    }
    let nodes = ["nodes", "vertices"].iter().find_map(|key| graph.get(key)).unwrap_or(&Value::Null);
    let mut nodes: Vec<Cow<str>> = match nodes {
        Value::Array(nodes) => nodes.iter().enumerate().map(node_name).collect(),
        Value::Object(nodes) => nodes.keys().map(Cow::from).collect(),
        _ => Vec::new(),
    };
    // A vertex may be named `links`, but then its list holds names.
    let are_records = |items: &&Vec<Value>| items.iter().all(is_list) && (!items.is_empty() || !nodes.is_empty());
    let lists = Vec::from_iter(["edges", "links"].iter().filter_map(|key| graph[key].as_array()).filter(are_records));
    match (graph, &lists[..], graph["adjacency"].as_array().filter(are_records)) {
        (_, [_, _], _) => refuse!("it has both \"edges\" and \"links\"; keep one"),
        (_, [edges], _) => read_edges(sink, &Vec::from_iter(*edges), &nodes)?,
        (_, _, Some(lists)) if lists.len() == nodes.len() => {
            nodes.iter().zip(lists).try_for_each(|(from, list)| read_list(sink, from, list))?
        }
        // Cytoscape may mix its nodes and its edges in one array.
        (Value::Array(items), ..) => {
            let is_node = |item: &&Value| item["data"].get("id").is_some() && item["data"].get("source").is_none();
            nodes.extend(items.iter().filter(is_node).enumerate().map(node_name));
            read_edges(sink, &Vec::from_iter(items.iter().filter(|item| !is_node(item))), &nodes)?
        }
        (Value::Object(lists), ..) if lists.values().all(is_list) => {
            nodes.clear();
            lists.iter().try_for_each(|(from, list)| read_list(sink, from, list))?;
        }
        // A file of JSON Lines may have a single line.
        (Value::Object(edge), ..) if named(&Row::of(edge.keys()), sink.options).is_some() => {
            read_edges(sink, &[graph], &[])?
        }
        _ => refuse!("it holds no array of edges, and no lists of neighbours"),
    }
    nodes.iter().try_for_each(|name| sink.vertex(name))
}

/// The graph within Cytoscape's or the JSON Graph Format's wrapper, and whether it is directed unless it says otherwise.
fn unwrap_graph(top: &Value) -> Result<(&Value, bool), String> {
    let is_graph = |graph: &&Value| ["edges", "hyperedges"].iter().any(|key| graph[key].is_array());
    let graphs = top["graphs"].as_array().map_or(std::slice::from_ref(&top["graph"]), Vec::as_slice);
    let is_elements = |elements: &&Value| is_graph(elements) || elements[0]["data"].is_object();
    match Vec::from_iter(graphs.iter().filter(is_graph))[..] {
        [] => Ok((Some(&top["elements"]).filter(is_elements).unwrap_or(top), false)),
        [graph] if graph["hyperedges"].is_array() => refuse!("it holds a hypergraph, which is not read"),
        [graph] => Ok((graph, true)),
        ref several => refuse!("it holds {} graphs; save each in a file of its own", several.len()),
    }
}

fn is_list(value: &Value) -> bool {
    value.is_array() || value.is_object()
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

/// An edge's fields, with those of its nested members.
fn fields(edge: &Value) -> impl Iterator<Item = (&String, &Value)> {
    let objects = [edge].into_iter().chain(NESTED.iter().map(|key| &edge[key])).filter_map(Value::as_object);
    objects.flatten().filter(|(key, value)| !(value.is_object() && NESTED.contains(&key.as_str())))
}

/// Reads edges that are all arrays or all objects as the rows of a table.
fn read_edges(sink: &mut Sink, edges: &[&Value], nodes: &[Cow<str>]) -> Result<(), PuzzleError> {
    let mut keys: Vec<&String> = Vec::new();
    for (key, _) in sink.budget.limit(edges.iter()).flat_map(|edge| fields(edge)) {
        keys.extend((keys.len() < 256 && !keys.contains(&key)).then_some(key));
    }
    let cells = |edge| -> Vec<&Value> {
        match Value::as_array(edge) {
            Some(items) => items.iter().map(|item| if item.is_object() { weight_in(item) } else { item }).collect(),
            None => keys
                .iter()
                .map(|&key| fields(edge).find(|own| own.0 == key).map_or(&Value::Null, |own| own.1))
                .collect(),
        }
    };
    let text = |cell| if Value::is_null(cell) { "".into() } else { json::state(cell) };
    let header = (!keys.is_empty()).then(|| Row::of(&keys));
    if header.as_ref().is_some_and(|header| sink.options.columns.is_none() && named(header, sink.options).is_none()) {
        refuse!("its edges have no \"source\" and \"target\"; {OPT_COLUMNS} says which fields hold the names");
    }
    let sample = Vec::from_iter(edges.iter().take(1000).map(|edge| Row::of(cells(edge).into_iter().map(text))));
    let columns = checked_columns(header.as_ref(), &sample, sink.options)?;

    // D3's links give the places of their nodes. That shows in a number which is no node's name.
    let names = HashSet::<&str>::from_iter(nodes.iter().map(|name| &**name));
    let ends = || edges.iter().flat_map(|edge| columns.names.map(|name| cells(edge).get(name).copied())).flatten();
    let place = |end: &Value| nodes.get(usize::try_from(end.as_u64()?).ok()?);
    let are_places = ends().all(|end| place(end).is_some()) && ends().any(|end| !names.contains(&*json::state(end)));
    if are_places && names.len() < nodes.len() {
        refuse!("two of its nodes have the same name");
    }
    for (number, edge) in (1..).zip(edges) {
        sink.budget.check_at(number)?;
        let cells = cells(edge);
        let is_named = columns.names.iter().all(|&name| cells.get(name).map_or(name > 0, |end| is_name(end)));
        if !is_named || edge.is_object() != header.is_some() {
            refuse!(
                "edge {number}, {}, is not two names; {OPT_COLUMNS} says where they are",
                quoted(&edge.to_string())
            );
        }
        let is_place = |column| are_places && columns.names.contains(&column);
        let cell = |(column, cell)| {
            place(cell).filter(|_| is_place(column)).map_or_else(|| text(cell), |name| Cow::from(&**name))
        };
        let added = columns.add(&Row::of(cells.into_iter().enumerate().map(cell)), sink);
        added.map_err(|error| error.map_message(|fault| format!("edge {number}: {fault}")))?;
    }
    Ok(())
}

/// The weight among an edge's attributes, or null.
fn weight_in(attributes: &Value) -> &Value {
    attributes.get("weight").unwrap_or(&attributes["cost"])
}

/// Reads a vertex's neighbours: an array of names, of records or of `[name, weight]`, or an object from name to weight.
fn read_list(sink: &mut Sink, from: &str, list: &Value) -> Result<(), PuzzleError> {
    if sink.options.columns.is_some() {
        refuse!("it holds lists of neighbours, so {OPT_COLUMNS} does not go with it");
    }
    sink.budget.check()?;
    sink.vertex(from)?;
    let has_weights = sink.options.has_weights;
    let mut add = |to: &str, about: &Value| {
        let weight = json::scalar(if about.is_object() { weight_in(about) } else { about });
        sink.edge([from, to], Way::Unstated, weight.as_deref())
    };
    let added = match list {
        Value::Object(neighbours) => neighbours.iter().try_for_each(|(to, about)| add(to, about)),
        Value::Array(neighbours) => neighbours.iter().try_for_each(|to| match to.as_array().map(Vec::as_slice) {
            Some([to, weight]) if to.is_string() || has_weights => add(&json::state(to), weight),
            Some([_, _]) if !from.contains(',') => {
                refuse!(
                    "{} may be a name, or a name and a weight; add {OPT_WEIGHTS}, or write it as text",
                    quoted(&to.to_string())
                )
            }
            _ if to.get("id").is_some_and(is_name) => add(&json::state(&to["id"]), to),
            _ if is_name(to) => add(&json::state(to), &Value::Null),
            _ => refuse!("{} is no name", quoted(&to.to_string())),
        }),
        _ => refuse!("the neighbours of {} are no list", quoted(from)),
    };
    added.map_err(|error| error.map_message(|fault| format!("the neighbours of {}: {fault}", quoted(from))))
}
