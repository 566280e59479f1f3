//! Files that would pass for a list of edges, and may be something else.

use crate::Budget;
use crate::data::numbers::is_number;
use crate::data::refuse;
use crate::formats::Text;
use crate::formats::lines::{is_blank, is_comment};
use crate::formats::table::Row;

/// The name of a well-known format that has no reader here.
pub(super) fn unread_format(lines: &[&str]) -> Option<&'static str> {
    let mut lines = lines.iter().skip_while(|line| line.starts_with("Creator ") || line.starts_with("Version "));
    let first = lines.next()?.trim_start_matches("strict ");
    let (keyword, rest) = first.split_at(first.find([' ', '\t', '{', '[']).unwrap_or(first.len()));
    let next = if rest.trim().is_empty() { lines.clone().next().unwrap_or(&"") } else { rest.trim() };
    let is_gexf = first.contains("<gexf") || lines.take(3).any(|line| line.contains("<gexf"));
    Some(match keyword {
        "graph" if next.starts_with('[') => "GML",
        "graph" | "digraph" if next.contains('{') && !next.contains(':') => "Graphviz",
        "<?xml" | "<gexf" | "<gexf>" if is_gexf => "GEXF",
        "<?xml" | "<graphml" | "<graphml>" => "GraphML or other XML",
        "LEDA.GRAPH" => "LEDA",
        "dl" | "DL" if next.to_lowercase().replace(' ', "").starts_with("n=") => "UCINET DL",
        "nodedef>" | "nodedef>name" => "GUESS GDF",
        _ if keyword.starts_with(">>graph6") || keyword.starts_with(">>sparse6") => "graph6",
        _ => return None,
    })
}

/// Refuses rows that are also a matrix, or lists of neighbours.
pub(super) fn check_rows(header: Option<&Row>, rows: &[Row]) -> Result<(), String> {
    let size = rows.first().map_or(0, Row::len);
    let is_even = size > 2 && rows.iter().all(|row| row.len() == size);
    let is_labelled = |header: &Row| rows.len() > 1 && rows.iter().map(|row| row.get(0)).eq(header.cells().skip(1));
    let is_matrix = || {
        let has_empty_diagonal = (0..).zip(rows).all(|(place, row)| row.get(place).parse() == Ok(0.0));
        let is_square = rows.len() == size && (size > 3 || has_empty_diagonal) || size > 16;
        is_square && rows.iter().flat_map(Row::cells).all(is_number)
    };
    let lists =
        |from: &str, to: &str| rows.iter().any(|row| row.get(0) == from && row.cells().skip(1).any(|c| c == to));
    let is_mutual = |row: &Row| row.cells().skip(1).all(|to| to != row.get(0) && lists(to, row.get(0)));
    if header.map_or(is_even && is_matrix(), is_labelled) {
        refuse!(
            "it may be an adjacency matrix or a list of edges; say which with {OPT_FORMAT} matrix or {OPT_COLUMNS} 1,2"
        );
    } else if header.is_none() && is_even && rows.iter().all(is_mutual) {
        refuse!(
            "its rows may be lists of neighbours or edges; say which with {OPT_FORMAT} adjacency or {OPT_COLUMNS} 1,2"
        );
    }
    Ok(())
}

/// Says whether the first row holds the counts of vertices and edges. It is an error if the row may also be an edge.
pub(super) fn opens_with_counts(text: &Text, rows: &[Row], budget: &Budget) -> Result<bool, String> {
    let Some((first, below)) = rows.split_first() else { return Ok(false) };
    let Ok(numbers) = Result::<Vec<usize>, _>::from_iter(first.filled().map(str::parse)) else { return Ok(false) };
    let lines = || budget.limit(text.body.lines().skip(first.line)).filter(|line| !is_comment(line));
    if is_metis(&numbers, lines()) {
        refuse!(
            "it is a METIS graph, which is not read; save it as an edge list. If it is one already, add {OPT_HEADER} to \
             skip its first line, or {OPT_COLUMNS} 1,2 to keep it"
        );
    }
    let (&[vertices, edges] | &[vertices, _, edges]) = &numbers[..] else { return Ok(false) };
    let is_vertex = |name: &str| !name.is_empty() && !name.parse().is_ok_and(|number: usize| number > vertices);
    let are_counts = numbers[numbers.len() - 2] == vertices
        && !below.is_empty()
        && below.iter().all(|row| is_vertex(row.get(0)) && is_vertex(row.get(1)))
        && lines().filter(|line| !is_blank(line)).take(edges.saturating_add(1)).count() == edges;
    if are_counts && below[0].filled().count() == numbers.len() && is_number(below[0].get(0)) {
        refuse!(
            "its first line may be the counts of vertices and edges, or an edge; add {OPT_HEADER} to skip it, or {OPT_COLUMNS} \
             1,2 to keep it"
        );
    }
    Ok(are_counts)
}

/// METIS has its sizes, and then a line for each vertex with the neighbours. So each edge is listed twice.
///
/// A third size has a digit each for vertex sizes, vertex weights and edge weights. A fourth counts the vertex weights.
fn is_metis<'a>(sizes: &[usize], mut lines: impl Iterator<Item = &'a str> + Clone) -> bool {
    let (&[vertices @ (1..), edges @ (1..), ..], digits @ (0 | 1 | 10 | 11 | 100 | 101 | 110 | 111)) =
        (sizes, sizes.get(2).copied().unwrap_or(0))
    else {
        return false;
    };
    let of_vertex = (digits / 100).saturating_add((digits / 10 % 10) * sizes.get(3).unwrap_or(&1));
    let expected = vertices.saturating_mul(of_vertex).saturating_add(edges.saturating_mul(2 + 2 * (digits % 10)));
    let cells = lines.clone().map(|line| line.split_whitespace().count());
    lines.nth(vertices - 1).is_some() && lines.all(is_blank) && cells.sum::<usize>() == expected
}
