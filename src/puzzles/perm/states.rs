//! Arrangements as text: `2,0,1` for plain pieces, and `1:0,0:2/0:0,1:1` for orbits with orientations.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::collections::HashSet;

use super::stickers;
use crate::Budget;
use crate::data::permutations::{Cell, Definition, MAX_PLACES, Orbit};
use crate::data::{PuzzleError, push_number, quoted, refuse, states};
use crate::runtime::sort::sort_seldom;

/// The labels of plain pieces, in order. A piece's number is its label's place here.
#[derive(Default, Hash)]
pub(super) struct Labels(Vec<String>);

/// Decimal numbers sort by value, before any other label. Whole ones stay exact where a float would round them.
fn by_value(a: &str, b: &str) -> Ordering {
    let value = |label: &str| label.parse::<f64>().ok().filter(|_| !label.contains(char::is_alphabetic));
    let key = |label| (value(label).ok_or(()), str::parse::<i128>(label).ok(), label);
    key(a).partial_cmp(&key(b)).expect("a label without letters is not NaN")
}

/// The solved state of a puzzle with orientations.
pub(super) fn solved_text(puzzle: &Definition) -> Option<String> {
    let mut text = String::new();
    Labels::default().write(puzzle, puzzle.solved.as_ref()?, &mut text);
    Some(text)
}

/// A state with commas between its labels, if it was typed with semicolons, spaces, hyphens or brackets.
///
/// Cycles such as `(1,2)(3,4)` stay as they are, to be refused.
pub(super) fn tidy(state: &str) -> Cow<'_, str> {
    let has_commas = state.contains(',');
    if is_cycles(state) {
        return state.into();
    } else if state.contains(';') && !has_commas {
        return tidy(&state.trim_end_matches([';', ' ']).replace(';', ",")).into_owned().into();
    }
    // Among commas, a hyphen is part of a label and a space is a slip.
    let is_usual = !state.contains(['[', '(', '{', '\n']) && (has_commas || !state.contains([' ', '\t', '-']));
    let cells = (!is_usual).then(|| states::cells(state, |c| c == '-' && state.contains([',', ' '])));
    cells.flatten().map_or(state.into(), |cells| cells.join(",").into())
}

fn is_cycles(state: &str) -> bool {
    state.split(')').skip(1).any(|after| after.trim_start().starts_with('('))
}

/// The state that has the same labels in order.
pub(super) fn sorted(state: &str) -> String {
    let state = tidy(state);
    let mut labels: Vec<&str> = state.split(',').map(str::trim).collect();
    sort_seldom(&mut labels, |a, b| by_value(a, b));
    labels.join(",")
}

impl Labels {
    pub fn of(puzzle: &Definition, states: &[&str], budget: &Budget) -> Result<Self, PuzzleError> {
        let mut seen = HashSet::new();
        let states = Vec::from_iter(states.iter().filter(|_| puzzle.solved.is_none()).map(|state| tidy(state)));
        let labels = states.iter().flat_map(|state| state.split(','));
        for (turn, label) in labels.enumerate() {
            budget.check_at(turn)?;
            if seen.insert(label.trim()) && seen.len() > MAX_PLACES {
                refuse!("the starts have more than the limit of {MAX_PLACES} different labels");
            }
        }
        let mut labels = Vec::from_iter(seen);
        sort_seldom(&mut labels, |a, b| by_value(a, b));
        Ok(Self(labels.into_iter().map(str::to_owned).collect()))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// `None` for a state with a label that is not among these.
    pub fn parse(&self, puzzle: &Definition, text: &str) -> Result<Option<Vec<Cell>>, String> {
        if puzzle.is_cube
            && let Some(colours) = stickers::colours(puzzle, text)
        {
            return stickers::pieces(puzzle, &colours)
                .map(Some)
                .map_err(|fault| format!("{} is no cube: {fault}", quoted(text)));
        } else if is_cycles(text) {
            refuse!(
                "{} is in cycle notation, which is not read; list the piece in each place, as in 2,1,4,3",
                quoted(text)
            );
        } else if puzzle.solved.is_some() {
            return parse_oriented(puzzle, text).map(Some);
        }
        let text = &*tidy(text);
        let labels: Vec<&str> = text.split(',').map(str::trim).collect();
        let is_label =
            |label: &&str| !label.is_empty() && label.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c));
        if let Some(odd) = labels.iter().find(|label| !is_label(label)) {
            refuse!(
                "{} has the label {}, but a state is letters or numbers with commas between",
                quoted(text),
                quoted(odd)
            );
        } else if labels.len() != puzzle.places() {
            refuse!("{} has {} pieces, but the puzzle has {}", quoted(text), labels.len(), puzzle.places());
        }
        let cell = |label| {
            self.0.binary_search_by(|own| by_value(own, label)).ok().map(|piece| Cell { piece: piece as u16, twist: 0 })
        };
        Ok(labels.into_iter().map(cell).collect())
    }

    pub fn write(&self, puzzle: &Definition, cells: &[Cell], out: &mut String) {
        puzzle.each_place().for_each(|(place, orbit)| self.write_cell(puzzle, (place, orbit), cells[place], out));
    }

    /// [`Notation::write_part`](crate::puzzles::Notation::write_part): any piece, turned any way, in any place.
    pub fn write_part(&self, puzzle: &Definition, place: usize, way: u32, out: &mut String) -> bool {
        let Some(orbit) = puzzle.orbits.iter().find(|orbit| orbit.places.contains(&place)) else { return false };
        let pieces = if puzzle.solved.is_some() { orbit.places.len() } else { self.0.len() };
        let (piece, twist) = (way / u32::from(orbit.orientations), way % u32::from(orbit.orientations));
        let cell = Cell { piece: piece as u16, twist: twist as u16 };
        ((piece as usize) < pieces).then(|| self.write_cell(puzzle, (place, orbit), cell, out)).is_some()
    }

    fn write_cell(&self, puzzle: &Definition, (place, orbit): (usize, &Orbit), cell: Cell, out: &mut String) {
        out.extend((place > 0).then_some(if place == orbit.places.start { '/' } else { ',' }));
        if puzzle.solved.is_some() {
            push_number(out, cell.piece.into());
            out.push(':');
            push_number(out, cell.twist.into());
        } else {
            out.push_str(&self.0[usize::from(cell.piece)]);
        }
    }
}

fn parse_oriented(puzzle: &Definition, text: &str) -> Result<Vec<Cell>, String> {
    let sizes = || puzzle.orbits.iter().map(|orbit| orbit.places.len());
    if !text.split('/').map(|part| part.split(',').count()).eq(sizes()) {
        let sizes: Vec<String> = sizes().map(|size| size.to_string()).collect();
        refuse!(
            "{} is not a state: write piece:orientation for each of {} places, {}or give moves with {OPT_SCRAMBLE}",
            quoted(text),
            sizes.join("/"),
            if puzzle.is_cube { format!("or its {} stickers, ", stickers::count(puzzle)) } else { String::new() }
        );
    }
    let cells = text.split(['/', ',']).zip(puzzle.each_place()).map(|(part, (_, orbit))| {
        let (piece, twist) = part.split_once(':').unwrap_or((part, "0"));
        match (piece.trim().parse::<u16>(), twist.trim().parse::<u16>()) {
            (Ok(piece), Ok(twist)) if usize::from(piece) < orbit.places.len() && twist < orbit.orientations => {
                Ok(Cell { piece, twist: twist % orbit.modulus(piece) })
            }
            _ => {
                let (pieces, twists) = (orbit.places.len(), orbit.orientations);
                refuse!(
                    "{} has {}, where a piece below {pieces} and an orientation below {twists} belong",
                    quoted(text),
                    quoted(part)
                )
            }
        }
    });
    let cells: Vec<Cell> = cells.collect::<Result<_, String>>()?;
    match wrong_orbit(puzzle, &cells) {
        Some(orbit) => refuse!("{} repeats or lacks a piece in orbit {}", quoted(text), orbit + 1),
        None => Ok(cells),
    }
}

/// The first orbit that holds other pieces than it does in the solved state, if the puzzle has one.
pub(super) fn wrong_orbit(puzzle: &Definition, cells: &[Cell]) -> Option<usize> {
    let pieces = |cells: &[Cell]| {
        let mut pieces: Vec<u16> = cells.iter().map(|cell| cell.piece).collect();
        pieces.sort_unstable();
        pieces
    };
    let solved = puzzle.solved.as_ref()?;
    puzzle.orbits.iter().position(|orbit| pieces(&cells[orbit.places.clone()]) != pieces(&solved[orbit.places.clone()]))
}
