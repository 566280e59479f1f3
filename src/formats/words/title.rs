//! Tells a title, or the header of a single column, from the words below it.

use super::columns::{is_capitalised, is_word_header, is_wordlike};
use crate::formats::Source;
use crate::formats::table::{bare, is_blank, is_comment, is_number};

/// A list of up to this many lines is too short for a title to stand out from the words.
const TINY: usize = 3;

/// How many lines of the sample are a title. A title is underlined, or else it stands above the only blank line near
/// the top and looks unlike the lines below.
pub(super) fn lines<'a>(lines: impl Iterator<Item = &'a str>, sample: &[&str]) -> usize {
    let is_rule = |line: &&str| line.trim().len() >= 3 && line.trim().chars().all(|c| "=-_*~".contains(c));
    let above_last = &sample[..sample.len().saturating_sub(1).min(4)];
    if let Some(rule) = above_last.iter().rposition(is_rule) {
        return rule + 1;
    } else if sample.len() <= TINY && sample.iter().all(|line| is_wordlike(line.trim())) {
        return 0;
    }
    let head: Vec<bool> = lines.filter(|line| !is_comment(line)).take(40).map(is_blank).collect();
    let blocks: Vec<usize> = head.split(|&blank| blank).map(<[bool]>::len).filter(|&lines| lines > 0).collect();
    let mut filled = sample.iter().enumerate().filter(|(_, line)| !is_blank(line));
    let (&[top @ 1..=4, rest], Some((_, title)), Some((_, last))) =
        (&blocks[..], filled.clone().next(), filled.clone().next_back())
    else {
        return 0;
    };
    let (title, last) = (title.trim(), last.trim());
    let cells = |line: &str| line.split([',', ';', '\t', '|', ' ']).filter(|cell| !cell.is_empty()).count();
    let stands_out =
        cells(title) != cells(last) || title.ends_with(':') || is_capitalised(title) && !is_capitalised(last);
    let is_title = stands_out && (rest >= top || cells(last) > cells(title));
    filled.nth(top).filter(|_| is_title).map_or(0, |(first_entry, _)| first_entry)
}

/// Is the first line of a single column its header? `word` may be an entry too, so it must also stand out.
pub(super) fn starts_with_header(sample: &[&str], source: &Source) -> bool {
    let cells: Vec<&str> = sample.iter().map(|line| bare(line)).collect();
    let [first, rest @ ..] = &cells[..] else { return false };
    let letters = |cell: &str| cell.chars().count();
    let has_own_length = rest.iter().all(|cell| letters(cell) != letters(first));
    let is_in_table = source.has_extension("csv") || source.has_extension("tsv");
    if cells.len() <= TINY {
        return is_word_header(first) && is_in_table && has_own_length && !rest.is_empty();
    }
    // A count above words, or a name above numbers.
    let has_own_kind = rest.iter().all(|cell| is_number(cell) != is_number(first));
    let has_own_case = is_capitalised(first) && !rest.iter().any(|cell| is_capitalised(cell));
    let breaks_length = has_own_length && rest.len() >= 8 && rest.iter().all(|cell| letters(cell) == letters(rest[0]));
    let breaks_order = rest.len() >= 20 && rest.is_sorted() && *first > rest[rest.len() / 2];
    has_own_kind || is_word_header(first) && (is_in_table || has_own_case || breaks_length || breaks_order)
}
