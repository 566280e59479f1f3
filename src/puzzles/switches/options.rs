//! The options of `switches`, and how they load it.

use super::Boards;
use crate::formats::options::OptionSpec;
use crate::formats::{PuzzleError, Text};
use crate::puzzles::family::Family;
use crate::puzzles::spec::{Loading, PuzzleSpec};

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

fn load(Loading { options, notes, budget, .. }: Loading) -> Result<Box<dyn Family>, PuzzleError> {
    let masks = options.file("masks").map(|masks| Text::read(masks, notes, budget)).transpose()?;
    Ok(Box::new(Boards { wrap: options.flag("wrap"), masks }))
}
