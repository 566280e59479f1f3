//! Edges that are written with arrows: `a -> b`, a chain `a -> b <- c`, or with a weight, `a -- b 1.5`.

use super::sink::{Sink, Way};
use crate::data::numbers::is_number;
use crate::data::{PuzzleError, quoted, refuse};

const ARROWS: [(&str, Way); 11] = [
    ("<->", Way::Both),
    ("<=>", Way::Both),
    ("↔", Way::Both),
    ("-->", Way::Forward),
    ("->", Way::Forward),
    ("=>", Way::Forward),
    ("→", Way::Forward),
    ("<--", Way::Backward),
    ("<-", Way::Backward),
    ("←", Way::Backward),
    ("-- ", Way::Both),
];

/// Do half of the lines have an arrow? One that touches a name, in a line with commas or tabs, is part of that name.
/// So is one in a quoted cell.
pub(super) fn is_signed(lines: &[&str]) -> bool {
    let has_arrow = |line: &&&str| {
        let is_apart = |before: &str| before.ends_with([' ', '\t']) || !line.contains([',', '\t']);
        let is_quoted = |before: &str| before.matches('"').count() % 2 == 1 && before.contains([',', ';', '\t']);
        split_at_arrow(line)
            .is_some_and(|(before, _, after)| is_apart(before) && !is_quoted(before) && !after.trim().is_empty())
    };
    lines.iter().filter(has_arrow).count() * 2 >= lines.len().max(1)
}

/// The text before the first arrow, its way, and the text after it. A name in quotes may hold arrows.
pub(super) fn split_at_arrow(text: &str) -> Option<(&str, Way, &str)> {
    let text = text.trim_start();
    let from = text.strip_prefix('"').and_then(|rest| rest.find('"')).map_or(0, |close| close + 2);
    text[from..].match_indices(['<', '-', '=', '↔', '→', '←']).find_map(|(at, _)| {
        let (before, rest) = text.split_at(from + at);
        let (after, way) = ARROWS.iter().find_map(|&(arrow, way)| Some((rest.strip_prefix(arrow)?, way)))?;
        (!before.is_empty()).then_some((before, way, after))
    })
}

pub(super) fn read(sink: &mut Sink) -> Result<(), PuzzleError> {
    // In `Hall -> Room 2` the number may be part of a name. It is a weight if they are wanted, or if all edges have one
    // and no other name holds a space.
    let edges = sink.text.lines(sink.budget).filter_map(|(_, line)| split_at_arrow(without_end(line)));
    let has_spaces = edges.clone().any(|(from, ..)| !from.starts_with('"') && from.trim().contains(' '));
    let has_numbers = || edges.clone().all(|(.., to)| split_weight(to).is_some());
    let are_weights = sink.options.has_weights || !has_spaces && has_numbers();

    sink.each_line(|sink, line| {
        let line = without_end(line);
        let (mut rest, weight) = match split_weight(line) {
            Some((names, weight)) if are_weights && split_at_arrow(names).is_some() => (names, Some(weight)),
            _ => (line, None),
        };
        let mut last = None;
        loop {
            let split = split_at_arrow(rest);
            let name = name(split.map_or(rest, |(before, ..)| before), has_spaces || are_weights && last.is_some())?;
            match last {
                Some((from, way)) => sink.edge([from, name], way, weight)?,
                None => sink.vertex(name)?,
            }
            let Some((_, way, after)) = split else { return Ok(()) };
            (last, rest) = (Some((name, way)), after);
        }
    })
}

/// A line without its comment and its closing punctuation.
pub(super) fn without_end(line: &str) -> &str {
    line.split_once(" # ").map_or(line, |(line, _)| line).trim_end_matches([';', ',', ' '])
}

/// Splits off a number that follows a name.
fn split_weight(text: &str) -> Option<(&str, &str)> {
    let (before, weight) = text.trim().rsplit_once([' ', '\t', ':', '='])?;
    let before = before.trim_end_matches([' ', '\t', ':', '=', ',']);
    let follows_arrow = ARROWS.iter().any(|(arrow, _)| before.ends_with(arrow.trim()));
    (is_number(weight) && !before.is_empty() && !follows_arrow).then_some((before, weight))
}

fn name(text: &str, may_have_spaces: bool) -> Result<&str, String> {
    let text = text.trim();
    if let Some(inner) = ['"', '\''].iter().find_map(|&quote| text.strip_prefix(quote)?.strip_suffix(quote)) {
        return Ok(inner);
    }
    let is_in_brackets = text.starts_with(['(', '[']) && text.matches([')', ']']).count() == 1;
    let is_doubtful = text.contains(['"', '\t', ';', '{', '[']) || text.contains(',') && !is_number(text);
    if text.is_empty() || !is_in_brackets && (is_doubtful || !may_have_spaces && split_weight(text).is_some()) {
        refuse!(
            "{} may not be one name; if it is, put it in quotes. For lists of neighbours, add {OPT_FORMAT} adjacency",
            quoted(text)
        );
    }
    Ok(text)
}
