//! Pattern tables of seven tiles, for boards of 16 cells. They take too long to build for one run, so they need a cache.
//!
//! ```text
//! | blank | second group of seven | lone tile | first group of seven |     four bits a slot
//! ```
//!
//! An entry is half a byte. It holds half of the group's moves, since the last bit follows from the cells: every move
//! takes a tile between a light and a dark square of a chessboard.

use std::sync::{Arc, LazyLock, Mutex};
use std::time::Duration;

use super::board::Size;
use super::group;
use super::patterns::homes;
use crate::files::cache::Cache;
use crate::files::mapped::MappedFile;
use crate::runtime::lazy::Lazy;
use crate::runtime::reservation::Reservation;
use crate::runtime::table::{Lru, make_room, new_lru};
use crate::runtime::threads::lock;
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, Fingerprint, Stop};

pub(super) const CELLS: usize = 16;
const GROUP: usize = 7;
const INDEX_BITS: usize = 4 * GROUP;
const TABLE_BYTES: usize = 1 << (INDEX_BITS - 1);
/// The first slot of each group.
const FIRST_SLOTS: [usize; 2] = [0, GROUP + 1];
/// A table takes some seconds to build. A question with less time than this left does better with the small ones.
const TIME_TO_BUILD: Duration = Duration::from_secs(30);

/// By their cache, the board, and the cell of the blank in the goal.
type Loaded = Lru<(Cache, Size, usize), Arc<Lazy<Arc<LargePatterns>>>>;
static LOADED: LazyLock<Mutex<Loaded>> = LazyLock::new(|| Mutex::new(new_lru(2)));

enum Table {
    Mapped { file: MappedFile, _reservation: Reservation },
    Built(BudgetedVec<u8>),
}

/// Why there are no tables.
enum Missing {
    /// The limits have no room or time for them, and the search can go on without.
    TooCostly,
    Stopped(Stop),
}

impl From<Stop> for Missing {
    fn from(stop: Stop) -> Self {
        if stop == Stop::Memory { Self::TooCostly } else { Self::Stopped(stop) }
    }
}

pub(super) struct LargePatterns {
    tables: [Table; 2],
    /// In each slot, the bits of a cell that give its colour.
    colours: u64,
    /// The goal.
    home: u64,
    /// The moves of the lone tile from each cell.
    lone: [u8; CELLS],
    /// For each byte of a state and its values, what it adds to the state's mirror image in the main diagonal. Only a
    /// square goal whose blank lies on that diagonal is its own mirror image.
    mirror: Option<Box<[[u64; 256]; 8]>>,
}

impl LargePatterns {
    /// The tables for any goal with its blank on this cell, or `None` if the limits have no room or time for them.
    pub fn shared(cache: &Cache, size: Size, blank: usize, budget: &Budget) -> Result<Option<Arc<Self>>, Stop> {
        let entry = lock(&LOADED).get_or_insert((cache.clone(), size, blank), Arc::default).clone();
        // The search that builds a table takes more than the table for a while.
        if entry.get().is_none() && Reservation::new(5 * TABLE_BYTES, budget).is_err() {
            return Ok(None);
        }
        match entry.get_or_build(budget, || Self::new(cache, size, blank, &budget.side_job(None)).map(Arc::new)) {
            Ok(loaded) => Ok(Some(loaded.clone())),
            Err(Missing::TooCostly) => Ok(None),
            Err(Missing::Stopped(stop)) => Err(stop),
        }
    }

    /// While memory is short, drops the tables that are kept for other goals.
    pub fn make_room_for(size: Size, blank: usize, budget: &Budget) {
        make_room(&mut lock(&LOADED), |key| (key.1, key.2) == (size, blank), budget);
    }

    fn new(cache: &Cache, size: Size, blank: usize, budget: &Budget) -> Result<Self, Missing> {
        let homes = homes(size, blank);
        let [first, second] = FIRST_SLOTS.map(|slot| Table::new(cache, size, &homes[slot..][..GROUP], blank, budget));
        let mirrored = |cell: usize| cell % 4 * 4 + cell / 4;
        let image = |slot: usize, cell: usize| {
            let partner = homes
                .get(slot)
                .and_then(|&home| homes.iter().position(|&own| usize::from(own) == mirrored(home.into())));
            (mirrored(cell) as u64) << (4 * partner.unwrap_or(slot))
        };
        let mirror = || {
            std::array::from_fn(|byte| {
                std::array::from_fn(|cells| image(2 * byte, cells % 16) | image(2 * byte + 1, cells / 16))
            })
        };
        Ok(Self {
            tables: [first?, second?],
            colours: 0x1111_1111_1111_1111 * (1 | (size.columns as u64 % 16)),
            home: homes.iter().rfold(0, |state, &cell| state << 4 | u64::from(cell)),
            lone: std::array::from_fn(|cell| size.apart(cell, homes[GROUP].into()) as u8),
            mirror: (size.columns == 4 && mirrored(blank) == blank).then(|| Box::new(mirror())),
        })
    }

    /// At most the moves from a state to the goal. A state and its mirror image are equally far, so the greater bound holds.
    #[inline]
    pub fn lower_bound(&self, state: u64) -> u32 {
        let image = self.mirror.as_ref().map(|mirror| {
            mirror.iter().zip(state.to_le_bytes()).fold(0, |image, (adds, byte)| image | adds[usize::from(byte)])
        });
        self.sum(state).max(image.map_or(0, |image| self.sum(image)))
    }

    #[inline(always)]
    fn sum(&self, state: u64) -> u32 {
        let moves = |(table, slot): (&Table, usize)| {
            let group = |bits: u64| (bits >> (4 * slot)) as usize % (1 << INDEX_BITS);
            let half = table.bytes()[group(state) / 2] >> (group(state) % 2 * 4) & 15;
            2 * u32::from(half) + group((state ^ self.home) & self.colours).count_ones() % 2
        };
        self.tables.iter().zip(FIRST_SLOTS).map(moves).sum::<u32>()
            + u32::from(self.lone[(state >> INDEX_BITS) as usize % CELLS])
    }
}

impl Table {
    fn new(cache: &Cache, size: Size, homes: &[u8], blank: usize, budget: &Budget) -> Result<Self, Missing> {
        let board = Fingerprint::new("seven tiles, halved").and_numbers([size.columns as u64, blank as u64]);
        let entry = cache.entry("patterns", board.and(homes));
        if let Some(file) = entry.load(budget)?.filter(|file| file.untested().len() == TABLE_BYTES) {
            return Ok(Self::Mapped { file, _reservation: Reservation::new(TABLE_BYTES, budget)? });
        } else if budget.time_left().is_some_and(|left| left < TIME_TO_BUILD) {
            return Err(Missing::TooCostly);
        }
        let mut table = BudgetedVec::filled(0, TABLE_BYTES, budget)?;
        group::distances(size, (homes, blank), 4, budget, |placing, moves| {
            // The few entries that do not fit are lowered, and so stay lower bounds.
            table[placing / 2] |= ((moves / 2).min(15) as u8) << (placing % 2 * 4);
        })?;
        entry.save(budget, |writer| writer.put(&table));
        Ok(Self::Built(table))
    }

    #[inline(always)]
    fn bytes(&self) -> &[u8] {
        match self {
            Self::Mapped { file, .. } => file.untested(),
            Self::Built(bytes) => bytes,
        }
    }
}
