//! Large boards, held as the cell of each tile.
//!
//! Tiles take their slots in groups whose goal cells lie close together, and the blank has the last slot:
//!
//! ```text
//! 15-puzzle:  | blank | third group of five | second group | first group |     four bits a slot
//! ```

use super::board::{Size, blank_of};
use super::partition;
use crate::puzzles::table_cache::TableCache;
use crate::{Space, State};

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
    pub size: Size,
    pub neighbours: Vec<Vec<u8>>,
    /// The tile in each slot.
    tiles: Vec<u8>,
    pub goal: S,
    pub cache: TableCache,
}

impl<S: State> Packed<S> {
    /// The slots that a state has room for.
    pub const MAX_CELLS: usize = (S::WIDTH / S::SLOT_BITS) as usize;

    pub fn new(size: Size, goal: &[u8]) -> Self {
        let homes = partition::homes(size, blank_of(goal));
        let tiles = homes.iter().map(|&cell| goal[usize::from(cell)]).chain([0]).collect();
        let mut board =
            Self { size, neighbours: size.neighbours(), tiles, goal: S::EMPTY, cache: TableCache::default() };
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

    #[inline]
    pub fn blank(&self, state: S) -> u8 {
        state.cell_at(self.blank_shift())
    }

    /// Swaps the blank with the tile on `cell`.
    #[inline]
    pub fn with_blank_at(&self, state: S, cell: u8) -> S {
        let swap = u64::from(cell ^ self.blank(state));
        state.xor_at(state.find(cell), swap).xor_at(self.blank_shift(), swap)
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
        self.neighbours[usize::from(self.blank(state))].iter().for_each(|&cell| emit(self.with_blank_at(state, cell)));
    }

    /// Does each cell hold a tile, with no bit set past the last slot?
    fn contains(&self, state: S) -> bool {
        let cells = self.shifts().fold(0u64, |cells, shift| cells | 1 << state.cell_at(shift));
        let mut past_slots = (self.blank_shift() + S::SLOT_BITS..S::WIDTH).step_by(64);
        cells == (1 << self.tiles.len()) - 1 && past_slots.all(|shift| state.bits_at(shift) == 0)
    }
}
