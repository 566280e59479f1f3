//! The search from one end of a route, up a hierarchy as far as its top.
//!
//! All its edges lead up, so it takes nodes from the lowest and never compares their distances. A node that is as near by
//! way of a higher one is *stalled*, and not expanded: some shortest route is over higher nodes.

use std::collections::BinaryHeap;

use super::links::{Length, NO_NODE, Sides};
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;

pub(super) struct Upward<L> {
    /// [`Length::FAR`] for a node that was not reached.
    pub distances: BudgetedVec<L>,
    parents: BudgetedVec<u32>,
    /// The nodes that were reached: those of the top that are not stalled, and the others.
    pub in_top: Vec<u32>,
    pub others: Vec<u32>,
    open: BinaryHeap<u32>,
}

impl<L: Length> Upward<L> {
    pub fn new(nodes: usize, budget: &Budget) -> Result<Self, Stop> {
        let (in_top, others, open) = Default::default();
        let (distances, parents) = (BudgetedVec::filled(L::FAR, nodes, budget)?, BudgetedVec::zeroed(nodes, budget)?);
        Ok(Self { distances, parents, in_top, others, open })
    }

    /// Searches from `sources`, each at some distance. The nodes below the number `top` are in the top.
    pub fn run(&mut self, graph: &Sides<L>, side: usize, top: u32, sources: impl Iterator<Item = (u32, L)>) {
        for node in self.others.drain(..).chain(self.in_top.drain(..)) {
            self.distances[node as usize] = L::FAR;
        }
        let is_stalled = |distances: &[L], node: u32| {
            let (from_above, own) = (graph.side(1 - side).of(node), distances[node as usize]);
            from_above.iter().any(|link| distances[link.node as usize] + link.length <= own)
        };
        sources.for_each(|(node, distance)| self.reach(node, distance, NO_NODE, top));
        while let Some(node) = self.open.pop() {
            self.others.push(node);
            if !is_stalled(&self.distances, node) {
                let distance = self.distances[node as usize];
                graph
                    .side(side)
                    .of(node)
                    .iter()
                    .for_each(|link| self.reach(link.node, distance + link.length, node, top));
            }
        }
        self.others.extend(self.in_top.extract_if(.., |node| is_stalled(&self.distances, *node)));
    }

    #[inline(always)]
    fn reach(&mut self, node: u32, distance: L, parent: u32, top: u32) {
        let known = &mut self.distances[node as usize];
        if distance < *known {
            if *known == L::FAR {
                if node < top { self.in_top.push(node) } else { self.open.push(node) }
            }
            (*known, self.parents[node as usize]) = (distance, parent);
        }
    }

    /// The nodes from one that was reached down to its source.
    pub fn chain(&self, node: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(node), |&node| Some(self.parents[node as usize]).filter(|&parent| parent != NO_NODE))
    }
}
