//! Text that counts against the budget, and lists of strings that keep all their text in one allocation.

use std::ops::Deref;
use std::sync::Arc;

use crate::runtime::reservation::Reservation;
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, Stop};

/// A string that reserves its capacity before it grows.
#[derive(Debug, Default)]
pub(crate) struct BudgetedString {
    text: String,
    reservation: Reservation,
}

impl BudgetedString {
    #[inline]
    pub fn reserve(&mut self, more: usize, budget: &Budget) -> Result<(), Stop> {
        if self.text.capacity() - self.text.len() < more {
            let more = more.max(self.text.len() / 4).max(256);
            self.reservation.resize(self.text.len() + more, budget)?;
            self.text.try_reserve_exact(more).map_err(|_| Stop::Memory)?;
        }
        Ok(())
    }

    #[inline]
    pub fn push(&mut self, text: &str, budget: &Budget) -> Result<(), Stop> {
        self.reserve(text.len(), budget).map(|()| self.text.push_str(text))
    }

    /// [`push`](Self::push), but it keeps the buffer of the longer text. Some processors copy slowly between two buffers.
    #[cfg(feature = "puzzles")]
    pub fn append(&mut self, mut text: String, budget: &Budget) -> Result<(), Stop> {
        if text.len() <= self.len() || text.capacity() - text.len() < self.len() {
            return self.push(&text, budget);
        }
        self.reservation.resize(text.capacity(), budget)?;
        text.insert_str(0, &self.text);
        self.text = text;
        Ok(())
    }

    pub fn truncate(&mut self, bytes: usize) {
        self.text.truncate(bytes);
    }

    pub fn remove_first(&mut self, bytes: usize) {
        self.text.drain(..bytes);
    }
}

impl Deref for BudgetedString {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        &self.text
    }
}

/// Strings that are looked up by number.
#[derive(Debug, Default)]
pub(crate) struct Strings {
    text: BudgetedString,
    ends: BudgetedVec<usize>,
}

impl Strings {
    pub fn push(&mut self, text: &str, budget: &Budget) -> Result<(), Stop> {
        self.text.push(text, budget)?;
        self.ends.push(self.text.len(), budget)
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    pub fn get(&self, number: usize) -> &str {
        let start = number.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.text[start..self.ends[number]]
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        (0..self.len()).map(|number| self.get(number))
    }
}

/// [`str::lines`] for a text with no `\r`, in a fraction of the time.
#[cfg(feature = "words")]
#[inline]
pub(crate) fn split_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    let (last, mut first) = (Some(text.len()).filter(|_| !text.is_empty() && !text.ends_with('\n')), 0);
    memchr::memchr_iter(b'\n', text.as_bytes())
        .chain(last)
        .map(move |end| &text[std::mem::replace(&mut first, end + 1)..end])
}

/// No UTF-8 holds this byte, so it can end each text.
const END: u8 = 0xff;

/// The values of an option that takes a list. They cost one byte more than their text, and clones share them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct TextList(Option<Arc<Vec<u8>>>);

impl TextList {
    pub fn push(&mut self, text: &str) {
        let bytes = Arc::make_mut(self.0.get_or_insert_default());
        bytes.extend_from_slice(text.as_bytes());
        bytes.push(END);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub fn bytes(&self) -> usize {
        self.0.as_ref().map_or(0, |bytes| bytes.len())
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        let texts = self.0.iter().flat_map(|bytes| bytes.split_inclusive(|&byte| byte == END));
        texts.map(|text| std::str::from_utf8(&text[..text.len() - 1]).expect("only whole texts are pushed"))
    }
}
