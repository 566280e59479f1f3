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

use super::board::{Size, blank_of};
#[cfg(feature = "puzzles")]
use super::large_patterns::{self, LargePatterns};
use super::patterns::{self, INDEX_BITS, Patterns};
#[cfg(feature = "puzzles")]
use crate::files::cache::Cache;
use crate::{Budget, LowerBound, Method, Solution, Space, State, Stop, Task};

/// A board that a bidirectional search solves within so many states needs no tables.
const BREADTH_FIRST: u64 = 20_000;

/// The shift of the lowest slot of `$state` that holds `$cell`.
///
/// The XOR zeroes the wanted slot, and taking 1 from every slot then borrows there first.
macro_rules! find_slot {
    ($state:expr, $cell:expr, $integer:ty, $bits:literal) => {{
        const ONES: $integer = (<$integer>::MAX >> (<$integer>::BITS % $bits)) / ((1 << $bits) - 1);
        let differences = $state ^ (ONES * <$integer>::from($cell));
        (differences.wrapping_sub(ONES) & !differences & ONES << ($bits - 1)).trailing_zeros() - ($bits - 1)
    }};
}

/// A state seen as a row of slots.
trait Slots: State {
    const SLOT_BITS: u32 = if Self::WIDTH <= 64 { 4 } else { 5 };

    /// The shift of the lowest slot that holds `cell`.
    #[inline]
    fn find(self, cell: u8) -> u32 {
        if Self::WIDTH <= 64 {
            find_slot!(self.bits_at(0), cell, u64, 4)
        } else {
            find_slot!(u128::from(self.bits_at(64)) << 64 | u128::from(self.bits_at(0)), cell, u128, 5)
        }
    }

    #[inline]
    fn cell_at(self, shift: u32) -> u8 {
        (self.bits_at(shift) % (1 << Self::SLOT_BITS)) as u8
    }
}

impl<S: State> Slots for S {}

#[derive(Clone)]
pub(super) struct Packed<S> {
    size: Size,
    neighbours: Vec<Vec<u8>>,
    /// The tile in each slot.
    tiles: Vec<u8>,
    goal: S,
    /// Where the large pattern tables are kept.
    #[cfg(feature = "puzzles")]
    pub cache: Option<Cache>,
}

impl<S: State> Packed<S> {
    /// The slots that a state has room for.
    pub const MAX_CELLS: usize = (S::WIDTH / S::SLOT_BITS) as usize;

    pub fn new(size: Size, goal: &[u8]) -> Self {
        let homes = patterns::homes(size, blank_of(goal));
        let tiles = homes.iter().map(|&cell| goal[usize::from(cell)]).chain([0]).collect();
        let mut board = Self {
            size,
            neighbours: size.neighbours(),
            tiles,
            goal: S::EMPTY,
            #[cfg(feature = "puzzles")]
            cache: None,
        };
        board.goal = board.pack(goal);
        board
    }

    pub fn pack(&self, tiles: &[u8]) -> S {
        let cell_of = |tile| tiles.iter().position(|own| own == tile).expect("a board has every tile") as u64;
        self.tiles.iter().zip(self.shifts()).fold(S::EMPTY, |state, (tile, shift)| state.xor_at(shift, cell_of(tile)))
    }

    pub fn unpack(&self, state: S) -> Vec<u8> {
        let mut tiles = vec![0; self.tiles.len()];
        self.tiles.iter().zip(self.shifts()).for_each(|(&tile, shift)| tiles[usize::from(state.cell_at(shift))] = tile);
        tiles
    }

    /// The cell of each tile but the blank.
    #[inline]
    pub fn cells(&self, state: S) -> impl Iterator<Item = u8> {
        self.shifts().take(self.tiles.len() - 1).map(move |shift| state.cell_at(shift))
    }

    /// Deepens, after a short breadth-first search. That solves easy boards, and finds ends that dead states shut in,
    /// for which deepening could never prove that there is no path.
    pub fn solve(&self, mut task: Task<'_, S>) -> Solution {
        if let Some(solution) = task.try_bidirectional(BREADTH_FIRST) {
            return solution;
        }
        let needs_tables = task.goals().any(|goal| goal == self.goal);
        match needs_tables.then(|| self.tables(task.budget())).transpose() {
            Ok(tables) => task.deepening(&Guide { board: self, tables }),
            Err(reason) => task.stopped(Method::Deepening, reason),
        }
    }

    fn tables(&self, budget: &Budget) -> Result<Tables, Stop> {
        let blank = self.goal.cell_at(self.blank_shift()).into();
        #[cfg(feature = "puzzles")]
        if crate::runtime::system::HAS_FILES
            && let Some(cache) =
                self.cache.as_ref().filter(|_| self.size.cells() == large_patterns::CELLS && S::SLOT_BITS == 4)
            && let Some(large) = LargePatterns::shared(cache, self.size, blank, budget)?
        {
            return Ok(Tables::Large(large));
        }
        Patterns::shared(self.size, blank, S::SLOT_BITS, budget).map(Tables::Small)
    }

    #[inline]
    fn blank_shift(&self) -> u32 {
        (self.tiles.len() as u32 - 1) * S::SLOT_BITS
    }

    fn shifts(&self) -> impl Iterator<Item = u32> {
        (0..self.tiles.len() as u32).map(|slot| slot * S::SLOT_BITS)
    }
}

impl<S: State> Space for Packed<S> {
    type State = S;

    #[inline]
    fn successors(&self, state: S, mut emit: impl FnMut(S)) {
        let blank = state.cell_at(self.blank_shift());
        for &cell in &self.neighbours[usize::from(blank)] {
            let swap = u64::from(cell ^ blank);
            emit(state.xor_at(state.find(cell), swap).xor_at(self.blank_shift(), swap));
        }
    }

    /// Does each cell hold a tile, with no bit set past the last slot?
    fn contains(&self, state: S) -> bool {
        let cells = self.shifts().fold(0u64, |cells, shift| cells | 1 << state.cell_at(shift));
        let mut past_slots = (self.blank_shift() + S::SLOT_BITS..S::WIDTH).step_by(64);
        cells == (1 << self.tiles.len()) - 1 && past_slots.all(|shift| state.bits_at(shift) == 0)
    }
}

/// A board with a lower bound: pattern tables toward its own goal, and the Manhattan distance toward any other.
struct Guide<'a, S> {
    board: &'a Packed<S>,
    tables: Option<Tables>,
}

enum Tables {
    Small(Arc<Patterns>),
    #[cfg(feature = "puzzles")]
    Large(Arc<LargePatterns>),
}

impl<S: State> Space for Guide<'_, S> {
    type State = S;

    #[inline]
    fn successors(&self, state: S, emit: impl FnMut(S)) {
        self.board.successors(state, emit);
    }
}

impl<S: State> Guide<'_, S> {
    #[inline(never)]
    fn manhattan(&self, from: S, to: S) -> u32 {
        let apart = |(cell, home): (u8, u8)| self.board.size.apart(cell.into(), home.into()) as u32;
        self.board.cells(from).zip(self.board.cells(to)).map(apart).sum()
    }
}

impl<S: State> LowerBound for Guide<'_, S> {
    #[inline]
    fn lower_bound(&self, from: S, to: S) -> u32 {
        match &self.tables {
            #[cfg(feature = "puzzles")]
            Some(Tables::Large(patterns)) if to == self.board.goal => patterns.lower_bound(from.bits_at(0)),
            Some(Tables::Small(patterns)) if to == self.board.goal => {
                let groups = patterns.tables.iter().zip((0..).step_by(INDEX_BITS as usize));
                groups.map(|(table, shift)| u32::from(table[from.bits_at(shift) as usize & (table.len() - 1)])).sum()
            }
            _ => self.manhattan(from, to),
        }
    }
}
