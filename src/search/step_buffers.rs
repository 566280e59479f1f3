//! What [delta-stepping](super::stepping) works in. A solver keeps it from one question to the next.

use super::queue::Queue;
use crate::space::units::Total;
use crate::space::weight::Edge;
use crate::store::reached::{Reached, Way};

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
