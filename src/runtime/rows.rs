//! Rows of one length, each kept once and known by its number.

use foldhash::fast::FixedState;
use hashbrown::hash_table::Entry;
use std::hash::{BuildHasher, Hash};

use super::budget::Budget;
use super::stop::Stop;
use super::table::BudgetedTable;
use super::vec::BudgetedVec;

#[derive(Debug)]
pub(crate) struct Rows<T> {
    length: usize,
    items: BudgetedVec<T>,
    /// Each row's hash and number.
    numbers: BudgetedTable<(u32, u32)>,
}

impl<T: Copy + Eq + Hash> Rows<T> {
    pub fn new(length: usize) -> Self {
        Self { length, items: BudgetedVec::default(), numbers: BudgetedTable::default() }
    }

    pub fn len(&self) -> usize {
        self.items.len() / self.length
    }

    #[inline]
    pub fn get(&self, number: u32) -> &[T] {
        &self.items[number as usize * self.length..][..self.length]
    }

    /// The number of a row, which is the next one if it is new.
    #[inline]
    pub fn number(&mut self, row: &[T], budget: &Budget) -> Result<u32, Stop> {
        let own = (FixedState::default().hash_one(row) >> 32) as u32;
        let widened = |&(hash, _): &(u32, u32)| u64::from(hash) << 32 | u64::from(hash);
        let next = u32::try_from(self.numbers.len()).ok().filter(|&next| next < u32::MAX).ok_or(Stop::Memory)?;
        let is_same =
            |&(hash, number): &(u32, u32)| hash == own && self.items[number as usize * row.len()..].starts_with(row);
        match self.numbers.reserve(1, widened, budget)?.entry(widened(&(own, 0)), is_same, widened) {
            Entry::Occupied(known) => Ok(known.get().1),
            Entry::Vacant(place) => self.items.extend(row, budget).map(|()| place.insert((own, next)).get().1),
        }
    }

    /// Gives back the memory that only [`number`](Self::number) needs.
    pub fn finish(&mut self) {
        self.numbers = BudgetedTable::default();
    }
}
