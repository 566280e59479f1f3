//! From the text of a question's ends to the space that they belong to.

use std::any::Any;
use std::borrow::Cow;
use std::hash::Hash;
use std::sync::Arc;

use super::erased::AnyWidth;
use super::raster::Raster;
use super::report::Report;
use crate::data::{PuzzleError, Strings, TextList, message};
use crate::formats::Source;
use crate::options::Values;
use crate::runtime::reservation::Reservation;
use crate::runtime::table::hash;
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, Cost, Stop};

/// A puzzle with its files read. The ends of a question pick one of its spaces: so many wheels, or words so long.
pub(crate) trait Family: Send + Sync {
    /// Fills in the ends that a question may leave out, and warns in `notes` of any that look like a slip.
    fn complete(
        &self,
        ends: &mut GivenEnds,
        _options: &Values,
        _notes: &mut Vec<String>,
        _budget: &Budget,
    ) -> Result<(), PuzzleError> {
        ends.first_start().map(drop)
    }

    /// Questions whose ends have the same key are asked of the same space.
    fn key(&self, _ends: Ends, _budget: &Budget) -> Result<SpaceKey, PuzzleError> {
        Ok(SpaceKey::default())
    }

    fn build_space(&self, ends: Ends, budget: &Budget) -> Result<AnyWidth, PuzzleError>;

    /// The starts, less any that cannot reach a goal. Only a puzzle whose starts pick its space need leave one out.
    fn viable_starts<'a>(&self, ends: Ends<'a>, budget: &Budget) -> Result<BudgetedVec<&'a str>, PuzzleError> {
        Ok(BudgetedVec::collect(ends.starts.iter().copied(), budget)?)
    }

    /// Pairs whose starts agree in this use the same part of the puzzle, and are best answered together.
    fn group(&self, _start: &str) -> usize {
        0
    }

    /// A start in each space that can have an index.
    fn indexed_starts(&self) -> Vec<String> {
        Vec::new()
    }

    /// The text of every state, if the puzzle is a list of them.
    fn listed_states(&self, _budget: &Budget) -> Result<Option<Strings>, Stop> {
        Ok(None)
    }

    /// The cells, if the puzzle is a map.
    fn raster(&self) -> Option<&dyn Raster> {
        None
    }

    /// The typed puzzle, if there is only one and it marks no ends.
    fn only_space(&self) -> Option<Arc<dyn Any + Send + Sync>> {
        None
    }

    /// Changes a cell of a map, or with no change only checks that it is one.
    fn change(&mut self, _cell: &str, _change: Option<Change>) -> Result<(), PuzzleError> {
        Err("only a map can be changed".to_owned().into())
    }

    /// A way to find the distances of many pairs together, if the puzzle has one.
    fn many_distances(&self) -> Option<&dyn ManyDistances> {
        None
    }

    /// The start that each entry of a file of scrambles stands for.
    fn scrambles(&self, _file: &Source, _goal: Option<&str>, _budget: &Budget) -> Result<NamedStarts, PuzzleError> {
        Err(message!("{OPT_SCRAMBLES} goes with perm").into())
    }

    /// Answers a question that the puzzle declares among its options.
    fn answer_own(
        &self,
        _question: OwnQuestion,
        _notes: &mut Vec<String>,
        _budget: &Budget,
    ) -> Result<Report, PuzzleError> {
        Err("this puzzle has no question of its own".to_owned().into())
    }
}

pub(crate) struct NamedStart {
    pub line: usize,
    pub name: String,
    /// The state, or what is wrong with the entry.
    pub start: Result<String, String>,
}

#[derive(Default)]
pub(crate) struct NamedStarts {
    pub entries: BudgetedVec<NamedStart>,
    texts: (Reservation, usize),
}

impl NamedStarts {
    pub fn push(&mut self, entry: NamedStart, budget: &Budget) -> Result<(), Stop> {
        self.texts.1 += entry.name.capacity() + entry.start.as_ref().unwrap_or_else(|fault| fault).capacity();
        self.texts.0.cover(self.texts.1, budget).and_then(|()| self.entries.push(entry, budget))
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Change {
    Wall(bool),
    Cost(Cost),
}

/// The start and the goal of the pair at a place, if it has both.
pub(crate) type PairAt<'a> = dyn Fn(usize) -> Option<[&'a str; 2]> + Sync + 'a;

pub(crate) trait ManyDistances {
    /// Fills in the distances of those pairs that are quicker to answer together. They are fewer than 2^32.
    fn fill(&self, pair_at: &PairAt, distances: &mut [Option<u32>], budget: &Budget) -> Result<(), Stop>;
}

/// A question that a puzzle declares, with the general options that it may use.
#[derive(Clone, Copy)]
pub(crate) struct OwnQuestion<'a> {
    pub options: &'a Values,
    pub at: [u32; 2],
    pub seed: u64,
    pub has_dead: bool,
}

/// The starts and goals of a question as its user gave them.
pub(crate) struct GivenEnds<'a> {
    /// START and GOAL.
    pub start: Option<Cow<'a, str>>,
    pub goal: Option<Cow<'a, str>>,
    /// Further starts and goals.
    pub from: &'a TextList,
    pub to: &'a TextList,
    /// Is the question one that has goals, and are none given by a pattern?
    pub needs_goal: bool,
}

impl GivenEnds<'_> {
    pub fn starts(&self) -> impl Iterator<Item = &str> + Clone {
        self.start.as_deref().into_iter().chain(self.from.iter())
    }

    pub fn goals(&self) -> impl Iterator<Item = &str> {
        self.goal.as_deref().into_iter().chain(self.to.iter())
    }

    pub fn first_start(&self) -> Result<&str, PuzzleError> {
        Ok(self.starts().next().ok_or_else(|| "no start is given".to_owned())?)
    }

    /// If a goal is needed and none is given, makes one from the first start.
    pub fn default_goal(&mut self, solved: impl FnOnce(&str) -> Option<String>) -> Result<(), PuzzleError> {
        let start = self.first_start()?;
        if self.needs_goal && self.goals().next().is_none() {
            self.goal = solved(start).map(Cow::Owned);
        }
        Ok(())
    }
}

/// All the starts and goals of a question, as text.
#[derive(Clone, Copy)]
pub(crate) struct Ends<'a> {
    pub starts: &'a [&'a str],
    pub goals: &'a [&'a str],
}

impl<'a> Ends<'a> {
    /// The first start, which sets the size of a lock or board.
    pub fn first(&self) -> &'a str {
        self.starts.first().copied().unwrap_or_default()
    }
}

/// A puzzle's own key type in a form that any cache can hold: the bytes that hashing it would read.
///
/// A puzzle with one space has `None`. On some processors, comparing two empty vectors takes a hundred nanoseconds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct SpaceKey(Option<Vec<u8>>);

impl SpaceKey {
    pub fn of(key: impl Hash) -> Self {
        let mut bytes = Self::default();
        key.hash(&mut bytes);
        bytes
    }
}

impl std::hash::Hasher for SpaceKey {
    fn write(&mut self, bytes: &[u8]) {
        self.0.get_or_insert_default().extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        hash(&self.0)
    }
}
