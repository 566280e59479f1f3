//! Picks the permutation puzzle that a question's starts belong to.

use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use super::group::{Contents, Group};
use super::pieces::Pieces;
use super::puzzle::Perm;
use super::rules::PermRules;
use super::states::{self, Labels};
use crate::Budget;
use crate::data::permutations::MAX_PLACES;
use crate::data::{PuzzleError, message, quoted, refuse};
use crate::options::Values;
use crate::puzzles::erased::{AnyWidth, Built, erased, narrowest};
use crate::puzzles::family::{Ends, Family, GivenEnds, SpaceKey};
use crate::runtime::threads::lock;
use crate::runtime::vec::BudgetedVec;

pub(super) struct Perms {
    rules: PermRules,
    /// The moves. For rules that come in any size, they are those of the size last asked for.
    group: Mutex<Option<Arc<Group>>>,
    /// The solved state of a cube or a KPuzzle.
    pub solved: Option<String>,
}

#[derive(Hash)]
struct PermKey<'a> {
    places: usize,
    labels: &'a Labels,
    /// What each track holds, if all starts agree in that.
    contents: Option<Contents>,
}

impl Perms {
    pub fn new(rules: PermRules) -> Result<Self, PuzzleError> {
        let group = (!rules.has_any_size()).then(|| rules.group()).transpose()?;
        let solved = group.as_ref().and_then(|group| states::solved_text(&group.puzzle));
        Ok(Self { rules, group: Mutex::new(group), solved })
    }

    /// The moves for states like this one.
    fn group(&self, state: &str) -> Result<Arc<Group>, String> {
        let places = states::tidy(state).split(',').count();
        let known = lock(&self.group).clone();
        if let Some(group) = known.filter(|group| !self.rules.has_any_size() || group.puzzle.places() == places) {
            return Ok(group);
        } else if places > MAX_PLACES {
            refuse!("{} has {places} pieces, and the limit is {MAX_PLACES}", quoted(state));
        }
        let group = self.rules.clone().resized(places).group()?;
        Ok(lock(&self.group).insert(group).clone())
    }

    fn pieces(&self, starts: &[&str], budget: &Budget) -> Result<Pieces, PuzzleError> {
        Pieces::new(self.group(starts.first().unwrap_or(&""))?, starts, budget)
    }

    /// The scrambled state as text. Rules with no solved state take their labels from the goal.
    fn scramble(&self, moves: &str, goal: Option<&str>, budget: &Budget) -> Result<String, PuzzleError> {
        if self.rules.has_any_size() && goal.is_none() {
            refuse!("these rules come in any size, so {OPT_SCRAMBLE} needs a goal, such as {OPT_TO} 0,1,2,3");
        }
        let pieces = self.pieces(goal.filter(|_| self.solved.is_none()).as_slice(), budget)?;
        let cells = pieces.apply(&pieces.solved(), moves).map_err(|fault| message!("{OPT_SCRAMBLE}: {fault}"))?;
        let mut text = String::new();
        pieces.labels.write(&pieces.group.puzzle, &cells, &mut text);
        Ok(text)
    }
}

impl Family for Perms {
    fn key(&self, ends: Ends, budget: &Budget) -> Result<SpaceKey, PuzzleError> {
        let pieces = self.pieces(ends.starts, budget)?;
        let contents = pieces.sample().map(|sample| pieces.group.contents(sample));
        Ok(SpaceKey::of(PermKey { places: pieces.group.puzzle.places(), labels: &pieces.labels, contents }))
    }

    fn build_space(&self, ends: Ends, budget: &Budget) -> Result<AnyWidth, PuzzleError> {
        let pieces = Arc::new(self.pieces(ends.starts, budget)?);
        Ok(match Perm::<u64>::ranked(&pieces, budget)? {
            Some(puzzle) => erased(Built::new(puzzle)),
            None => narrowest!(pieces.bits(), S => Built::new(Perm::<S>::packed(pieces)?)),
        })
    }

    fn viable_starts<'a>(&self, ends: Ends<'a>, budget: &Budget) -> Result<BudgetedVec<&'a str>, PuzzleError> {
        let Pieces { group, labels, .. } = self.pieces(ends.starts, budget)?;
        let invariant = |state: &str| -> Result<_, PuzzleError> {
            budget.check()?;
            Ok(labels.parse(&group.puzzle, state)?.map(|cells| group.invariant(&cells)))
        };
        let goals: HashSet<_> = ends.goals.iter().map(|goal| invariant(goal)).collect::<Result<_, _>>()?;
        let mut viable = BudgetedVec::default();
        for &start in ends.starts {
            if goals.contains(&invariant(start)?) {
                viable.push(start, budget)?;
            }
        }
        Ok(viable)
    }

    fn complete(
        &self,
        ends: &mut GivenEnds,
        options: &Values,
        notes: &mut Vec<String>,
        budget: &Budget,
    ) -> Result<(), PuzzleError> {
        if let Some(moves) = options.text("scramble") {
            // With a scramble for the start, a lone state on the command line is the goal.
            if ends.goal.is_none() {
                ends.goal = ends.start.take();
            }
            let scrambled = self.scramble(moves, ends.goals().next(), budget)?;
            if ends.start.replace(scrambled.into()).is_some() {
                refuse!("{OPT_SCRAMBLE} stands in place of START; give one or the other");
            }
        } else if let Some(start) = &ends.start {
            if self.rules.has_any_size() && !states::tidy(start).contains(',') && start.trim().chars().count() > 1 {
                notes.push(format!("{} is a single piece; for several, put commas between them", quoted(start)));
            }
        } else if ends.from.is_empty() {
            ends.start = self.solved.clone().map(Cow::Owned);
        }
        ends.default_goal(|start| Some(self.solved.clone().unwrap_or_else(|| states::sorted(start))))
    }
}
