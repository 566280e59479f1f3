//! DIMACS: `p edge 5 4` gives the vertices and edges, `e 1 2` is an edge, `a 1 2 7` an arc, and `c` opens a comment.

use super::sink::{Sink, Way, check_declared};
use crate::data::{PuzzleError, quoted, refuse};

/// The problems that are a graph and no more, from the DIMACS and PACE challenges.
const GRAPHS: [&str; 10] = ["sp", "edge", "edges", "col", "clq", "tw", "td", "tdp", "ds", "cep"];

pub(super) fn is_signed(lines: &[&str]) -> bool {
    let Some(line) = lines.iter().find(|line| !is_remark(line)) else { return false };
    matches!(words(line), [Some("p"), Some(kind), Some(size), Some(_), ..]
        if kind.starts_with(char::is_alphabetic) && size.parse::<u64>().is_ok())
}

fn is_remark(line: &str) -> bool {
    line.split_whitespace().next() == Some("c")
}

fn words(line: &str) -> [Option<&str>; 5] {
    let mut words = line.split_whitespace();
    [(); 5].map(|()| words.next())
}

pub(super) fn read(sink: &mut Sink) -> Result<(), PuzzleError> {
    let mut declared: Option<(u64, u64, bool)> = None;
    sink.each_line(|sink, line| {
        match (declared, words(line)) {
            (_, [Some("c"), ..]) => {}
            (None, [Some("p"), Some(kind), ..]) if !GRAPHS.contains(&kind) => refuse!(
                "{} is a DIMACS problem of another kind, such as a flow, and is not read; \"p sp\" and \"p edge\" are",
                quoted(line)
            ),
            (None, [Some("p"), Some(kind), Some(vertices), Some(edges), None]) => {
                let [Ok(vertices), Ok(edges)] = [vertices, edges].map(str::parse) else {
                    refuse!("{} does not give the vertices and edges", quoted(line));
                };
                declared = Some((check_declared(vertices)?, edges, kind == "sp"));
            }
            (None, _) => refuse!("{} is no DIMACS line \"p\"", quoted(line)),
            // These describe a vertex, or how the graph was made.
            (_, [Some("n" | "v" | "d" | "x"), ..]) => {}
            (Some((vertices, ..)), [Some(kind @ ("a" | "e")), Some(from), Some(to), weight, None]) => {
                sink.numbered_edge([from, to], vertices, if kind == "a" { Way::Forward } else { Way::Both }, weight)?;
            }
            // The PACE challenges leave the letter out.
            (Some((vertices, _, false)), [Some(from), Some(to), None, ..]) => {
                sink.numbered_edge([from, to], vertices, Way::Both, None)?;
            }
            _ => refuse!("{} is no DIMACS edge", quoted(line)),
        }
        Ok(())
    })?;
    let Some((vertices, edges, has_arcs)) = declared else { refuse!("{} has no DIMACS line \"p\"", sink.text.name) };
    // Some files count an edge from both its ends.
    sink.declared(vertices, edges, !has_arcs)
}
