//! The least totals so far on a map with four steps, kept and lowered a tile of 8 × 8 cells at a time.
//!
//! A cell's total is its cost to go, so it leaves out the cell's own weight. To *relax* a tile is to lower all its totals
//! as far as its own cells allow, and then those along the near side of each tile beside it. A tile whose side is lowered
//! is queued again. Walls on that side get totals too, which mean nothing.

use std::hint::select_unpredictable;

use crate::kernels::isa::Isa;
use crate::kernels::relax::{FAR, Tile, WALL, relax};
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::space::cells::Cells;
use crate::space::lattice::TiledMap;

/// The key of a tile that is not queued.
const NO_KEY: u32 = u32::MAX;

/// Tiles get a slot when they are first reached. All others share slot 0, which is never lowered.
#[derive(Default)]
pub(crate) struct TileTotals {
    slot_of: BudgetedVec<u32>,
    totals: BudgetedVec<Tile>,
    slots: BudgetedVec<Slot>,
}

#[derive(Clone, Copy)]
struct Slot {
    tile: u32,
    /// At most the cost of any route through a cell that has been lowered since the tile was relaxed.
    key: u32,
    is_counted: bool,
}

/// A map, and the start that a search on it heads for.
#[derive(Clone, Copy)]
pub(crate) struct Heading<'a> {
    pub map: TiledMap<'a>,
    pub start: (u32, u32),
    pub least_weight: u32,
    pub isa: Isa,
}

/// It is given a tile whose key has fallen, and that key.
type Enqueue<'a> = dyn FnMut(usize, u32) -> Result<(), Stop> + 'a;

impl TileTotals {
    /// Are all totals and keys small enough, on a map of so many `cells` whose greatest weight is `most`?
    pub fn fit(most: u64, cells: u64) -> bool {
        most.saturating_mul(cells) < u64::from(FAR)
    }

    /// Forgets all totals.
    pub fn reset(&mut self, cells: &Cells, budget: &Budget) -> Result<(), Stop> {
        self.slots.as_vec_mut().drain(..).for_each(|slot| self.slot_of[slot.tile as usize] = 0);
        if self.slot_of.len() != cells.open.len() {
            self.slot_of = BudgetedVec::zeroed(cells.open.len(), budget)?;
        }
        self.totals.clear();
        // The first tile is in the border, so it is never reached.
        self.add_slot(0, budget).map(drop)
    }

    #[inline(always)]
    pub fn get(&self, cell: usize) -> Option<u64> {
        let total = self.totals[self.slot_of[cell / 64] as usize][cell % 64];
        (total < FAR).then_some(total.into())
    }

    /// Gives a goal the total 0, and its tile this `key`.
    pub fn add_goal(&mut self, cell: usize, key: u32, budget: &Budget) -> Result<(), Stop> {
        let slot = self.own_slot(cell / 64, budget)?;
        self.totals[slot][cell % 64] = 0;
        self.slots[slot].key = self.slots[slot].key.min(key);
        Ok(())
    }

    /// The key of a queued tile.
    #[inline(always)]
    pub fn key(&self, tile: usize) -> Option<u64> {
        Some(self.slots[self.slot_of[tile] as usize].key).filter(|&key| key != NO_KEY).map(u64::from)
    }

    /// The cells of a cheapest route after `start`, whose total must be the least there is.
    #[inline(always)]
    pub fn descend(&self, start: usize, map: &TiledMap) -> impl Iterator<Item = usize> {
        let row = map.cells.tiles_across() * 64;
        let (mut cell, mut own) = (start, self.get(start).unwrap_or(0));
        std::iter::from_fn(move || {
            let near = [
                cell - if cell % 8 == 0 { 57 } else { 1 },
                cell + if cell % 8 == 7 { 57 } else { 1 },
                cell - if cell % 64 < 8 { row - 56 } else { 8 },
                cell + if cell % 64 >= 56 { row - 56 } else { 8 },
            ];
            let is_next =
                |&(next, rest): &(usize, u64)| rest + map.weight(next) == own && map.cells.is_open(next as u32);
            (cell, own) =
                near.into_iter().filter(|_| own > 0).filter_map(|next| Some((next, self.get(next)?))).find(is_next)?;
            Some(cell)
        })
    }

    /// Relaxes a queued tile, and queues none with a key of `limit` or more. The first time, it counts the tile's open cells.
    pub fn relax(
        &mut self,
        tile: usize,
        heading: &Heading,
        limit: u32,
        enqueue: &mut Enqueue,
        budget: &Budget,
    ) -> Result<u32, Stop> {
        let (&Heading { map: TiledMap { cells, .. }, start, least_weight, isa }, slot) =
            (heading, self.slot_of[tile] as usize);
        isa.run(
            #[inline(always)]
            || {
                let through = relax_within(&mut self.totals[slot], tile, heading);
                self.slots[slot].key = NO_KEY;

                // The bound from the start is a part for the row and a part for the column.
                let ((row, column), across) = (cells.place(tile as u32 * 64), cells.tiles_across());
                let apart = |at: u32, start: u32| (at.wrapping_sub(start) as i32).unsigned_abs() * least_weight;
                let [rows, columns] = [(row, start.0), (column, start.1)]
                    .map(|(first, start)| std::array::from_fn(|place| apart(first + place as u32, start)));
                let [above, below] = [row.wrapping_sub(1), row + 8].map(|row| (apart(row, start.0), &columns));
                let [left, right] = [column.wrapping_sub(1), column + 8].map(|column| (apart(column, start.1), &rows));
                let from = (&through, cells, limit, budget);
                self.cross::<0, 56, 1>(tile - across, above, from, enqueue)?;
                self.cross::<56, 0, 1>(tile + across, below, from, enqueue)?;
                self.cross::<0, 7, 8>(tile - 1, left, from, enqueue)?;
                self.cross::<7, 0, 8>(tile + 1, right, from, enqueue)?;
                let is_counted = std::mem::replace(&mut self.slots[slot].is_counted, true);
                Ok(if is_counted { 0 } else { cells.open[tile].count_ones() })
            },
        )
    }

    /// Lowers one side of `tile` from the tile beside it. The two sides begin at the cells `FROM` and `TO`.
    #[inline(always)]
    fn cross<const FROM: usize, const TO: usize, const STRIDE: usize>(
        &mut self,
        tile: usize,
        (bound_across, bounds_along): (u32, &[u32; 8]),
        (through, cells, limit, budget): (&Tile, &Cells, u32, &Budget),
        enqueue: &mut Enqueue,
    ) -> Result<(), Stop> {
        let (known, open_cells) = (&self.totals[self.slot_of[tile] as usize], cells.open[tile] >> TO);
        let mut least = u32::MAX;
        for (place, bound) in (0..).step_by(STRIDE).zip(bounds_along) {
            let is_lower = (through[FROM + place] < known[TO + place]) & (open_cells >> place & 1 == 1);
            least = least.min(select_unpredictable(is_lower, through[FROM + place] + bound, u32::MAX));
        }
        let key = least.saturating_add(bound_across);
        if key >= limit {
            return Ok(());
        }
        let slot = self.own_slot(tile, budget)?;
        let (known, own_key) = (&mut self.totals[slot], &mut self.slots[slot].key);
        for place in (0..8).map(|place| place * STRIDE) {
            known[TO + place] = known[TO + place].min(through[FROM + place]);
        }
        if key >= *own_key {
            return Ok(());
        }
        *own_key = key;
        enqueue(tile, key)
    }

    #[inline(always)]
    fn own_slot(&mut self, tile: usize, budget: &Budget) -> Result<usize, Stop> {
        match self.slot_of[tile] {
            0 => self.add_slot(tile, budget),
            slot => Ok(slot as usize),
        }
    }

    #[inline(always)]
    fn add_slot(&mut self, tile: usize, budget: &Budget) -> Result<usize, Stop> {
        let slot = self.slots.len();
        self.totals.push([FAR; 64], budget)?;
        self.slots.push(Slot { tile: tile as u32, key: NO_KEY, is_counted: false }, budget)?;
        self.slot_of[tile] = slot as u32;
        Ok(slot)
    }
}

/// Lowers a tile's totals from each other. Returns them with each cell's own weight added.
#[inline(always)]
fn relax_within(totals: &mut Tile, tile: usize, &Heading { map, isa, .. }: &Heading) -> Tile {
    let (mut weights, mut through, open) = ([0; 64], [0; 64], map.cells.open[tile]);
    match map.codes.get(tile * 64..tile * 64 + 64) {
        Some(codes) => {
            weights.iter_mut().zip(codes).for_each(|(low, &code)| *low = map.weights[usize::from(code)] as u32)
        }
        None => weights.iter_mut().zip(&map.weights[tile * 64..]).for_each(|(low, &weight)| *low = weight as u32),
    }
    for cell in 0..64 {
        let is_open = (open >> (cell / 32 * 32)) as u32 & 1 << (cell % 32) != 0;
        weights[cell] = if is_open { weights[cell] } else { WALL };
        through[cell] = FAR.min(totals[cell] + weights[cell]);
    }
    relax(isa, &mut through, &weights);
    for cell in 0..64 {
        totals[cell] = if through[cell] < FAR { through[cell].wrapping_sub(weights[cell]) } else { FAR };
    }
    through
}
