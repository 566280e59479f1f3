//! The options of `lock`, and how they load it.

use super::family::Locks;
use super::mechanism::{Mechanism, Turn};
use crate::data::costs::CostReader;
use crate::data::{PuzzleError, Weights, message, quoted};
use crate::options::OptionSpec;
use crate::puzzles::family::Family;
use crate::puzzles::spec::{Loading, PuzzleSpec};

pub(crate) const SPEC: PuzzleSpec = PuzzleSpec {
    name: "lock",
    help: "Combination locks: turn a wheel one step, or several together",
    state_help: "0202",
    examples: &[
        "0000 0202 --dead 0201",
        "00000000 --dead-file dead.txt --census",
        "AAA CAB --symbols ABC --turn up",
        "00000000 31415926 --span 2 --dead-matching 13",
    ],
    options: &[
        OptionSpec::list(
            "symbols",
            "TEXT",
            "A wheel's symbols in order; once for all wheels, or once for each [default: 0123456789]",
        )
        .leading_dash(),
        OptionSpec::choice("turn", "both|up", "The ways in which a wheel turns [default: both]"),
        OptionSpec::number("span", "N", "A move turns any run of 1 to N adjacent wheels one step [default: 1]")
            .excludes(&["turns"]),
        OptionSpec::file("turns", "Moves of your own, one a line: the steps of each wheel, as in 1 -1 0"),
        OptionSpec::flag("no_wrap", "Wheels have end stops, which no move may pass"),
        OptionSpec::text("costs", "COSTS", "What a step of each wheel costs, or each line of --turns, as in 1,1,5")
            .leading_dash()
            .giving_costs(),
    ],
    load,
};

fn load(Loading { options, costs, budget, .. }: Loading) -> Result<Box<dyn Family>, PuzzleError> {
    let turn = if options.text("turn") == Some("up") { Turn::Up } else { Turn::Both };
    let weights = options.text("costs").map(parse_costs).transpose()?.or(costs.cloned());
    let mechanism = match options.file("turns") {
        Some(source) => Mechanism::read(source, budget)?,
        None => Mechanism::span(options.number("span").map_or(1, |span| span.try_into().unwrap_or(usize::MAX))),
    };
    let mechanism = if options.flag("no_wrap") { mechanism.with_end_stops() } else { mechanism };
    Ok(Box::new(Locks::new(&options.list("symbols"), turn, mechanism, weights)?))
}

fn parse_costs(text: &str) -> Result<Weights, PuzzleError> {
    let mut reader = CostReader::default();
    let costs: Result<Vec<_>, _> = text.split(',').map(|cost| reader.read(cost.trim())).collect();
    Ok(Weights::collect(costs.map_err(|fault| message!("{OPT_COSTS}: in {}, {fault}", quoted(text)))?)?)
}
