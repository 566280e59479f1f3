//! Adjacency lists: a vertex and then its neighbours on each line, as in `a b c`, `a: b, c` or `a -> b, c`.

use super::rows::find_arrow;
use super::sink::Sink;
use crate::formats::PuzzleError;
use crate::formats::table::{Separator, bare, is_blank, is_comment};

/// Does each of the first lines open with a name and a colon?
pub(super) fn is_signed<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let mut lines = lines.filter(|line| !is_blank(line)).take(100).peekable();
    lines.peek().is_some()
        && lines.all(|line| split_at_colon(line).is_some_and(|(name, _)| !name.contains([',', ';', '\t', '{'])))
}

fn split_at_colon(line: &str) -> Option<(&str, &str)> {
    line.split_once(':').filter(|(_, rest)| rest.is_empty() || rest.starts_with([' ', '\t']))
}

pub(super) fn read(sink: &mut Sink) -> Result<(), PuzzleError> {
    let mut skips = sink.options.skips_first;
    sink.each_line(|sink, line| {
        if is_comment(line) || is_blank(line) || std::mem::take(&mut skips) {
            return Ok(());
        }
        let line = line.split_once(" # ").map_or(line, |(line, _)| line);
        let headed = find_arrow(line).and_then(|arrow| line.split_once(arrow)).or_else(|| split_at_colon(line));
        let list = headed.map_or(line, |(_, list)| list.trim_matches(['[', ']', '{', '}', ' ', ',', ';']));
        let separator =
            Separator::USUAL.into_iter().find(|one| one.cells(list).nth(1).is_some()).unwrap_or(Separator::Space);
        let mut cells = separator.cells(list).filter(|cell| !cell.is_empty());
        let Some(from) = headed.map(|(name, _)| bare(name).into()).or_else(|| cells.next()) else { return Ok(()) };
        sink.vertex(&from)?;
        cells.try_for_each(|to| sink.edge(&from, if headed.is_some() { bare(&to) } else { &to }, None))
    })
}
