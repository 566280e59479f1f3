//! What A* remembers: the open entries, the shortest way to each state, and the nodes that it has expanded.

use hashbrown::hash_table::Entry as Place;

use super::radix_heap::{Key, RadixHeap};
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

pub(crate) struct Tree<S, K = u32> {
    pub(super) open: RadixHeap<K, Entry<S, K>>,
    least_lengths: BudgetedTable<(S, K)>,
    /// If `has_marks`, these stand in for `least_lengths`.
    marks: Marks,
    has_marks: bool,
    /// Each expanded state, with the node of its parent.
    nodes: BudgetedVec<(S, u32)>,
    /// The neighbours of the state that is being expanded, with their bounds.
    pub(super) neighbours: Vec<(S, u32)>,
    is_used: bool,
}

impl<S, K: Key> Default for Tree<S, K> {
    fn default() -> Self {
        let (open, least_lengths, marks, nodes, neighbours) = Default::default();
        Self { open, least_lengths, marks, has_marks: false, nodes, neighbours, is_used: false }
    }
}

impl<S: State> Tree<S> {
    /// Keeps the next search's lengths in marks, if there is a `bound` on its states and they fit.
    pub(super) fn choose_marks(&mut self, bound: Option<u64>, budget: &Budget) {
        self.has_marks = bound.is_some_and(|bound| self.marks.reset(bound, budget));
        if self.has_marks {
            budget.forced().note(Ran::TreeMarks);
        }
    }
}

impl<S: State, K: Key> Tree<S, K> {
    /// Forgets everything. No path will be found that is shorter than `lower_bound`.
    pub(super) fn reset(&mut self, lower_bound: K) {
        self.open.reset(lower_bound);
        self.least_lengths.clear();
        self.nodes.clear();
        self.is_used = true;
    }

    /// Gives back the memory of a large search, but for its marks.
    #[inline]
    pub fn release(&mut self) {
        let states = self.least_lengths.capacity().max(self.nodes.len());
        if std::mem::take(&mut self.is_used) && (states > KEPT_STATES || size_of::<S>() > 16) {
            *self = Self { marks: std::mem::take(&mut self.marks), ..Self::default() };
        }
    }

    /// The length of the shortest known way to `state`.
    #[inline]
    pub(super) fn least_length(&self, state: S) -> Option<K> {
        if self.has_marks {
            return self.marks.depth(state.to_index()).map(K::from);
        } else if self.least_lengths.is_empty() {
            return None;
        }
        self.least_lengths.get(&state)
    }

    /// Records a way to `state`, and says whether it is shorter than all before it.
    #[inline(always)]
    pub(super) fn improve(&mut self, state: S, length: K, budget: &Budget) -> Result<bool, Stop> {
        if self.has_marks
            && let Ok(moves) = length.try_into()
        {
            return if self.marks.lower(state, moves) { budget.count_alone(1).map(|()| true) } else { Ok(false) };
        }
        let rehash = |known: &(S, K)| hash(known.0);
        match self.least_lengths.reserve(64, rehash, budget)?.entry(hash(state), |known| known.0 == state, rehash) {
            Place::Occupied(known) if known.get().1 <= length => return Ok(false),
            place => place.insert((state, length)),
        };
        budget.count_alone(1).map(|()| true)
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
