//! DIMACS: `p edge 5 4` gives the vertices and edges, `e 1 2` is an edge, `a 1 2 7` an arc, and `c` opens a comment.

use super::sink::{Sink, check_declared};
use crate::formats::table::is_comment;
use crate::formats::{PuzzleError, quoted, refuse};

pub(super) fn is_signed<'a>(mut lines: impl Iterator<Item = &'a str>) -> bool {
    lines.find(|line| !is_remark(line)).is_some_and(|line| sizes(line).is_some())
}

fn is_remark(line: &str) -> bool {
    line.split_whitespace().next() == Some("c") || is_comment(line)
}

/// The vertices and edges of a problem line.
fn sizes(line: &str) -> Option<[u64; 2]> {
    let cells = Vec::from_iter(line.split_whitespace().take(5));
    let ["p", kind, vertices, edges] = cells[..] else { return None };
    kind.starts_with(char::is_alphabetic).then_some([vertices.parse().ok()?, edges.parse().ok()?])
}

pub(super) fn read(sink: &mut Sink) -> Result<(), PuzzleError> {
    let mut declared: Option<[u64; 2]> = None;
    sink.each_line(|sink, line| {
        let mut cells = line.split_whitespace();
        match (declared, [(); 4].map(|()| cells.next())) {
            _ if is_remark(line) => {}
            (None, _) => {
                let [vertices, edges] =
                    sizes(line).ok_or_else(|| format!("{} is no DIMACS line \"p\"", quoted(line)))?;
                declared = Some([check_declared(vertices)?, edges]);
            }
            // These describe a vertex, or how the graph was made.
            (_, [Some("n" | "v" | "d" | "x"), ..]) => {}
            (Some([vertices, _]), [Some(kind @ ("a" | "e")), Some(from), Some(to), weight]) => {
                sink.set_arcs(kind == "a");
                sink.numbered_edge([from, to], vertices, weight)?;
            }
            // The PACE challenges leave the letter out.
            (Some([vertices, _]), [Some(from), Some(to), None, _]) => sink.numbered_edge([from, to], vertices, None)?,
            _ => refuse!("{} is no DIMACS edge", quoted(line)),
        }
        Ok(())
    })?;
    let Some([vertices, edges]) = declared else { refuse!("{} has no DIMACS line \"p\"", sink.text.name) };
    sink.expect_edges(edges);
    sink.declare_vertices(vertices)
}
