//! The options of `words`, and how they load it.

use super::family::WordGraphs;
use super::list::{WordList, WordListOptions};
use crate::Budget;
use crate::data::{PuzzleError, refuse};
use crate::formats::Source;
use crate::options::{OptionSpec, Values};

use crate::puzzles::family::Family;
use crate::puzzles::spec::{INDEX, Loading, PuzzleSpec};

pub(crate) const SPEC: PuzzleSpec = PuzzleSpec {
    name: "words",
    help: "Word ladders: change one letter at a time",
    state_help: "cold",
    examples: &["cold warm", "cat coast --edits --all", "--list enable1.txt.gz --stats", "--clean --draw 365 --at 6"],
    options: &[
        OptionSpec::file("list", "The word list, in any usual form [default: built-in English]").adding_up(),
        OptionSpec::text(
            "format",
            "NAME",
            "The list's layout: lines, text, table, json or hunspell [default: as it looks]",
        ),
        OptionSpec::flag("no_names", "Skip Capitalised entries"),
        OptionSpec::text("column", "NAME_OR_NUMBER", "The column that holds the words, numbered from 1"),
        OptionSpec::flag("edits", "A move may also add or drop a letter"),
        OptionSpec::flag("anagrams", "A move may also rearrange the letters"),
        OptionSpec::flag("clean", "Leave English slurs and obscenities out of the list"),
        OptionSpec::file("exclude", "Leave these words out of the list").adding_up(),
        OptionSpec::flag("ignore_accents", "Compare letters without their accents"),
        OptionSpec::text("language", "TAG", "Follow this language's alphabet and rules of case, such as es or tr"),
        OptionSpec::text("alphabet", "LETTERS", "Each of these is one letter, and keeps its accents: lj,nj,dž"),
        OptionSpec::choice("letters", "scalars|graphemes|jamo", "What a letter is [default: scalars]"),
        OptionSpec::file("prefer", "Among the shortest ladders, give one with the fewest words that are not in FILE"),
        INDEX,
        OptionSpec::number("draw", "N", "Draw N pairs of words at the distance given by --at")
            .question()
            .needs("at", "the distance between them"),
        OptionSpec::file("common", "With --draw: some shortest ladder uses only these words").goes_with(&["draw"]),
        OptionSpec::flag("unique", "With --draw: only pairs that have one shortest ladder").goes_with(&["draw"]),
        OptionSpec::choice("export", "edges|words", "Write the graph as CSV").question(),
        OptionSpec::flag("stats", "Describe the whole graph, length by length").question(),
        OptionSpec::number("length", "N", "With --stats, --draw or --export: only the words of N letters")
            .goes_with(&["stats", "draw", "export"]),
        OptionSpec::flag("histogram", "With --stats: count the pairs at each distance").goes_with(&["stats"]),
        OptionSpec::number("hardest", "N", "With --stats: list the N pairs that are farthest apart")
            .goes_with(&["stats"]),
    ],
    load,
};

fn load(
    Loading { options, cache, many_questions, notes, budget, .. }: Loading,
) -> Result<Box<dyn Family>, PuzzleError> {
    let list = cache.iter().fold(read_list(options.file("list"), options, budget)?, WordList::with_cache);
    let preferred =
        options.file("prefer").map(|source| WordList::read(source, &spelling(options), budget)).transpose()?;
    notes.extend([&list].into_iter().chain(&preferred).flat_map(WordList::notes).cloned());
    Ok(Box::new(WordGraphs::new(list, spelling(options), preferred, many_questions)))
}

/// Reads a list, or takes the built-in one, with the moves that the options ask for.
pub(crate) fn read_list(source: Option<&Source>, options: &Values, budget: &Budget) -> Result<WordList, PuzzleError> {
    let entries = spelling(options).no_names(options.flag("no_names")).clean(options.flag("clean"));
    let entries = options.text("column").into_iter().fold(entries, WordListOptions::column);
    let list = match source {
        Some(source) => {
            WordList::read(&options.text("format").into_iter().fold(source.clone(), Source::format), &entries, budget)?
        }
        None if options.text("column").is_some() => refuse!("{OPT_COLUMN} goes with {OPT_LIST}"),
        None if options.text("format").is_some() => refuse!("{OPT_FORMAT} goes with {OPT_LIST}"),
        None => WordList::english_with(&entries, budget)?,
    };
    let mut of_excluded = spelling(options);
    of_excluded.may_be_empty = true;
    let list = match options.file("exclude") {
        Some(source) => list.without(&WordList::read(source, &of_excluded, budget)?, budget)?,
        None => list,
    };
    Ok(list.edits(options.flag("edits")).anagrams(options.flag("anagrams")))
}

/// The options that hold for every file of words.
fn spelling(options: &Values) -> WordListOptions {
    let spelling = options.text("language").into_iter().fold(WordListOptions::new(), WordListOptions::language);
    let (spelling, letters) = (spelling.alphabet(options.text("alphabet")), options.text("letters"));
    spelling
        .ignore_accents(options.flag("ignore_accents"))
        .graphemes(letters == Some("graphemes"))
        .jamo(letters == Some("jamo"))
}
