//! Respells a message's options as the keys of a request.

use super::general::general_options;
use super::puzzles::puzzle_specs;

/// Replaces `--max-depth` by `"max_depth"`. Users' text, which is in quotes, stays as it is.
pub(crate) fn with_keys(message: &str) -> String {
    let is_key = |key: &str| {
        general_options()
            .chain(puzzle_specs().iter().flat_map(|puzzle| puzzle.options()))
            .any(|option| option.key == key)
    };
    let mut is_quoted = false;
    let respell = |word: &str| {
        let name = word.strip_prefix("--").filter(|_| !is_quoted).unwrap_or("");
        let (name, after) =
            name.split_at(name.find(|c: char| !c.is_ascii_lowercase() && c != '-').unwrap_or(name.len()));
        is_quoted = !word.trim_end_matches([',', ';', ':', ')']).ends_with('"') && (is_quoted || word.starts_with('"'));
        let key = name.replace('-', "_");
        if is_key(&key) { format!("\"{key}\"{after}") } else { word.to_owned() }
    };
    Vec::from_iter(message.split(' ').map(respell)).join(" ")
}
