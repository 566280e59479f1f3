//! Changes the walls and costs of a loaded map.

use super::options::Setup;
use crate::Cost;
use crate::data::{PuzzleError, message, quoted, refuse};
use crate::puzzles::family::{Change, Family};

pub(super) const KEYS: [&str; 3] = ["set_cost", "clear_wall", "set_wall"];

/// Makes the changes that `setup` lists, or none if a cell or a cost cannot be read. Says whether it has set a cost.
pub(super) fn apply(setup: &Setup, family: &mut dyn Family) -> Result<bool, PuzzleError> {
    let ([costs, opened, walled], mut changes) = (KEYS.map(|key| setup.own.list(key)), Vec::new());
    for text in costs.iter() {
        let Some((cell, cost)) = text.split_once('=') else {
            refuse!("{OPT_SET_COST} takes a cell and its cost, as in 2,5=3, not {}", quoted(text));
        };
        changes.push((cell, Change::Cost(cost.parse::<Cost>().map_err(|fault| message!("{OPT_SET_COST}: {fault}"))?)));
    }
    changes.extend(opened.iter().map(|cell| (cell, Change::Wall(false))));
    changes.extend(walled.iter().map(|cell| (cell, Change::Wall(true))));
    changes.iter().try_for_each(|(cell, _)| family.change(cell, None))?;
    changes.iter().try_for_each(|&(cell, change)| family.change(cell, Some(change)))?;
    Ok(!costs.is_empty())
}
