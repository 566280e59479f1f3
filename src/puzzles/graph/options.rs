//! The options of `graph`.

use super::family::load;
use crate::formats::options::OptionSpec;
use crate::puzzles::spec::PuzzleSpec;

pub(crate) const SPEC: PuzzleSpec = PuzzleSpec {
    name: "graph",
    help: "Edge lists: follow an edge",
    state_help: "a vertex's name",
    examples: &["alice dave --edges friends.csv", "0 --edges roads.txt --directed --distances"],
    options: &[
        OptionSpec::file("edges", "Two names a line; one name is a lone vertex"),
        OptionSpec::flag("directed", "Edges lead only from the first name to the second"),
        OptionSpec::flag("header", "Skip the first line"),
        OptionSpec::flag("weights", "An edge costs its third column, or the one headed weight").giving_costs(),
    ],
    load,
};
