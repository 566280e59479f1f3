//! What a table holds where moves have costs: the tree of cheapest paths that Dijkstra's method leaves.

use std::sync::OnceLock;

use crate::space::cost::Cost;
use crate::space::state::State;
use crate::space::units::Units;
use crate::store::settled::Settled;

pub(super) struct LeastCosts<S> {
    settled: Settled<S>,
    units: Units,
    /// Few ask for these, so they are counted on the first request.
    moves: OnceLock<Moves>,
}

struct Moves {
    /// The depth of each state in the tree, and the number of states at each depth.
    depths: Vec<u32>,
    levels: Vec<u64>,
}

impl<S: State> LeastCosts<S> {
    pub fn new(settled: Settled<S>, units: Units) -> Self {
        Self { settled, units, moves: OnceLock::new() }
    }

    #[inline]
    pub fn cost(&self, state: S) -> Option<Cost> {
        self.settled.number(state).map(|number| self.units.cost(self.settled.total(number)))
    }

    pub fn is_source(&self, state: S) -> bool {
        self.settled.number(state).is_some_and(|number| self.settled.parent(number).is_none())
    }

    /// Cheapest first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (S, Cost)> {
        let states = self.settled.states().iter().enumerate();
        states.map(|(number, &state)| (state, self.units.cost(self.settled.total(number as u32))))
    }

    pub fn moves(&self, state: S) -> Option<u32> {
        self.settled.number(state).map(|number| self.count_moves().depths[number as usize])
    }

    pub fn with_moves(&self) -> impl Iterator<Item = (S, u32)> {
        self.settled.states().iter().copied().zip(self.count_moves().depths.iter().copied())
    }

    pub fn levels(&self) -> &[u64] {
        &self.count_moves().levels
    }

    fn count_moves(&self) -> &Moves {
        self.moves.get_or_init(|| {
            let (mut depths, mut levels) = (Vec::<u32>::new(), Vec::new());
            // A state is settled after its parent.
            for number in 0..self.settled.states().len() as u32 {
                let depth = self.settled.parent(number).map_or(0, |parent| depths[parent as usize] + 1);
                depths.push(depth);
                levels.resize(levels.len().max(depth as usize + 1), 0);
                levels[depth as usize] += 1;
            }
            Moves { depths, levels }
        })
    }
}
