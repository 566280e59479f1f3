//! Loads the built-in puzzle that a request names.

use super::options::{Query, Setup, puzzle_specs};
use crate::Budget;
use crate::data::{PuzzleError, alternatives, option_name, quoted, refuse};
use crate::puzzles::Cache;
use crate::puzzles::family::Family;
use crate::puzzles::spec::{Loading, PuzzleSpec};

pub(super) fn family(
    setup: &Setup,
    cache: Option<Cache>,
    many_questions: bool,
    notes: &mut Vec<String>,
    budget: &Budget,
) -> Result<Box<dyn Family>, PuzzleError> {
    let puzzle = find(setup.puzzle.as_deref())?;
    if let Some(stray) = setup.own.given().find(|option| puzzle.option(option.key).is_none()) {
        refuse!("{} does not go with {}", option_name(stray.key), puzzle.name);
    }
    if setup.costs.is_some() && !puzzle.options.iter().any(|option| option.gives_costs.is_some()) {
        refuse!("the moves of {} have no costs", puzzle.name);
    }
    let (costs, numbered_edges) = (setup.costs.as_deref(), setup.numbered_edges.as_deref());
    if numbered_edges.is_some() && puzzle.option("edges").is_none() {
        refuse!("{OPT_EDGES} does not go with {}", puzzle.name);
    }
    (puzzle.load)(Loading { cache, options: &setup.own, costs, numbered_edges, many_questions, notes, budget })
}

/// Refuses a query that has another puzzle's option. `puzzle` is `None` for a user's own space.
pub(super) fn check_own_options(puzzle: Option<&str>, query: &Query) -> Result<(), String> {
    for key in query.own.given().map(|option| option.key) {
        let owners = puzzle_specs().iter().filter(|owner| owner.option(key).is_some()).map(PuzzleSpec::name);
        if !owners.clone().any(|owner| Some(owner) == puzzle) {
            refuse!("{} goes with {} only", option_name(key), alternatives(owners));
        }
    }
    Ok(())
}

fn find(name: Option<&str>) -> Result<&'static PuzzleSpec, String> {
    puzzle_specs().iter().find(|puzzle| Some(puzzle.name) == name).ok_or_else(|| {
        let fault = name.map_or("no puzzle is named".to_owned(), |name| format!("there is no puzzle {}", quoted(name)));
        let names: Vec<_> = puzzle_specs().iter().map(PuzzleSpec::name).collect();
        format!("{fault}; the puzzles are {}", names.join(", "))
    })
}
