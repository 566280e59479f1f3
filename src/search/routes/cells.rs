//! Takes a bucket a cell at a time, on any map.

use super::search::{Progress, Routes};
use crate::runtime::stop::Stop;
use crate::search::step_buffers::RouteBuffers;
use crate::space::bits::ones;
use crate::space::lattice::{Lattice, NarrowUnits};
use crate::space::state::PackedBits;
use crate::space::units::Total;

/// The totals that are lowered between two looks at the limits.
const BATCH: u64 = 64;
/// The queue is read so many entries ahead, to prefetch their totals.
const AHEAD: usize = 4;

impl<P: Lattice, F: Fn(&P::Place, &P::Place) -> Total + Copy> Routes<'_, P, F> {
    /// Expands cells of the least bucket, until it reaches a start or has lowered a batch of totals.
    #[inline(always)]
    pub(super) fn expand(&mut self, units: NarrowUnits) -> Result<Progress<P::State>, Stop> {
        let Self { space, problem, budget, shift, .. } = *self;
        let RouteBuffers { totals, queue, .. } = &mut **self.buffers.as_mut().expect("the search is not closed");
        let (dead, from_starts) = (problem.graph.graph.dead, self.from_starts.bound_fn());
        let (mut lowered, limit, mut start) = (0, self.limit, None);
        while lowered < BATCH
            && start.is_none()
            && let Some((cell, low_bits)) = queue.current().pop()
        {
            if let Some(&(later, _)) = queue.current().iter().nth_back(AHEAD) {
                totals.prefetch(later.to_index() as usize);
                space.prefetch(&[later]);
            }
            // A cell that has been lowered since has another entry.
            let own = totals.get(cell.to_index() as usize).filter(|&own| own as u32 == low_bits);
            let Some(own) = own else { continue };
            let weight = space.weight_into(cell);
            let (straight, diagonal) = (own + units.total(weight), own + units.total(weight | 1));
            let through = move |is_diagonal| std::hint::select_unpredictable(is_diagonal, diagonal, straight);
            // Most steps improve nothing, and which do is hard to predict. So all are tested first, with no branch.
            let (steps, step) = (
                space.steps_into(cell, |before, is_diagonal| {
                    totals.is_above(before.to_index() as usize, through(is_diagonal))
                }),
                space.step_into(cell),
            );
            for (before, place, is_diagonal) in ones(0, steps).map(|number| step(number as usize)) {
                let total = through(is_diagonal);
                let behind = Self::with_last_step((space, units), before, from_starts(&place) as u64);
                if total + behind >= limit || !dead.is_empty() && dead.contains(before) {
                    continue;
                }
                totals.lower(before.to_index() as usize, total, budget)?;
                lowered += 1;
                if behind > 0 {
                    queue.push((total + behind) >> shift, (before, total as u32), budget)?;
                } else if start.is_none_or(|(least, _)| total < least) {
                    start = Some((total, before));
                }
            }
        }
        Ok(Progress { states: lowered, start })
    }
}
