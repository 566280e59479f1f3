//! Edge lists: two names a row, or one for a lone vertex. SNAP's and KONECT's comments say whether edges are directed.

use std::borrow::Cow;

use super::rows::{SAMPLE, Split, is_attribute};
use super::sink::Sink;
use crate::formats::table::{self, HEADER_ROWS, Header, Separator, is_blank, is_comment, is_number};
use crate::formats::{PuzzleError, counted, literal, quoted, refuse};

pub(super) const HEADERS: [[&str; 2]; 2] = [["source", "target"], ["from", "to"]];
pub(super) const MORE_COLUMNS: &str = "they may be costs (use --weights), further neighbours (use --format adjacency), \
                                       or a relation or the real names (use --columns A,B)";

/// Where the names and the weight are.
struct Layout {
    /// The rows of title and header.
    above: usize,
    split: Split,
    /// Are the columns known from a header, or from the user?
    is_named: bool,
    names: [usize; 2],
    weight: Option<usize>,
}

pub(super) fn read(sink: &mut Sink) -> Result<(), PuzzleError> {
    let (text, budget) = (sink.text, sink.budget);
    let is_bipartite = read_comments(sink);
    let rows = budget.limit(table::rows(&text.body)).filter(|(_, row)| !is_blank(row) && !is_comment(row.trim_start()));
    let openings = rows.clone().map(|(_, row)| table::opening(row));
    let mut layout = Layout::detect(sink, openings.clone())?;
    if let Some(array) = literal::array(&text.body, budget).filter(|&array| is_array(array, layout.split, sink)) {
        return literal::rows(array, &text.name, budget, |row| {
            add_row(sink, &layout, &Vec::from_iter(row.iter().map(Cow::from)), 2, "").map(drop)
        });
    }
    if layout.above == 0 {
        layout.above = usize::from(judge_first_row(sink, layout.split, openings));
    }

    let (mut cells, mut with_more) = (Vec::new(), 0);
    for (number, row) in rows.skip(layout.above) {
        let row = if layout.names == [0, 1] { row.trim() } else { row };
        let chain = layout.split.cells(row, &mut cells);
        if let Some(right) = cells.get_mut(1).filter(|_| is_bipartite) {
            right.to_mut().push('\'');
        }
        let added = add_row(sink, &layout, &cells, chain, row);
        with_more += usize::from(added.map_err(|error| error.map_message(|fault| text.fault(number, fault)))?);
    }
    if with_more > 0 {
        sink.warn(format!(
            "{} more columns, which were ignored; {MORE_COLUMNS}",
            counted(with_more, "line has", "lines have")
        ));
    }
    Ok(())
}

/// Adds a row whose first `chain` cells are names, unless the layout names others. Says whether cells were ignored.
fn add_row(sink: &mut Sink, layout: &Layout, cells: &[Cow<str>], chain: usize, row: &str) -> Result<bool, PuzzleError> {
    let cell = |column: usize| cells.get(column).map_or("", |cell| cell);
    let ([from, to], more) = (layout.names.map(cell), cells.get(chain..).unwrap_or_default());
    let (third, has_weights) = (cell(chain), sink.options.has_weights);
    let has_more = !layout.is_named && more.iter().any(|cell| !cell.is_empty() && cell != "{}");
    if to.is_empty() && !has_more && !from.is_empty() {
        return sink.vertex(from).map(|()| false);
    } else if from.is_empty() || to.is_empty() {
        return if cells.iter().all(|cell| cell.is_empty()) {
            Ok(false)
        } else {
            refuse!("{} lacks a vertex's name", quoted(row))
        };
    } else if has_more
        && layout.split == Split::At(Separator::Space)
        && !is_attribute(third)
        && !(has_weights && more.len() == 1)
    {
        refuse!(
            "{} has more than two names; put a tab or a comma between names that hold spaces, skip a title with \
             --header, read lists of neighbours with --format adjacency, or pick two with --columns",
            quoted(row)
        );
    }
    let is_dictionary = third.starts_with('{');
    let weight = match layout.weight {
        Some(column) => Some(cell(column)),
        None if is_dictionary => weight_in(row),
        // It is in the first column that holds no name.
        None => (0..)
            .find(|column| !layout.names.contains(column) && (chain == 2 || *column >= chain))
            .map(cell)
            .filter(|_| has_weights),
    };
    let in_row = |error: PuzzleError| error.map_message(|fault| format!("in {}, {fault}", quoted(row)));
    sink.edge(from, to, weight).map_err(in_row)?;
    (2..chain).try_for_each(|next| sink.edge(cell(next - 1), cell(next), weight)).map_err(in_row)?;
    Ok(has_more && !has_weights && !is_dictionary)
}

impl Layout {
    fn detect<'a>(sink: &mut Sink, rows: impl Iterator<Item = &'a str> + Clone) -> Result<Self, PuzzleError> {
        let (options, header) = (sink.options, Header::find(rows.clone(), &HEADERS));
        // The column headed `weight`, in the header or else in the first row.
        let top = rows.clone().nth(header.map_or(0, |header| header.rows - 1)).unwrap_or("");
        let mut separators = header.map(|header| header.separator).into_iter().chain(Separator::USUAL);
        let weight = separators
            .find_map(|separator| separator.cells(top).position(|cell| cell.eq_ignore_ascii_case("weight")))
            .filter(|&column| header.is_some() || options.has_weights && column > 1);
        let above = header.map_or(usize::from(options.skips_first || weight.is_some()), |header| header.rows);
        // If the names are in the first two columns, the rows may use another separator than the header does.
        let split = match header.filter(|header| header.columns != [0, 1]) {
            Some(header) => Split::At(header.separator),
            None => Split::detect(rows.clone().skip(above).map(str::trim)),
        };
        let names = header.map_or([0, 1], |header| header.columns);
        let mut layout = Self { above, split, is_named: header.is_some_and(|header| header.width > 2), names, weight };
        if let Some(columns) = options.columns {
            layout.choose(columns, rows.clone(), &sink.text.name)?;
        }
        // A first row that is known by its names holds no data.
        let is_plain = layout.above == 1
            && (options.skips_first
                || options.columns.is_some()
                || top.to_lowercase().contains("source")
                || weight.is_some());
        if let Some(row) = rows.take(layout.above).last().filter(|_| !is_plain) {
            sink.warn(format!("skipped the header {} and anything above it", quoted(row.trim())));
        }
        Ok(layout)
    }

    /// Takes the columns that the user named, by their headers or their numbers from 1.
    fn choose<'a>(
        &mut self,
        columns: &str,
        rows: impl Iterator<Item = &'a str> + Clone,
        file: &str,
    ) -> Result<(), String> {
        let wanted = Vec::from_iter(columns.split(',').map(str::trim));
        if !(2..=3).contains(&wanted.len()) {
            refuse!(
                "--columns takes two columns for the names and perhaps one for the weight, not {}",
                quoted(columns)
            );
        }
        let by_number = |column: &str| column.parse::<usize>().ok()?.checked_sub(1);
        let mut places: Option<Vec<usize>> = wanted.iter().map(|column| by_number(column)).collect();
        let headers = (1..)
            .zip(rows.clone().take(HEADER_ROWS))
            .flat_map(|row| Separator::USUAL.map(|separator| (row, separator)));
        for ((above, row), separator) in headers {
            let by_name =
                |column: &str| separator.cells(row).position(|cell| cell.to_lowercase() == column.to_lowercase());
            if places.is_none() {
                places = wanted.iter().map(|column| by_number(column).or_else(|| by_name(column))).collect();
                (self.above, self.split) = (above, Split::At(separator));
            }
        }
        let Some(places) = places else {
            refuse!(
                "{file} has no columns {}; it opens with {}",
                quoted(columns),
                quoted(rows.clone().next().unwrap_or(""))
            );
        };
        let mut cells = Vec::new();
        let width =
            rows.skip(self.above).take(SAMPLE).map(|row| (self.split.cells(row, &mut cells), cells.len()).1).max();
        if let Some((last, width)) = places.iter().max().zip(width).filter(|(last, width)| *last >= width) {
            refuse!("{file} has columns 1 to {width}, and no column {}", last + 1);
        }
        (self.is_named, self.names, self.weight) =
            (true, [places[0], places[1]], places.get(2).copied().or(self.weight));
        Ok(())
    }
}

/// Believes what SNAP and KONECT say above the edges. Returns whether the two columns number separate sets of vertices.
fn read_comments(sink: &mut Sink) -> bool {
    let lines =
        sink.text.lines(sink.budget).map(|(_, line)| line).take_while(|line| is_comment(line)).take(HEADER_ROWS);
    let openings = lines.map(|line| Vec::from_iter(line.split_whitespace().take(3)).join(" ").to_lowercase() + " ");
    let mut is_bipartite = false;
    for opening in Vec::from_iter(openings) {
        let opens = |starts: &[&str]| starts.iter().any(|start| opening.starts_with(start));
        if opens(&["# directed graph", "% asym "]) {
            sink.believe(true);
        } else if opens(&["# undirected graph", "% sym "]) {
            sink.believe(false);
        } else if opens(&["% bip "]) {
            sink.warn("it is bipartite, and numbers each side from 1, so those of its second column are named 1', 2' and so on");
            is_bipartite = true;
        }
    }
    is_bipartite
}

/// Is this a list of tuples from a program, and not rows whose names are in brackets?
fn is_array(array: &str, split: Split, sink: &Sink) -> bool {
    let is_nested = array[1..].trim_start().starts_with(['(', '[', '{']);
    let first_row = array.lines().next().unwrap_or("").trim_end_matches([',', ' ']);
    literal::value(&sink.text.body, sink.budget).1
        || is_nested
        || split == Split::At(Separator::Byte(b','))
            && first_row.ends_with([')', ']', '}'])
            && first_row.matches(['(', '[', '{']).count() == 1
}

/// Says whether the first row is surely the counts of vertices and edges. It warns if it may be those, or a header.
fn judge_first_row<'a>(sink: &mut Sink, split: Split, rows: impl Iterator<Item = &'a str> + Clone) -> bool {
    let cells_of = |row: &'a str| {
        let mut cells = Vec::new();
        split.cells(row.trim(), &mut cells);
        cells.retain(|cell| !cell.is_empty());
        cells
    };
    let (mut sample, below) = (rows.clone().take(SAMPLE).map(cells_of), rows.skip(1));
    let (Some(first), Some(second)) = (sample.next(), sample.next()) else { return false };
    let numeric = |cells: &[Cow<str>]| cells.iter().take(2).filter(|cell| is_number(cell)).count();
    let counts: Option<Vec<u64>> = first.iter().map(|cell| cell.parse().ok()).collect();
    match counts.as_deref() {
        Some(&[vertices, edges] | &[vertices, _, edges])
            if below.clone().take((edges as usize).saturating_add(1)).count() as u64 == edges =>
        {
            let is_within = |cells: Vec<Cow<str>>| {
                cells.iter().take(2).all(|cell| !cell.parse().is_ok_and(|own: u64| own > vertices))
            };
            let are_counts = below.take(SAMPLE).map(cells_of).all(is_within);
            let is_sure = are_counts && (first.len() != second.len() && second.len() > 1 || numeric(&second) == 0);
            if is_sure {
                sink.warn("skipped the first line, which holds the counts of vertices and edges");
            } else if are_counts {
                sink.warn(
                    "the first line was read as an edge; if it holds the counts of vertices and edges, add --header",
                );
            }
            return is_sure;
        }
        _ if numeric(&first) == 0 && numeric(&second) == 2 && sample.all(|cells| numeric(&cells) > 0) => {
            sink.warn("the first line was read as an edge; if it is a header, add --header");
        }
        _ => {}
    }
    false
}

/// The weight in the dictionary that NetworkX writes after an edge.
fn weight_in(row: &str) -> Option<&str> {
    let (_, value) = ["'weight':", "\"weight\":"].iter().find_map(|key| row.split_once(key))?;
    value.split([',', '}']).next().map(str::trim)
}
