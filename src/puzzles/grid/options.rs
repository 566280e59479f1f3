//! The options of `grid`.

use super::family::load;
use crate::options::{OptionSpec, PATH};
use crate::puzzles::spec::{INDEX, PuzzleSpec};

pub(crate) const SPEC: PuzzleSpec = PuzzleSpec {
    name: "grid",
    help: "Mazes and maps: step to an open cell",
    state_help: "ROW,COL from 0,0 at the top left, or for voxels LAYER,ROW,COL",
    examples: &[
        "0,0 2,4 --map maze.txt",
        "--map maze.txt --from-cells S --distances",
        "--map arena.map --octile --pairs arena.map.scen",
    ],
    options: &[
        OptionSpec::file("map", "Rows of characters, a table, an array, a Moving AI map, or a PNG or PBM image"),
        OptionSpec::text(
            "format",
            "NAME",
            "The map's layout: characters, table, array, voxels, moving-ai or image [default: as it looks]",
        ),
        OptionSpec::text("layer", "NAME", "The layer of a Tiled map, if it has several"),
        OptionSpec::text(
            "wall",
            "CHARS",
            "The characters, numbers or greys that are walls, such as X or 2-4 [default: #]",
        )
        .leading_dash()
        .adding_up(),
        OptionSpec::text(
            "moves",
            "STEPS",
            "4, 8, knight, hex-odd-r, hex-even-r, hex-odd-q, hex-even-q or \"DR,DC DR,DC\" [default: 4]; for voxels 6, 18 or 26",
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
        OptionSpec::text("from_cells", "CHARS", "Start from every cell that holds one of CHARS")
            .leading_dash()
            .adding_up(),
        OptionSpec::text("to_cells", "CHARS", "End in any cell that holds one of CHARS").leading_dash().adding_up(),
        OptionSpec::list("set_wall", "CELL", "Make this cell a wall"),
        OptionSpec::list("clear_wall", "CELL", "Open this cell"),
        OptionSpec::list("set_cost", "CELL=COST", "Change what this cell costs"),
        INDEX,
        OptionSpec::flag("show_map", "Print the map as it was read").question(),
        OptionSpec::png_output("image", "Draw the path, or with --distances the field")
            .goes_with(&[PATH, "distances"])
            .excludes(&["pairs"]),
    ],
    load,
};
