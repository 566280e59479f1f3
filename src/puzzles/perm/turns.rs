//! Chooses the moves of a search from a puzzle's named moves and their powers.

use std::collections::HashSet;

use crate::data::permutations::{Definition, MAX_MOVES, Transform};
use crate::data::{message, quoted, refuse};

/// Which powers of a named move count as one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Powers {
    One,
    OneAndInverse,
    Quarter,
    All,
}

impl Powers {
    fn has_amounts(self) -> bool {
        matches!(self, Self::Quarter | Self::All)
    }
}

/// The moves that a search may make: those named in `only` or else all, each with the powers that count as one.
pub(super) fn select(puzzle: &Definition, only: &[String], powers: Powers) -> Result<Vec<(String, Transform)>, String> {
    let chosen = |name: &String| {
        let exact = puzzle.named.iter().find(|(own, _)| own == name).map(|found| (found, 1));
        // `U2` picks the powers of a double turn.
        let multiple = puzzle.named.iter().find_map(|found| Some((found, name.strip_prefix(&found.0)?.parse().ok()?)));
        exact.or(multiple.filter(|&(_, step)| powers.has_amounts() && (1..1000).contains(&step))).ok_or_else(|| {
            let names: Vec<&str> = puzzle.named.iter().map(|(name, _)| name.as_str()).collect();
            message!("{OPT_ONLY} names {}, but the moves are {}", quoted(name), quoted(&names.join(" ")))
        })
    };
    let families: Vec<_> = match only {
        [] => puzzle.searched().map(|found| (found, 1)).collect(),
        _ => only.iter().map(chosen).collect::<Result<_, _>>()?,
    };
    if let Some(((name, _), _)) = families.iter().find(|((name, _), _)| puzzle.rotations.contains(name)) {
        refuse!("{OPT_ONLY} names {}, which is a rotation, and so no move", quoted(name));
    }
    let mut turns = Vec::new();
    for &((name, base), step) in &families {
        let unit = puzzle.power(base, step);
        let spell =
            |times: i64, mark| if times == 1 { format!("{name}{mark}") } else { format!("{name}{times}{mark}") };
        if powers == Powers::All {
            let every = std::iter::successors(Some(unit.clone()), |last| Some(puzzle.compose(last, &unit)));
            let identity = puzzle.identity();
            let every: Vec<_> = every.take_while(|power| *power != identity).take(MAX_MOVES + 1).collect();
            let order = every.len() as i64 + 1;
            let name = |times: i64| {
                if times * 2 <= order { spell(times * step, "") } else { spell((order - times) * step, "'") }
            };
            turns.extend((1..).map(name).zip(every));
        } else {
            turns.push((spell(step, ""), unit.clone()));
            turns.extend((powers != Powers::One).then(|| (spell(step, "'"), puzzle.invert(&unit))));
        }
        if turns.len() > 4 * MAX_MOVES {
            break;
        }
    }
    // Where one move has two names, the one that the rules give it wins over a made-up power.
    let own_names: HashSet<&Transform> =
        families.iter().filter(|family| family.1 == 1).map(|family| &family.0.1).collect();
    let is_given = |name: &String| families.iter().any(|family| family.0.0 == *name);
    let mut seen = HashSet::from([puzzle.identity()]);
    turns.retain(|(name, turn)| {
        (powers.has_amounts() || is_given(name) || !own_names.contains(turn)) && seen.insert(turn.clone())
    });
    if turns.len() > MAX_MOVES {
        refuse!(
            "the puzzle has more than {MAX_MOVES} moves, counting powers; choose some with {OPT_ONLY}, or use {OPT_METRIC} quarter"
        );
    }
    Ok(turns)
}
