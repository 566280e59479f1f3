//! Picks the permutation puzzle that a question's starts belong to.

use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use super::deep::Tables;
use super::group::{Contents, Group};
use super::pieces::Pieces;
use super::puzzle::Perm;
use super::rules::PermRules;
use super::states::{self, Labels};
use crate::data::permutations::MAX_PLACES;
use crate::data::{PuzzleError, message, quoted, refuse};
use crate::formats::permutations::{Scramble, scrambles};
use crate::formats::{Source, Text};
use crate::options::Values;
use crate::puzzles::erased::{AnyWidth, Built, erased, narrowest};
use crate::puzzles::family::{Ends, Family, GivenEnds, NamedStart, NamedStarts, SpaceKey};
use crate::puzzles::table_cache::TableCache;
use crate::runtime::threads::lock;
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, State};

pub(super) struct Perms {
    rules: PermRules,
    /// The moves. For rules that come in any size, they are those of the size last asked for.
    group: Mutex<Option<Arc<Group>>>,
    /// The solved state of a cube or a KPuzzle.
    pub solved: Option<String>,
    /// All its spaces share these.
    tables: Arc<Tables>,
    cache: TableCache,
}

#[derive(Hash)]
struct PermKey<'a> {
    places: usize,
    labels: &'a Labels,
    /// What each track holds, if all starts agree in that.
    contents: Option<Contents>,
}

impl Perms {
    pub fn new(rules: PermRules, cache: TableCache) -> Result<Self, PuzzleError> {
        let group = (!rules.has_any_size()).then(|| rules.group()).transpose()?;
        let solved = group.as_ref().and_then(|group| states::solved_text(&group.puzzle));
        Ok(Self { rules, group: Mutex::new(group), solved, tables: Arc::default(), cache })
    }

    fn built<S: State>(&self, mut puzzle: Perm<S>) -> Built<Perm<S>> {
        (puzzle.tables, puzzle.cache) = (self.tables.clone(), self.cache.clone());
        Built::new(puzzle)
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

    /// The pieces that a scramble moves. Rules with no solved state take their labels from the goal.
    fn to_scramble(&self, goal: Option<&str>, budget: &Budget) -> Result<Pieces, PuzzleError> {
        if self.rules.has_any_size() && goal.is_none() {
            refuse!("these rules come in any size, so {OPT_SCRAMBLE} needs a goal, such as {OPT_TO} 0,1,2,3");
        }
        self.pieces(goal.filter(|_| self.solved.is_none()).as_slice(), budget)
    }

    /// The scrambled state as text.
    fn scramble(&self, moves: &str, goal: Option<&str>, budget: &Budget) -> Result<String, PuzzleError> {
        let pieces = self.to_scramble(goal, budget)?;
        let cells = pieces.apply(&pieces.solved(), moves).map_err(|fault| message!("{OPT_SCRAMBLE}: {fault}"))?;
        Ok(pieces.text(&cells))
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
            Some(puzzle) => erased(self.built(puzzle)),
            None => narrowest!(pieces.bits(), S => self.built(Perm::<S>::packed(pieces)?)),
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

    fn scrambles(&self, source: &Source, goal: Option<&str>, budget: &Budget) -> Result<NamedStarts, PuzzleError> {
        let (pieces, text, mut starts) =
            (self.to_scramble(goal, budget)?, Text::read(source, budget)?, NamedStarts::default());
        scrambles(&text, &pieces.group.puzzle, budget, |line, name, scramble| {
            let cells = scramble.and_then(|scramble| match scramble {
                Scramble::Cells(cells) => Ok(cells),
                Scramble::Moves(moves) => pieces
                    .apply(&pieces.solved(), &moves)
                    .map_err(|fault| PuzzleError::from(fault).at_line(&text.name, line)),
            });
            let start = match cells {
                Ok(cells) => Ok(pieces.text(&cells)),
                Err(PuzzleError::Input(fault)) => Err(fault.0),
                Err(stop) => return Err(stop),
            };
            Ok(starts.push(NamedStart { line, name, start }, budget)?)
        })?;
        if starts.entries.is_empty() {
            refuse!("{} holds no scramble", text.name);
        }
        Ok(starts)
    }

    fn complete(
        &self,
        ends: &mut GivenEnds,
        options: &Values,
        notes: &mut Vec<String>,
        budget: &Budget,
    ) -> Result<(), PuzzleError> {
        // A table that earlier questions left counts toward this one's memory limit.
        if !ends.needs_goal || budget.memory_budget().held() >= budget.memory_limit() {
            self.tables.make_room(budget);
        }
        if let Some(moves) = options.text("scramble") {
            // With a scramble for the start, a lone state on the command line is the goal.
            if ends.goal.is_none() {
                ends.goal = ends.start.take();
            }
            let scrambled = self.scramble(moves, ends.goals().next(), budget)?;
            if ends.start.replace(scrambled.into()).is_some() {
                refuse!("{OPT_SCRAMBLE} stands in place of START; give one or the other");
            }
        } else if ends.starts().next().is_none() {
            ends.start = self.solved.clone().map(Cow::Owned);
        } else if self.rules.has_any_size() {
            let is_one_piece = |start: &&str| !states::tidy(start).contains(',') && start.trim().chars().count() > 1;
            if let Some(start) = ends.starts().next().filter(is_one_piece) {
                notes.push(format!("{} is a single piece; for several, put commas between them", quoted(start)));
            }
        }
        ends.default_goal(|start| Some(self.solved.clone().unwrap_or_else(|| states::sorted(start))))
    }
}
