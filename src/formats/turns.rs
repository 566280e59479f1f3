//! Reads the moves of a lock: one a line, with a whole number of steps for each wheel.

use super::Text;
use crate::Budget;
use crate::data::{PuzzleError, counted, quoted, refuse};

/// Calls `take` with each move of a lock of so many `wheels`.
pub(crate) fn read(
    text: &Text,
    wheels: usize,
    budget: &Budget,
    mut take: impl FnMut(&[i32]),
) -> Result<(), PuzzleError> {
    let mut moves = 0;
    let add = |steps: Vec<i32>| {
        moves += 1;
        take(&steps);
        Ok(())
    };
    text.items(|line| parse(line, wheels), add, budget)?;
    if moves == 0 {
        refuse!("{} holds no turn", text.name);
    }
    Ok(())
}

fn parse(line: &str, wheels: usize) -> Result<Vec<i32>, String> {
    let cells = line.split(|c: char| c.is_whitespace() || ",;()[]\"".contains(c)).filter(|cell| !cell.is_empty());
    let number = |cell: &str| {
        // A spreadsheet may write 1.0, and a word processor has longer minus signs.
        let plain = cell.replace(['−', '–'], "-");
        let whole = plain
            .split_once('.')
            .filter(|(_, rest)| rest.bytes().all(|digit| digit == b'0'))
            .map_or(&*plain, |(whole, _)| whole);
        whole.parse().map_err(|_| format!("{} is no whole number of steps", quoted(cell)))
    };
    let steps = cells.map(number).collect::<Result<Vec<_>, _>>()?;
    if steps.len() != wheels {
        let (numbers, wheels) = (counted(steps.len(), "number", "numbers"), counted(wheels, "wheel", "wheels"));
        refuse!("{} has {numbers}, but the lock has {wheels}", quoted(line));
    }
    Ok(steps)
}
