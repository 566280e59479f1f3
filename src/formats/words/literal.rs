//! Finds the words in an array copied from a program: `['cat', 'dog']`, or `const WORDS = ["cat", "dog"];`.

use crate::formats::{PuzzleError, json, refuse};
use crate::{Budget, Stop};

/// What follows the opening bracket, if the text opens with an array of strings.
pub(super) fn array<'a>(text: &'a str, budget: &Budget) -> Option<&'a str> {
    let (text, _) = json::unwrapped(text, budget);
    let first_line = text.lines().next()?;
    let bracket = first_line.find('=').map_or(0, |equals| equals + 1);
    let inside = text[bracket..].trim_start_matches([' ', '\t']).strip_prefix('[')?.trim_start();
    inside.starts_with(['"', '\'']).then_some(inside)
}

pub(super) fn entries(
    mut rest: &str,
    file: &str,
    mut take: impl FnMut(&str) -> Result<(), Stop>,
) -> Result<(), PuzzleError> {
    while let Some(quote) = rest.chars().next().filter(|c| "\"'".contains(*c))
        && let Some((entry, after)) = rest[1..].split_once(quote)
    {
        take(entry)?;
        rest = after.trim_start_matches(|c: char| c == ',' || c.is_whitespace());
    }
    if !rest.starts_with(']') || rest.contains('[') {
        refuse!("{file} opens as an array of strings, but holds something else; save it as JSON or one word a line");
    }
    Ok(())
}
