//! What A* remembers: the open entries, the shortest way to each state, and the nodes that it has expanded.

use hashbrown::hash_table::Entry as Place;

use super::queue::{Key, Queue};
use crate::runtime::budget::Budget;
use crate::runtime::forced::Ran;
use crate::runtime::stop::Stop;
use crate::runtime::table::{BudgetedTable, hash};
use crate::runtime::vec::BudgetedVec;
use crate::space::state::State;
use crate::store::marks::Marks;
use crate::store::settled::NO_PARENT;

/// A tree of more states than this gives its memory back after the search.
const KEPT_STATES: usize = 1 << 10;

/// A way to a state, waiting in the open list.
#[derive(Clone, Copy)]
pub(super) struct Entry<S, K = u32> {
    pub state: S,
    /// The node that it was found from.
    pub parent: u32,
    /// Its moves, or its cost.
    pub length: K,
    pub stage: Stage,
}

/// What is to be done when an entry is taken.
// As wide as the other fields, so that an entry is read back in the pieces in which it was written.
#[repr(u32)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    /// Find its own bound. It was queued under its parent's.
    Rate,
    Expand,
    /// Queue the successors that were put off. `parent` is the state's own node.
    Widen,
}

/// Where a tree keeps the length of each state.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Index {
    Hashed,
    /// In marks for the states below this bound.
    Marks(u64),
    /// In marks that grow, for a space that numbers its states as it meets them.
    Numbered,
}

pub(crate) struct Tree<S, K = u32> {
    pub(super) open: Queue<K, Entry<S, K>>,
    index: Index,
    hashed: BudgetedTable<(S, K)>,
    /// A mark is a state's moves, or else the place of its cost in `costs`.
    marks: Marks,
    costs: BudgetedVec<K>,
    /// Each expanded state, with the node of its parent.
    nodes: BudgetedVec<(S, u32)>,
    /// The neighbours of the state that is being expanded, with their lengths or bounds.
    pub(super) neighbours: Vec<(S, K)>,
}

impl<S, K: Key> Default for Tree<S, K> {
    fn default() -> Self {
        let (open, hashed, marks, costs, nodes, neighbours) = Default::default();
        Self { open, index: Index::Hashed, hashed, marks, costs, nodes, neighbours }
    }
}

impl<S: State, K: Key> Tree<S, K> {
    const IS_BY_MOVES: bool = size_of::<K>() == size_of::<u32>();

    /// Forgets everything. No path will be found that is shorter than `lower_bound`.
    pub(super) fn reset(&mut self, lower_bound: K, index: Index, budget: &Budget) {
        self.open.reset(lower_bound);
        self.hashed.clear();
        self.costs.clear();
        self.nodes.clear();
        self.index = index;
        match index {
            Index::Marks(bound) if self.marks.reset(bound, budget) => budget.forced().note(Ran::TreeMarks),
            Index::Numbered => self.marks.reset_numbered(),
            _ => self.index = Index::Hashed,
        }
    }

    /// Gives back the memory of a large search, but for the marks of a bounded space.
    pub(super) fn release(&mut self) {
        if self.hashed.capacity().max(self.nodes.len()) > KEPT_STATES || size_of::<S>() > 16 {
            let marks = if self.index == Index::Numbered { Marks::default() } else { std::mem::take(&mut self.marks) };
            *self = Self { marks, ..Self::default() };
        }
    }

    /// The length of the shortest known way to `state`.
    #[inline]
    pub(super) fn least_length(&self, state: S) -> Option<K> {
        if self.index != Index::Hashed {
            let mark = self.marks.depth(state.to_index())?;
            return Some(if Self::IS_BY_MOVES { mark.into() } else { self.costs[mark as usize] });
        } else if self.hashed.is_empty() {
            return None;
        }
        self.hashed.get(&state)
    }

    /// Records a way to `state`, and says whether it is shorter than all before it.
    #[inline(always)]
    pub(super) fn improve(&mut self, state: S, length: K, budget: &Budget) -> Result<bool, Stop> {
        if self.index == Index::Hashed {
            let rehash = |known: &(S, K)| hash(known.0);
            match self.hashed.reserve(64, rehash, budget)?.entry(hash(state), |known| known.0 == state, rehash) {
                Place::Occupied(known) if known.get().1 <= length => return Ok(false),
                place => place.insert((state, length)),
            };
            return budget.count_alone(1).map(|()| true);
        } else if self.index == Index::Numbered {
            self.marks.cover(&[state], budget)?;
        }
        let is_shorter = if Self::IS_BY_MOVES {
            self.marks.lower(state, length.into() as u32)
        } else if let Some(place) = self.marks.depth(state.to_index()) {
            let known = &mut self.costs[place as usize];
            length < std::mem::replace(known, length.min(*known))
        } else {
            self.costs.push(length, budget)?;
            self.marks.lower(state, self.costs.len() as u32 - 1)
        };
        if is_shorter { budget.count_alone(1).map(|()| true) } else { Ok(false) }
    }

    /// Adds a node for an entry that is about to be expanded, and returns its number.
    #[inline]
    pub(super) fn add_node(&mut self, entry: Entry<S, K>, budget: &Budget) -> Result<u32, Stop> {
        let number = u32::try_from(self.nodes.len()).ok().filter(|&number| number != NO_PARENT).ok_or(Stop::Memory)?;
        self.nodes.push((entry.state, entry.parent), budget).map(|()| number)
    }

    /// The state of a node, if there is one.
    #[inline]
    pub(super) fn state(&self, node: u32) -> Option<S> {
        self.nodes.get(node as usize).map(|node| node.0)
    }

    /// The shortest known way from a state that was expanded back to its source, without that state.
    pub(super) fn ancestors_of(&self, state: S) -> impl Iterator<Item = S> {
        self.chain(self.nodes.iter().rfind(|node| node.0 == state).expect("it was expanded").1)
    }

    fn chain(&self, node: u32) -> impl Iterator<Item = S> {
        std::iter::successors(self.nodes.get(node as usize), |node| self.nodes.get(node.1 as usize)).map(|node| node.0)
    }

    /// Replaces `path` by the way from `last` back to its source.
    pub(super) fn walk_back(&self, last: Entry<S, K>, path: &mut BudgetedVec<S>, budget: &Budget) -> Result<(), Stop> {
        path.clear();
        [last.state].into_iter().chain(self.chain(last.parent)).try_for_each(|state| path.push(state, budget))
    }
}
