//! Walks from a side's frontier back to its sources.
//!
//! Where moves can be followed backward, no state has a parent pointer: its parent is a predecessor in the level before.
//! Elsewhere listed levels record parents, and a level in bits is searched for one.

use super::graph::{BatchSize, FALSE_PREDECESSORS, Graph};
use super::level::WIDE;
use super::select::gather;
use super::side::{Keep, Side, Store};
use crate::runtime::budget::Budget;
use crate::runtime::forced::Ran;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::space::direction::Direction;
use crate::space::state::State;

/// Buffers for walking back, which a solver keeps between searches.
pub(crate) struct WalkBuffers<S> {
    pub found: Vec<S>,
    pub candidates: BudgetedVec<S>,
    pub parents: BudgetedVec<S>,
}

impl<S> Default for WalkBuffers<S> {
    fn default() -> Self {
        Self { found: Vec::new(), candidates: BudgetedVec::default(), parents: BudgetedVec::default() }
    }
}

impl<S: State> Side<S> {
    /// Appends to `path`, which ends in a state at `depth`, its recorded or else its least parent at each smaller depth.
    pub fn walk_back(
        &self,
        graph: &Graph<S>,
        depth: u32,
        path: &mut BudgetedVec<S>,
        walk_buffers: &mut WalkBuffers<S>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        path.reserve(depth as usize, budget)?;
        for depth in (0..depth).rev() {
            budget.check_at(depth as usize)?;
            let child = &path[path.len() - 1..];
            if let Some(ancestors) = self.lists.ancestors(depth as usize + 1, child[0]) {
                budget.forced().note(Ran::Parents);
                path.as_vec_mut().extend(ancestors);
                break;
            }
            let parent = if self.knows_depths() && !self.must_scan(graph, depth) {
                graph.neighbours_with_dead(self.direction.reversed(), child, &mut walk_buffers.found);
                walk_buffers.found.iter().copied().filter(|&state| self.is_at(state, depth)).min()
            } else {
                self.parents(graph, depth, child, walk_buffers, budget)?;
                walk_buffers.parents.first().copied()
            };
            path.push(parent.expect(FALSE_PREDECESSORS), budget)?;
        }
        Ok(())
    }

    /// Replaces `walk_buffers.parents` by the states at `depth` that are one move from any of `children`. Both are in order.
    pub fn parents(
        &self,
        graph: &Graph<S>,
        depth: u32,
        children: &[S],
        walk_buffers: &mut WalkBuffers<S>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let WalkBuffers { found, candidates, parents } = walk_buffers;
        if self.must_scan(graph, depth) {
            let level = self.level(depth);
            let find_parents = |states: &[S], hit: &mut dyn FnMut(S) -> Result<(), Stop>| {
                graph.each_with_successors(states, |place, found| {
                    let is_parent = found.iter().any(|next| children.binary_search(next).is_ok());
                    if is_parent { hit(states[place]) } else { Ok(()) }
                })
            };
            if graph.properties.batch.is_none() && (level.len() as u64) < WIDE {
                // A small search allocates nothing.
                parents.clear();
                for &state in level {
                    graph.neighbours_with_dead(self.direction, &[state], found);
                    parents.extend(
                        found.iter().any(|next| children.binary_search(next).is_ok()).then_some(state).as_slice(),
                        budget,
                    )?;
                }
                return parents.sort_states(budget);
            }
            let (task, is_shared) = (graph.properties.batch.unwrap_or(256), !graph.properties.is_numbered);
            return gather(
                level.chunks(task),
                is_shared && level.len() as u64 >= WIDE,
                true,
                parents,
                budget,
                &find_parents,
            );
        }
        candidates.clear();
        let (mut batch_size, mut rest, mut tidy_at) = (BatchSize::default(), children, 1 << 20);
        while let Some(batch) = batch_size.take(graph.properties.batch, &mut rest) {
            graph.neighbours_with_dead(self.direction.reversed(), batch, found);
            batch_size.adjust(batch.len(), found);
            found.retain(|&state| if self.knows_depths() { self.is_at(state, depth) } else { self.contains(state) });
            candidates.extend(found, budget)?;
            // A parent of many children is listed once for each, so repeats are dropped before they pile up.
            if candidates.len() > tidy_at {
                candidates.sort_states(budget)?;
                tidy_at = tidy_at.max(candidates.len() * 3);
            }
            budget.check()?;
        }
        candidates.sort_states(budget)?;
        if self.knows_depths() {
            std::mem::swap(candidates, parents);
            return Ok(());
        }
        let (level, candidates) = (self.level(depth), &candidates[..]);
        gather(level.chunks(1 << 14), level.len() > 1 << 16, true, parents, budget, &|states, hit| {
            states.iter().copied().filter(|state| candidates.binary_search(state).is_ok()).try_for_each(hit)
        })
    }

    /// Must the level itself be searched for parents? A start may be a state that no move enters, and so be missing
    /// from every list of predecessors.
    fn must_scan(&self, graph: &Graph<S>, depth: u32) -> bool {
        self.direction == Direction::Forward && (depth == 0 || !graph.is_reversible())
    }

    fn knows_depths(&self) -> bool {
        match self.store {
            Store::Marks => true,
            Store::Hashed => false,
            Store::Bits(_) => self.keep != Keep::Levels,
        }
    }

    /// Is this neighbour of a state at `depth + 1` at `depth`? Only for a side that knows depths.
    #[inline]
    fn is_at(&self, state: S, depth: u32) -> bool {
        match &self.store {
            Store::Bits(bits) => bits.is_at(state.to_index(), depth),
            _ => self.marks.depth(state.to_index()) == Some(depth),
        }
    }
}
