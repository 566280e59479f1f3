//! Takes a bucket a [tile](crate::store::tile_totals) at a time, on terrain with four steps.

use super::search::{Progress, Routes};
use crate::runtime::forced::Ran;
use crate::runtime::stop::Stop;
use crate::search::step_buffers::RouteBuffers;
use crate::space::lattice::Lattice;
use crate::space::state::PackedBits;
use crate::space::units::Total;

/// A tile that is relaxed again counts as so many states. The first time, each of its cells counts.
const STATES_PER_TILE: u64 = 6;

impl<P: Lattice, F: Fn(&P::Place, &P::Place) -> Total + Copy> Routes<'_, P, F> {
    /// Relaxes one tile of the least bucket.
    #[inline(always)]
    pub(super) fn relax(&mut self) -> Result<Progress<P::State>, Stop> {
        let heading = self.heading.as_ref().expect("it goes by tiles");
        let Self { budget, shift, .. } = *self;
        let RouteBuffers { tiles, queue, .. } = &mut **self.buffers.as_mut().expect("the search is not closed");
        let (tile, start) = (queue.pop().0.to_index() as usize / 64, self.problem.starts[0]);
        if tiles.key(tile).is_none_or(|key| key >= self.limit) {
            return Ok(Progress { states: 0, start: None });
        }
        budget.forced().note(Ran::RouteTiles);
        let limit = self.limit.try_into().unwrap_or(u32::MAX);
        let enqueue = &mut |tile: usize, key: u32| {
            queue.push(u64::from(key) >> shift, (P::State::from_index(tile as u64 * 64), 0), budget)
        };
        let new_cells = tiles.relax(tile, heading, limit, enqueue, budget)?;
        let start = tiles.get(start.to_index() as usize).map(|total| (total, start));
        Ok(Progress { states: STATES_PER_TILE.max(new_cells.into()), start })
    }
}
