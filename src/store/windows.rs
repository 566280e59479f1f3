//! Takes several levels of a plane at once, for a side that needs only their widths.

use super::bits::Bits;
use super::indexed::{Dead, Indexed};
use super::window_lists::WindowLists;
use crate::kernels::isa::Isa;
use crate::kernels::windows::{LANES, LEVELS, WindowWorker, Windows};
use crate::runtime::budget::Budget;
use crate::runtime::forced::Ran;
use crate::runtime::stop::Stop;
use crate::space::structure::Structure;

/// The windows that a thread takes at a time.
const TASK_WINDOWS: usize = 4 * LANES;
/// Fewer windows take less time than their tiles need to move between the caches of two cores.
const FEWEST_SHARED: usize = 2048;

impl Bits {
    /// Takes [`LEVELS`] levels beyond a frontier of this `width`, and returns their widths. It takes none if the graph has
    /// no such kernel, if that would be slower, or if the last would be empty.
    pub(super) fn take_windows(
        &mut self,
        graph: &dyn Indexed,
        width: u64,
        budget: &Budget,
    ) -> Result<Option<[u64; LEVELS]>, Stop> {
        let Some(Structure::Plane(plane)) = graph.properties().structure else { return Ok(None) };
        // A frontier that is scattered, as in a maze, has too few cells for each of its windows.
        let is_worthwhile = budget.forced().sweeps.unwrap_or(width >= 2 * self.live.runs.len() as u64);
        let is_possible = plane.is_orthogonal() && graph.dead() == Dead::None && self.live.run_words == 1;
        // A limit on states must stop the search in the level that passes it.
        if !is_worthwhile || !is_possible || budget.limits().states.is_some() {
            return Ok(None);
        }
        let (plane, ball, lists) = (Windows::of(plane.cells()), &self.ball[..], &mut self.window_lists);
        lists.list(plane, &self.live.runs, [ball, &self.inner], budget)?;
        let WindowLists { windows, centres, .. } = lists;

        let mut workers = budget.workers::<WindowWorker>(windows.len() >= FEWEST_SHARED);
        let (per_task, all) = (budget.task_size(TASK_WINDOWS), &windows[..]);
        budget.share(&mut workers, (0..).step_by(per_task).zip(centres.chunks_mut(per_task)), |worker, task| {
            for (first, centres) in (task.0..).step_by(LANES).zip(task.1.chunks_mut(LANES)) {
                Isa::of(budget).run(
                    #[inline(always)]
                    || plane.grow(ball, &all[first..], centres, worker),
                );
            }
            Ok::<(), Stop>(())
        })?;
        let widths: [u64; LEVELS] = std::array::from_fn(|level| workers.iter().map(|own| own.widths[level]).sum());
        if widths[LEVELS - 1] == 0 {
            return Ok(None);
        }
        budget.forced().note(Ran::Windows);
        budget.count(widths.iter().sum())?;

        self.live.runs.resize(4 * windows.len(), 0, budget)?;
        let (ball, inner, live, mut listed) = (&mut self.ball[..], &mut self.inner[..], &mut self.live.runs[..], 0);
        for (&window, centre) in windows.iter().zip(centres.iter()) {
            for (place, tile) in plane.central_tiles(window).into_iter().enumerate() {
                (ball[tile], inner[tile], live[listed]) = (centre.ball[place], centre.inner[place], tile);
                listed += usize::from(centre.ball[place] != centre.inner[place]);
            }
        }
        self.live.runs.as_vec_mut().truncate(listed);
        Ok(Some(widths))
    }
}
