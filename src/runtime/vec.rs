//! Vectors that count toward the memory limit.

use std::cmp::Ordering;
use std::ops::{Deref, DerefMut};

use super::budget::Budget;
use super::pages::ask_for_huge_pages;
use super::reservation::Reservation;
use super::sort::{rearrange, sort_in_pieces, sort_places_within};
use super::stop::Stop;
use crate::space::state::State;

/// A vector that reserves its capacity before it grows.
#[derive(Debug)]
pub(crate) struct BudgetedVec<T> {
    items: Vec<T>,
    reservation: Reservation,
}

impl<T> Default for BudgetedVec<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> BudgetedVec<T> {
    pub const fn new() -> Self {
        Self { items: Vec::new(), reservation: Reservation::NONE }
    }

    /// Like `vec![0; len]`, whose pages cost nothing until they are touched.
    pub fn zeroed(len: usize, budget: &Budget) -> Result<Self, Stop>
    where
        T: bytemuck::Zeroable,
    {
        let reservation = Reservation::new(len.saturating_mul(size_of::<T>()), budget)?;
        Ok(Self { items: bytemuck::try_zeroed_vec(len).map_err(|()| Stop::Memory)?, reservation })
    }

    pub fn filled(value: T, len: usize, budget: &Budget) -> Result<Self, Stop>
    where
        T: Clone,
    {
        let mut all = Self::default();
        all.resize(len, value, budget).map(|()| all)
    }

    pub fn collect(items: impl IntoIterator<Item = T>, budget: &Budget) -> Result<Self, Stop> {
        let (mut all, items) = (Self::default(), items.into_iter());
        all.reserve(items.size_hint().0, budget)?;
        for item in items {
            budget.check_at(all.len())?;
            all.push(item, budget)?;
        }
        Ok(all)
    }

    /// Makes room for `more` items, and lends the vector for adding up to that many.
    #[inline]
    pub fn reserve(&mut self, more: usize, budget: &Budget) -> Result<&mut Vec<T>, Stop> {
        if self.items.capacity() - self.items.len() < more {
            self.grow(more, budget)?;
        }
        Ok(&mut self.items)
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self, more: usize, budget: &Budget) -> Result<(), Stop> {
        let (items, reservation) = (&mut self.items, &mut self.reservation);
        let (len, capacity) = (items.len(), items.capacity());
        grow(reservation, len.saturating_add(more), capacity, size_of::<T>(), budget, &mut |capacity| {
            items.try_reserve_exact(capacity - len).is_ok().then_some(items.as_ptr().cast())
        })
    }

    #[inline]
    pub fn push(&mut self, item: T, budget: &Budget) -> Result<(), Stop> {
        self.reserve(1, budget).map(|items| items.push(item))
    }

    #[inline]
    pub fn extend(&mut self, more: &[T], budget: &Budget) -> Result<(), Stop>
    where
        T: Clone,
    {
        self.reserve(more.len(), budget).map(|items| items.extend_from_slice(more))
    }

    pub fn resize(&mut self, len: usize, value: T, budget: &Budget) -> Result<(), Stop>
    where
        T: Clone,
    {
        self.reserve(len.saturating_sub(self.items.len()), budget).map(|items| items.resize(len, value))
    }

    /// Lends the vector for anything that does not lengthen it.
    #[inline]
    pub fn as_vec_mut(&mut self) -> &mut Vec<T> {
        &mut self.items
    }

    #[inline]
    pub fn clear(&mut self) {
        self.items.clear();
    }

    /// Leaves no more room to spare than doubling would.
    pub fn shrink(&mut self, budget: &Budget) {
        self.items.shrink_to(2 * self.items.len());
        _ = self.reservation.resize(self.items.capacity() * size_of::<T>(), budget);
    }

    /// Sorts and drops repeats.
    pub fn sort_distinct(&mut self, budget: &Budget) -> Result<(), Stop>
    where
        T: Ord + Clone + Send,
    {
        sort_in_pieces(&mut self.items, T::lt, <[T]>::sort_unstable, budget).map(|()| self.items.dedup())
    }

    /// [`sort_seldom`](super::sort::sort_seldom), within limits.
    pub fn sort_seldom(&mut self, compare: impl Fn(&T, &T) -> Ordering + Sync, budget: &Budget) -> Result<(), Stop>
    where
        T: Sync,
    {
        let mut places = BudgetedVec::places(self.len(), budget)?;
        sort_places_within(&mut places, &|a, b| compare(&self[a], &self[b]), budget)?;
        rearrange(&mut places, &mut |a, b| self.items.swap(a, b));
        Ok(())
    }
}

impl BudgetedVec<usize> {
    /// The numbers below `len`.
    pub fn places(len: usize, budget: &Budget) -> Result<Self, Stop> {
        Self::collect(0..len, budget)
    }
}

impl<S: State> BudgetedVec<S> {
    /// [`sort_distinct`](Self::sort_distinct) by [`State`]'s own sort, which is not compiled again in each user's crate.
    pub fn sort_states(&mut self, budget: &Budget) -> Result<(), Stop> {
        sort_in_pieces(&mut self.items, S::lt, S::sort, budget).map(|()| self.items.dedup())
    }
}

/// Doubles the `old` capacity of a vector, or near the limit adds a sixteenth. `allocate` gives the items' new address.
#[inline(never)]
fn grow(
    reservation: &mut Reservation,
    needed: usize,
    old: usize,
    item_bytes: usize,
    budget: &Budget,
    allocate: &mut dyn FnMut(usize) -> Option<*const u8>,
) -> Result<(), Stop> {
    let needed = needed.max(512 / item_bytes);
    for capacity in [needed.max(old * 2), needed.max(old + old / 16)] {
        if reservation.resize(capacity.saturating_mul(item_bytes), budget).is_ok()
            && let Some(start) = allocate(capacity)
        {
            ask_for_huge_pages(start, capacity * item_bytes);
            return Ok(());
        }
    }
    reservation.resize(old * item_bytes, budget)?;
    Err(Stop::Memory)
}

impl<T> Deref for BudgetedVec<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for BudgetedVec<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}

/// A writer whose bytes count toward the memory limit. A write that would pass it fails.
pub(crate) struct BudgetedWriter<'a> {
    pub bytes: &'a mut BudgetedVec<u8>,
    pub budget: &'a Budget<'a>,
}

impl std::io::Write for BudgetedWriter<'_> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> std::io::Result<()> {
        self.bytes.extend(bytes, self.budget).map_err(|_| std::io::ErrorKind::OutOfMemory.into())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}
