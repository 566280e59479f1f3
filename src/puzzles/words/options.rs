//! The options of `words`, and how they load it.

use super::family::WordGraphs;
use super::list::{WordList, WordListOptions};
use crate::formats::PuzzleError;
use crate::formats::options::OptionSpec;

use crate::puzzles::family::Family;
use crate::puzzles::spec::{Loading, PuzzleSpec};

pub(crate) const SPEC: PuzzleSpec = PuzzleSpec {
    name: "words",
    help: "Word ladders: change one letter at a time",
    state_help: "cold",
    examples: &["cold warm", "cat coast --edits --all", "--list enable1.txt.gz --stats"],
    options: &[
        OptionSpec::file("list", "The word list, in any usual form [default: built-in English]"),
        OptionSpec::flag("no_names", "Skip Capitalised entries"),
        OptionSpec::text("column", "NAME_OR_NUMBER", "The column that holds the words, numbered from 1"),
        OptionSpec::flag("edits", "A move may also add or drop a letter"),
        OptionSpec::flag("stats", "Describe the whole graph, length by length").question(),
        OptionSpec::number("length", "N", "With --stats: only the words of N letters").goes_with(&["stats"]),
        OptionSpec::flag("histogram", "With --stats: count the pairs at each distance").goes_with(&["stats"]),
    ],
    load,
};

fn load(Loading { options, many_questions, notes, budget, .. }: Loading) -> Result<Box<dyn Family>, PuzzleError> {
    let mut entries = WordListOptions::new().no_names(options.flag("no_names"));
    if let Some(column) = options.text("column") {
        entries = entries.column(column);
    }
    let list = match options.file("list") {
        Some(source) => WordList::read(source, &entries, budget)?,
        None => WordList::english(budget)?,
    };
    notes.extend(list.warnings().map(str::to_owned));
    Ok(Box::new(WordGraphs::new(list.edits(options.flag("edits")), many_questions)))
}
