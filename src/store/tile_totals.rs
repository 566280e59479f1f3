//! The least totals so far on a map with four steps, kept and lowered a tile of 8 × 8 cells at a time.
//!
//! A cell's total is its cost to go, so it leaves out the cell's own weight. To *relax* a tile is to lower all its totals
//! as far as its own cells allow, and then those along the near side of each tile beside it. A tile whose side is lowered
//! is queued again. Walls on that side get totals too, which mean nothing.

use std::array::from_fn;

use crate::kernels::isa::Isa;
use crate::kernels::relax::{BOTTOM, FAR, LEFT, Palette, RIGHT, Side, TOP, Tile, cell_on, decode, least_offer, relax};
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::runtime::vec::BudgetedVec;
use crate::space::lattice::TiledMap;

/// The key of a tile that is not queued.
const NO_KEY: u32 = u32::MAX;

/// Tiles get a slot when they are first reached. All others share slot 0, which is never lowered.
#[derive(Default)]
pub(crate) struct TileTotals {
    slot_of: BudgetedVec<u32>,
    totals: BudgetedVec<Tile>,
    slots: BudgetedVec<Slot>,
    /// The map's weights, if they all fit.
    palette: Palette,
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
    pub fn reset(&mut self, &TiledMap { cells, weights, .. }: &TiledMap, budget: &Budget) -> Result<(), Stop> {
        if self.slot_of.len() != cells.open.len() || self.slots.is_empty() {
            *self = Self { slot_of: BudgetedVec::zeroed(cells.open.len(), budget)?, ..Self::default() };
            // The first tile is in the border, so it is never reached.
            self.add_slot(0, budget)?;
        }
        self.slots.as_vec_mut().drain(1..).for_each(|slot| self.slot_of[slot.tile as usize] = 0);
        self.totals.as_vec_mut().truncate(1);
        self.palette.iter_mut().zip(weights).for_each(|(own, &weight)| *own = weight as u32);
        Ok(())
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

    /// Shows each cell of a cheapest route after `cell`, whose total must be the least there is.
    #[inline(always)]
    pub fn descend(
        &self,
        mut cell: usize,
        map: &TiledMap,
        mut visit: impl FnMut(usize) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let (slot_of, totals, row) = (&self.slot_of[..], &self.totals[..], map.cells.tiles_across() * 64);
        let total = |cell: usize| totals[slot_of[cell / 64] as usize][cell % 64];
        let mut own = total(cell);
        while own > 0 {
            let near = [
                cell - if cell.is_multiple_of(8) { 57 } else { 1 },
                cell + if cell % 8 == 7 { 57 } else { 1 },
                cell - if cell % 64 < 8 { row - 56 } else { 8 },
                cell + if cell % 64 >= 56 { row - 56 } else { 8 },
            ];
            let before = own;
            for next in near {
                let rest = total(next);
                if rest < own && u64::from(own - rest) == map.weight(next) && map.cells.is_open(next as u32) {
                    (cell, own) = (next, rest);
                    break;
                }
            }
            assert!(own < before, "a total comes from a neighbour");
            visit(cell)?;
        }
        Ok(())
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
        heading.isa.run(
            #[inline(always)]
            || {
                let (&Heading { map: ref map @ TiledMap { cells, .. }, start, isa, .. }, slot) =
                    (heading, self.slot_of[tile] as usize);
                let weights = match map.codes.as_chunks().0.get(tile) {
                    Some(codes) if map.weights.len() <= self.palette.len() => decode(isa, codes, &self.palette),
                    _ => from_fn(|cell| map.weight(tile * 64 + cell) as u32),
                };
                let offers = relax(isa, &mut self.totals[slot], &weights, cells.open[tile]);
                self.slots[slot].key = NO_KEY;

                let ((row, column), tiles_across) = (cells.place(tile as u32 * 64), cells.tiles_across());
                let (down, right) = (row.wrapping_sub(start.0) as i32, column.wrapping_sub(start.1) as i32);
                let from = (&offers, heading, limit, budget);
                self.enter::<BOTTOM>(tile - tiles_across, (down - 1, right), from, enqueue)?;
                self.enter::<TOP>(tile + tiles_across, (down + 8, right), from, enqueue)?;
                self.enter::<RIGHT>(tile - 1, (right - 1, down), from, enqueue)?;
                self.enter::<LEFT>(tile + 1, (right + 8, down), from, enqueue)?;
                let is_counted = std::mem::replace(&mut self.slots[slot].is_counted, true);
                Ok(if is_counted { 0 } else { cells.open[tile].count_ones() })
            },
        )
    }

    /// Lowers one side of `tile` by the `offers` of the tile beside it.
    ///
    /// The side's first cell is so many steps from the start, `across` the side and `along` it.
    #[inline(always)]
    fn enter<const SIDE: usize>(
        &mut self,
        tile: usize,
        (across, along): (i32, i32),
        (offers, &Heading { map, least_weight, isa, .. }, limit, budget): (&[Side; 4], &Heading, u32, &Budget),
        enqueue: &mut Enqueue,
    ) -> Result<(), Stop> {
        let (offered, known) = (&offers[SIDE ^ 1], (&self.totals[self.slot_of[tile] as usize], map.cells.open[tile]));
        let key = least_offer::<SIDE>(isa, offered, known, (along, least_weight))
            .saturating_add(across.unsigned_abs() * least_weight);
        if key >= limit {
            return Ok(());
        }
        let slot = self.own_slot(tile, budget)?;
        let (known, own_key) = (&mut self.totals[slot], &mut self.slots[slot].key);
        for (place, &total) in offered.iter().enumerate() {
            known[cell_on(SIDE, place)] = known[cell_on(SIDE, place)].min(total);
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
