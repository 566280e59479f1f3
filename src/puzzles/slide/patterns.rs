//! Additive pattern tables (Korf and Felner), built by the engine's own search.
//!
//! A table gives, for each placing of one group of tiles, the fewest moves of *those* tiles that bring them home, with
//! all other cells taken as blank. No move counts in two tables, so their sum is a lower bound.

use std::num::NonZeroUsize;
use std::sync::{Arc, LazyLock, Mutex};

use ahash::RandomState;
use lru::LruCache;

use super::board::Size;
use crate::runtime::lazy::Lazy;
use crate::runtime::threads::lock;
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, DistanceTable, Search, Space, Stop};

/// The bits of a state that index one table: five tiles on up to 16 cells, or four on more.
pub(super) const INDEX_BITS: u32 = 20;

/// How many sets of tables a process keeps.
const KEPT: NonZeroUsize = NonZeroUsize::new(16).unwrap();

static BUILT: LazyLock<Mutex<Cache>> = LazyLock::new(|| Mutex::new(LruCache::with_hasher(KEPT, RandomState::new())));

type Cache = LruCache<PatternsKey, Arc<Lazy<Arc<Patterns>>>, RandomState>;

#[derive(PartialEq, Eq, Hash)]
struct PatternsKey {
    size: Size,
    blank: usize,
    slot_bits: u32,
}

/// One table for each group of tiles.
pub(super) struct Patterns {
    pub tables: Vec<BudgetedVec<u8>>,
}

/// The cells other than `blank`, in an order in which every few in a row lie close together: a zigzag through bands
/// of two rows.
pub(super) fn homes(size: Size, blank: usize) -> Vec<u8> {
    let mut cells: Vec<usize> = (0..size.cells()).filter(|&cell| cell != blank).collect();
    cells.sort_by_key(|cell| {
        let (row, column) = (cell / size.columns, cell % size.columns);
        (row / 2, if row / 2 % 2 == 0 { column } else { size.columns - column }, row)
    });
    cells.into_iter().map(|cell| cell as u8).collect()
}

impl Patterns {
    /// The tables for any goal with its blank on this cell, since tiles can be renamed. All threads share them.
    pub fn shared(size: Size, blank: usize, slot_bits: u32, budget: &Budget) -> Result<Arc<Self>, Stop> {
        let entry = lock(&BUILT).get_or_insert(PatternsKey { size, blank, slot_bits }, Arc::default).clone();
        entry
            .get_or_build(budget, || Self::build(size, blank, slot_bits, &budget.side_job(None)).map(Arc::new))
            .cloned()
    }

    fn build(size: Size, blank: usize, slot_bits: u32, budget: &Budget) -> Result<Self, Stop> {
        let table = |homes: &[u8]| {
            let distances = group_distances(size, homes, slot_bits, budget)?;
            let mut table = BudgetedVec::filled(0, 1 << (homes.len() as u32 * slot_bits), budget)?;
            distances.iter().for_each(|(state, moves)| table[state as usize] = moves as u8);
            Ok(table)
        };
        let tables =
            homes(size, blank).chunks((INDEX_BITS / slot_bits) as usize).map(table).collect::<Result<_, _>>()?;
        Ok(Self { tables })
    }
}

/// For each placing of the tiles that have these `homes`, the fewest moves that bring them there.
pub(super) fn group_distances(
    size: Size,
    homes: &[u8],
    slot_bits: u32,
    budget: &Budget,
) -> Result<Arc<DistanceTable<u32>>, Stop> {
    let beside: Vec<u32> = size.neighbours().iter().map(|cells| cells.iter().map(|cell| 1 << cell).sum()).collect();
    let group = Group { beside: &beside, tiles: homes.len() as u32, slot_bits };
    let home = [homes.iter().rfold(0, |state, &cell| state << slot_bits | u32::from(cell))];
    Search::new(&group).into_solver().ask(&home).within(budget).distances()
}

/// One group of tiles alone on the board.
struct Group<'a> {
    /// For each cell, the set of cells beside it.
    beside: &'a [u32],
    tiles: u32,
    slot_bits: u32,
}

impl Space for Group<'_> {
    type State = u32;

    fn successors(&self, state: u32, mut emit: impl FnMut(u32)) {
        let cells = (0..self.tiles)
            .map(|tile| tile * self.slot_bits)
            .map(|shift| (shift, (state >> shift) % (1 << self.slot_bits)));
        let taken = cells.clone().fold(0, |taken, (_, cell)| taken | 1 << cell);
        for (shift, cell) in cells {
            let mut free = self.beside[cell as usize] & !taken;
            while free != 0 {
                emit(state ^ (cell ^ free.trailing_zeros()) << shift);
                free &= free - 1;
            }
        }
    }

    fn bound(&self) -> Option<u64> {
        Some(1 << (self.tiles * self.slot_bits))
    }

    fn is_undirected(&self) -> bool {
        true
    }
}
