//! The rows of a trace.

use crate::Direction;
use crate::data::Strings;
use crate::runtime::vec::BudgetedVec;

/// A trace with its states as text. In `states`, each row's own state is followed by its three lists.
#[derive(Default)]
pub(crate) struct TraceTable {
    pub rows: BudgetedVec<TraceLine>,
    pub states: Strings,
    pub is_cut: bool,
}

pub(crate) struct TraceLine {
    pub side: Direction,
    pub distance: u32,
    pub state: usize,
    /// Where each list ends: the neighbours that it discovered, that were visited already, and that are dead.
    pub ends: [usize; 3],
}

impl TraceTable {
    pub fn lists(&self, line: &TraceLine) -> [impl Iterator<Item = &str> + Clone; 3] {
        let [discovered, known, dead] = line.ends;
        [line.state + 1..discovered, discovered..known, known..dead]
            .map(|list| list.map(|state| self.states.get(state)))
    }
}

impl TraceLine {
    pub fn side_name(&self) -> &'static str {
        if self.side == Direction::Forward { "forward" } else { "backward" }
    }
}
