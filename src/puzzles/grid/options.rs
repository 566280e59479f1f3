//! The options of `grid`.

use super::family::load;
use crate::formats::options::{OptionSpec, PATH};
use crate::puzzles::spec::PuzzleSpec;

pub(crate) const SPEC: PuzzleSpec = PuzzleSpec {
    name: "grid",
    help: "Mazes and maps: step to an open cell",
    state_help: "ROW,COL from 0,0 at the top left",
    examples: &[
        "0,0 2,4 --map maze.txt",
        "--map maze.txt --from-cells S --distances",
        "--map arena.map --octile --pairs arena.map.scen",
    ],
    options: &[
        OptionSpec::file("map", "Rows of characters, a Moving AI map, or a CSV or JSON matrix"),
        OptionSpec::text("wall", "CHARS", "The characters that are walls [default: #, and @OTW in a Moving AI map]")
            .leading_dash(),
        OptionSpec::text(
            "moves",
            "4|8|knight|STEPS",
            "The steps allowed; your own are written \"DR,DC DR,DC\" [default: 4]",
        )
        .leading_dash(),
        OptionSpec::choice("corners", "cut|graze|clear", "A diagonal step needs no, one or both cells beside it open"),
        OptionSpec::flag("wrap", "Opposite edges are neighbours"),
        OptionSpec::text(
            "costs",
            "COSTS",
            "What entering a cell costs: \"values\" for its number, or by character as in \".=1,~=5\"",
        )
        .leading_dash()
        .giving_costs(),
        OptionSpec::flag("octile", "A diagonal step costs √2 times as much; implies --moves 8").giving_costs(),
        OptionSpec::text("from_cells", "CHAR", "Start from every cell that holds CHAR").leading_dash(),
        OptionSpec::text("to_cells", "CHAR", "End in any cell that holds CHAR").leading_dash(),
        OptionSpec::png_output("image", "Draw the path, or with --distances the field")
            .goes_with(&[PATH, "distances"])
            .excludes(&["pairs"]),
    ],
    load,
};
