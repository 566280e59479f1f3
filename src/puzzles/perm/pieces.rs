//! The pieces in play, which the starts of a question decide.

use std::sync::Arc;

use super::group::Group;
use super::states::{Labels, solved_text};
use super::stickers;
use crate::Budget;
use crate::data::PuzzleError;
use crate::data::permutations::{self, Cell};
use crate::space::bits::bits_for;

/// A puzzle's moves and pieces, before it is settled how a state holds them.
pub(super) struct Pieces {
    pub group: Arc<Group>,
    pub labels: Labels,
    first_start: Vec<Cell>,
    /// Do all starts have the same pieces in each track?
    starts_agree: bool,
}

impl Pieces {
    /// The pieces of these starts. Without any, they are those of the solved state, or are numbered from 0.
    pub fn new(group: Arc<Group>, starts: &[&str], budget: &Budget) -> Result<Self, PuzzleError> {
        let puzzle = &group.puzzle;
        let [first, others @ ..] = starts else {
            let numbered = || (0..puzzle.places()).map(|place| place.to_string()).collect::<Vec<_>>().join(",");
            let start = solved_text(puzzle).unwrap_or_else(numbered);
            return Self::new(group, &[&start], budget);
        };
        let labels = Labels::of(puzzle, starts, budget)?;
        let parse = |start| labels.parse(puzzle, start).map(|cells| cells.expect("the labels are the starts' own"));
        let first_start = parse(first)?;
        let (contents, mut starts_agree) = (group.contents(&first_start), true);
        for start in others {
            budget.check()?;
            starts_agree &= group.contents(&parse(start)?) == contents;
        }
        Ok(Self { group, labels, first_start, starts_agree })
    }

    /// An arrangement whose ranked space would hold all the starts, if there is one.
    pub fn sample(&self) -> Option<&[Cell]> {
        self.starts_agree.then_some(&self.first_start)
    }

    /// The solved state of the rules, or else the first start in the order of its labels.
    pub fn solved(&self) -> Vec<Cell> {
        self.group.puzzle.solved.clone().unwrap_or_else(|| {
            let mut cells = self.first_start.clone();
            cells.sort_unstable();
            cells
        })
    }

    /// What a sequence of moves makes of an arrangement.
    pub fn apply(&self, cells: &[Cell], moves: &str) -> Result<Vec<Cell>, String> {
        let puzzle = &self.group.puzzle;
        match permutations::parse_moves(moves, puzzle) {
            Err(_) if puzzle.is_cube => stickers::apply(puzzle, cells, moves),
            turn => Ok(puzzle.apply(cells, &turn?)),
        }
    }

    #[cfg(feature = "puzzles")]
    pub fn text(&self, cells: &[Cell]) -> String {
        let mut text = String::new();
        self.labels.write(&self.group.puzzle, cells, &mut text);
        text
    }

    /// The number of values in each place's field of a packed state.
    pub fn field_sizes(&self) -> impl Iterator<Item = u32> {
        self.group.puzzle.each_place().map(|(_, orbit)| {
            let pieces = if self.group.puzzle.solved.is_some() { orbit.places.len() } else { self.labels.len() };
            (pieces as u32) << bits_for(orbit.orientations.into())
        })
    }

    /// The bits of a packed state.
    pub fn bits(&self) -> u32 {
        self.field_sizes().map(bits_for).sum()
    }
}

/// The way from a puzzle's states to its pieces and back.
pub(super) struct Packing<'a, S> {
    pub pack: &'a (dyn Fn(&[Cell]) -> Option<S> + Sync),
    pub unpack: &'a (dyn Fn(S) -> Vec<Cell> + Sync),
}

impl<S> Packing<'_, S> {
    /// The state of pieces that moves have led to.
    pub fn state(&self, cells: &[Cell]) -> S {
        (self.pack)(cells).expect("a move of a state is a state")
    }
}
