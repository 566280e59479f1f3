//! A level while it is being taken, and the lists of finished levels.

use std::ops::Range;

use super::found::Found;
use super::graph::{BatchSize, Graph};
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::space::direction::Direction;
use crate::space::state::State;

/// A level of this many states repays waking other threads.
pub(crate) const WIDE: u64 = 2048;

/// Levels end to end, and where each starts. The last one is open to new states.
pub(super) struct LevelLists<S> {
    pub states: BudgetedVec<S>,
    /// For each state of the levels that recorded them, the place of its parent in the level before.
    pub parents: BudgetedVec<u32>,
    starts: BudgetedVec<usize>,
}

impl<S: State> LevelLists<S> {
    pub fn new() -> Self {
        Self { states: BudgetedVec::default(), parents: BudgetedVec::default(), starts: BudgetedVec::default() }
    }

    /// Empties the lists, and gives back their memory if it is more than `kept_bytes`.
    pub fn clear(&mut self, kept_bytes: usize) {
        if size_of_val(&*self.states) > kept_bytes {
            (self.states, self.parents) = Default::default();
        }
        self.parents.clear();
        self.states.clear();
        self.starts.clear();
    }

    pub fn level(&self, number: usize) -> &[S] {
        let end = self.starts.get(number + 1).copied().unwrap_or(self.states.len());
        &self.states[self.starts[number]..end]
    }

    /// The ancestors of `state`, which is in level `number`, from its parent back to level 0. Returns `None` if that level
    /// has no parents.
    pub fn ancestors(&self, number: usize, state: S) -> Option<impl Iterator<Item = S>> {
        let first = self.starts.get(number).filter(|&&first| first < self.parents.len())?;
        let mut index = first + self.level(number).iter().position(|&listed| listed == state)?;
        Some(self.starts[..number].iter().rev().map(move |first| {
            index = first + self.parents[index] as usize;
            self.states[index]
        }))
    }

    pub fn last(&self) -> &[S] {
        self.level(self.starts.len() - 1)
    }

    /// Forgets all but the last `width` states.
    #[inline]
    pub fn keep_last(&mut self, width: usize) {
        let behind = self.states.len() - width;
        self.states.as_vec_mut().drain(..behind);
        self.starts.clear();
    }

    #[inline]
    pub fn open_level(&mut self, budget: &Budget) -> Result<(), Stop> {
        self.starts.push(self.states.len(), budget)
    }

    #[inline]
    pub fn append(&mut self, states: &[S], budget: &Budget) -> Result<(), Stop> {
        // A maze adds a state or two at a time, which is not worth a call to copy them.
        match *states {
            [a] => self.states.push(a, budget),
            [a, b] => self.states.extend(&[a, b], budget),
            _ => self.states.extend(states, budget),
        }
    }
}

/// [`LevelLists`], as positions in a bit vector.
pub(super) trait ListedLevels {
    fn width(&self, depth: u32) -> usize;
    fn index(&self, depth: u32, place: usize) -> u64;
}

impl dyn ListedLevels + '_ {
    pub fn indices(&self, depth: u32) -> impl Iterator<Item = u64> {
        (0..self.width(depth)).map(move |place| self.index(depth, place))
    }
}

impl<S: State> ListedLevels for LevelLists<S> {
    fn width(&self, depth: u32) -> usize {
        self.level(depth as usize).len()
    }

    fn index(&self, depth: u32, place: usize) -> u64 {
        self.states[self.starts[depth as usize] + place].to_index()
    }
}

/// What the steps of a [`VisitedSet`](super::visited::VisitedSet) work on.
pub(super) struct Level<'a, S> {
    pub graph: &'a Graph<'a, S>,
    pub direction: Direction,
    pub budget: &'a Budget<'a>,
    /// The depth of the states that are being found.
    pub depth: u32,
    /// How many states the frontier has, and how many have been visited, before this level.
    pub frontier_width: u64,
    pub visited: u64,
    /// How many new states have been found so far.
    pub width: u64,
    pub lists: &'a mut LevelLists<S>,
    /// The part of `lists` that is still to be expanded. It is empty if the frontier is not listed.
    pub unexpanded: Range<usize>,
    /// Is the frontier shared among threads? If not, a round is one batch.
    pub is_shared: bool,
    pub records_parents: bool,
    pub batch: &'a mut Batch<S>,
}

/// A few states that one thread expands together.
pub(super) struct Batch<S> {
    /// Where they lie in the lists.
    pub states: Range<usize>,
    pub most_states: usize,
    pub size: BatchSize,
    /// Their neighbours, and once those are absorbed, the ones that were new.
    pub found: Found<S>,
}

impl<S> Default for Batch<S> {
    fn default() -> Self {
        Self { states: 0..0, most_states: 1, size: BatchSize::default(), found: Found::default() }
    }
}

impl<S: State> Level<'_, S> {
    /// How many states of a listed frontier have been expanded.
    #[inline]
    pub fn expanded(&self) -> usize {
        self.frontier_width as usize - self.unexpanded.len()
    }

    /// Finds the neighbours of the next batch.
    #[inline(always)]
    pub fn expand_batch(&mut self) {
        let (batch, Range { start, end }) = (&mut *self.batch, self.unexpanded.clone());
        let size = batch.size.batch(self.graph);
        batch.states = start..end.min(start + size.min(batch.most_states));
        self.unexpanded.start = batch.states.end;
        let states = &self.lists.states[batch.states.clone()];
        self.graph.expand(self.direction, states, self.records_parents, &mut batch.found);
        batch.size.adjust(states.len(), &batch.found.states);
    }

    /// Adds to the level what is left of the batch's neighbours.
    #[inline(always)]
    pub fn list_batch(&mut self) -> Result<(), Stop> {
        let Found { states, parents } = &self.batch.found;
        let new = states.len() as u64;
        self.lists.append(states, self.budget)?;
        if self.records_parents {
            let batch = (self.expanded() - self.batch.states.len()) as u32;
            self.lists.parents.reserve(parents.len(), self.budget)?.extend(parents.iter().map(|parent| batch + parent));
        }
        self.width += new;
        if new == 0 { self.budget.check() } else { self.budget.count_alone(new) }
    }
}
