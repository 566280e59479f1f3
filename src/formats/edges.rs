//! Reads an edge list's file: a table with two names a row, or JSON.

use std::borrow::Cow;

use serde_json::Value;

use crate::formats::costs::CostReader;
use crate::formats::table::{self, Header, MOST_COLUMNS, Separator, is_blank, is_comment, is_number};
use crate::formats::{PuzzleError, Text, counted, json, quoted, refuse};
use crate::{Budget, Cost};

const UNUSED_WEIGHTS: &str = "every edge counts as one move, unless --weights makes the numbers costs";

const HEADERS: [[&str; 2]; 2] = [["source", "target"], ["from", "to"]];
/// How many rows the separator is detected from.
const SAMPLE: usize = 1000;

/// How an edge list is read.
#[derive(Clone, Copy)]
pub(crate) struct EdgeOptions {
    pub skips_first: bool,
    pub has_weights: bool,
}

/// Calls `take` with the ends of each edge and any weight, and with no second name for a lone vertex.
pub(crate) fn read(
    text: &Text,
    EdgeOptions { skips_first: skip_first, has_weights }: EdgeOptions,
    notes: &mut Vec<String>,
    budget: &Budget,
    mut take: impl FnMut(&str, Option<&str>, Option<Cost>) -> Result<(), PuzzleError>,
) -> Result<(), PuzzleError> {
    // `[1,2] [1,3]` is an edge between two names with brackets, so one bracket is not enough.
    let opening = json::unwrapped(&text.body, budget).0.chars().filter(|c| !c.is_whitespace()).take(2);
    if json::looks_like(&text.body, budget) && ["[[", "[{", "{\""].contains(&&*String::from_iter(opening)) {
        return read_json(text, has_weights, notes, budget, take);
    }
    let rows = budget.limit(table::rows(&text.body)).filter(|(_, row)| !is_blank(row) && !is_comment(row.trim_start()));
    if rows.clone().next().is_some_and(|(_, row)| opens_graphviz(row)) {
        refuse!("{} is a Graphviz file; an edge list has two names a line and nothing around them", text.name);
    }
    let header = Header::find(rows.clone().map(|(_, row)| row), &HEADERS);
    // The column headed `weight`, in the header or else in the first row.
    let top = rows.clone().nth(header.map_or(0, |header| header.rows - 1)).map_or("", |(_, row)| table::opening(row));
    let mut separators = header.map(|header| header.separator).into_iter().chain(Separator::USUAL);
    let named_weight = separators
        .find_map(|separator| separator.cells(top).position(|cell| cell.eq_ignore_ascii_case("weight")))
        .filter(|&column| has_weights && (header.is_some() || column > 1));
    let above = header.map_or(usize::from(skip_first || named_weight.is_some()), |header| header.rows);
    if let Some((_, row)) = rows.clone().take(above).last().filter(|_| above > usize::from(skip_first)) {
        notes.push(format!("{}: skipped the header {} and anything above it", text.name, quoted(row.trim())));
    }
    let rows = rows.skip(above);
    // If the names are in the first two columns, forget the header: the rows may use another separator than it does.
    let header = header.filter(|header| header.columns != [0, 1]);
    let sample = rows.clone().map(|(_, row)| table::opening(row.trim()));
    let separator = header.map_or_else(|| separator(sample.clone()), |header| header.separator);
    if above == 0 && has_unknown_header(sample, separator) {
        notes.push(format!("{}: the first line was read as an edge; if it is a header, add --header", text.name));
    }
    let (mut cells, mut costs) = (Vec::<Cow<str>>::new(), CostReader::default());
    let (mut with_more, mut has_numbers) = (0, false);
    for (number, row) in rows {
        let row = if header.is_some() { row } else { row.trim() };
        cells.clear();
        cells.extend(separator.cells(row).take_while(|cell| cell != "#" && !cell.starts_with("# ")).take(MOST_COLUMNS));
        let weight = named_weight.map(|column| cells.get(column).cloned().unwrap_or_default());
        if let Some(Header { columns: [from, to], .. }) = header {
            cells.resize(cells.len().max(from + 1).max(to + 1), Cow::default());
            cells.swap(0, from);
            cells.swap(1, if to == 0 { from } else { to });
        } else if cells.len() > 2 && ["->", "--"].contains(&&*cells[1]) {
            cells.remove(1);
        }
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        match &cells[..] {
            [] => {}
            [lone] => take(lone, None, None)?,
            [from, to, ..] if from.is_empty() || to.is_empty() => {
                return Err(text.fault(number, format!("{} lacks a vertex's name", quoted(row))));
            }
            [_, _, third, more @ ..]
                if separator == Separator::Space && !is_attribute(third) && !(has_weights && more.is_empty()) =>
            {
                let advice = "put a tab or a comma between names that hold spaces, and skip a title with --header";
                return Err(text.fault(number, format!("{} has more than two names; {advice}", quoted(row))));
            }
            [from, to, more @ ..] if has_weights => {
                let third =
                    more.first().map_or("", |third| if third.starts_with('{') { weight_in(row) } else { third });
                let cost = costs.read(weight.as_deref().unwrap_or(third)).map_err(PuzzleError::from);
                cost.and_then(|cost| take(from, Some(to), Some(cost))).map_err(|error| {
                    error.map_message(|fault| text.fault(number, format!("in {}, {fault}", quoted(row))))
                })?;
            }
            [from, to, more @ ..] => {
                with_more += usize::from(!more.is_empty());
                has_numbers = has_numbers || more.iter().any(|cell| is_number(cell) || cell.contains("'weight'"));
                take(from, Some(to), None)?;
            }
        }
    }
    notes.extend(costs.warning(&text.name));
    if with_more > 0 {
        let lines = counted(with_more, "line has", "lines have");
        let advice = if has_numbers { UNUSED_WEIGHTS } else { "every edge counts as one move" };
        notes.push(format!("{}: {lines} more columns, which were ignored; {advice}", text.name));
    }
    Ok(())
}

/// The weight in the dictionary that NetworkX writes after an edge.
fn weight_in(row: &str) -> &str {
    let value = ["'weight':", "\"weight\":"].iter().find_map(|key| row.split_once(key)).map_or("", |(_, value)| value);
    value.split([',', '}']).next().unwrap_or("").trim()
}

/// An array of pairs or of records, which may be the `edges` or `links` of an object.
fn read_json(
    text: &Text,
    has_weights: bool,
    notes: &mut Vec<String>,
    budget: &Budget,
    mut take: impl FnMut(&str, Option<&str>, Option<Cost>) -> Result<(), PuzzleError>,
) -> Result<(), PuzzleError> {
    let (mut costs, mut has_unused_weights) = (CostReader::default(), false);
    let document = json::parse(&text.body, &text.name, budget)?;
    let edges = ["edges", "links"].iter().find_map(|key| document.value.get(key)).unwrap_or(&document.value);
    let Some(edges) = edges.as_array() else { refuse!("{} holds no array of edges", text.name) };
    for (number, edge) in (1..).zip(edges) {
        budget.check_at(number)?;
        let ends = match edge.as_array().map(Vec::as_slice) {
            Some([lone]) => Some((lone, None)),
            Some([from, to, ..]) => Some((from, Some(to))),
            _ => HEADERS.iter().find_map(|[from, to]| Some((edge.get(from)?, Some(edge.get(to)?)))),
        };
        let is_name = |end: &Value| end.is_string() || end.is_number() || end.is_array();
        let Some((from, to)) = ends.filter(|(from, to)| is_name(from) && to.is_none_or(is_name)) else {
            refuse!("{}, edge {number}: {} is not two names", text.name, quoted(&edge.to_string()));
        };
        let weight = edge.get("weight").or_else(|| edge.get(2).map(|third| third.get("weight").unwrap_or(third)));
        has_unused_weights |= !has_weights && weight.is_some_and(Value::is_number);
        let cost = (has_weights && to.is_some()).then(|| costs.read(&weight.map(json::state).unwrap_or_default()));
        let cost = cost.transpose().map_err(|fault| format!("{}, edge {number}: {fault}", text.name))?;
        take(&json::state(from), to.map(json::state).as_deref(), cost)?;
    }
    notes.extend(costs.warning(&text.name));
    notes.extend(has_unused_weights.then(|| format!("{}: its weights were ignored; {UNUSED_WEIGHTS}", text.name)));
    Ok(())
}

fn opens_graphviz(row: &str) -> bool {
    let row = row.trim_start().trim_start_matches("strict ");
    let keyword = row.split([' ', '\t', '{']).next();
    matches!(keyword, Some("graph" | "digraph")) && row.contains('{') && !row.contains(':')
}

/// Is this a weight, or the dictionary that NetworkX writes after an edge?
fn is_attribute(cell: &str) -> bool {
    is_number(cell) || cell.starts_with('{')
}

/// Does the first row hold two words, above rows that hold only numbers?
fn has_unknown_header<'a>(rows: impl Iterator<Item = &'a str>, separator: Separator) -> bool {
    let mut numbers = rows.take(SAMPLE).map(|row| separator.cells(row).take(2).filter(|cell| is_number(cell)).count());
    numbers.next() == Some(0) && numbers.next() == Some(2) && numbers.all(|numbers| numbers > 0)
}

/// The first usual separator that splits at least half of the rows. Rows with a lone vertex are not counted.
fn separator<'a>(rows: impl Iterator<Item = &'a str>) -> Separator {
    let splits = |separator: Separator, row: &str| separator.cells(row).nth(1).is_some();
    let sample: Vec<&str> =
        rows.filter(|row| Separator::USUAL.iter().any(|&one| splits(one, row))).take(SAMPLE).collect();
    // Tabs and spaces may be mixed, and what follows the names may hold commas.
    let is_spaced = |row: &&str| {
        let mut cells = Separator::Space.cells(row);
        cells.by_ref().take(2).all(|name| !name.contains([',', ';', '|']))
            && cells.next().is_none_or(|third| third == "#" || is_attribute(&third) && !row.contains('\t'))
    };
    if sample.iter().all(is_spaced) {
        return Separator::Space;
    }
    // Names such as `0,0` hold a comma themselves, and then a space separates them.
    let is_in_both_names = |separator: Separator, row: &str| {
        let names: Vec<_> = Separator::Space.cells(row).take(3).collect();
        names.len() == 2 && names.iter().all(|name| separator.cells(name).filter(|cell| !cell.is_empty()).count() > 1)
    };
    let is_meant = |&separator: &Separator| {
        sample.iter().filter(|row| splits(separator, row)).count() * 2 >= sample.len()
            && !sample.iter().all(|row| is_in_both_names(separator, row))
    };
    Separator::USUAL.into_iter().find(is_meant).unwrap_or(Separator::Space)
}
