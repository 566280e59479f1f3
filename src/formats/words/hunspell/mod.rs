//! Hunspell dictionaries: a count, and then stems that may have `/flags`. The affix file beside one names its encoding.

use crate::Budget;
use crate::data::{PuzzleError, message, quoted};
use crate::formats::{Source, Text};

pub(super) fn is_dictionary(sample: &[&str], source: &Source) -> bool {
    let count = sample.first().and_then(|first| first.split_whitespace().next());
    let has_flags = sample.iter().filter(|line| line.contains('/')).count() * 20 >= sample.len();
    let is_bare = sample.first().is_some_and(|first| Some(first.trim()) == count);
    count.is_some_and(|count| count.parse::<u64>().is_ok())
        && match source.has_extension("dic") {
            // A table of counts and words has a number on its second line too.
            true => is_bare || !sample.get(1).is_some_and(|second| second.starts_with(char::is_numeric)) || has_flags,
            false => has_flags && (is_bare || sample[0].contains('#')),
        }
}

/// What stands before the flags, and before fields such as `po:noun`.
pub(super) fn stem(line: &str) -> &str {
    let stem = line.split(['/', '\t']).next().unwrap_or(line).trim();
    stem.split_once(' ').filter(|(_, fields)| fields.get(2..3) == Some(":")).map_or(stem, |(stem, _)| stem)
}

/// The source with the encoding that its affix file names, unless it has none or its user named another.
pub(super) fn with_encoding(source: &Source, budget: &Budget) -> Result<Source, PuzzleError> {
    let affixes = source.path().filter(|_| source.has_extension("dic")).map(|path| path.with_extension("aff"));
    let Some(affixes) = affixes.filter(|path| path.is_file() && source.known_encoding() == Ok(None)) else {
        return Ok(source.clone());
    };
    // Every byte is a character in this encoding, and the line that is wanted is ASCII.
    let text = Text::read(&Source::file(affixes).encoding("latin1"), budget)?;
    let Some(name) = text.lines(budget).find_map(|(_, line)| line.strip_prefix("SET")?.split_whitespace().next())
    else {
        return Ok(source.clone());
    };
    let label =
        name.replace("ISO8859", "ISO-8859").replace("microsoft-cp", "windows-").replace("TIS620-2533", "TIS-620");
    let source = source.clone().encoding(&label);
    let unknown =
        |_| message!("{} names the encoding {}, which is not known; see {OPT_ENCODING}", text.name, quoted(name));
    source.known_encoding().map_err(unknown)?;
    Ok(source)
}
