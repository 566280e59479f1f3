//! The states that a loaded puzzle never enters: those that are listed, match a pattern, or are not allowed.

use std::collections::BTreeSet;

use super::options::Setup;
use super::parse::{parse_all, parse_line, text_of};
use crate::data::option_names::keys::OPT_DEAD_MATCHING;
use crate::data::{PuzzleError, TextList, counted, message, quoted};
use crate::formats::{Source, Text};
use crate::puzzles::Pattern;
use crate::puzzles::erased::AnyPuzzle;
use crate::runtime::table::{BudgetedTable, hash};
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, Fingerprint, State, StateSet};

/// They stay text, since each space of a puzzle reads them in its own way.
#[derive(Default)]
pub(super) struct DeadTexts {
    pub listed: TextList,
    files: Vec<Text>,
    /// The patterns in order, and their union.
    patterns: Option<(Vec<String>, Pattern)>,
    allowed: Option<Vec<Text>>,
}

/// The dead states of one space.
pub(super) struct DeadStates<S> {
    pub listed: BudgetedVec<S>,
    pub sets: Vec<StateSet<S>>,
    /// What a fingerprint adds for those sets.
    pub set_names: Vec<String>,
    pub warnings: Vec<String>,
}

impl DeadTexts {
    pub fn read(setup: &Setup, budget: &Budget) -> Result<Self, PuzzleError> {
        let read = |source: &Option<Source>| source.as_ref().map(|source| Text::read_all(source, budget)).transpose();
        let (files, allowed) = (read(&setup.dead_file)?.unwrap_or_default(), read(&setup.allowed_file)?);
        let in_order =
            || Vec::from_iter(BTreeSet::from_iter(setup.dead_matching.iter()).into_iter().map(str::to_owned));
        let pattern =
            (!setup.dead_matching.is_empty()).then(|| Pattern::new(setup.dead_matching.iter())).transpose()?;
        Ok(Self { listed: TextList::default(), files, patterns: pattern.map(|pattern| (in_order(), pattern)), allowed })
    }

    pub fn is_empty(&self) -> bool {
        self.listed.is_empty() && self.files.is_empty() && self.patterns.is_none() && self.allowed.is_none()
    }

    pub fn states<S: State>(&self, puzzle: &dyn AnyPuzzle<S>, budget: &Budget) -> Result<DeadStates<S>, PuzzleError> {
        let (listed, (sets, set_names, warnings)) = (parse_dead(puzzle, &self.listed, budget)?, Default::default());
        let mut dead = DeadStates { listed, sets, set_names, warnings };
        for file in &self.files {
            file.items(|line| parse_line(puzzle, line), |state| dead.listed.extend(state.as_slice(), budget), budget)?;
        }
        if let Some((texts, pattern)) = &self.patterns {
            dead.sets.push(puzzle.matching(pattern, budget)?);
            dead.set_names.clone_from(texts);
            dead.warnings.extend(unmatched_warning(OPT_DEAD_MATCHING, &unmatched(puzzle, pattern, budget)));
        }
        if let Some(files) = &self.allowed {
            let (states, mut allowed) =
                (read_allowed(puzzle, files, &mut dead.warnings, budget)?, BudgetedTable::default());
            states.iter().try_for_each(|&state| allowed.insert(state, hash(state), budget).map(drop))?;
            dead.sets.push(StateSet::from_fn(move |state| !allowed.contains(state, hash(state))));
            let Fingerprint(bits) = Fingerprint::new("allowed").and_states(states.iter().copied());
            dead.set_names.push(format!("\0{bits:x}"));
        }
        Ok(dead)
    }
}

/// The expressions of a pattern that are known to match no state.
pub(super) fn unmatched<'a, S>(puzzle: &dyn AnyPuzzle<S>, pattern: &'a Pattern, budget: &Budget) -> Vec<&'a str> {
    pattern.unmatched(|part, way, out| puzzle.write_part(part, way, out), budget).unwrap_or_default()
}

pub(super) fn unmatched_warning(option: &str, unmatched: &[&str]) -> Option<String> {
    let others = match unmatched.len().checked_sub(1)? {
        0 => String::new(),
        more => format!(", like {more} more"),
    };
    Some(format!("{option}: the pattern {} matches no state{others}", quoted(unmatched[0])))
}

/// The states of some files, in order. A word list holds words of other lengths and letters too, so an entry that is no
/// state is left out with a warning, unless all are.
fn read_allowed<S: State>(
    puzzle: &dyn AnyPuzzle<S>,
    files: &[Text],
    warnings: &mut Vec<String>,
    budget: &Budget,
) -> Result<BudgetedVec<S>, PuzzleError> {
    let (mut states, mut first_fault, mut faults) = (BudgetedVec::default(), None, 0);
    let mut skip = |fault| {
        faults += 1;
        first_fault.get_or_insert(fault);
        Ok(())
    };
    for file in files {
        file.items_or_faults(
            |line| parse_line(puzzle, line),
            |state| states.extend(state.as_slice(), budget),
            &mut skip,
            budget,
        )?;
    }
    if let Some(fault) = first_fault {
        let fault = |what: &str| fault.map_message(|fault| message!("{OPT_ALLOWED_FILE} {what}{fault}"));
        if states.is_empty() {
            return Err(fault("holds no state of this puzzle: "));
        }
        let skipped = fault(&format!(
            "has {} of this puzzle; the first is ",
            counted(faults, "entry that is no state", "entries that are no states")
        ));
        warnings.push(text_of(skipped));
    }
    states.sort_states(budget)?;
    Ok(states)
}

pub(super) fn parse_dead<S: State>(
    puzzle: &dyn AnyPuzzle<S>,
    dead: &TextList,
    budget: &Budget,
) -> Result<BudgetedVec<S>, PuzzleError> {
    parse_all(puzzle, dead.iter(), budget).map_err(|error| error.map_message(|fault| message!("{OPT_DEAD}: {fault}")))
}
