//! Chooses the reader for a word list, by the look of its first lines or by name, and hands out its entries.

use super::columns::is_wordlike;
use super::table::{WordTable, each_line, each_word};
use super::{hunspell, json};
use crate::Budget;
use crate::data::words::Take;
use crate::data::{PuzzleError, refuse};
use crate::formats::lines::first_lines;
use crate::formats::{Source, Text, literal};

#[derive(Clone, Copy, PartialEq)]
enum Format {
    /// One entry a line, with no title or header.
    Lines,
    /// Every word of every line.
    Text,
    Table,
    Json,
    Hunspell,
    /// The Stanford GraphBase's `words.dat`.
    GraphBase,
    /// A word and then its definition on each line.
    Glossary,
}

const FORMATS: [(&str, Format); 5] = [
    ("lines", Format::Lines),
    ("text", Format::Text),
    ("table", Format::Table),
    ("json", Format::Json),
    ("hunspell", Format::Hunspell),
];

/// May the source be a dictionary, whose `.aff` is then to be read?
pub(super) fn may_have_affixes(source: &Source, column: Option<&str>) -> Result<bool, PuzzleError> {
    let named = source.named_format(&FORMATS)?;
    Ok(column.is_none() && named.map_or(source.has_extension("dic"), |format| format == Format::Hunspell))
}

/// Calls `take` with each entry of the list, and adds to `notes` what was left out. Returns whether they were stems
/// with flags, whose forms are missing.
pub(super) fn entries(
    text: &Text,
    source: &Source,
    column: Option<&str>,
    notes: &mut Vec<String>,
    budget: &Budget,
    take: &mut Take,
) -> Result<bool, PuzzleError> {
    let (named, file) = (source.named_format(&FORMATS)?, &text.name);
    if matches!(named, None | Some(Format::Json)) && read_array(text, column, named.is_some(), budget, take)? {
        return Ok(false);
    }
    let format = named.or_else(|| by_signature(&first_lines(&text.body, budget), source).filter(|_| column.is_none()));
    let (mut lines, mut has_flags) = (each_line(&text.body, budget), false);
    match format {
        None | Some(Format::Table | Format::Json) => {
            let is_csv = source.has_extension("csv") || source.has_extension("tsv");
            return WordTable { column, is_csv }.read(text, format.is_some(), notes, budget, take).map(|()| false);
        }
        _ if column.is_some() => {
            refuse!("{OPT_COLUMN} goes with a table or JSON, and {OPT_FORMAT} says that {file} is neither")
        }
        Some(Format::Lines) => lines.try_for_each(take),
        Some(Format::Text) => each_word(&text.body, budget, take),
        Some(Format::Glossary) => lines.try_for_each(|line| take(defined_word(line).unwrap_or(line))),
        Some(Format::GraphBase) => {
            lines.filter(|line| !line.starts_with('*')).try_for_each(|line| take(line.get(..5).unwrap_or(line)))
        }
        Some(Format::Hunspell) => hunspell::entries(text, budget).try_for_each(|(_, stem, flags)| {
            has_flags |= !flags.is_empty();
            take(&stem)
        }),
    }?;
    Ok(has_flags)
}

/// The forms that are no tables.
fn by_signature(lines: &[&str], source: &Source) -> Option<Format> {
    // After five letters, a mark and counts may say how common the word is.
    let is_graphbase_entry = |line: &&str| {
        line.split_at_checked(5).is_some_and(|(word, rest)| {
            word.bytes().all(|byte| byte.is_ascii_alphabetic()) && rest.bytes().all(|b| b"*+ ,0123456789".contains(&b))
        })
    };
    let entries = lines.iter().filter(|line| !line.starts_with('*'));
    if lines.first()?.starts_with("* ")
        && entries.clone().next().is_some()
        && entries.into_iter().all(is_graphbase_entry)
    {
        Some(Format::GraphBase)
    } else if hunspell::is_dictionary(lines, source) {
        Some(Format::Hunspell)
    } else {
        (lines.iter().filter_map(|line| defined_word(line)).count() * 2 > lines.len()).then_some(Format::Glossary)
    }
}

/// The word that opens a line such as `cat: a pet`, `cat=12`, `cat - a pet` or `CAT a pet`.
fn defined_word(line: &str) -> Option<&str> {
    let (word, rest) = line.split_at(line.find([' ', ':', '='])?);
    let is_in_capitals = || word.chars().all(char::is_uppercase) && word.len() > 1 && rest.contains(char::is_lowercase);
    let is_set_apart =
        rest.trim_start().starts_with([':', '=']) || [" - ", " – ", " — "].iter().any(|dash| rest.starts_with(dash));
    (is_wordlike(word) && (is_set_apart || is_in_capitals())).then_some(word)
}

/// Reads JSON, or the strings of an array, set or tuple from a program. Returns false if the text is neither.
fn read_array(
    text: &Text,
    column: Option<&str>,
    must_be_json: bool,
    budget: &Budget,
    take: &mut Take,
) -> Result<bool, PuzzleError> {
    let fault = match crate::formats::json::try_parse(&text.body, &text.name, budget)? {
        Some(Ok(document)) => {
            return json::entries(&document.value, column, take).map(|()| true).map_err(|own| own.in_file(&text.name));
        }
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
        let is_title = |line: &str| !line.contains(['"', '{', ',']) && line.contains(char::is_alphabetic);
        let is_titled = text.lines(budget).next().is_some_and(|(_, line)| is_title(line));
        return fault.filter(|_| must_be_json || !is_titled).map_or(Ok(false), Err);
    };
    let mut rows = 0;
    let read = literal::rows(array, &text.name, budget, |row| {
        rows += 1;
        if rows > 1 || column.is_some() || row.iter().any(|item| !item.is_quoted) {
            refuse!(
                "{} opens as an array of strings, but is more than that; save it as JSON or one word a line",
                text.name
            );
        }
        Ok(row.iter().try_for_each(|item| take(item.text))?)
    });
    read.map(|()| true).map_err(|own| own.map_message(|message| fault.unwrap_or(message.into())))
}
