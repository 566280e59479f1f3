//! One space of a puzzle with its dead states, and the way from its states to their text.

use std::sync::OnceLock;

use super::dead::{DeadStates, DeadTexts};
use crate::data::{PuzzleError, Strings};
use crate::puzzles::erased::{AnyPuzzle, AnySearch, Keeping};
use crate::{Budget, Fingerprint, State, Stop};

pub(super) struct LoadedSpace<S> {
    pub puzzle: Box<dyn AnyPuzzle<S>>,
    pub search: Box<dyn AnySearch<S>>,
    pub has_dead: bool,
    /// What a fingerprint adds for the rules that make states dead.
    pub dead_rules: Vec<String>,
    pub warnings: Vec<String>,
    fingerprint: OnceLock<Option<Fingerprint>>,
}

impl<S: State> LoadedSpace<S> {
    pub fn new(
        puzzle: Box<dyn AnyPuzzle<S>>,
        dead: &DeadTexts,
        keeping: &Keeping,
        budget: &Budget,
    ) -> Result<Self, PuzzleError> {
        let DeadStates { listed, sets, set_names: dead_rules, warnings } = dead.states(&*puzzle, budget)?;
        let (search, has_dead) =
            (puzzle.search((&listed, &sets), keeping, budget)?, !listed.is_empty() || !sets.is_empty());
        Ok(Self { search, has_dead, puzzle, dead_rules, warnings, fingerprint: OnceLock::new() })
    }

    /// `None` for a user's own space.
    pub fn fingerprint(&self) -> Option<Fingerprint> {
        *self.fingerprint.get_or_init(|| self.puzzle.fingerprint())
    }

    pub fn text(&self, state: S) -> String {
        let mut text = String::new();
        self.puzzle.write(state, &mut text);
        text
    }

    /// Appends the text of each of `states`.
    pub fn write_all(&self, states: &[S], texts: &mut Strings, budget: &Budget) -> Result<(), Stop> {
        let mut text = String::with_capacity(64);
        states.iter().enumerate().try_for_each(|(turn, &state)| {
            text.clear();
            self.puzzle.write(state, &mut text);
            if turn % 64 == 63 {
                budget.check()?;
            }
            texts.push(&text, budget)
        })
    }

    pub fn texts(&self, states: &[S], budget: &Budget) -> Result<Strings, Stop> {
        let mut texts = Strings::default();
        self.write_all(states, &mut texts, budget).map(|()| texts)
    }

    /// The name of each move of a path.
    pub fn move_names(&self, path: &[S], budget: &Budget) -> Result<Strings, Stop> {
        self.names(path.windows(2).map(|step| [step[0], step[1]]), budget)
    }

    /// The name of the move from the first state of each step to the second.
    pub fn names(&self, steps: impl Iterator<Item = [S; 2]>, budget: &Budget) -> Result<Strings, Stop> {
        let (mut names, mut name) = (Strings::default(), String::with_capacity(64));
        for (turn, step) in steps.enumerate() {
            budget.check_at(turn)?;
            name.clear();
            self.puzzle.write_move(step[0], step[1], &mut name);
            names.push(&name, budget)?;
        }
        Ok(names)
    }
}
