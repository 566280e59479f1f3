//! Additive pattern tables (Korf and Felner), built by the engine's own search.
//!
//! A table gives, for each placing of one [`group`] of tiles, the fewest moves of *those* tiles that bring them home. No
//! move counts in two tables, so their sum is a lower bound.
//!
//! An entry of a small table is a byte. One of a large table is half a byte, and holds half of the moves. The last bit
//! follows from the cells, since every move takes a tile between a light and a dark square of a chessboard.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Mutex};
use std::time::Duration;

use super::board::Size;
use super::{group, partition};
use crate::puzzles::table_cache::TableCache;
use crate::runtime::bitmap::Bitmap;
use crate::runtime::forced::Ran;
use crate::runtime::lazy::Lazy;
use crate::runtime::prefetch::prefetch;
use crate::runtime::reservation::Reservation;
use crate::runtime::table::{Lru, new_lru};
use crate::runtime::threads::lock;
use crate::{Budget, Fingerprint, Stop};

/// Building so many entries of a large table, or reading them from a cache, takes about as long as expanding one state.
const ENTRIES_BUILT_PER_STATE: u64 = 2;
const ENTRIES_READ_PER_STATE: u64 = 64;
/// A question with less time than this left for each entry does better with the small tables.
const TIME_PER_ENTRY: Duration = Duration::from_nanos(100);
/// A smaller table is built sooner than it is worth a file.
const FEWEST_STORED: usize = 1 << 24;
const ENTRY: &str = "patterns";

/// By the board, the cell of the blank in the goal, and their cache.
type Kept = Lru<(Size, usize, TableCache), Arc<Tables>>;
static KEPT: LazyLock<Mutex<Kept>> = LazyLock::new(|| Mutex::new(new_lru(16)));

/// The tables for any goal with its blank on one cell, since tiles can be renamed. All threads share them.
pub(super) struct Tables {
    size: Size,
    blank: usize,
    cache: TableCache,
    small: Lazy<Patterns>,
    large: Lazy<Patterns>,
    /// The states that searches under the small tables have expanded.
    pub expanded: AtomicU64,
}

pub(super) struct Patterns {
    /// The homes of each group's tiles. A placing is their cells, as the digits of a number from the lowest.
    pub groups: Vec<Vec<u8>>,
    pub radix: usize,
    tables: Vec<Bitmap>,
    pub is_halved: bool,
}

impl Tables {
    pub fn shared(size: Size, blank: usize, cache: &TableCache) -> Arc<Self> {
        let (small, large, expanded) = Default::default();
        let new = || Arc::new(Self { size, blank, cache: cache.clone(), small, large, expanded });
        lock(&KEPT).get_or_insert((size, blank, cache.clone()), new).clone()
    }

    /// While memory is short, drops the tables that are kept for other goals, and for this one if they pass the limit.
    #[cfg(feature = "puzzles")]
    pub fn make_room_for(size: Size, blank: usize, budget: &Budget) {
        let is_needed = |key: &(Size, usize, _)| {
            (key.0, key.1) == (size, blank) && budget.memory_budget().held() < budget.memory_limit()
        };
        crate::runtime::table::make_room(&mut lock(&KEPT), is_needed, budget);
    }

    /// The tables for a round that may expand so many `states` under the small ones. The large ones are built once they
    /// cost less than that and all the searches before, if the limits have room for them.
    pub fn for_round(&self, states: u64, budget: &Budget) -> Result<&Patterns, Stop> {
        let job = &budget.side_job(None);
        let large = match self.large.get() {
            None if !self.repay(states.saturating_add(self.expanded.load(Relaxed)), budget) => Err(Stop::Memory),
            _ => self.large.get_or_build(budget, || self.build(self.large_groups(budget), true, job)),
        };
        match large {
            Err(Stop::Memory) => {
                self.small.get_or_build(budget, || self.build(partition::small(self.size, self.blank), false, job))
            }
            large => large.inspect(|_| budget.forced().note(Ran::LargePatterns)),
        }
    }

    fn large_groups(&self, budget: &Budget) -> Vec<Vec<u8>> {
        let groups = if budget.forced().deepens { partition::small } else { partition::large };
        groups(self.size, self.blank)
    }

    fn repay(&self, states: u64, budget: &Budget) -> bool {
        let groups = self.large_groups(budget);
        let entries = |homes: &Vec<u8>| self.entries(homes) as u64;
        let all: u64 = groups.iter().map(entries).sum();
        if states < all / ENTRIES_READ_PER_STATE && !budget.forced().deepens {
            return false;
        }
        let is_missing = |homes: &&Vec<u8>| self.cache.words(ENTRY, self.fingerprint(homes)).is_none();
        let (missing, largest) =
            (groups.iter().filter(is_missing).map(entries).sum::<u64>(), groups.iter().map(entries).max());
        // The search that builds a table takes more than the table for a while.
        let bytes = all / 2 + largest.unwrap_or(0).min(missing) * 3 / 2;
        (states >= missing / ENTRIES_BUILT_PER_STATE || budget.forced().deepens)
            && budget.time_left().is_none_or(|left| left > TIME_PER_ENTRY * missing as u32)
            && Reservation::new(bytes as usize, budget).is_ok()
    }

    fn radix(&self) -> usize {
        self.size.cells()
    }

    fn entries(&self, homes: &[u8]) -> usize {
        self.radix().pow(homes.len() as u32)
    }

    fn fingerprint(&self, homes: &[u8]) -> Fingerprint {
        let kind =
            if self.radix() == 16 { "seven tiles, halved".into() } else { format!("{} cells, halved", self.radix()) };
        Fingerprint::new(&kind).and_numbers([self.size.columns as u64, self.blank as u64]).and(homes)
    }

    fn build(&self, groups: Vec<Vec<u8>>, is_halved: bool, budget: &Budget) -> Result<Patterns, Stop> {
        let table = |homes: &Vec<u8>, budget: &Budget| {
            let (entries, bits, name) = (self.entries(homes), 8 >> u32::from(is_halved), self.fingerprint(homes));
            let (words, is_stored) =
                (entries.div_ceil(64 / bits), entries >= FEWEST_STORED || is_halved && budget.forced().deepens);
            let stored = is_stored.then(|| self.cache.load(ENTRY, name, budget)).transpose()?.flatten();
            if let Some(table) = stored.filter(|table| table.len() == words) {
                return Ok(table);
            }
            let mut table = Bitmap::new(words, budget)?;
            group::distances(self.size, (homes, self.blank), self.radix(), budget, |placing, moves| {
                // The few entries that do not fit are lowered, and so stay lower bounds.
                let entry = u64::from(moves >> u32::from(is_halved)).min((1 << bits) - 1);
                table[placing * bits / 64] |= entry << (placing * bits % 64);
            })?;
            if is_stored {
                self.cache.save(ENTRY, name, &table, budget);
            }
            Ok(table)
        };
        let tables = match is_halved {
            true => groups.iter().map(|homes| table(homes, budget)).collect(),
            false => budget.side_by_side(&groups, table),
        };
        Ok(Patterns { tables: tables?, groups, radix: self.radix(), is_halved })
    }
}

impl Patterns {
    pub fn table(&self, group: usize) -> Table<'_> {
        Table { words: &self.tables[group], halvings: self.is_halved.into() }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Table<'a> {
    words: &'a [u64],
    halvings: u32,
}

impl Table<'_> {
    #[inline(always)]
    pub fn prefetch(self, placing: u32) {
        prefetch(self.words, (placing >> (3 + self.halvings)) as usize);
    }

    /// The moves of a placing. The last bit of `parity` must be theirs.
    #[inline(always)]
    pub fn moves(self, placing: u32, parity: u8) -> u8 {
        let word = self.words[(placing >> (3 + self.halvings)) as usize];
        let entry = (word >> ((placing << (3 - self.halvings)) % 64)) as u8 & (u8::MAX >> (4 * self.halvings));
        entry << self.halvings | parity & self.halvings as u8
    }
}
