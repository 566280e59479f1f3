//! What a table holds where moves have costs: the tree of cheapest paths that a search leaves.

use std::sync::OnceLock;

use crate::space::state::State;
use crate::space::units::{Total, Units};
use crate::store::reached::Reached;
use crate::store::settled::{NO_PARENT, Settled};

pub(super) struct LeastCosts<S> {
    tree: Tree<S>,
    pub units: Units,
    pub greatest: Total,
    /// Few ask for these, so they are worked out on the first request.
    order: OnceLock<Vec<(Total, u32)>>,
    moves: OnceLock<Moves>,
}

enum Tree<S> {
    /// Its states are numbered in order of cost.
    Settled(Settled<S>),
    /// Its nodes that cost more than the `greatest` do not count.
    Reached(Reached<S>),
}

struct Moves {
    /// The depth of each state in the tree, and the number of states at each depth.
    depths: Vec<u32>,
    levels: Vec<u64>,
}

impl<S: State> LeastCosts<S> {
    pub fn of_settled(settled: Settled<S>, units: Units) -> Self {
        let greatest = settled.states().len().checked_sub(1).map_or(0, |last| settled.total(last as u32));
        Self::new(Tree::Settled(settled), units, greatest)
    }

    /// It holds the nodes that cost at most `limit`. None costs more than `greatest`.
    pub fn of_reached(reached: Reached<S>, units: Units, [greatest, limit]: [Total; 2]) -> Self {
        let within = reached.nodes.iter().map(|node| node.total).filter(|&total| total <= limit);
        let greatest = if greatest <= limit { greatest } else { within.max().unwrap_or(0) };
        Self::new(Tree::Reached(reached), units, greatest)
    }

    fn new(tree: Tree<S>, units: Units, greatest: Total) -> Self {
        Self { tree, units, greatest, order: OnceLock::new(), moves: OnceLock::new() }
    }

    #[inline]
    pub fn total(&self, state: S) -> Option<Total> {
        self.number(state).map(|number| self.total_of(number))
    }

    pub fn is_source(&self, state: S) -> bool {
        self.number(state).is_some_and(|number| self.parent(number).is_none())
    }

    /// The state from which this one was reached.
    #[inline]
    pub fn parent_of(&self, state: S) -> Option<S> {
        self.parent(self.number(state)?).map(|parent| self.state(parent))
    }

    pub fn states(&self) -> impl Iterator<Item = S> {
        self.numbers().map(|number| self.state(number))
    }

    /// In the order of storage, which is far quicker than asking for each state.
    pub fn unordered(&self) -> impl Iterator<Item = (S, Total)> {
        self.numbers().map(|number| (self.state(number), self.total_of(number)))
    }

    /// Cheapest first.
    pub fn iter(&self) -> Box<dyn Iterator<Item = (S, Total)> + Send + '_> {
        let in_order = || {
            let mut order = Vec::from_iter(self.numbers().map(|number| (self.total_of(number), number)));
            order.sort_unstable();
            order
        };
        match self.tree {
            Tree::Settled(_) => Box::new(self.unordered()),
            Tree::Reached(_) => {
                Box::new(self.order.get_or_init(in_order).iter().map(|&(total, number)| (self.state(number), total)))
            }
        }
    }

    pub fn moves(&self, state: S) -> Option<u32> {
        self.number(state).map(|number| self.count_moves().depths[number as usize])
    }

    pub fn with_moves(&self) -> impl Iterator<Item = (S, u32)> {
        self.numbers().map(|number| (self.state(number), self.count_moves().depths[number as usize]))
    }

    pub fn levels(&self) -> &[u64] {
        &self.count_moves().levels
    }

    fn count_moves(&self) -> &Moves {
        const UNKNOWN: u32 = u32::MAX;
        self.moves.get_or_init(|| {
            let (mut depths, mut levels, mut unknown) = (vec![UNKNOWN; self.len()], Vec::new(), Vec::new());
            for number in self.numbers() {
                let ancestors = std::iter::successors(Some(number), |&number| self.parent(number));
                unknown.extend(ancestors.take_while(|&number| depths[number as usize] == UNKNOWN));
                while let Some(number) = unknown.pop() {
                    let depth = self.parent(number).map_or(0, |parent| depths[parent as usize] + 1);
                    depths[number as usize] = depth;
                    levels.resize(levels.len().max(depth as usize + 1), 0);
                    levels[depth as usize] += 1;
                }
            }
            Moves { depths, levels }
        })
    }

    fn len(&self) -> usize {
        match &self.tree {
            Tree::Settled(settled) => settled.states().len(),
            Tree::Reached(reached) => reached.nodes.len(),
        }
    }

    fn numbers(&self) -> impl Iterator<Item = u32> {
        (0..self.len() as u32).filter(|&number| self.counts(number))
    }

    #[inline]
    fn counts(&self, number: u32) -> bool {
        matches!(self.tree, Tree::Settled(_)) || self.total_of(number) <= self.greatest
    }

    #[inline]
    fn number(&self, state: S) -> Option<u32> {
        match &self.tree {
            Tree::Settled(settled) => settled.number(state),
            Tree::Reached(reached) => reached.number(state).filter(|&number| self.counts(number)),
        }
    }

    #[inline]
    fn total_of(&self, number: u32) -> Total {
        match &self.tree {
            Tree::Settled(settled) => settled.total(number),
            Tree::Reached(reached) => reached.nodes[number as usize].total,
        }
    }

    fn state(&self, number: u32) -> S {
        match &self.tree {
            Tree::Settled(settled) => settled.states()[number as usize],
            Tree::Reached(reached) => reached.nodes[number as usize].state,
        }
    }

    fn parent(&self, number: u32) -> Option<u32> {
        match &self.tree {
            Tree::Settled(settled) => settled.parent(number),
            Tree::Reached(reached) => Some(reached.nodes[number as usize].parent).filter(|&parent| parent != NO_PARENT),
        }
    }
}
