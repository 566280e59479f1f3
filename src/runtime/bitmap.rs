//! Bit vectors whose memory costs nothing until it is touched.
#![allow(unsafe_code, reason = "allocation")]

use std::ops::{Deref, DerefMut, Range};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::budget::Budget;
use super::pages::{HUGE_PAGE, ask_for_huge_pages};
use super::stop::Stop;
use super::vec::BudgetedVec;
use crate::space::bits::has_bit;

const CACHE_LINE: usize = 64;
/// Half a way of the first-level cache and half a way of the second, in words.
const STAGGER: usize = (34 << 10) / 8;

/// A bit vector that starts on a cache line, and if it is large lies on huge pages. It dereferences to its words.
#[derive(Debug)]
pub(crate) struct Bitmap {
    memory: BudgetedVec<u64>,
    words: Range<usize>,
}

impl Bitmap {
    pub fn new(words: usize, budget: &Budget) -> Result<Self, Stop> {
        Self::after_gap(words, 0, budget)
    }

    /// One to be read and written in step with another, and so placed that their words fall into different cache sets.
    pub fn staggered(words: usize, budget: &Budget) -> Result<Self, Stop> {
        Self::after_gap(words, if words >= STAGGER * 4 { STAGGER } else { 0 }, budget)
    }

    fn after_gap(words: usize, gap: usize, budget: &Budget) -> Result<Self, Stop> {
        // Every bit's index must fit in a `usize`, which with 32-bit addresses runs out before the memory does.
        words.checked_mul(64).ok_or(Stop::Memory)?;
        let alignment = if words >= HUGE_PAGE / 8 { HUGE_PAGE } else { CACHE_LINE };
        let memory = BudgetedVec::<u64>::zeroed(words.saturating_add(alignment / 8 + gap), budget)?;
        let aligned = memory.as_ptr().addr().wrapping_neg() % alignment / 8;
        ask_for_huge_pages(memory[aligned..].as_ptr(), gap + words);
        Ok(Self { memory, words: aligned + gap..aligned + gap + words })
    }

    /// Is this bit set? One past the end is not.
    #[inline]
    pub fn has(&self, index: u64) -> bool {
        has_bit(self, index)
    }

    #[inline]
    pub fn insert(&mut self, index: u64) {
        self[(index / 64) as usize] |= 1 << (index % 64);
    }

    /// The same words, for several threads to change at once.
    pub fn shared(&mut self) -> &[AtomicU64] {
        let words: &mut [u64] = self;
        // SAFETY: `AtomicU64` has the size and bit validity of `u64`, the words start on a cache line, and the
        // exclusive borrow rules out any plain access while the result lives.
        unsafe { std::slice::from_raw_parts(words.as_mut_ptr().cast(), words.len()) }
    }
}

impl Deref for Bitmap {
    type Target = [u64];

    #[inline]
    fn deref(&self) -> &[u64] {
        &self.memory[self.words.clone()]
    }
}

impl DerefMut for Bitmap {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u64] {
        &mut self.memory[self.words.clone()]
    }
}

/// Has all threads touch the huge pages that hold `indices`, in empty bit vectors of one size, since zeroing them is slow.
pub(crate) fn commit<'a>(
    bitmaps: impl Iterator<Item = &'a mut Bitmap> + Send,
    indices: impl Iterator<Item = u64>,
    budget: &Budget,
) -> Result<(), Stop> {
    const PAGE_WORDS: usize = HUGE_PAGE / 8;
    let mut bitmaps = bitmaps.peekable();
    let mut is_needed = vec![false; bitmaps.peek().map_or(0, |bitmap| bitmap.len().div_ceil(PAGE_WORDS))];
    if is_needed.len() <= 1 {
        return Ok(());
    }
    for (turn, index) in indices.enumerate() {
        budget.check_at(turn)?;
        is_needed.get_mut((index / 64) as usize / PAGE_WORDS).into_iter().for_each(|is_needed| *is_needed = true);
    }
    let pages = bitmaps.flat_map(|bitmap| bitmap.chunks_mut(PAGE_WORDS).zip(&is_needed).filter(|page| *page.1));
    budget.share(&mut budget.workers(true), pages, |(), (page, _)| {
        page[0] = std::hint::black_box(0);
        Ok(())
    })
}

/// Copies a word of the `ball` into the `next` one, and returns the part that was not there, which is the frontier's.
#[inline(always)]
pub(crate) fn take_frontier<const SHARED: bool>(ball: u64, next: &AtomicU64) -> u64 {
    ball & !set_bits::<SHARED>(next, ball)
}

/// Sets `bits` in a word, and returns the word as it was. `SHARED` says whether other threads write to it too.
#[inline(always)]
pub(crate) fn set_bits<const SHARED: bool>(word: &AtomicU64, bits: u64) -> u64 {
    let old = word.load(Relaxed);
    if !SHARED {
        word.store(old | bits, Relaxed);
    } else if bits & !old != 0 {
        return word.fetch_or(bits, Relaxed);
    }
    old
}
