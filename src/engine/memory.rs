//! Keeps the memory limit by counting before allocating.
//!
//! Whatever grows with the input or the search holds a [`Lease`] on a shared [`Ledger`]. A lease that would pass the
//! limit is refused, and so is an allocation that the system refuses: both end the search with [`Stop::Memory`].

use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::outcome::Stop;
use super::pages::ask_for_huge_pages;
use super::watch::Watch;

/// The bytes held by all the leases of one search, or of one loaded puzzle.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ledger(Arc<AtomicUsize>);

impl Ledger {
    pub fn held(&self) -> usize {
        self.0.load(Relaxed)
    }
}

/// A claim on memory, given back when dropped.
#[derive(Debug, Default)]
pub(crate) struct Lease {
    ledger: Option<Ledger>,
    bytes: usize,
}

impl Lease {
    pub fn new(bytes: usize, watch: &Watch) -> Result<Self, Stop> {
        let mut lease = Self::default();
        lease.resize(bytes, watch)?;
        Ok(lease)
    }

    pub fn is_empty(&self) -> bool {
        self.bytes == 0
    }

    /// Changes the claim to `bytes` in all.
    pub fn resize(&mut self, bytes: usize, watch: &Watch) -> Result<(), Stop> {
        // Small claims are not counted, so that threads with small questions do not contend for the ledger.
        if self.bytes == 0 && bytes <= 2048 {
            return Ok(());
        }
        let ledger = &self.ledger.get_or_insert_with(|| watch.ledger().clone()).0;
        let changed = |held: usize| {
            (held - self.bytes).checked_add(bytes).filter(|&total| total <= watch.max_memory() || total <= held)
        };
        ledger.fetch_update(Relaxed, Relaxed, changed).map_err(|_| Stop::Memory)?;
        self.bytes = bytes;
        Ok(())
    }

    /// Raises the claim to at least `bytes`, in steps, so that it is cheap to call for each item of a collection.
    #[cfg(feature = "puzzles")]
    pub fn cover(&mut self, bytes: usize, watch: &Watch) -> Result<(), Stop> {
        if bytes <= self.bytes { Ok(()) } else { self.resize(bytes.saturating_add(bytes / 8 + 4096), watch) }
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        if let Some(ledger) = &self.ledger {
            ledger.0.fetch_sub(self.bytes, Relaxed);
        }
    }
}

/// A vector whose capacity is leased.
#[derive(Debug)]
pub(crate) struct Stock<T> {
    items: Vec<T>,
    lease: Lease,
}

impl<T> Default for Stock<T> {
    fn default() -> Self {
        Self { items: Vec::new(), lease: Lease::default() }
    }
}

impl<T> Stock<T> {
    /// Takes over a vector that `lease` already pays for.
    pub fn leased(items: Vec<T>, lease: Lease) -> Self {
        Self { items, lease }
    }

    pub fn filled(value: T, len: usize, watch: &Watch) -> Result<Self, Stop>
    where
        T: Clone,
    {
        let mut stock = Self::default();
        stock.resize(len, value, watch)?;
        Ok(stock)
    }

    pub fn collect(items: impl IntoIterator<Item = T>, watch: &Watch) -> Result<Self, Stop> {
        let mut stock = Self::default();
        let mut items = items.into_iter();
        stock.reserve(items.size_hint().0, watch)?;
        items.try_for_each(|item| {
            watch.check_at(stock.len())?;
            stock.push(item, watch)
        })?;
        Ok(stock)
    }

    /// Makes room for `more` items, and lends the vector for adding up to that many.
    #[inline]
    pub fn reserve(&mut self, more: usize, watch: &Watch) -> Result<&mut Vec<T>, Stop> {
        if self.items.capacity() - self.items.len() < more {
            self.grow(more, watch)?;
        }
        Ok(&mut self.items)
    }

    /// Doubles the capacity, or near the limit adds a sixteenth.
    #[cold]
    fn grow(&mut self, more: usize, watch: &Watch) -> Result<(), Stop> {
        let (len, old) = (self.items.len(), self.items.capacity());
        let needed = len.saturating_add(more).max(512 / size_of::<T>());
        for capacity in [needed.max(old * 2), needed.max(old + old / 16)] {
            if self.lease.resize(capacity.saturating_mul(size_of::<T>()), watch).is_ok()
                && self.items.try_reserve_exact(capacity - len).is_ok()
            {
                ask_for_huge_pages(self.items.as_ptr(), self.items.capacity());
                return Ok(());
            }
        }
        self.lease.resize(old * size_of::<T>(), watch)?;
        Err(Stop::Memory)
    }

    #[inline]
    pub fn push(&mut self, item: T, watch: &Watch) -> Result<(), Stop> {
        self.reserve(1, watch).map(|items| items.push(item))
    }

    #[inline]
    pub fn extend(&mut self, more: &[T], watch: &Watch) -> Result<(), Stop>
    where
        T: Clone,
    {
        self.reserve(more.len(), watch).map(|items| items.extend_from_slice(more))
    }

    pub fn resize(&mut self, len: usize, value: T, watch: &Watch) -> Result<(), Stop>
    where
        T: Clone,
    {
        self.reserve(len.saturating_sub(self.items.len()), watch).map(|items| items.resize(len, value))
    }

    /// Lends the vector for anything that does not lengthen it.
    #[inline]
    pub fn shorten(&mut self) -> &mut Vec<T> {
        &mut self.items
    }

    #[inline]
    pub fn clear(&mut self) {
        self.items.clear();
    }

    /// Sorts and drops repeats. A long list is cut at medians first, so that threads share it and limits act.
    pub fn sort_distinct(&mut self, watch: &Watch) -> Result<(), Stop>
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
                    watch.check()?;
                    let (below, _, above) = piece.select_nth_unstable(piece.len() / 2);
                    uncut.extend([below, above]);
                }
            }
            watch.share(&mut watch.workers(true), pieces.into_iter(), |(), piece| {
                piece.sort_unstable();
                Ok::<(), Stop>(())
            })?;
        }
        self.items.dedup();
        Ok(())
    }
}

impl<T> Deref for Stock<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for Stock<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}

/// A writer whose bytes count toward the memory limit. A write that would pass it fails.
#[cfg(feature = "puzzles")]
pub(crate) struct Leased<'a> {
    pub bytes: &'a mut Stock<u8>,
    pub watch: &'a Watch<'a>,
}

#[cfg(feature = "puzzles")]
impl std::io::Write for Leased<'_> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> std::io::Result<()> {
        self.bytes.extend(bytes, self.watch).map_err(|_| std::io::ErrorKind::OutOfMemory.into())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}
