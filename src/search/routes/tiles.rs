//! Takes a bucket a [tile](crate::store::tile_totals) at a time, on terrain with four steps.

use super::search::{Routes, TYING_WORK};
use crate::kernels::isa::Isa;
use crate::runtime::forced::Ran;
use crate::runtime::stop::Stop;
use crate::search::cost_problem::CostProblem;
use crate::search::step_buffers::RouteBuffers;
use crate::space::lattice::Lattice;
use crate::space::state::PackedBits;
use crate::space::units::Total;
use crate::store::tile_totals::{Heading, TileTotals};

/// A tile that is relaxed again counts as so many states. The first time, each of its cells counts.
const STATES_PER_TILE: u64 = 6;

impl<'a, P: Lattice, F: Fn(&P::Place, &P::Place) -> Total + Copy> Routes<'a, P, F> {
    /// What it takes to go by tiles, if it can.
    #[inline(always)]
    pub(super) fn heading(&self) -> Option<Heading<'a>> {
        let (map, [least, most]) = (self.space.as_tiles()?, self.space.weight_range());
        let CostProblem { graph, starts: [start], .. } = self.problem else { return None };
        let (start, isa) = (map.cells.place(start.to_index() as u32), Isa::of(self.budget));
        // A tile counts up to 64 states at once, which could overshoot a limit on states, unless that is out of reach.
        let has_room = self.budget.limits().states.is_none_or(|limit| limit / 4 >= map.cells.bound());
        let is_free = graph.graph.dead.is_empty() && has_room;
        (is_free && TileTotals::fit(most, map.cells.bound())).then_some(Heading {
            map,
            start,
            least_weight: least as u32,
            isa,
        })
    }

    /// Relaxes one tile of the least bucket, and returns the states that this counts as.
    #[inline(always)]
    pub(super) fn relax(&mut self, heading: &Heading) -> Result<u64, Stop> {
        let Self { budget, shift, .. } = *self;
        let RouteBuffers { tiles, queue, .. } = &mut **self.buffers.as_mut().expect("the search is not closed");
        let (tile, start) = (queue.pop().0.to_index() as usize / 64, self.problem.starts[0]);
        if tiles.key(tile).is_none_or(|key| key >= self.limit) {
            return Ok(0);
        }
        budget.forced().note(Ran::RouteTiles);
        let limit = self.limit.try_into().unwrap_or(u32::MAX);
        let enqueue = &mut |tile: usize, key: u32| {
            queue.push(u64::from(key) >> shift, (P::State::from_index(tile as u64 * 64), 0), budget)
        };
        let new_cells = tiles.relax(tile, heading, limit, enqueue, budget)?;
        if let Some(total) =
            tiles.get(start.to_index() as usize).filter(|&own| self.best.is_none_or(|best| own < best.0))
        {
            self.tying_until = self.ties.map(|_| 2 * self.work.done + TYING_WORK);
            (self.best, self.limit) = (Some((total, start)), total + u64::from(self.ties.is_some()));
        }
        Ok(STATES_PER_TILE.max(new_cells.into()))
    }
}
