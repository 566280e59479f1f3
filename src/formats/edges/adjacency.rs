//! Adjacency lists: a vertex and then its neighbours on each line, as in `a b c`, `a: b, c` or `a -> b, c`.

use super::arrows::{split_at_arrow, without_end};
use super::sink::{Sink, Way};
use crate::data::PuzzleError;
use crate::formats::lines::bare;
use crate::formats::table::{Rows, Separator};

/// Does each line open with a name and a colon?
pub(super) fn is_signed(lines: &[&str]) -> bool {
    let is_name = |name: &str| !name.contains([',', ';', '\t', '{']) && split_at_arrow(name).is_none();
    !lines.is_empty() && lines.iter().all(|line| split_at_colon(line).is_some_and(|(name, _)| is_name(name)))
}

fn split_at_colon(line: &str) -> Option<(&str, &str)> {
    line.split_once(':').filter(|(_, rest)| rest.is_empty() || rest.starts_with([' ', '\t']))
}

/// A line's vertex if it is set apart, the way of its edges, and the list.
fn split(line: &str) -> (Option<&str>, Way, &str) {
    let line = without_end(line);
    match split_at_arrow(line).or_else(|| split_at_colon(line).map(|(name, list)| (name, Way::Unstated, list))) {
        Some((name, way, list)) => (Some(bare(name)), way, list.trim_matches(['[', ']', '{', '}', ' ', '\t'])),
        None => (None, Way::Unstated, line),
    }
}

/// `lines` are the first ones, which show the separator.
pub(super) fn read(sink: &mut Sink, lines: &[&str]) -> Result<(), PuzzleError> {
    let is_used = |mark: &u8| lines.iter().any(|line| split(line).2.contains(char::from(*mark)));
    let separator = b"\t;,".iter().copied().find(is_used).map_or(Separator::Space, Separator::Byte);
    let mut rows = Rows::new(separator, false, sink.budget);
    sink.each_line(|sink, line| {
        let (name, way, list) = split(line);
        let mut names =
            name.into_iter().chain(rows.restart(list, 1).next_row()?.into_iter().flat_map(|row| row.filled()));
        let Some(from) = names.next() else { return Ok(()) };
        sink.vertex(from)?;
        // Python prints its strings in single quotes.
        let unquoted = |to| str::strip_prefix(to, '\'').and_then(|inner| inner.strip_suffix('\'')).unwrap_or(to);
        names.try_for_each(|to| sink.edge([from, unquoted(to)], way, None))
    })
}
