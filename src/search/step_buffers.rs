//! What the searches by cost under a heuristic work in. A solver keeps it from one question to the next.

use super::queue::Queue;
use crate::space::units::Total;
use crate::space::weight::Edge;
use crate::store::cell_totals::CellTotals;
use crate::store::reached::{Reached, Way};
use crate::store::tile_totals::TileTotals;

/// For [delta-stepping](super::stepping).
pub(crate) struct StepBuffers<S> {
    pub reached: Reached<S>,
    /// The numbers of open nodes. One that has been expanded since it was queued is skipped.
    pub(super) queue: Queue<Total, u32>,
    /// The nodes that are being expanded, their states, their moves, and the nodes that those improve.
    pub(super) batch: Vec<Way<S>>,
    pub(super) states: Vec<S>,
    pub(super) edges: Vec<Edge<S>>,
    pub(super) improved: Vec<Way<S>>,
}

impl<S> Default for StepBuffers<S> {
    fn default() -> Self {
        let (reached, queue, batch, states, edges, improved) = Default::default();
        Self { reached, queue, batch, states, edges, improved }
    }
}

/// For [routes on a map](super::routes).
pub(super) struct RouteBuffers<S> {
    /// A search uses one of these two.
    pub totals: CellTotals,
    pub tiles: TileTotals,
    /// Cells with the low bits of their totals. One whose total has fallen since is skipped. A tile is queued as its
    /// first cell.
    pub queue: Queue<u64, (S, u32)>,
}

impl<S> Default for RouteBuffers<S> {
    fn default() -> Self {
        Self { totals: CellTotals::default(), tiles: TileTotals::default(), queue: Queue::default() }
    }
}
