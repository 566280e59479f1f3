//! The windows of a plane that hold part of the frontier, and what becomes of them.

use crate::kernels::windows::{Centre, Windows};
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;

#[derive(Default)]
pub(super) struct WindowLists {
    /// For each tile: does one of those windows begin there? Between calls, none does.
    is_listed: BudgetedVec<bool>,
    pub windows: BudgetedVec<usize>,
    pub centres: BudgetedVec<Centre>,
}

impl WindowLists {
    pub fn list(
        &mut self,
        plane: Windows,
        live_tiles: &[usize],
        [ball, inner]: [&[u64]; 2],
        budget: &Budget,
    ) -> Result<(), Stop> {
        if self.is_listed.is_empty() {
            self.is_listed = BudgetedVec::zeroed(ball.len(), budget)?;
        }
        self.windows.resize(4 * live_tiles.len(), 0, budget)?;
        let (is_listed, windows, mut listed) = (&mut self.is_listed[..], &mut self.windows[..], 0);
        for &tile in live_tiles {
            for window in plane.around(tile, ball[tile] & !inner[tile]) {
                windows[listed] = window;
                listed += usize::from(!std::mem::replace(&mut is_listed[window], true));
            }
        }
        windows[..listed].iter().for_each(|&window| is_listed[window] = false);
        self.windows.as_vec_mut().truncate(listed);
        self.centres.resize(listed, Centre::default(), budget)
    }
}
