//! Works out how a word list is laid out, from a sample of the whole file, and hands out its entries.

use super::columns::{Choice, SAMPLE, Table};
use super::{hunspell, json, title};
use crate::formats::literal;
use crate::formats::table::{self, Separator, bare, is_comment};
use crate::formats::{PuzzleError, Source, Text, counted, quoted, refuse};
use crate::{Budget, Stop};

/// The usual separators, and those of `word=count` and `word: meaning`. Spaces come last, as any cell may hold them.
const SEPARATORS: [Separator; 7] = {
    use Separator::{Byte, Space};
    [Byte(b'\t'), Byte(b';'), Byte(b','), Byte(b'|'), Byte(b'='), Byte(b':'), Space]
};

#[derive(Clone, Copy, PartialEq)]
enum Format {
    /// One entry a line, with no title or header.
    Lines,
    /// Every word of every line.
    Text,
    Table,
    Json,
    Hunspell,
}

const FORMATS: [(&str, Format); 5] = [
    ("lines", Format::Lines),
    ("text", Format::Text),
    ("table", Format::Table),
    ("json", Format::Json),
    ("hunspell", Format::Hunspell),
];

/// Calls `take` with each entry of the list, and adds to `notes` what was left out.
pub(super) fn entries(
    text: &Text,
    source: &Source,
    column: Option<&str>,
    notes: &mut Vec<String>,
    budget: &Budget,
    mut take: impl FnMut(&str) -> Result<(), Stop>,
) -> Result<(), PuzzleError> {
    let (format, mut lines) = (source.named_format(&FORMATS)?, data(budget.limit(text.body.lines())));
    match format {
        Some(Format::Lines) => return Ok(lines.try_for_each(|line| take(line.trim_ascii_start()))?),
        Some(Format::Text) => {
            let is_separator = |c: char| c.is_whitespace() || ",;|".contains(c);
            return Ok(lines
                .flat_map(|line| line.split(is_separator))
                .filter(|word| !word.is_empty())
                .try_for_each(take)?);
        }
        Some(Format::Table | Format::Hunspell) => {}
        Some(Format::Json) | None => {
            if read_array(text, column, format.is_some(), budget, &mut take)? {
                return Ok(());
            }
        }
    }
    if format.is_none() && is_graphbase(text, budget) {
        return Ok(lines
            .filter(|line| !line.starts_with('*'))
            .try_for_each(|line| take(line.get(..5).unwrap_or(line)))?);
    }
    let sample: Vec<&str> = sample(&text.body, budget).into_iter().map(table::opening).collect();
    if format.map_or_else(|| hunspell::is_dictionary(&sample, source), |format| format == Format::Hunspell) {
        notes.push(format!(
            "{} is a Hunspell dictionary: its stems are used, not the forms that its flags make",
            text.name
        ));
        return Ok(lines.skip(1).try_for_each(|line| take(hunspell::stem(line)))?);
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
        if column.is_none()
            && format.is_none()
            && header_rows == 0
            && columns.len() == 1
            && table.may_be_text(columns.start)
        {
            let (name, number) = (&text.name, columns.end);
            notes.push(format!(
                "{name}: took word {number} of each line; --column picks another, and --format text takes all"
            ));
        }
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

/// Reads JSON, or the strings of an array, set or tuple from a program. Returns false if the text is neither.
fn read_array(
    text: &Text,
    column: Option<&str>,
    must_be_json: bool,
    budget: &Budget,
    take: &mut impl FnMut(&str) -> Result<(), Stop>,
) -> Result<bool, PuzzleError> {
    let fault = match crate::formats::json::try_parse(&text.body, &text.name, budget)? {
        Some(Ok(document)) => return json::entries(&document.value, &text.name, column, take).map(|()| true),
        Some(Err(fault)) => Some(fault),
        None => must_be_json.then(|| format!("{} is not JSON", text.name).into()),
    };
    let array = literal::array(&text.body, budget).filter(|array| {
        let mut first = literal::items(array)
            .take(4)
            .skip_while(|item| item.text.starts_with(char::is_alphabetic) && !item.is_quoted);
        // A colon follows the key of a dictionary.
        first.next().is_some_and(|item| item.is_quoted) && first.next().is_none_or(|item| !item.text.starts_with(':'))
    });
    let (Some(array), false) = (array, must_be_json) else {
        // `[2024 edition]` is a title.
        let is_titled = text.lines(budget).next().is_some_and(|(_, line)| is_bracketed_title(line));
        return fault.filter(|_| must_be_json || !is_titled).map_or(Ok(false), Err);
    };
    let mut rows = 0;
    let read = literal::rows(array, &text.name, budget, |row| {
        rows += 1;
        if rows > 1 || row.iter().any(|item| !item.is_quoted) {
            refuse!(
                "{} opens as an array of strings, but holds something else; save it as JSON or one word a line",
                text.name
            );
        }
        Ok(row.iter().try_for_each(|item| take(item.text))?)
    });
    read.map(|()| true).map_err(|own| own.map_message(|message| fault.unwrap_or(message.into())))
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
