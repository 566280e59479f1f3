//! Reads a puzzle in twsearch's format, `.tws`.
//!
//! `Solved` and `Move` count pieces from 1, and a `Move` gives each orientation at the place that its piece leaves.
//! `StartState` and `MoveTransformation` count from 0, and give it at the place where the piece arrives.

use super::blocks::{self, Line, Part};
use super::derived;
use crate::Budget;
use crate::data::permutations::{
    Cell, Definition, MAX_MOVES, MAX_ORIENTATIONS, MAX_PLACES, Orbit, Set, Transform, check_permutation,
};
use crate::data::{PuzzleError, quoted, refuse};
use crate::formats::Text;

pub(super) fn read(text: &Text, budget: &Budget) -> Result<Definition, PuzzleError> {
    let (mut lines, file) = (blocks::lines(text, budget), &text.name);
    let (mut puzzle, mut sequences) = (Definition::default(), Vec::new());
    while let Some((number, words)) = lines.next() {
        let here = |fault: String| PuzzleError::from(fault).at_line(file, number);
        check_order(&words, &puzzle, &sequences).map_err(here)?;
        let mut parts = |first| {
            let block: Vec<Line> = blocks::until_end(&mut lines).map_err(here)?;
            blocks::parts(&block, first, &puzzle, file)
        };
        match words[..] {
            ["Name", ..] => Ok(()),
            ["Set", name, pieces, orientations] => add_set(&mut puzzle, name, [pieces, orientations]),
            [kind @ ("Solved" | "StartState")] => set_solved(&parts(usize::from(kind == "Solved"))?, &mut puzzle),
            [kind @ ("Move" | "MoveTransformation"), name] => {
                let turn = turn(&parts(usize::from(kind == "Move"))?, kind == "Move", &puzzle);
                turn.map(|turn| puzzle.named.push((name.to_owned(), turn)))
            }
            ["MoveAlias", name, _] | ["MoveSequence", name, _, ..] => {
                puzzle.aliases.extend((words[0] == "MoveAlias").then(|| name.to_owned()));
                sequences.push((name.to_owned(), words[2..].join(" ")));
                Ok(())
            }
            ["Illegal", ..] => Err("Illegal is not supported".to_owned()),
            _ => Err(format!(
                "cannot read {}; a line such as Set NAME 8 3, Solved or Move NAME belongs here",
                quoted(&words.join(" "))
            )),
        }
        .map_err(here)?;
    }
    budget.check()?;
    derived::add(&mut puzzle, sequences, budget).map_err(|fault| fault.in_file(file))?;
    puzzle.rotations = puzzle.named.iter().map(|(name, _)| name.clone()).filter(|name| is_rotation(name)).collect();
    if puzzle.searched().next().is_none() {
        refuse!("{file} has no move, other than rotations");
    }
    Ok(puzzle)
}

/// Sets come first, then the solved state, and then moves of different names.
fn check_order(words: &[&str], puzzle: &Definition, sequences: &[(String, String)]) -> Result<(), String> {
    let mut names = puzzle.named.iter().map(|own| &own.0).chain(sequences.iter().map(|own| &own.0));
    match *words {
        [kind @ ("Set" | "Solved" | "StartState"), ..] if puzzle.solved.is_some() => {
            refuse!("{kind} cannot follow the solved state")
        }
        ["Solved" | "StartState", ..] if puzzle.sets.is_empty() => refuse!("the solved state needs a Set before it"),
        [kind, ..] if !kind.starts_with("Move") => Ok(()),
        _ if puzzle.solved.is_none() => refuse!("a move must follow the solved state"),
        _ if puzzle.named.len() + sequences.len() >= MAX_MOVES => refuse!("the limit is {MAX_MOVES} moves"),
        [_, name, ..] if names.any(|own| own == name) => refuse!("there are two moves named {}", quoted(name)),
        _ => Ok(()),
    }
}

/// `x`, `y` and `z`, and capitals before a `v`.
fn is_rotation(name: &str) -> bool {
    let is_grip = |grip: &str| !grip.is_empty() && grip.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_');
    matches!(name.strip_suffix(['2', '\'']).unwrap_or(name), "x" | "y" | "z")
        || name.strip_suffix('v').is_some_and(is_grip)
}

fn add_set(puzzle: &mut Definition, name: &str, sizes: [&str; 2]) -> Result<(), String> {
    let (first, [pieces, orientations]) = (puzzle.places(), sizes.map(|size| size.parse::<u16>().unwrap_or(0)));
    if pieces == 0 || usize::from(pieces) > MAX_PLACES - first {
        refuse!("a set needs a piece, and all together may have {MAX_PLACES}");
    } else if !(1..=MAX_ORIENTATIONS).contains(&orientations) {
        refuse!("a set has 1 to {MAX_ORIENTATIONS} orientations");
    } else if puzzle.sets.iter().any(|set| set.name == name) {
        refuse!("there are two sets named {}", quoted(name));
    }
    puzzle.orbits.push(Orbit { places: first..first + usize::from(pieces), orientations, moduli: Vec::new() });
    puzzle.sets.push(Set { name: name.to_owned(), numbers: (0..pieces.into()).collect() });
    Ok(())
}

fn set_solved(parts: &[Part], puzzle: &mut Definition) -> Result<(), String> {
    let mut solved = Vec::new();
    for ((part, orbit), set) in parts.iter().zip(&mut puzzle.orbits).zip(&mut puzzle.sets) {
        let numbers = if part.pieces.is_empty() { set.numbers.clone() } else { part.pieces.clone() };
        set.numbers.clone_from(&numbers);
        set.numbers.sort_unstable();
        set.numbers.dedup();
        let mut moduli = vec![None; numbers.len()];
        for (place, number) in numbers.iter().enumerate() {
            let piece = set.numbers.partition_point(|own| own < number);
            let modulus = part.twist(place).map_or(1, |_| orbit.orientations);
            if *moduli[piece].get_or_insert(modulus) != modulus {
                refuse!("in {}, pieces that are alike must all have ? or none", quoted(&set.name));
            }
            solved.push(Cell { piece: piece as u16, twist: part.twist(place).unwrap_or(0) });
        }
        orbit.moduli = moduli.into_iter().map(|modulus| modulus.unwrap_or(orbit.orientations)).collect();
    }
    puzzle.solved = Some(solved);
    Ok(())
}

fn turn(parts: &[Part], is_by_source: bool, puzzle: &Definition) -> Result<Transform, String> {
    let mut turn = puzzle.identity();
    let sets = parts.iter().zip(&puzzle.orbits).zip(&puzzle.sets).filter(|((part, _), _)| !part.pieces.is_empty());
    for ((part, Orbit { places, .. }), set) in sets {
        let what = format!("this move's {}", quoted(&set.name));
        check_permutation(&part.pieces, places.len(), &what)
            .map_err(|_| format!("{what} must hold each of its {} numbers once", places.len()))?;
        for (place, &source) in part.pieces.iter().enumerate() {
            let twist = part.twist(if is_by_source { source } else { place });
            turn.twists[places.start + place] = twist.ok_or("a move cannot have ? for an orientation")?;
            turn.sources[places.start + place] = (places.start + source) as u16;
        }
    }
    Ok(turn)
}
