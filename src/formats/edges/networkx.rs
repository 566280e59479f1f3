//! Edge lists as NetworkX writes them: a name may be a tuple, and a dictionary may follow, as in `(0, 0) (0, 1) {}`.

use super::sink::{Sink, Way};
use crate::data::numbers::is_number;
use crate::data::{PuzzleError, message, quoted, refuse};

/// Do half of the lines end in a dictionary, or open with two names in brackets?
pub(super) fn is_signed(lines: &[&str]) -> bool {
    let has_tuples = |line: &str| bracketed(line).and_then(|(_, rest)| bracketed(rest)).is_some();
    let is_own = |line: &&&str| !split_dictionary(line).1.is_empty() || has_tuples(line);
    lines.iter().filter(is_own).count() * 2 >= lines.len().max(1)
}

pub(super) fn read(sink: &mut Sink) -> Result<(), PuzzleError> {
    let keys = match sink.options.columns.map(|columns| columns.replace(' ', "")).as_deref() {
        None | Some("1,2") => vec!["weight".to_owned(), "cost".to_owned()],
        Some(columns) => match columns.strip_prefix("1,2,") {
            Some(key) => vec![key.to_owned()],
            None => {
                return Err(sink.fault(&message!("its names are in columns 1 and 2, so {OPT_COLUMNS} takes 1,2,KEY")));
            }
        },
    };
    sink.each_line(|sink, line| {
        let (mut rest, dictionary) = split_dictionary(line);
        let separator = rest.chars().next_back().filter(|_| !dictionary.is_empty()).unwrap_or(' ');
        let mut next = || {
            let cell;
            (cell, rest) = bracketed(rest).or_else(|| rest.split_once(separator)).unwrap_or((rest, ""));
            Some(cell.trim()).filter(|cell| !cell.is_empty())
        };
        match [(); 4].map(|()| next()) {
            [Some(lone), None, ..] => sink.vertex(lone),
            [Some(from), Some(to), third, None] if third.is_none_or(is_number) => {
                let weight = third.or_else(|| keys.iter().find_map(|key| value(dictionary, key)));
                sink.edge([from, to], Way::Unstated, weight)
            }
            _ => refuse!("{} is not two names; put a tab or a comma between names that hold spaces", quoted(line)),
        }
    })
}

/// A line's names with the separator after them, and the dictionary at its end, which may be empty.
fn split_dictionary(line: &str) -> (&str, &str) {
    let split = line.find('{').filter(|_| line.ends_with('}')).map(|at| line.split_at(at));
    let is_dictionary = |text: &str| text == "{}" || text[1..].starts_with(['\'', '"']) && text.contains(':');
    split.filter(|(names, rest)| names.ends_with([' ', '\t', ',', ';']) && is_dictionary(rest)).unwrap_or((line, ""))
}

/// A name in brackets at the start of `text`, and what follows it.
fn bracketed(text: &str) -> Option<(&str, &str)> {
    let close = [('(', ')'), ('[', ']')].into_iter().find(|&(open, _)| text.starts_with(open))?.1;
    let (name, rest) = text.split_at(text.find(close)? + 1);
    let after = rest.trim_start_matches([' ', '\t', ',', ';']);
    let is_nested = name[1..].contains(['(', '[']);
    ((rest.is_empty() || after.len() < rest.len()) && !is_nested).then_some((name, after))
}

fn value<'a>(dictionary: &'a str, key: &str) -> Option<&'a str> {
    let is_key = |text: &str| text.trim_matches([' ', '{', '\'', '"']) == key;
    let (_, value) = dictionary.split(',').filter_map(|item| item.split_once(':')).find(|(own, _)| is_key(own))?;
    Some(value.trim_matches([' ', '}']))
}
