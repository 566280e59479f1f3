//! Refuses to write over a file that is also read.

use std::path::{self, Path};

use same_file::Handle;

use super::options::{Query, Setup};
use crate::data::{PuzzleError, option_name, refuse};
use crate::formats::Source;

/// The files that a puzzle is loaded from, under names that outlast a change of the working folder.
pub(super) fn inputs(setup: &Setup) -> Vec<Source> {
    let absolute =
        |source: Source| source.path().and_then(|file| path::absolute(file).ok()).map_or(source, Source::file);
    setup.files().map(Source::from_argument).map(absolute).collect()
}

/// Fails if a file that `query` writes is one that it reads, or one of the puzzle's `inputs`.
pub(super) fn check_query(query: &Query, inputs: &[Source]) -> Result<(), PuzzleError> {
    for (key, output) in [("save_table", query.save_table.as_deref()), ("image", query.own.text("image"))] {
        let Some(output) = output else { continue };
        // The query's files name the output once. A second time it is an input.
        let mut names = Vec::from_iter(query.files());
        names.iter().position(|&name| name == output).map(|place| names.remove(place));
        let own = Vec::from_iter(names.into_iter().map(Source::from_argument));
        check_output(key, Path::new(output), inputs.iter().chain(&own))?;
    }
    Ok(())
}

/// Fails if `output`, which the option `key` names, is one of `inputs` under any name.
pub(super) fn check_output<'a>(
    key: &str,
    output: &Path,
    inputs: impl IntoIterator<Item = &'a Source>,
) -> Result<(), PuzzleError> {
    let Some(written) = identity(output) else { return Ok(()) };
    for input in inputs.into_iter().flat_map(Source::parts) {
        let read = match input.path() {
            Some(file) => identity(file),
            None => input.argument().and_then(|_| Handle::stdin().ok()),
        };
        if read.as_ref() == Some(&written) {
            refuse!(
                "{} {} would replace an input, {}; name another file",
                option_name(key),
                output.display(),
                input.name()
            );
        }
    }
    Ok(())
}

/// `None` unless it is a plain file, since opening a pipe would wait for its other end.
fn identity(file: &Path) -> Option<Handle> {
    file.is_file().then(|| Handle::from_path(file).ok()).flatten()
}
