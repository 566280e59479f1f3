//! Walks from a side's frontier back to its sources. No state has a parent pointer.

use super::{Keep, Side, Store, WIDE, gather};
use crate::State;
use crate::engine::graph::{Direction, FALSE_PREDECESSORS, Graph, Pace};
use crate::engine::memory::Stock;
use crate::engine::outcome::Stop;
use crate::engine::watch::Watch;

/// Buffers for walking back, which a solver keeps between searches.
pub(crate) struct Trail<S> {
    pub found: Vec<S>,
    pub candidates: Stock<S>,
    pub parents: Stock<S>,
}

impl<S> Default for Trail<S> {
    fn default() -> Self {
        Self { found: Vec::new(), candidates: Stock::default(), parents: Stock::default() }
    }
}

impl<S: State> Side<S> {
    /// Appends to `path`, which ends in a state at `depth`, the least parent at each smaller depth.
    pub fn walk_back(
        &self,
        graph: &Graph<S>,
        depth: u32,
        path: &mut Stock<S>,
        trail: &mut Trail<S>,
        watch: &Watch,
    ) -> Result<(), Stop> {
        path.reserve(depth as usize, watch)?;
        for depth in (0..depth).rev() {
            watch.check_at(depth as usize)?;
            let child = &path[path.len() - 1..];
            let parent = if self.knows_depths() && !self.must_scan(graph, depth) {
                graph.neighbours_with_dead(self.direction.reversed(), child, &mut trail.found);
                trail.found.iter().copied().filter(|&state| self.is_at(state, depth)).min()
            } else {
                self.parents(graph, depth, child, trail, watch)?;
                trail.parents.first().copied()
            };
            path.push(parent.expect(FALSE_PREDECESSORS), watch)?;
        }
        Ok(())
    }

    /// Replaces `trail.parents` by the states at `depth` that are one move from any of `children`. Both are in order.
    pub fn parents(
        &self,
        graph: &Graph<S>,
        depth: u32,
        children: &[S],
        trail: &mut Trail<S>,
        watch: &Watch,
    ) -> Result<(), Stop> {
        let Trail { found, candidates, parents } = trail;
        if self.must_scan(graph, depth) {
            let level = self.level(depth);
            let is_parent = |state: S, found: &mut Vec<S>| {
                graph.neighbours_with_dead(self.direction, &[state], found);
                found.iter().any(|next| children.binary_search(next).is_ok())
            };
            if (level.len() as u64) < WIDE {
                parents.clear();
                level.iter().filter(|&&state| is_parent(state, found)).try_for_each(|&s| parents.push(s, watch))?;
                return parents.sort_distinct(watch);
            }
            return gather(level.chunks(256), true, true, parents, watch, |states, hit| {
                let mut found = Vec::new();
                states.iter().copied().filter(|&state| is_parent(state, &mut found)).try_for_each(hit)
            });
        }
        candidates.clear();
        let (mut pace, mut rest, mut tidy_at) = (Pace::default(), children, 1 << 20);
        while !rest.is_empty() {
            let (batch, later) = rest.split_at(pace.batch().min(rest.len()));
            graph.neighbours_with_dead(self.direction.reversed(), batch, found);
            pace.adjust(batch.len(), found);
            found.retain(|&state| if self.knows_depths() { self.is_at(state, depth) } else { self.contains(state) });
            candidates.extend(found, watch)?;
            // A parent of many children is listed once for each, so repeats are dropped before they pile up.
            if candidates.len() > tidy_at {
                candidates.sort_distinct(watch)?;
                tidy_at = tidy_at.max(candidates.len() * 3);
            }
            watch.check()?;
            rest = later;
        }
        candidates.sort_distinct(watch)?;
        if self.knows_depths() {
            std::mem::swap(candidates, parents);
            return Ok(());
        }
        let (level, candidates) = (self.level(depth), &candidates[..]);
        gather(level.chunks(1 << 14), level.len() > 1 << 16, true, parents, watch, |states, hit| {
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
