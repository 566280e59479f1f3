//! Vectors that count toward the memory limit.

use std::ops::{Deref, DerefMut};

use super::budget::Budget;
use super::pages::ask_for_huge_pages;
use super::reservation::Reservation;
use super::stop::Stop;

/// A vector that reserves its capacity before it grows.
#[derive(Debug)]
pub(crate) struct BudgetedVec<T> {
    items: Vec<T>,
    reservation: Reservation,
}

impl<T> Default for BudgetedVec<T> {
    fn default() -> Self {
        Self { items: Vec::new(), reservation: Reservation::default() }
    }
}

impl<T> BudgetedVec<T> {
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
        let (mut all, mut items) = (Self::default(), items.into_iter());
        all.reserve(items.size_hint().0, budget)?;
        items.try_for_each(|item| {
            budget.check_at(all.len())?;
            all.push(item, budget)
        })?;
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

    /// Doubles the capacity, or near the limit adds a sixteenth.
    #[cold]
    fn grow(&mut self, more: usize, budget: &Budget) -> Result<(), Stop> {
        let (len, old) = (self.items.len(), self.items.capacity());
        let needed = len.saturating_add(more).max(512 / size_of::<T>());
        for capacity in [needed.max(old * 2), needed.max(old + old / 16)] {
            if self.reservation.resize(capacity.saturating_mul(size_of::<T>()), budget).is_ok()
                && self.items.try_reserve_exact(capacity - len).is_ok()
            {
                ask_for_huge_pages(self.items.as_ptr(), self.items.capacity());
                return Ok(());
            }
        }
        self.reservation.resize(old * size_of::<T>(), budget)?;
        Err(Stop::Memory)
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

    /// Sorts and drops repeats. A long list is cut at medians first, so that threads share it and limits act.
    pub fn sort_distinct(&mut self, budget: &Budget) -> Result<(), Stop>
    where
        T: Ord + Send,
    {
        const PIECE: usize = 1 << 17;
        if self.items.len() <= PIECE {
            self.items.sort_unstable();
        } else if !self.items.is_sorted() {
            let (mut uncut, mut pieces) = (vec![&mut self.items[..]], Vec::new());
            while let Some(piece) = uncut.pop() {
                if piece.len() <= PIECE {
                    pieces.push(piece);
                } else {
                    budget.check()?;
                    let (below, _, above) = piece.select_nth_unstable(piece.len() / 2);
                    uncut.extend([below, above]);
                }
            }
            budget.share(&mut budget.workers(true), pieces.into_iter(), |(), piece| {
                piece.sort_unstable();
                Ok::<(), Stop>(())
            })?;
        }
        self.items.dedup();
        Ok(())
    }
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
