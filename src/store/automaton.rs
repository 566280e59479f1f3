//! A set of the states of some dials, as a minimal automaton that reads their positions in order.
//!
//! Each dial has a layer of nodes, and each node leads for each position to a node of the next layer. A node stands for
//! a set of the positions that are still to come, and no two of a layer stand for the same one.

use std::hash::Hash;
use std::sync::Arc;

use crate::runtime::budget::Budget;
use crate::runtime::rows::Rows;
use crate::runtime::stop::Stop;
use crate::runtime::table::BudgetedTable;
use crate::runtime::vec::BudgetedVec;
use crate::space::dials::layout::{Blocks, Layout};
use crate::space::state::State;

/// In every layer, and after the last, these two nodes stand for nothing and for everything.
pub(crate) const EMPTY: u32 = 0;
pub(crate) const FULL: u32 = 1;

#[derive(Debug)]
pub(crate) struct Automaton {
    pub layout: Arc<Layout>,
    pub layers: Vec<Rows<u32>>,
    pub root: u32,
}

impl Automaton {
    /// Follows `step` from `start` along every position of every dial. Each node that it meets counts as a state.
    pub fn build<Q: Clone + Eq + Hash>(
        layout: &Arc<Layout>,
        start: Q,
        mut step: impl FnMut(&Q, usize, u32) -> Q,
        accepts: impl FnMut(&Q) -> bool,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let (mut nodes, mut unmerged) = (BudgetedVec::collect([start], budget)?, Vec::new());
        for (dial, &size) in layout.sizes.iter().enumerate() {
            let (mut next, mut numbers, mut edges) =
                (BudgetedVec::<Q>::default(), BudgetedTable::default(), BudgetedVec::default());
            for node in nodes.iter() {
                budget.count(1)?;
                for position in 0..size {
                    budget.check_at(edges.len())?;
                    let target = step(node, dial, position);
                    let number = match edges.last() {
                        Some(&last) if next[last as usize] == target => last,
                        _ => numbers.get_or_add(target.clone(), next.len() as u32, budget)?,
                    };
                    if number as usize == next.len() {
                        next.push(target, budget)?;
                    }
                    edges.push(number, budget)?;
                }
            }
            unmerged.push(edges);
            nodes = next;
        }
        Self::merged(layout, unmerged, BudgetedVec::collect(nodes.iter().map(accepts).map(u32::from), budget)?, budget)
    }

    /// Merges equal nodes, from the last layer up. `numbers` says which nodes after it are [`FULL`].
    fn merged(
        layout: &Arc<Layout>,
        unmerged: Vec<BudgetedVec<u32>>,
        mut numbers: BudgetedVec<u32>,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let mut layers = Vec::new();
        for (mut edges, size) in unmerged.into_iter().zip(layout.sizes.iter().map(|&size| size as usize)).rev() {
            let mut layer = Rows::new(size);
            for constant in [EMPTY, FULL] {
                layer.number(&BudgetedVec::filled(constant, size, budget)?, budget)?;
            }
            edges.iter_mut().for_each(|edge| *edge = numbers[*edge as usize]);
            numbers.clear();
            budget.check()?;
            for row in edges.chunks(size) {
                budget.check_at(numbers.len())?;
                numbers.push(layer.number(row, budget)?, budget)?;
            }
            layer.finish();
            layers.push(layer);
        }
        layers.reverse();
        Ok(Self { layout: layout.clone(), layers, root: numbers[0] })
    }

    /// The set of those among `states` that are states of the dials, and of all that is in `sets`.
    pub fn union<'a, S: State>(
        layout: &Arc<Layout>,
        states: impl Iterator<Item = S>,
        sets: impl Iterator<Item = &'a Self>,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let mut positions = BudgetedVec::default();
        for state in states.filter(|&state| layout.holds(state)) {
            budget.check()?;
            positions.reserve(layout.sizes.len(), budget)?.extend(layout.positions(state));
        }
        Self::union_of_rows(layout, &positions, &Vec::from_iter(sets), budget)
    }

    /// [`union`](Self::union), for states that are given by their positions, end to end.
    fn union_of_rows(layout: &Arc<Layout>, positions: &[u32], sets: &[&Self], budget: &Budget) -> Result<Self, Stop> {
        let mut sorted = BudgetedVec::collect(positions.chunks(layout.sizes.len().max(1)), budget)?;
        sorted.sort_distinct(budget)?;
        // A node is the range of the states that begin with the positions read so far.
        let narrow = |&(first, end): &(usize, usize), dial: usize, position: u32| {
            let place = |position| first + sorted[first..end].partition_point(|state| state[dial] < position);
            Some((place(position), place(position + 1))).filter(|(first, end)| first < end).unwrap_or((0, 0))
        };
        let mut all = Self::build(layout, (0, sorted.len()), narrow, |(first, end)| first < end, budget)?;
        for set in sets {
            let step =
                |&(a, b): &(u32, u32), dial, position| (all.next(dial, a, position), set.next(dial, b, position));
            all = Self::build(layout, (all.root, set.root), step, |&(a, b)| a == FULL || b == FULL, budget)?;
        }
        Ok(all)
    }

    #[inline]
    fn next(&self, dial: usize, node: u32, position: u32) -> u32 {
        self.layers[dial].get(node).get(position as usize).copied().unwrap_or(EMPTY)
    }

    pub fn contains<S: State>(&self, state: S) -> bool {
        let mut node = self.root;
        for (dial, position) in self.layout.positions(state).enumerate() {
            node = self.next(dial, node, position);
            if node <= FULL {
                break;
            }
        }
        node == FULL
    }

    /// The first of its states in order of their positions, and no more than `most` of them.
    pub fn states<S: State>(&self, most: usize) -> Vec<S> {
        // For each dial so far, its node and the next position to try.
        let (mut states, mut trail) = (Vec::new(), vec![(self.root, 0)]);
        while let Some((node, position)) = trail.pop().filter(|_| states.len() < most) {
            let dial = trail.len();
            if node == FULL && dial == self.layers.len() {
                states.push(self.layout.pack(trail.iter().map(|&(_, next)| next - 1)));
            } else if node != EMPTY && position < self.layout.sizes[dial] {
                trail.extend([(node, position + 1), (self.next(dial, node, position), 0)]);
            }
        }
        states
    }

    /// Sets the bit of each of its states in `words`.
    pub fn mark(&self, blocks: &Blocks, words: &mut [u64], budget: &Budget) -> Result<(), Stop> {
        let (block_words, mut masks, mut places) =
            (blocks.block_bits as usize / 64, BudgetedVec::default(), BudgetedTable::default());
        let follow = |node, dials: std::ops::Range<usize>, state: u64| {
            dials.zip(blocks.positions(state)).fold(node, |node, (dial, position)| self.next(dial, node, position))
        };
        for (first, words) in (0..).step_by(blocks.block_bits as usize).zip(words.chunks_mut(block_words)) {
            budget.check_at((first / blocks.block_bits) as usize)?;
            // Blocks that lead to the same node have the same mask.
            let place = places.get_or_add(follow(self.root, 0..blocks.outer, first), masks.len(), budget)?;
            if place == masks.len() {
                budget.check()?;
                masks.resize(place + block_words, 0, budget)?;
                for state in (0..blocks.block_states).filter(|state| self.contains(first + state)) {
                    masks[place + state as usize / 64] |= 1 << (state % 64);
                }
            }
            words.iter_mut().zip(&masks[place..]).for_each(|(word, mask)| *word |= mask);
        }
        Ok(())
    }
}
