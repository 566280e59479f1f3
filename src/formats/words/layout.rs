//! Works out how a word list is laid out, from a sample of the whole file, and hands out its entries.

use super::columns::{Choice, SAMPLE, Table};
use super::{json, literal, title};
use crate::formats::table::{self, Separator, bare, is_comment};
use crate::formats::{PuzzleError, Source, Text, counted, quoted, refuse};
use crate::{Budget, Stop};

/// The usual separators, and those of `word=count` and `word: meaning`. Spaces come last, as any cell may hold them.
const SEPARATORS: [Separator; 7] = {
    use Separator::{Byte, Space};
    [Byte(b'\t'), Byte(b';'), Byte(b','), Byte(b'|'), Byte(b'='), Byte(b':'), Space]
};

/// Calls `take` with each entry of the list, and adds to `notes` what was left out.
pub(super) fn entries(
    text: &Text,
    source: &Source,
    column: Option<&str>,
    notes: &mut Vec<String>,
    budget: &Budget,
    mut take: impl FnMut(&str) -> Result<(), Stop>,
) -> Result<(), PuzzleError> {
    if crate::formats::json::looks_like(&text.body, budget) {
        match crate::formats::json::parse(&text.body, &text.name, budget) {
            Ok(document) => return json::entries(&document.value, &text.name, column, &mut take),
            // `[2024 edition]` is a title.
            Err(PuzzleError::Input(_))
                if text.lines(budget).next().is_some_and(|(_, line)| is_bracketed_title(line)) => {}
            Err(failure) => return Err(failure),
        }
    }
    if let Some(array) = literal::array(&text.body, budget) {
        return literal::entries(array, &text.name, &mut take);
    }
    let mut lines = data(budget.limit(text.body.lines()));
    if is_graphbase(text, budget) {
        return Ok(lines
            .filter(|line| !line.starts_with('*'))
            .try_for_each(|line| take(line.get(..5).unwrap_or(line)))?);
    }
    let sample: Vec<&str> = sample(&text.body, budget).into_iter().map(table::opening).collect();
    if is_hunspell(&sample, source) {
        notes.push(format!(
            "{} is a Hunspell dictionary: its stems are used, not the forms that its flags make",
            text.name
        ));
        return Ok(lines.skip(1).try_for_each(|line| take(hunspell_stem(line)))?);
    }
    let above = title::lines(budget.limit(text.body.lines()), &sample);
    let body = &sample[above..];
    let mut noted = |skipped: usize| {
        if skipped > 0 {
            let (lines, first) = (counted(skipped, "line", "lines"), quoted(sample[0]));
            notes.push(format!("{}: skipped {lines} of title or header, from {first}", text.name));
        }
        skipped
    };
    for separator in SEPARATORS {
        budget.check()?;
        let Some(table) = Table::split(body, separator) else { continue };
        let Some(Choice { header_rows, columns }) = table.choose(column, &text.name)? else { continue };
        let rows = data(budget.limit(table::rows(&text.body)).map(|(_, row)| row)).skip(noted(above + header_rows));
        let mut cells = rows.flat_map(|row| separator.cells(row).take(columns.end).skip(columns.start));
        return Ok(cells.try_for_each(|cell| take(&cell))?);
    }
    let has_header = match (column, body.first().map(|line| bare(line))) {
        (Some(name), Some(first)) if name.to_lowercase() == first.to_lowercase() => true,
        (Some(other), _) if other != "1" => refuse!("{} has one column, and no column {}", text.name, quoted(other)),
        _ => title::starts_with_header(body, source),
    };
    lines.by_ref().take(noted(above + usize::from(has_header))).for_each(drop);
    Ok(lines.try_for_each(|line| take(line.trim_ascii_start()))?)
}

/// Leaves out empty lines and comments.
fn data<'a>(lines: impl Iterator<Item = &'a str>) -> impl Iterator<Item = &'a str> {
    lines.map(str::trim_ascii_end).filter(|line| !line.is_empty() && !is_comment(line))
}

/// The rows that the layout is detected from: [`SAMPLE`] from the top, and as many spread evenly over the rest.
fn sample<'a>(body: &'a str, budget: &Budget) -> Vec<&'a str> {
    let end_of = |row: &str| row.as_ptr().addr() + row.len() - body.as_ptr().addr();
    let rows_from = |start: usize| data(budget.limit(table::rows(&body[start..])).map(|(_, row)| row));
    let mut sample: Vec<&str> = rows_from(0).take(SAMPLE).collect();
    let Some(mut end) = sample.get(SAMPLE - 1).map(|last| end_of(last)) else { return sample };
    let stride = (body.len() - end) / SAMPLE;
    while let Some(newline) = body.as_bytes().get(end + stride..).and_then(|rest| memchr::memchr(b'\n', rest))
        && let Some(row) = rows_from(end + stride + newline).next()
    {
        end = end_of(row);
        sample.push(row);
    }
    sample
}

fn is_bracketed_title(line: &str) -> bool {
    line.starts_with('[') && !line.contains(['"', '{', ',']) && line.contains(char::is_alphabetic)
}

/// Is this the Stanford GraphBase's `words.dat`? It has comments that open with `*`, and then five letters a line,
/// perhaps followed by a mark and counts that say how common the word is.
fn is_graphbase(text: &Text, budget: &Budget) -> bool {
    let is_entry = |line: &str| {
        line.split_at_checked(5).is_some_and(|(word, rest)| {
            word.bytes().all(|byte| byte.is_ascii_alphabetic())
                && rest.bytes().all(|byte| b"*+ ,0123456789".contains(&byte))
        })
    };
    let entries = || data(budget.limit(text.body.lines())).filter(|line| !line.starts_with('*')).take(SAMPLE);
    text.body.starts_with("* ") && entries().next().is_some() && entries().all(is_entry)
}

/// Is this a Hunspell dictionary? It has a count, then stems that may have `/flags`.
fn is_hunspell(sample: &[&str], source: &Source) -> bool {
    let has_count = sample.first().is_some_and(|first| first.trim().parse::<u64>().is_ok());
    has_count
        && (source.has_extension("dic") || sample.iter().filter(|line| line.contains('/')).count() * 20 >= sample.len())
}

/// What stands before the flags, and before fields such as `po:noun`.
fn hunspell_stem(line: &str) -> &str {
    let stem = line.split(['/', '\t']).next().unwrap_or(line).trim();
    stem.split_once(' ').filter(|(_, fields)| fields.get(2..3) == Some(":")).map_or(stem, |(stem, _)| stem)
}
