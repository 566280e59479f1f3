//! Large boards, held as the cell of each tile.
//!
//! Tiles take their slots in groups whose goal cells lie close together, and the blank has the last slot:
//!
//! ```text
//! 15-puzzle:  | blank | third group of five | second group | first group |     four bits a slot
//! ```
//!
//! So the index into a group's pattern table is just 20 bits of the state.

use std::sync::Arc;

use super::patterns::{self, INDEX_BITS, Patterns};
use super::{Size, Tiling};
use crate::search::bfs::{Bfs, Goal, Problem};
use crate::search::solve::{Plan, Solved, stopped};
use crate::{Budget, LowerBound, Method, Outcome, Reversible, Space, State, Stop};

/// A board that two waves of this many states solve needs no tables.
const BREADTH_FIRST: u64 = 20_000;

/// An integer seen as a row of slots.
pub(super) trait Slots: State {
    const SLOT_BITS: u32;

    /// The shift of the lowest slot that holds `cell`.
    fn find(self, cell: u8) -> u32;

    #[inline]
    fn cell_at(self, shift: u32) -> u8 {
        (self.bits_at(shift) % (1 << Self::SLOT_BITS)) as u8
    }
}

macro_rules! slots {
    ($integer:ty, $bits:literal) => {
        impl Slots for $integer {
            const SLOT_BITS: u32 = $bits;

            /// The XOR zeroes the wanted slot, and taking 1 from every slot then borrows there first.
            #[inline]
            fn find(self, cell: u8) -> u32 {
                const ONES: $integer = (<$integer>::MAX >> (<$integer>::BITS % $bits)) / ((1 << $bits) - 1);
                let differences = self ^ (ONES * <$integer>::from(cell));
                (differences.wrapping_sub(ONES) & !differences & ONES << ($bits - 1)).trailing_zeros() - ($bits - 1)
            }
        }
    };
}
slots!(u64, 4);
slots!(u128, 5);

pub(super) struct Packed<S> {
    size: Size,
    neighbours: Vec<Vec<u8>>,
    /// The tile in each slot.
    tiles: Vec<u8>,
    goal: S,
}

impl<S: Slots> Packed<S> {
    pub fn new(size: Size, goal: &[u8]) -> Self {
        let homes = patterns::homes(size, super::blank_of(goal));
        let tiles = homes.iter().map(|&cell| goal[usize::from(cell)]).chain([0]).collect();
        let mut board = Self { size, neighbours: size.neighbours(), tiles, goal: S::EMPTY };
        board.goal = board.pack(goal);
        board
    }

    #[inline]
    fn blank_shift(&self) -> u32 {
        (self.tiles.len() as u32 - 1) * S::SLOT_BITS
    }

    fn shifts(&self) -> impl Iterator<Item = u32> {
        (0..self.tiles.len() as u32).map(|slot| slot * S::SLOT_BITS)
    }
}

impl<S: Slots> Space for Packed<S> {
    type State = S;

    #[inline]
    fn successors(&self, state: S, mut emit: impl FnMut(S)) {
        let blank = state.cell_at(self.blank_shift());
        for &cell in &self.neighbours[usize::from(blank)] {
            let swap = u64::from(cell ^ blank);
            emit(state.xor_at(state.find(cell), swap).xor_at(self.blank_shift(), swap));
        }
    }

    fn is_undirected(&self) -> bool {
        true
    }
}

impl<S: Slots> Reversible for Packed<S> {
    fn predecessors(&self, state: S, emit: impl FnMut(S)) {
        self.successors(state, emit);
    }
}

impl<S: Slots> Tiling for Packed<S> {
    fn pack(&self, tiles: &[u8]) -> S {
        let cell_of = |tile| tiles.iter().position(|own| own == tile).expect("a board has every tile") as u64;
        self.tiles.iter().zip(self.shifts()).fold(S::EMPTY, |state, (tile, shift)| state.xor_at(shift, cell_of(tile)))
    }

    fn unpack(&self, state: S) -> Vec<u8> {
        let mut tiles = vec![0; self.tiles.len()];
        self.tiles.iter().zip(self.shifts()).for_each(|(&tile, shift)| tiles[usize::from(state.cell_at(shift))] = tile);
        tiles
    }

    /// A short search by breadth settles easy boards and sealed ends, which deepening could never prove.
    fn solve(&self, bfs: &mut Bfs<S>, problem: Problem<S>, budget: &Budget) -> Solved {
        let side_job = budget.side_job(Some(BREADTH_FIRST.min(budget.max_candidates())));
        let first = bfs.solve(problem, Plan::Bidirectional, None, &side_job);
        let counted = budget.count_side_job(&side_job);
        let Outcome::Stopped { reason: Stop::States, lower_bound: proved } = first.outcome else { return first };
        let needs_tables = matches!(problem.goal, Goal::States(goals) if goals.contains(&self.goal));
        let blank = self.goal.cell_at(self.blank_shift()).into();
        let mut solved = match counted
            .and_then(|()| needs_tables.then(|| Patterns::shared(self.size, blank, S::SLOT_BITS, budget)).transpose())
        {
            Ok(patterns) => bfs.solve(problem, Plan::Deepening(&Guide { board: self, patterns }), None, budget),
            Err(reason) => Solved { outcome: stopped(reason, 0), method: Method::Deepening },
        };
        if let Outcome::Stopped { lower_bound, .. } = &mut solved.outcome {
            *lower_bound = proved.max(*lower_bound);
        }
        solved
    }
}

/// A board with a lower bound: pattern tables toward its own goal, and the Manhattan distance toward any other.
struct Guide<'a, S> {
    board: &'a Packed<S>,
    patterns: Option<Arc<Patterns>>,
}

impl<S: Slots> Space for Guide<'_, S> {
    type State = S;

    #[inline]
    fn successors(&self, state: S, emit: impl FnMut(S)) {
        self.board.successors(state, emit);
    }
}

impl<S: Slots> Guide<'_, S> {
    #[inline(never)]
    fn manhattan(&self, from: S, to: S) -> u32 {
        let apart = |shift| self.board.size.apart(from.cell_at(shift).into(), to.cell_at(shift).into()) as u32;
        self.board.shifts().take(self.board.tiles.len() - 1).map(apart).sum()
    }
}

impl<S: Slots> LowerBound for Guide<'_, S> {
    #[inline]
    fn lower_bound(&self, from: S, to: S) -> u32 {
        match &self.patterns {
            Some(patterns) if to == self.board.goal => {
                let groups = patterns.tables.iter().zip((0..).step_by(INDEX_BITS as usize));
                groups.map(|(table, shift)| u32::from(table[from.bits_at(shift) as usize & (table.len() - 1)])).sum()
            }
            _ => self.manhattan(from, to),
        }
    }
}
