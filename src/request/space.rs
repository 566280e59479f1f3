//! One space of a puzzle with its dead states, and the way from its text to its states and back.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use crate::data::{PuzzleError, Strings, TextList, message};
use crate::formats::Text;
use crate::puzzles::Pattern;
use crate::puzzles::erased::{AnyPuzzle, AnySearch};
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, Fingerprint, State, Stop};

pub(super) struct LoadedSpace<S> {
    pub puzzle: Box<dyn AnyPuzzle<S>>,
    pub search: Box<dyn AnySearch<S>>,
    pub has_dead: bool,
    /// The patterns for dead states, in order.
    pub dead_patterns: Vec<String>,
    fingerprint: OnceLock<Option<Fingerprint>>,
}

impl<S: State> LoadedSpace<S> {
    pub fn new(
        puzzle: Box<dyn AnyPuzzle<S>>,
        dead: &TextList,
        dead_files: &[Text],
        dead_pattern: Option<&(TextList, Pattern)>,
        caching: bool,
        budget: &Budget,
    ) -> Result<Self, PuzzleError> {
        let mut states = parse_dead(&*puzzle, dead, budget)?;
        for file in dead_files {
            file.items(|line| parse_line(&*puzzle, line), |state| states.extend(state.as_slice(), budget), budget)?;
        }
        let set = dead_pattern.map(|(_, pattern)| puzzle.matching(pattern, budget)).transpose()?;
        let has_dead = !states.is_empty() || set.is_some();
        let dead_patterns = BTreeSet::from_iter(dead_pattern.iter().flat_map(|(texts, _)| texts.iter()));
        let dead_patterns = dead_patterns.into_iter().map(str::to_owned).collect();
        let search = puzzle.search((&states, set), caching, budget)?;
        Ok(Self { search, has_dead, puzzle, dead_patterns, fingerprint: OnceLock::new() })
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

/// Reads states, and leaves out those that are well formed but not in the space.
pub(super) fn parse_all<'a, S: State>(
    puzzle: &dyn AnyPuzzle<S>,
    texts: impl Iterator<Item = &'a str>,
    budget: &Budget,
) -> Result<BudgetedVec<S>, PuzzleError> {
    let mut states = BudgetedVec::default();
    for (turn, text) in texts.enumerate() {
        if turn % 16 == 15 {
            budget.check()?;
        }
        states.extend(puzzle.parse(text)?.as_slice(), budget)?;
    }
    Ok(states)
}

pub(super) fn parse_dead<S: State>(
    puzzle: &dyn AnyPuzzle<S>,
    dead: &TextList,
    budget: &Budget,
) -> Result<BudgetedVec<S>, PuzzleError> {
    parse_all(puzzle, dead.iter(), budget).map_err(|error| error.map_message(|fault| message!("{OPT_DEAD}: {fault}")))
}

/// Reads one line of a file of states.
pub(super) fn parse_line<S: State>(puzzle: &dyn AnyPuzzle<S>, line: &str) -> Result<Option<S>, String> {
    puzzle
        .parse(line)
        .map_err(|error| if let PuzzleError::Input(message) = error { message.0 } else { error.to_string() })
}
