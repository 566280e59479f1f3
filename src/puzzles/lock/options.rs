//! The options of `lock`, and how they load it.

use super::family::Locks;
use super::space::Turn;
use crate::formats::costs::{CostReader, Weights};
use crate::formats::options::OptionSpec;
use crate::formats::{PuzzleError, quoted};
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
        OptionSpec::text("costs", "COSTS", "What a step of each wheel costs, as in 1,1,5")
            .leading_dash()
            .giving_costs(),
    ],
    load,
};

fn load(Loading { options, costs, notes, .. }: Loading) -> Result<Box<dyn Family>, PuzzleError> {
    let turn = if options.text("turn") == Some("up") { Turn::Up } else { Turn::Both };
    let weights = options.text("costs").map(|text| parse_costs(text, notes)).transpose()?.or(costs.cloned());
    Ok(Box::new(Locks::new(&options.list("symbols"), turn, weights)?))
}

fn parse_costs(text: &str, notes: &mut Vec<String>) -> Result<Weights, PuzzleError> {
    let mut reader = CostReader::default();
    let costs: Result<Vec<_>, _> = text.split(',').map(|cost| reader.read(cost.trim())).collect();
    notes.extend(reader.warning("--costs"));
    Ok(Weights::collect(costs.map_err(|fault| format!("--costs: in {}, {fault}", quoted(text)))?)?)
}
