//! Additive pattern tables (Korf and Felner), built by the engine's own search.
//!
//! A table gives, for each placing of one [`group`] of tiles, the fewest moves of *those* tiles that bring them home. No
//! move counts in two tables, so their sum is a lower bound.

use std::num::NonZeroUsize;
use std::sync::{Arc, LazyLock, Mutex};

use ahash::RandomState;
use lru::LruCache;

use super::board::Size;
use super::group;
use crate::runtime::lazy::Lazy;
use crate::runtime::table::make_room;
use crate::runtime::threads::lock;
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, Stop};

/// The bits of a state that index one table: five tiles on up to 16 cells, or four on more.
pub(super) const INDEX_BITS: u32 = 20;

/// How many sets of tables a process keeps.
const KEPT: NonZeroUsize = NonZeroUsize::new(16).unwrap();

static BUILT: LazyLock<Mutex<Cache>> = LazyLock::new(|| Mutex::new(LruCache::with_hasher(KEPT, RandomState::new())));

type Cache = LruCache<PatternsKey, Arc<Lazy<Arc<Patterns>>>, RandomState>;

#[derive(Clone, PartialEq, Eq, Hash)]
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

    /// While memory is short, drops the tables that are kept for other goals.
    pub fn make_room_for(size: Size, blank: usize, budget: &Budget) {
        make_room(&mut lock(&BUILT), |key| (key.size, key.blank) == (size, blank), budget);
    }

    fn build(size: Size, blank: usize, slot_bits: u32, budget: &Budget) -> Result<Self, Stop> {
        let homes = homes(size, blank);
        let tables = budget.side_by_side(
            &Vec::from_iter(homes.chunks((INDEX_BITS / slot_bits) as usize)),
            |homes, budget| {
                let mut table = BudgetedVec::filled(0, 1 << (homes.len() as u32 * slot_bits), budget)?;
                group::distances(size, (homes, blank), slot_bits, budget, |placing, moves| {
                    table[placing] = moves as u8
                })?;
                Ok(table)
            },
        )?;
        Ok(Self { tables })
    }
}
