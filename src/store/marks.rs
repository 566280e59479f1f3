//! A visited set for small bounded spaces that never needs clearing.
//!
//! Each state has a stamp: the current search's base plus the state's depth. A new search raises the base above every
//! stamp in use, which makes all states unvisited at once.

use super::found::Found;
use super::graph::past_bound;
use super::level::Level;
use super::visited::VisitedSet;
use crate::runtime::budget::Budget;
use crate::runtime::forced::Ran;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::space::state::State;

#[derive(Default)]
pub(crate) struct Marks {
    stamps: BudgetedVec<u32>,
    bound: usize,
    base: u32,
    highest: u32,
}

impl Marks {
    /// Makes every state below `bound` unvisited. Returns false if the stamps would take too much of the memory limit.
    pub fn reset(&mut self, bound: u64, budget: &Budget) -> bool {
        if bound * 4 > budget.memory_limit() as u64 / 16 {
            return false;
        }
        // No depth exceeds the bound, so this leaves room for the deepest search.
        if self.stamps.len() as u64 != bound || u64::from(self.highest) + bound + 2 > u64::from(u32::MAX) {
            let Ok(stamps) = BudgetedVec::zeroed(bound as usize, budget) else { return false };
            (self.stamps, self.highest) = (stamps, 0);
        }
        (self.bound, self.base) = (bound as usize, self.highest + 1);
        self.highest = self.base;
        true
    }

    /// Makes every state unvisited, in a space that numbers its states as it meets them.
    pub fn reset_numbered(&mut self) {
        self.stamps.clear();
        (self.bound, self.base, self.highest) = (0, 1, 1);
    }

    /// Makes room for the states of such a space, and for the next few, so that looking those up takes no odd branch.
    #[inline]
    pub fn cover<S: State>(&mut self, states: &[S], budget: &Budget) -> Result<(), Stop> {
        self.bound = states.iter().max().map_or(0, |state| state.to_index() as usize + 1).max(self.bound);
        self.stamps.resize(self.bound + (self.bound / 8).min(256), 0, budget)
    }

    /// Every state so far is below this.
    #[inline]
    pub fn bound(&self) -> usize {
        self.bound
    }

    #[inline]
    pub fn depth(&self, index: u64) -> Option<u32> {
        self.stamps.get(usize::try_from(index).ok()?)?.checked_sub(self.base)
    }

    /// Notes that depths below this may be written into the [`stamps`](Self::stamps).
    #[inline(always)]
    pub fn allow(&mut self, depths: usize) {
        self.highest = self.highest.max(self.base.saturating_add(depths.min(self.stamps.len()) as u32));
    }

    /// Each state's stamp, and the base, which is above 0.
    #[inline(always)]
    pub fn stamps(&mut self) -> (&mut [u32], u32) {
        (&mut self.stamps, self.base.max(1))
    }

    /// Stamps a state with `depth`, unless it has that or a smaller one. Says whether it did.
    #[inline(always)]
    pub fn lower<S: State>(&mut self, state: S, depth: u32) -> bool {
        let own = usize::try_from(state.to_index()).ok().and_then(|index| self.stamps.get_mut(index));
        let own = own.unwrap_or_else(|| past_bound(state));
        // An unvisited state's stamp is below the base, so the difference wraps round to more than any depth.
        let is_lower = depth < own.wrapping_sub(self.base);
        if is_lower {
            *own = self.base + depth;
            self.highest = self.highest.max(*own);
        }
        is_lower
    }

    /// Stamps the unvisited ones among `found` with `depth`, and drops the others.
    ///
    /// Which is which cannot be predicted, so neither pass has a branch on it. The first only reads stamps, which lets
    /// its loads overlap, and the second drops the repeats among what is left.
    #[inline]
    pub(super) fn keep_new<S: State>(&mut self, found: &mut Found<S>, depth: u32) {
        let (stamps, base, stamp) = (&mut self.stamps[..], self.base, self.base + depth);
        self.highest = stamp;
        found.keep(|state| match usize::try_from(state.to_index()).ok().and_then(|index| stamps.get(index)) {
            Some(&own) => own < base,
            None => past_bound(state),
        });
        found.keep(|state| std::mem::replace(&mut stamps[state.to_index() as usize], stamp) < base);
    }
}

impl<S: State> VisitedSet<S> for Marks {
    #[inline]
    fn contains(&self, state: S) -> bool {
        self.depth(state.to_index()).is_some()
    }

    #[inline]
    fn expand(&mut self, level: &mut Level<S>) -> Result<(), Stop> {
        level.budget.forced().note(Ran::Marks);
        level.expand_batch();
        Ok(())
    }

    #[inline]
    fn absorb(&mut self, level: &mut Level<S>) -> Result<(), Stop> {
        if level.graph.properties.is_numbered {
            self.cover(&level.batch.found.states, level.budget)?;
        }
        self.keep_new(&mut level.batch.found, level.depth);
        level.list_batch()
    }
}
