//! The options of `graph`, and how they load it.

use super::EdgeList;
use crate::formats::options::OptionSpec;
use crate::formats::{PuzzleError, Text, refuse};
use crate::puzzles::family::Family;
use crate::puzzles::spec::{Loading, PuzzleSpec};

pub(crate) const SPEC: PuzzleSpec = PuzzleSpec {
    name: "graph",
    help: "Edge lists: follow an edge",
    state_help: "a vertex's name",
    examples: &["alice dave --edges friends.csv", "0 --edges roads.txt --directed --distances"],
    options: &[
        OptionSpec::file("edges", "Two names a line; one name is a lone vertex"),
        OptionSpec::flag("directed", "Edges lead only from the first name to the second"),
        OptionSpec::flag("header", "Skip the first line"),
    ],
    load,
};

fn load(Loading { options, notes, budget, .. }: Loading) -> Result<Box<dyn Family>, PuzzleError> {
    let Some(source) = options.file("edges") else { refuse!("graph needs --edges FILE") };
    let text = Text::read(source, notes, budget)?;
    Ok(Box::new(EdgeList::read(&text, options.flag("directed"), options.flag("header"), notes, budget)?))
}
