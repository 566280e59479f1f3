//! The options of `graph`.

use super::family::load;
use crate::options::OptionSpec;
use crate::puzzles::spec::{INDEX, PuzzleSpec};

pub(crate) const SPEC: PuzzleSpec = PuzzleSpec {
    name: "graph",
    help: "Edge lists: follow an edge",
    state_help: "a vertex's name",
    examples: &["alice dave --edges friends.csv", "0 --edges roads.txt --directed --distances"],
    options: &[
        OptionSpec::file("edges", "Two names a line, or another usual form of a graph").adding_up(),
        OptionSpec::text(
            "format",
            "NAME",
            "The file's layout: edges, adjacency, matrix, json, dimacs, matrix-market or pajek [default: as it looks]",
        ),
        OptionSpec::text(
            "columns",
            "A,B[,W]",
            "The columns of the two names and the weight, by header or by number from 1",
        )
        .giving_costs_from(3),
        OptionSpec::flag("directed", "Edges lead only from the first name to the second"),
        OptionSpec::flag("undirected", "Edges lead both ways, whatever the file says").excludes(&["directed"]),
        OptionSpec::flag("header", "Skip the first line"),
        OptionSpec::flag("weights", "An edge costs the column headed weight or cost, or the third of three")
            .giving_costs(),
        INDEX,
    ],
    load,
};
