//! Permutation puzzles: a move rearranges pieces, and may turn them.
//!
//! A space small enough is [`ranked`] into a bit vector, and any other is [`packed`] into hashed states.

mod built_in;
mod group;
mod lanes;
pub(crate) mod options;
mod packed;
mod ranked;
mod states;
mod turns;

use std::borrow::Cow;
use std::path::Path;
use std::sync::{Arc, Mutex};

use super::family::{Ends, Family, GivenEnds, SpaceKey};
use super::rules::{AnyRules, MAX_BITS, Moves, Rules, erased, narrowest};
use crate::formats::options::Values;
use crate::formats::permutations::{self, Cell, MAX_MOVES, MAX_PLACES};
use crate::formats::{PuzzleError, Source, Text, TextList, quoted, refuse};
use crate::runtime::threads::lock;
use crate::space::bits::bits_for;
use crate::store::moves::{Predecessors, Successors};
use crate::{Budget, Proof, State, Stop};
use built_in::Line;
use group::Group;
use packed::Packed;
use ranked::Ranked;
use states::Labels;
use turns::Powers;

/// The values of `--rules` that are not files.
pub(crate) const BUILT_IN: [&str; 5] = ["pancake", "lrx", "topspin", "cube2", "cube3"];

type Arrangement = Vec<Cell>;

pub(crate) struct PermOptions<'a> {
    pub rules: &'a Source,
    pub only: &'a TextList,
    pub metric: Option<&'a str>,
    pub inverses: bool,
}

pub(crate) struct Perms {
    /// For rules that come in any size: which they are. `group` is then the size last asked for.
    line: Option<Line>,
    group: Mutex<Option<Arc<Group>>>,
    only: Vec<String>,
    powers: Powers,
    solved: Option<String>,
}

impl Perms {
    pub fn read(options: &PermOptions, notes: &mut Vec<String>, budget: &Budget) -> Result<Self, PuzzleError> {
        let name = options.rules.argument().unwrap_or("");
        let (line, puzzle) = match name {
            "pancake" => (Some(Line::Pancake), None),
            "lrx" => (Some(Line::Rotating { reversed: 2 }), None),
            "topspin" => (Some(Line::Rotating { reversed: 4 }), None),
            "cube2" | "cube3" => (None, Some(built_in::cube(name == "cube3"))),
            _ if !name.is_empty() && name.chars().all(char::is_alphanumeric) && !Path::new(name).exists() => {
                refuse!("--rules takes {} or a file, and there is no file {}", BUILT_IN.join(", "), quoted(name))
            }
            _ => (None, Some(permutations::read(&Text::read(options.rules, notes, budget)?, budget)?)),
        };
        let solved = puzzle.as_ref().and_then(|puzzle| {
            let mut text = String::new();
            Labels::default().write(puzzle, puzzle.solved.as_ref()?, &mut text);
            Some(text)
        });
        let powers = match options.metric {
            None | Some("half") if solved.is_some() => Powers::All,
            Some("quarter") if solved.is_some() => Powers::Quarter,
            None | Some("half" | "quarter") if options.inverses => Powers::OneAndInverse,
            None | Some("half" | "quarter") => Powers::One,
            Some(other) => refuse!("--metric takes half or quarter, not {}", quoted(other)),
        };
        if options.metric.is_some() && solved.is_none() {
            notes.push("--metric has no effect here: it is for cubes and KPuzzle definitions".to_owned());
        }
        let names = options.only.iter().flat_map(|names| names.split([',', ' ']));
        let only: Vec<String> =
            names.filter(|name| !name.is_empty()).take(4 * MAX_MOVES + 1).map(str::to_owned).collect();
        if only.len() > 4 * MAX_MOVES {
            refuse!("--only names more than the limit of {MAX_MOVES} moves");
        }
        let group = puzzle.map(|puzzle| Group::new(puzzle, &only, powers).map(Arc::new)).transpose()?;
        Ok(Self { line, group: Mutex::new(group), only, powers, solved })
    }

    /// The moves for states like this one.
    fn group(&self, state: &str) -> Result<Arc<Group>, String> {
        let places = state.split(',').count();
        let known = lock(&self.group).clone();
        let (line, known) = (self.line, known.filter(|group| self.line.is_none() || group.puzzle.places() == places));
        match (known, line) {
            (Some(group), _) => Ok(group),
            (None, Some(line)) if places <= MAX_PLACES => {
                let group = Arc::new(Group::new(line.of_size(places)?, &self.only, self.powers)?);
                Ok(lock(&self.group).insert(group).clone())
            }
            _ => refuse!("{} has {places} pieces, and the limit is {MAX_PLACES}", quoted(state)),
        }
    }

    /// The moves, the labels in use, and the first start, if all starts fill the tracks as it does.
    fn starts(&self, ends: Ends, budget: &Budget) -> Result<(Arc<Group>, Labels, Option<Arrangement>), PuzzleError> {
        let group = self.group(ends.first())?;
        let labels = Labels::of(&group.puzzle, ends.starts, budget)?;
        let parse =
            |start| labels.parse(&group.puzzle, start).map(|cells| cells.expect("the labels are the starts' own"));
        let first = parse(ends.first())?;
        let (contents, mut are_alike) = (group.contents(&first), true);
        for &start in &ends.starts[1..] {
            budget.check()?;
            are_alike &= group.contents(&parse(start)?) == contents;
        }
        Ok((group, labels, are_alike.then_some(first)))
    }
}

impl Family for Perms {
    fn key(&self, ends: Ends, budget: &Budget) -> Result<SpaceKey, PuzzleError> {
        let (group, labels, sample) = self.starts(ends, budget)?;
        Ok(SpaceKey::of((
            group.puzzle.places(),
            0,
            format!("{labels:?}{:?}", sample.map(|sample| group.contents(&sample))),
        )))
    }

    fn build_space(&self, ends: Ends, budget: &Budget) -> Result<AnyRules, PuzzleError> {
        let (group, labels, sample) = self.starts(ends, budget)?;
        if let Some(sample) = &sample
            && let Some(space) = Ranked::new(&group, sample, budget)?
        {
            return Ok(erased(Arrangements { group, labels, space }));
        }
        let sizes = packed::field_sizes(&group, labels.len());
        let bits: u32 = sizes.iter().copied().map(bits_for).sum();
        if bits as usize > MAX_BITS {
            refuse!("a state of this puzzle takes {bits} bits, and the limit is {MAX_BITS}");
        }
        Ok(narrowest!(bits, S => Arrangements { space: Packed::<S>::new(group.clone(), &sizes), group, labels }))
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
                refuse!("--scramble stands in place of START; give one or the other");
            }
        } else if let Some(start) = &ends.start {
            if self.line.is_some() && !start.contains(',') && start.trim().chars().count() > 1 {
                notes.push(format!("{} is a single piece; for several, put commas between them", quoted(start)));
            }
        } else if ends.from.is_empty() {
            ends.start = self.solved.clone().map(Cow::Owned);
        }
        ends.default_goal(|start| self.default_goal(start))
    }
}

impl Perms {
    fn default_goal(&self, start: &str) -> Option<String> {
        Some(self.solved.clone().unwrap_or_else(|| states::sorted(start).join(",")))
    }

    fn scramble(&self, moves: &str, size_of: Option<&str>, budget: &Budget) -> Result<String, PuzzleError> {
        if self.line.is_some() && size_of.is_none() {
            refuse!("these rules come in any size, so --scramble needs a goal, such as --to 0,1,2,3");
        }
        let group = self.group(size_of.unwrap_or_default())?;
        let numbered = || (0..group.puzzle.places()).map(|place| place.to_string()).collect::<Vec<_>>().join(",");
        let solved = self.solved.clone().or_else(|| self.default_goal(size_of?)).unwrap_or_else(numbered);
        let labels = Labels::of(&group.puzzle, &[&solved], budget)?;
        let cells = labels.parse(&group.puzzle, &solved)?.expect("the labels are this state's own");
        let turn = permutations::parse_moves(moves, &group.puzzle).map_err(|fault| format!("--scramble: {fault}"))?;
        let mut text = String::new();
        labels.write(&group.puzzle, &group.puzzle.apply(&cells, &turn), &mut text);
        Ok(text)
    }
}

/// A way to hold arrangements in states.
trait Packing<S>: Successors<S> + Predecessors<S> + Send {
    /// `None` for an arrangement that is not in this space.
    fn pack(&self, cells: &[Cell]) -> Option<S>;

    fn unpack(&self, state: S) -> Vec<Cell>;
}

struct Arrangements<P> {
    group: Arc<Group>,
    labels: Labels,
    space: P,
}

impl<S: State, P: Packing<S>> Rules<S> for Arrangements<P> {
    fn moves(&self) -> Moves<'_, S> {
        (&self.space, Some(&self.space))
    }

    fn parse(&self, text: &str) -> Result<Option<S>, String> {
        Ok(self.labels.parse(&self.group.puzzle, text)?.and_then(|cells| self.space.pack(&cells)))
    }

    fn write(&self, state: S, out: &mut String) {
        self.labels.write(&self.group.puzzle, &self.space.unpack(state), out);
    }

    fn write_move(&self, from: S, to: S, out: &mut String) {
        let (from, to) = (self.space.unpack(from), self.space.unpack(to));
        let turn = self.group.turns[0].iter().position(|turn| self.group.puzzle.apply(&from, turn) == to);
        out.push_str(&self.group.names[turn.expect("a move is one of the turns")]);
    }

    fn outside(&self) -> Proof {
        Proof::Invariant
    }

    fn invariant(&self, state: S, _: &Budget) -> Result<Option<(u64, Proof)>, Stop> {
        Ok(Some((self.group.invariant(&self.space.unpack(state)), Proof::Invariant)))
    }
}
