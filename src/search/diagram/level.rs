//! The states at one distance, as a diagram of their own with no values.
//!
//! Its nodes are those of the distance diagram, each paired with the value that the later dials must still add.

use std::collections::HashSet;
use std::ops::Range;

use num_bigint::BigUint;

use super::distances::Diagram;
use crate::runtime::budget::Budget;
use crate::runtime::lots::{MOST_LOTS, draw, ranks};
use crate::runtime::reservation::Reservation;
use crate::runtime::stop::Stop;
use crate::runtime::table::BudgetedTable;
use crate::runtime::vec::BudgetedVec;
use crate::space::dials::layout::Layout;
use crate::space::state::State;

/// Nodes are numbered layer by layer, from the root.
pub(super) struct Level<'a> {
    layout: &'a Layout,
    /// The nodes of each dial, and then the end, if it is reached.
    layers: Vec<Range<usize>>,
    /// Each edge's position and node, and where each node's edges begin.
    edges: BudgetedVec<(u32, u32)>,
    first_edges: BudgetedVec<usize>,
}

impl Diagram {
    /// `count` different states at exactly `distance`, or all of them if there are fewer.
    pub fn sample<S: State>(&self, count: usize, distance: u32, seed: u64, budget: &Budget) -> Result<Vec<S>, Stop> {
        if self.greatest().is_none_or(|greatest| distance > greatest) {
            return Ok(Vec::new());
        }
        let level = Level::of(self, distance, budget)?;
        let (sizes, _reservation) = level.sizes(budget)?;
        match u64::try_from(&sizes[0]) {
            Ok(size @ ..=MOST_LOTS) => draw(level.states(&sizes, budget)?, count.min(size as usize), seed, budget),
            _ => {
                let count = usize::try_from(&sizes[0]).map_or(count, |size| size.min(count));
                let _reservation = Reservation::new(count.saturating_mul(4 * size_of::<S>()), budget)?;
                let (mut states, mut seen) = (Vec::with_capacity(count), HashSet::with_capacity(count));
                let new =
                    ranks(&sizes[0], seed).map(|rank| level.at_rank(rank, &sizes)).filter(|&state| seen.insert(state));
                new.take(count).try_for_each(|state| budget.check().map(|()| states.push(state)))?;
                Ok(states)
            }
        }
    }
}

impl<'a> Level<'a> {
    /// Some state of the diagram must lie at this `distance`.
    pub fn of(diagram: &'a Diagram, distance: u32, budget: &Budget) -> Result<Self, Stop> {
        let (edges, first_edges) = Default::default();
        let mut level = Self { layout: &diagram.dials.layout, layers: Vec::new(), edges, first_edges };
        let mut nodes = BudgetedVec::collect([(diagram.root.node, distance)], budget)?;
        for dial in 0..=diagram.layers.len() {
            let (mut next, mut numbers, end) =
                (BudgetedVec::default(), BudgetedTable::default(), level.first_edges.len() + nodes.len());
            level.layers.push(level.first_edges.len()..end);
            for &(node, left) in nodes.iter() {
                budget.check_at(level.first_edges.len())?;
                level.first_edges.push(level.edges.len(), budget)?;
                for (position, edge) in
                    (dial < diagram.layers.len()).then(|| diagram.edges(dial, node)).into_iter().flatten()
                {
                    let fits = |&left: &u32| left <= diagram.greatest_below(dial + 1, edge.node);
                    let Some(left) = left.checked_sub(edge.value).filter(fits) else { continue };
                    let number = numbers.get_or_add((edge.node, left), next.len(), budget)?;
                    next.extend((number == next.len()).then_some((edge.node, left)).as_slice(), budget)?;
                    level.edges.push((position, u32::try_from(end + number).map_err(|_| Stop::Memory)?), budget)?;
                }
            }
            nodes = next;
        }
        level.first_edges.push(level.edges.len(), budget)?;
        Ok(level)
    }

    fn edges(&self, node: usize) -> impl DoubleEndedIterator<Item = (u32, usize)> {
        self.edges[self.first_edges[node]..self.first_edges[node + 1]]
            .iter()
            .map(|&(position, next)| (position, next as usize))
    }

    /// Each dial with its nodes, from the last one up.
    fn upward(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        self.layers.iter().cloned().enumerate().rev().skip(1)
    }

    /// The `count` least states, in order.
    ///
    /// Each dial has bits of its own in a state, so the least states of a node are made of its children's least.
    pub fn least<S: State>(&self, count: usize, budget: &Budget) -> Result<Vec<S>, Stop> {
        let (mut below, mut starts, mut own) =
            (BudgetedVec::collect([S::EMPTY], budget)?, BudgetedVec::collect([0, 1], budget)?, Vec::new());
        for (dial, nodes) in self.upward() {
            let (mut least, mut ends) = (BudgetedVec::default(), BudgetedVec::collect([0], budget)?);
            for node in nodes.clone() {
                budget.check()?;
                for (position, next) in self.edges(node) {
                    let tails = &below[starts[next - nodes.end]..starts[next - nodes.end + 1]];
                    own.extend(tails.iter().map(|&tail| self.layout.turned(tail, dial, 0, position)));
                    own.sort_unstable();
                    own.truncate(count);
                }
                least.reserve(own.len(), budget)?.append(&mut own);
                ends.push(least.len(), budget)?;
            }
            (below, starts) = (least, ends);
        }
        Ok(below.to_vec())
    }

    /// For each node, how many ways lead from it to the end.
    fn sizes(&self, budget: &Budget) -> Result<(BudgetedVec<BigUint>, Reservation), Stop> {
        let mut sizes = BudgetedVec::filled(BigUint::ZERO, self.first_edges.len() - 1, budget)?;
        let (mut reservation, mut bytes, end) = (Reservation::default(), 0, sizes.len() - 1);
        sizes[end] = 1u8.into();
        for node in (0..end).rev() {
            budget.check_at(node)?;
            sizes[node] = self.edges(node).map(|(_, next)| &sizes[next]).sum();
            bytes += sizes[node].bits() as usize / 4 + 32;
            reservation.cover(bytes, budget)?;
        }
        Ok((sizes, reservation))
    }

    /// The state that has so many before it, in order of their positions.
    fn at_rank<S: State>(&self, mut rank: BigUint, sizes: &[BigUint]) -> S {
        let mut node = 0;
        self.layout.pack(self.layout.sizes.iter().map(|_| {
            let edge = self.edges(node).find(|&(_, next)| {
                let is_within = rank < sizes[next];
                rank -= if is_within { &BigUint::ZERO } else { &sizes[next] };
                is_within
            });
            let (position, next) = edge.expect("the rank is below the node's size");
            node = next;
            position
        }))
    }

    /// Every state, in no particular order.
    fn states<S: State>(&self, sizes: &[BigUint], budget: &Budget) -> Result<impl Iterator<Item = S>, Stop> {
        // Where only one way leads on from a node, all its positions are added at once.
        let (mut tails, one) = (BudgetedVec::filled(None, sizes.len(), budget)?, BigUint::from(1u8));
        tails[sizes.len() - 1] = Some(S::EMPTY);
        for (dial, nodes) in self.upward() {
            for node in nodes.filter(|&node| sizes[node] == one) {
                tails[node] = self
                    .edges(node)
                    .find_map(|(position, next)| Some(self.layout.turned(tails[next]?, dial, 0, position)));
            }
        }
        let mut open = vec![(0, 0, S::EMPTY)];
        Ok(std::iter::from_fn(move || {
            loop {
                let (dial, node, state) = open.pop()?;
                match tails[node] {
                    Some(tail) if self.layout.blocks().is_some() => {
                        return Some(S::from_index(state.to_index() + tail.to_index()));
                    }
                    Some(tail) => return Some(state.xor_with(&tail)),
                    None => {
                        let onward = self.edges(node).filter(|&(_, next)| sizes[next] != BigUint::ZERO);
                        open.extend(
                            onward
                                .map(|(position, next)| (dial + 1, next, self.layout.turned(state, dial, 0, position))),
                        );
                    }
                }
            }
        }))
    }
}
