//! The options of `lock`, and how they load it.

use super::family::{Locks, Wheels};
use super::mechanism::{Mechanism, Turn};
use super::notation::numbers;
use super::symbols::{MAX_WHEELS, Symbols};
use crate::data::costs::CostReader;
use crate::data::option_names::keys::OPT_SYMBOLS;
use crate::data::{PuzzleError, TextList, Weights, grouped, message, quoted, refuse, states};
use crate::options::OptionSpec;
use crate::puzzles::family::Family;
use crate::puzzles::spec::{Loading, PuzzleSpec};

/// The most positions of a wheel.
const MAX_SIZE: u32 = 1_000_000_000;

pub(crate) const SPEC: PuzzleSpec = PuzzleSpec {
    name: "lock",
    help: "Combination locks: turn a wheel one step, or several together",
    state_help: "0202",
    examples: &[
        "0000 0202 --dead 0201",
        "00000000 --dead-file dead.txt --census",
        "AAA CAB --symbols ABC --turn up",
        "0,0,0 12,0,37 --sizes 40 --span 2",
        "00000000 31415926 --span 2 --dead-matching 13",
    ],
    options: &[
        OptionSpec::list(
            "symbols",
            "TEXT",
            "A wheel's symbols in order; once for all wheels, or once for each [default: 0123456789]",
        )
        .leading_dash(),
        OptionSpec::list("sizes", "N,N", "Wheels of N positions from 0, for all or for each; a state is then 12,0,37")
            .excludes(&["symbols"]),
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
    let sizes = options.list("sizes");
    let wheels = if sizes.is_empty() { parse_symbols(&options.list("symbols")) } else { parse_sizes(&sizes) }?;
    Ok(Box::new(Locks { wheels, turn, mechanism, weights }))
}

fn parse_symbols(lists: &TextList) -> Result<Wheels, String> {
    if lists.iter().nth(MAX_WHEELS).is_some() {
        refuse!("{OPT_SYMBOLS} is given more than {MAX_WHEELS} times, which is the limit on wheels");
    }
    Symbols::new(lists.iter().chain(lists.is_empty().then_some("0123456789")), OPT_SYMBOLS).map(Wheels::Symbols)
}

fn parse_sizes(lists: &TextList) -> Result<Wheels, String> {
    let mut sizes = Vec::new();
    for list in lists.iter() {
        // `0-39` is a range of positions, and no two sizes.
        let own = if list.contains('-') || list.trim().is_empty() {
            vec![list]
        } else {
            numbers(states::check_length(list)?)
        };
        for size in own {
            match size.parse() {
                Ok(size @ 1..=MAX_SIZE) => sizes.push(size),
                _ => refuse!(
                    "{OPT_SIZES} takes numbers from 1 to {}, such as 40 for 0 to 39, not {}",
                    grouped(MAX_SIZE),
                    quoted(size)
                ),
            }
        }
    }
    Ok(Wheels::Sizes(sizes))
}

fn parse_costs(text: &str) -> Result<Weights, PuzzleError> {
    let mut reader = CostReader::default();
    let costs: Result<Vec<_>, _> = text.split(',').map(|cost| reader.read(cost.trim())).collect();
    Ok(Weights::collect(costs.map_err(|fault| message!("{OPT_COSTS}: in {}, {fault}", quoted(text)))?)?)
}
