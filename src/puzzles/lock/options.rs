//! The options of `lock`, and how they load it.

use super::family::Locks;
use super::space::Turn;
use crate::formats::PuzzleError;
use crate::formats::options::OptionSpec;
use crate::puzzles::family::Family;
use crate::puzzles::spec::{Loading, PuzzleSpec};

pub(crate) const SPEC: PuzzleSpec = PuzzleSpec {
    name: "lock",
    help: "Combination locks: turn one wheel one step",
    state_help: "0202",
    examples: &["0000 0202 --dead 0201", "00000000 --dead-file dead.txt --census", "AAA CAB --symbols ABC --turn up"],
    options: &[
        OptionSpec::list(
            "symbols",
            "TEXT",
            "A wheel's symbols in order; once for all wheels, or once for each [default: 0123456789]",
        )
        .leading_dash(),
        OptionSpec::choice("turn", "both|up", "The ways in which a wheel turns [default: both]"),
    ],
    load,
};

fn load(Loading { options, .. }: Loading) -> Result<Box<dyn Family>, PuzzleError> {
    let turn = if options.text("turn") == Some("up") { Turn::Up } else { Turn::Both };
    Ok(Box::new(Locks::new(&options.list("symbols"), turn)?))
}
