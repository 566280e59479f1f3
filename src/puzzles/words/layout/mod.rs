//! Works out how a word list is laid out, from a sample of the whole file, and hands out its entries.

mod columns;
mod json;

use columns::{Choice, Table};

use crate::Stop;
use crate::engine::watch::Watch;
use crate::text::table::{Separator, bare, is_comment, is_number};
use crate::text::{self, Failure, Source, Text, counted, quoted, refuse};

/// The lines that the layout is judged on: this many from the top, and as many from all over the rest.
const SAMPLE: usize = 1000;

/// Calls `take` with each entry of the list, and adds to `notes` what was left out.
pub(super) fn entries(
    text: &Text,
    source: &Source,
    column: Option<&str>,
    notes: &mut Vec<String>,
    watch: &Watch,
    mut take: impl FnMut(&str) -> Result<(), Stop>,
) -> Result<(), Failure> {
    if text::json::looks_like(&text.body) {
        match text::json::parse(text, watch) {
            Ok(document) => return json::entries(&document.value, &text.name, column, &mut take),
            // `[2024 edition]` is a title.
            Err(Failure::Input(_)) if text.lines().next().is_some_and(|(_, line)| is_bracketed_title(line)) => {}
            Err(failure) => return Err(failure),
        }
    }
    let is_graphbase =
        text.body.starts_with("* ") && sample(text, |line| !line.starts_with('*')).iter().all(is_graphbase_entry);
    let is_data = |line: &str| !(is_comment(line) || line.starts_with("sep=") || is_graphbase && line.starts_with('*'));
    let mut lines = text.body.lines().map(str::trim_ascii_end).filter(|line| !line.is_empty() && is_data(line));
    let sample = sample(text, is_data);
    if is_graphbase && !sample.is_empty() {
        return Ok(lines.try_for_each(|line| take(line.get(..5).unwrap_or(line)))?);
    }
    if is_hunspell(&sample, source) {
        notes.push(format!(
            "{} is a Hunspell dictionary: its stems are used, not the forms that its flags make",
            text.name
        ));
        return Ok(lines.skip(1).try_for_each(|line| take(line.split(['/', '\t']).next().unwrap_or(line).trim()))?);
    }
    let above = title_lines(text, &sample, is_data);
    let body = &sample[above..];
    let mut skip = |count: usize| {
        if count > 0 {
            let (lines, first) = (counted(count, "line", "lines"), quoted(sample[0]));
            notes.push(format!("{}: skipped {lines} of title or header, from {first}", text.name));
        }
        lines.clone().skip(count)
    };
    for separator in Separator::USUAL {
        let Some(table) = Table::split(body, separator) else { continue };
        match table.choose(column, &text.name)? {
            Choice::Column { column, header_rows } => {
                let cell = |line| separator.cells(line).nth(column).unwrap_or_default();
                return Ok(skip(above + header_rows).try_for_each(|line| take(cell(line).trim_end_matches(':')))?);
            }
            Choice::Every { header_rows } => {
                let cells = skip(above + header_rows).flat_map(|line| separator.cells(line));
                return Ok({ cells }.try_for_each(|cell| take(&cell))?);
            }
            Choice::None => {}
        }
    }
    let header = match (column, body.first().map(|line| bare(line))) {
        (Some(name), Some(first)) if name.eq_ignore_ascii_case(first) => true,
        (Some(other), _) if other != "1" => refuse!("{} has one column, and no column {}", text.name, quoted(other)),
        _ => has_lone_header(body, source),
    };
    Ok(skip(above + usize::from(header)).try_for_each(|line| take(line.trim_ascii_start()))?)
}

fn sample<'a>(text: &'a Text, is_data: impl Fn(&str) -> bool + Copy) -> Vec<&'a str> {
    let data =
        |part: &'a str| part.lines().map(str::trim_ascii_end).filter(move |line| !line.is_empty() && is_data(line));
    let mut sample: Vec<&str> = data(&text.body).take(SAMPLE).collect();
    let mut end = sample.last().map_or(0, |last| last.as_ptr().addr() + last.len() - text.body.as_ptr().addr());
    let stride = (text.body.len() - end) / SAMPLE;
    while let Some(newline) = text.body.as_bytes().get(end + stride..).and_then(|rest| memchr::memchr(b'\n', rest)) {
        let Some(line) = data(&text.body[end + stride + newline..]).next() else { break };
        end = line.as_ptr().addr() + line.len() - text.body.as_ptr().addr();
        sample.push(line);
    }
    sample
}

fn is_bracketed_title(line: &str) -> bool {
    line.starts_with('[') && !line.contains(['"', '{', ',']) && line.contains(char::is_alphabetic)
}

/// Five letters, then perhaps a mark of how common the word is and its counts.
fn is_graphbase_entry(line: &&str) -> bool {
    line.split_at_checked(5).is_some_and(|(word, rest)| {
        word.bytes().all(|byte| byte.is_ascii_alphabetic())
            && rest.bytes().all(|byte| b"*+ ,0123456789".contains(&byte))
    })
}

/// A count, then stems that may have `/flags`.
fn is_hunspell(sample: &[&str], source: &Source) -> bool {
    let has_count = sample.first().is_some_and(|first| first.trim().parse::<u64>().is_ok());
    has_count
        && (source.has_extension("dic") || sample.iter().filter(|line| line.contains('/')).count() * 20 >= sample.len())
}

/// How many lines at the top are set apart as a title: underlined, or above the file's only gap and unlike the rest.
fn title_lines(text: &Text, sample: &[&str], is_data: impl Fn(&str) -> bool) -> usize {
    let is_rule = |line: &&str| line.trim().len() >= 3 && line.trim().chars().all(|c| "=-_*~".contains(c));
    if let Some(rule) = sample.iter().take(4).rposition(is_rule) {
        return rule + 1;
    }
    let is_blank = |line: &str| line.trim_matches([',', ';', '\t', ' ']).is_empty();
    let lines = text.body.lines().skip_while(|line| is_blank(line) || !is_data(line)).filter(|line| is_data(line));
    let head: Vec<bool> = lines.take(40).map(is_blank).collect();
    let blocks: Vec<usize> = head.split(|&blank| blank).map(<[bool]>::len).filter(|&lines| lines > 0).collect();
    let [top @ 1..=4, rest] = blocks[..] else { return 0 };
    let cells = |line: &str| line.split([',', ';', '\t', '|', ' ']).filter(|cell| !cell.is_empty()).count();
    let (title, last) = (sample[0].trim(), sample[sample.len() - 1].trim());
    let is_capitalised = |line: &str| line.starts_with(char::is_uppercase) && line.contains(char::is_lowercase);
    let stands_out =
        cells(title) != cells(last) || title.ends_with(':') || is_capitalised(title) && !is_capitalised(last);
    if stands_out && (rest >= top || cells(last) > cells(title)) { top } else { 0 }
}

/// Is the first line of a single column its header? `word` is also a word, so it takes more than the name.
fn has_lone_header(body: &[&str], source: &Source) -> bool {
    let cells: Vec<&str> = body.iter().map(|line| bare(line)).collect();
    let [first, rest @ ..] = &cells[..] else { return false };
    if rest.len() >= 3
        && is_number(first) != is_number(rest[0])
        && rest.iter().all(|cell| is_number(cell) != is_number(first))
    {
        return true;
    }
    let letters = |cell: &str| cell.chars().count();
    columns::names_words(first)
        && (source.has_extension("csv")
            || source.has_extension("tsv")
            || first.starts_with(char::is_uppercase) && !rest.iter().any(|cell| cell.starts_with(char::is_uppercase))
            || rest.len() >= 3
                && rest.iter().all(|cell| letters(cell) == letters(rest[0]) && letters(cell) != letters(first))
            || rest.len() >= 20 && rest.is_sorted() && *first > rest[rest.len() / 2])
}
