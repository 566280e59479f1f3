//! The options of `switches`.

use super::family::load;
use crate::formats::options::OptionSpec;
use crate::puzzles::spec::PuzzleSpec;

pub(crate) const SPEC: PuzzleSpec = PuzzleSpec {
    name: "switches",
    help: "Lights Out: flip a switch and its neighbours",
    state_help: "0110 or 010/111/010",
    examples: &["010/111/010", "000/000/000 --wrap --census"],
    options: &[
        OptionSpec::flag("wrap", "Opposite edges are neighbours"),
        OptionSpec::file("masks", "Presses of your own, one a line, written as states"),
    ],
    load,
};
