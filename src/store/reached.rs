//! The states that a search by cost has reached, each with the least cost that is known for it so far.

use super::graph::past_bound;
use super::marks::Marks;
use super::moves::Properties;
use super::settled::NO_PARENT;
use crate::runtime::budget::Budget;
use crate::runtime::forced::Ran;
use crate::runtime::prefetch::prefetch;
use crate::runtime::stop::Stop;
use crate::runtime::table::{BudgetedTable, hash, hash_of_key};
use crate::runtime::vec::BudgetedVec;
use crate::space::bits::keep_where;
use crate::space::state::State;
use crate::space::units::Total;
use crate::space::weight::Edge;

/// A hashed set moves into marks when it holds one state in this many.
const DENSITY_FOR_MARKS: u64 = 256;
/// A set of more bytes than this gives them back after the search, unless its marks are cheap.
const KEPT_BYTES: usize = 2 << 20;
/// Where memory is plentiful: the room that a large search gets at once for its nodes, and the most that is ever kept.
const ROOM_BYTES: usize = 32 << 20;
/// The latest nodes, of so many bytes, are taken to be in the cache.
const CACHED_BYTES: usize = 512 << 10;

#[derive(Clone, Copy)]
pub(crate) struct Node<S> {
    pub total: Total,
    pub state: S,
    /// The number of the node that it was first reached from at this total.
    pub parent: u32,
    /// Its last entry in `ties`, or [`NO_PARENT`].
    last_tie: u32,
    /// Is it still to be expanded at this total?
    pub is_open: bool,
}

/// Nodes are numbered in the order in which they were first reached.
pub(crate) struct Reached<S> {
    pub nodes: BudgetedVec<Node<S>>,
    /// A further parent that gives a node the same total, and that node's entry before this one.
    ties: BudgetedVec<(u32, u32)>,
    index: Index,
    /// One of these leads from a state to its number.
    marks: Marks,
    hashed: BudgetedTable<(S, u32)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Index {
    /// With the bound of the space, while a move into marks is still possible.
    Hashed(Option<u64>),
    Marks,
    /// Marks that grow, for a space that numbers its states as it meets them.
    Numbered,
}

/// A way to a state, with its total or a bound on a whole path through it.
#[derive(Clone, Copy)]
pub(crate) struct Way<S> {
    pub total: Total,
    pub state: S,
    /// The number of the state's node. Until the way is [offered](Reached::offer), that of its parent.
    pub node: u32,
}

impl<S> Default for Reached<S> {
    fn default() -> Self {
        let (nodes, ties, marks, hashed) = Default::default();
        Self { nodes, ties, index: Index::Hashed(None), marks, hashed }
    }
}

impl<S: State> Reached<S> {
    /// Forgets everything. Marks are used from the start if the space is bounded and they `are_cheap`.
    pub fn reset(&mut self, properties: &Properties, sources: &[S], are_cheap: bool, budget: &Budget) {
        self.nodes.clear();
        self.ties.clear();
        self.hashed.clear();
        let is_below = |&bound: &u64| bound < 1 << 31 && sources.iter().all(|source| source.to_index() < bound);
        self.index = Index::Hashed(properties.bound.filter(is_below));
        if properties.is_numbered {
            self.marks.reset_numbered();
            self.index = Index::Numbered;
        } else if budget.forced().marks.unwrap_or(are_cheap) {
            self.move_into_marks(budget);
        }
    }

    /// Gives a large set much room at once, if it has none for `more`. Those pages cost nothing until they are used, while
    /// doubling would copy the nodes into new pages again and again.
    #[inline]
    pub fn reserve_ahead(&mut self, more: usize, budget: &Budget) {
        let is_full = self.nodes.len() + more > self.nodes.as_vec_mut().capacity();
        if is_full && (KEPT_BYTES / 2 + 1..ROOM_BYTES / 2).contains(&self.node_bytes()) && is_plentiful(budget) {
            let states = if self.index == Index::Marks { self.marks.bound() } else { usize::MAX };
            _ = self.nodes.reserve(states.min(ROOM_BYTES / size_of::<Node<S>>()) - self.nodes.len(), budget);
        }
    }

    #[inline]
    fn node_bytes(&mut self) -> usize {
        self.nodes.as_vec_mut().capacity() * size_of::<Node<S>>()
    }

    /// Gives back the memory of a large search, but for marks that `are_cheap`. Says whether it was large.
    pub fn release(&mut self, are_cheap: bool, budget: &Budget) -> bool {
        let marks = if are_cheap { std::mem::take(&mut self.marks) } else { Marks::default() };
        let most = if are_cheap && is_plentiful(budget) { ROOM_BYTES } else { KEPT_BYTES };
        let is_large = self.node_bytes() > most || self.hashed.capacity() > 1 << 10;
        if is_large {
            *self = Self::default();
        }
        self.marks = marks;
        is_large
    }

    #[inline]
    pub fn number(&self, state: S) -> Option<u32> {
        if let Index::Hashed(_) = self.index { self.hashed.get(&state) } else { self.marks.depth(state.to_index()) }
    }

    /// Every node that gives this one its total.
    pub fn parents(&self, number: u32) -> impl Iterator<Item = u32> {
        let node = &self.nodes[number as usize];
        let ties = std::iter::successors(self.ties.get(node.last_tie as usize), |tie| self.ties.get(tie.1 as usize));
        Some(node.parent).filter(|&parent| parent != NO_PARENT).into_iter().chain(ties.map(|tie| tie.0))
    }

    /// The states from this node back to its source.
    pub fn walk_back(&self, number: u32) -> impl Iterator<Item = S> {
        let nodes = std::iter::successors(self.nodes.get(number as usize), |node| self.nodes.get(node.parent as usize));
        nodes.map(|node| node.state)
    }

    /// Records each of `ways` unless a cheaper one is known, and keeps those that are the best so far. Returns how many
    /// of their nodes had already been expanded. A source has no parent, and gets none.
    #[inline(always)]
    pub fn offer(&mut self, ways: &mut Vec<Way<S>>, keeps_ties: bool, budget: &Budget) -> Result<u64, Stop> {
        if self.nodes.len() + ways.len() >= NO_PARENT as usize {
            return Err(Stop::Memory);
        }
        match self.index {
            Index::Hashed(Some(bound)) if self.nodes.len() as u64 > bound / DENSITY_FOR_MARKS => {
                self.move_into_marks(budget)
            }
            Index::Numbered => self.marks.cover(ways.iter().map(|way| way.state).max().as_slice(), budget)?,
            _ => {}
        }
        let Self { nodes, ties, index, marks, hashed } = self;
        let most_new =
            if let Index::Hashed(_) = index { ways.len() } else { ways.len().min(marks.bound() - nodes.len()) };
        let (nodes, ties) =
            (nodes.reserve(most_new, budget)?, keeps_ties.then(|| ties.reserve(ways.len(), budget)).transpose()?);
        if ties.as_ref().is_some_and(|ties| ties.len() + ways.len() >= NO_PARENT as usize) {
            return Err(Stop::Memory);
        } else if let Index::Hashed(_) = index {
            let rehash = hash_of_key::<S, u32>;
            let table = hashed.reserve(ways.len(), rehash, budget)?;
            let number = |state, next| {
                table.entry(hash(state), |known| known.0 == state, rehash).or_insert((state, next)).get().1
            };
            return Ok(record(nodes, ties, ways, number));
        }
        marks.allow(nodes.len() + ways.len());
        let (stamps, base) = marks.stamps();
        Ok(record(nodes, ties, ways, |state, next| {
            // Where near states have near numbers, the search will soon come to these.
            prefetch(stamps, (state.to_index() as usize).wrapping_sub(16));
            prefetch(stamps, (state.to_index() as usize).wrapping_add(16));
            let stamp = stamp_of(stamps, state);
            *stamp = base + next.min(stamp.wrapping_sub(base));
            *stamp - base
        }))
    }

    /// Drops most of the `edges` from a `batch` that cannot be recorded, or none while the states are hashed. `is_wanted` is
    /// given the total before a move, its weight, and the total that is known for its end.
    ///
    /// Most moves improve nothing, and a loop with no branch is the quickest way to be rid of those.
    #[inline(never)]
    pub fn keep_improving(
        &mut self,
        (batch, edges): (&[Way<S>], &mut Vec<Edge<S>>),
        is_wanted: impl Fn(Total, u64, Total) -> bool,
    ) {
        let (nodes, (stamps, base)) = (&self.nodes[..], self.marks.stamps());
        if nodes.is_empty() || matches!(self.index, Index::Hashed(_)) {
            return;
        }
        let (last, stamps) = (nodes.len() - 1, &*stamps);
        let number = |state: S| {
            let stamp = usize::try_from(state.to_index()).ok().and_then(|index| stamps.get(index));
            stamp.map_or(0, |&stamp| stamp).wrapping_sub(base) as usize
        };
        // On a map, moves lead to nodes that were made lately and are still in the cache. In a graph they may not.
        let recent = nodes.len().saturating_sub(CACHED_BYTES / size_of::<Node<S>>());
        if recent > 0 && edges.iter().take(8).any(|edge| number(edge.state) < recent) {
            edges.iter().for_each(|edge| prefetch(nodes, number(edge.state).min(last)));
        }
        keep_where(edges, |Edge { state, parent, weight }| {
            let number = number(state);
            (number > last) | is_wanted(batch[parent as usize].total, weight, nodes[number.min(last)].total)
        });
    }

    /// Stays hashed if the marks do not fit.
    fn move_into_marks(&mut self, budget: &Budget) {
        let Index::Hashed(Some(bound)) = std::mem::replace(&mut self.index, Index::Hashed(None)) else { return };
        if budget.forced().marks != Some(false) && self.marks.reset(bound, budget) {
            budget.forced().note(Ran::TreeMarks);
            (0..).zip(self.nodes.iter()).for_each(|(number, node)| _ = self.marks.lower(node.state, number));
            self.index = Index::Marks;
        }
    }
}

fn is_plentiful(budget: &Budget) -> bool {
    budget.memory_limit() / 64 >= ROOM_BYTES && !budget.is_short_of_memory()
}

/// `number` gives the number of a state's node, which is the `next` one if the state is new.
#[inline(always)]
fn record<S: State>(
    nodes: &mut Vec<Node<S>>,
    mut ties: Option<&mut Vec<(u32, u32)>>,
    ways: &mut Vec<Way<S>>,
    mut number: impl FnMut(S, u32) -> u32,
) -> u64 {
    // A local vector keeps its length in a register.
    let (mut all, list, mut kept, mut reopened) = (std::mem::take(nodes), &mut ways[..], 0, 0);
    for place in 0..list.len() {
        let Way { total, state, node: parent } = list[place];
        let (new, number) =
            (Node { total, state, parent, last_tie: NO_PARENT, is_open: true }, number(state, all.len() as u32));
        match (all.get_mut(number as usize), &mut ties) {
            (None, _) => all.push(new),
            (Some(node), _) if total < node.total => reopened += u64::from(!std::mem::replace(node, new).is_open),
            (Some(node), Some(ties)) if total == node.total && node.parent != NO_PARENT && parent != number => {
                ties.push((parent, std::mem::replace(&mut node.last_tie, ties.len() as u32)));
                continue;
            }
            _ => continue,
        }
        list[kept] = Way { total, state, node: number };
        kept += 1;
    }
    *nodes = all;
    ways.truncate(kept);
    reopened
}

#[inline(always)]
fn stamp_of<S: State>(stamps: &mut [u32], state: S) -> &mut u32 {
    usize::try_from(state.to_index()).ok().and_then(|index| stamps.get_mut(index)).unwrap_or_else(|| past_bound(state))
}
