//! Counts the states at each distance, by pushing counts down a diagram.
//!
//! For each node of a layer, it counts the ways to reach that node with each value so far. All counts have one number of
//! limbs, so a node's counts are one long number, and an edge is one addition.

use std::ops::Range;

use num_bigint::BigUint;

use super::distances::Diagram;
use super::level::Level;
use crate::runtime::budget::Budget;
use crate::runtime::reservation::Reservation;
use crate::runtime::stop::Stop;
use crate::runtime::table::BudgetedTable;
use crate::runtime::vec::BudgetedVec;
use crate::search::census::{Census, FARTHEST};
use crate::search::outcome::Method;
use crate::space::bits::bits_for;
use crate::space::state::State;

/// The counts of one node: the values that it is reached with, and the limb at which the first one's count begins.
struct Counts {
    node: u32,
    values: Range<u32>,
    first_limb: usize,
}

impl Diagram {
    /// The census of a diagram from starts, as far as the depth limit.
    pub fn census<S: State>(&self, max_depth: Option<u32>, budget: &Budget) -> Result<Census<S>, Stop> {
        let Some(greatest) = self.greatest() else {
            return Ok(Census::exact(Vec::new(), Vec::new(), None, Method::Diagram));
        };
        let depth = max_depth.map_or(greatest, |limit| limit.min(greatest));
        let (levels, farthest) =
            (self.count_levels(depth, budget)?, Level::of(self, depth, budget)?.least(FARTHEST, budget)?);
        Ok(Census::exact(levels, farthest, (depth < greatest).then_some(Stop::Depth), Method::Diagram))
    }

    fn count_levels(&self, depth: u32, budget: &Budget) -> Result<Vec<BigUint>, Stop> {
        let width = self.dials.sizes().iter().map(|&size| bits_for(size) as usize).sum::<usize>() / 64 + 1;
        let mut nodes = BudgetedVec::collect([Counts { node: self.root.node, values: 0..1, first_limb: 0 }], budget)?;
        let mut limbs = BudgetedVec::filled(0u64, width, budget)?;
        limbs[0] = 1;
        for dial in 0..self.layers.len() {
            let (mut next, mut places, mut edges) =
                (BudgetedVec::<Counts>::default(), BudgetedTable::default(), BudgetedVec::default());
            for (from, counts) in nodes.iter().enumerate() {
                budget.check_at(from)?;
                for (_, edge) in self.edges(dial, counts.node) {
                    let values = counts.values.start + edge.value..(counts.values.end + edge.value).min(depth + 1);
                    if values.is_empty() {
                        continue;
                    }
                    let to = places.get_or_add(edge.node, next.len(), budget)?;
                    match next.get_mut(to) {
                        Some(Counts { values: all, .. }) => *all = all.start.min(values.start)..all.end.max(values.end),
                        None => next.push(Counts { node: edge.node, values: values.clone(), first_limb: 0 }, budget)?,
                    }
                    edges.push((counts.first_limb, to, values), budget)?;
                }
            }
            let mut length = 0usize;
            for counts in next.iter_mut() {
                counts.first_limb = length;
                length = length.saturating_add(counts.values.len().saturating_mul(width));
            }
            let mut sums = BudgetedVec::zeroed(length, budget)?;
            for (turn, (first_limb, to, values)) in edges.iter().enumerate() {
                budget.check_at(if values.len() * width > 1024 { 1023 } else { turn })?;
                let first_sum = next[*to].first_limb + (values.start - next[*to].values.start) as usize * width;
                add(&mut sums[first_sum..], &limbs[*first_limb..][..values.len() * width]);
            }
            (nodes, limbs) = (next, sums);
        }
        let _levels = Reservation::new(limbs.len() * 8 + depth as usize * 64, budget)?;
        let digits = |count: &[u64]| count.iter().flat_map(|&limb| [limb as u32, (limb >> 32) as u32]).collect();
        Ok(limbs.chunks(width).map(|count| BigUint::new(digits(count))).collect())
    }
}

/// No count outgrows its limbs, so no carry is left at the end of one.
#[inline]
fn add(sum: &mut [u64], more: &[u64]) {
    let mut carry = 0;
    for (limb, &more) in sum.iter_mut().zip(more) {
        let wide = u128::from(*limb) + u128::from(more) + carry;
        (*limb, carry) = (wide as u64, wide >> 64);
    }
}
