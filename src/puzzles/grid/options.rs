//! The options of `grid`, and how they load it.

use super::{Grid, StepOptions};
use crate::formats::map::MapOptions;
use crate::formats::options::{OptionSpec, PATH};
use crate::formats::{PuzzleError, refuse};
use crate::puzzles::family::Family;
use crate::puzzles::spec::{Loading, PuzzleSpec};

pub(crate) const SPEC: PuzzleSpec = PuzzleSpec {
    name: "grid",
    help: "Mazes and maps: step to an open cell",
    state_help: "ROW,COL from 0,0 at the top left",
    examples: &[
        "0,0 2,4 --map maze.txt",
        "--map maze.txt --from-cells S --distances",
        "--map arena.map --moves 8 --pairs arena.map.scen",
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
        OptionSpec::text("from_cells", "CHAR", "Start from every cell that holds CHAR").leading_dash(),
        OptionSpec::text("to_cells", "CHAR", "End in any cell that holds CHAR").leading_dash(),
        OptionSpec::png_output("image", "Draw the path, or with --distances the field")
            .goes_with(&[PATH, "distances"])
            .excludes(&["pairs"]),
    ],
    load,
};

fn load(Loading { options, notes, budget, .. }: Loading) -> Result<Box<dyn Family>, PuzzleError> {
    let Some(source) = options.file("map") else { refuse!("grid needs --map FILE") };
    let marks = [options.text("from_cells"), options.text("to_cells")];
    let map = MapOptions { source, walls: options.text("wall"), marks };
    let steps =
        StepOptions { moves: options.text("moves"), corners: options.text("corners"), wrap: options.flag("wrap") };
    Ok(Box::new(Grid::read(&map, &steps, notes, budget)?))
}
