//! Looks for a *witness*: another path that is as short as a shortcut, which is then not needed.
//!
//! It tries the paths of up to three edges, and so needs no queue. A witness that it misses costs only an extra edge.

use super::links::{IN, Length, Link, OUT, Sides};
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;

/// No more of a node's edges are tried, so that a hub does not slow the search from each of its neighbours.
const MOST_TRIED: usize = 256;

#[derive(Default)]
pub(super) struct WitnessSearch<L> {
    /// For each node, `base` plus the length of a path to it.
    labels: BudgetedVec<L>,
    /// Each search lowers it, so that all earlier labels are too long and none need be cleared.
    base: L,
}

impl<L: Length> WitnessSearch<L> {
    /// Labels the nodes within two edges of `source`, for witnesses of at most `longest`. A path whose first edge ends in
    /// a node that `loses_ties` counts as one longer.
    pub fn label(
        &mut self,
        graph: &Sides<L>,
        source: u32,
        longest: L,
        loses_ties: impl Fn(u32) -> bool,
        budget: &Budget,
    ) -> Result<(), Stop> {
        if self.base <= longest || self.labels.len() < graph.nodes() {
            self.base = L::FAR + L::FAR;
            self.labels.clear();
            self.labels.resize(graph.nodes(), self.base, budget)?;
        }
        self.base = self.base - longest - L::from(1);
        let (labels, lists) = (&mut self.labels[..], graph.side(OUT));
        for link in tried(lists.of(source)) {
            labels[link.node as usize] = self.base + link.length + L::from(loses_ties(link.node).into());
        }
        for link in tried(lists.of(source)).iter().filter(|link| link.length < longest) {
            let (label, onward) = (labels[link.node as usize], tried(lists.of(link.node)));
            for next in onward {
                labels[next.node as usize] = labels[next.node as usize].min(label + next.length);
            }
        }
        Ok(())
    }

    /// Is `target` labelled with a path of at most this length?
    pub fn has_reached(&self, target: u32, length: L) -> bool {
        self.labels[target as usize] <= self.base + length
    }

    /// Does one more edge lead from a labelled node to `target`, within this length?
    pub fn can_reach(&self, graph: &Sides<L>, target: u32, length: L) -> bool {
        let (last_edges, limit) = (tried(graph.side(IN).of(target)), self.base + length);
        last_edges.iter().any(|link| self.labels[link.node as usize] + link.length <= limit)
    }
}

fn tried<L>(links: &[Link<L>]) -> &[Link<L>] {
    &links[..links.len().min(MOST_TRIED)]
}
