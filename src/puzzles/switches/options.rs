//! The options of `switches`.

use super::family::load;
use crate::options::OptionSpec;
use crate::puzzles::spec::PuzzleSpec;

pub(crate) const SPEC: PuzzleSpec = PuzzleSpec {
    name: "switches",
    help: "Lights Out: flip a switch and its neighbours",
    state_help: "0110 or 010/111/010",
    examples: &["010/111/010", "000/000/000 --wrap --census", "120/021/021 --states 3"],
    options: &[
        OptionSpec::flag("wrap", "Opposite edges are neighbours"),
        OptionSpec::file("masks", "Presses of your own, one a line, written as states of 0 and 1").adding_up(),
        OptionSpec::number(
            "states",
            "K",
            "A light has K states, 2 to 10, and a press adds 1 to it modulo K [default: 2]",
        ),
    ],
    load,
};
