//! The names of a graph's vertices.

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::formats::Strings;
use crate::runtime::table::{BudgetedTable, hash};
use crate::{Budget, Stop};

/// Numbers the vertices in the order of their first mention. Names are compared in NFC.
#[derive(Default)]
pub(super) struct Names {
    pub texts: Strings,
    /// Each name's number and short hash. With the hash at hand, the table grows without reading any name.
    numbers: BudgetedTable<(u32, u32)>,
}

/// Repeats a short hash, since hashbrown reads both the high and the low bits.
fn widen(short: u32) -> u64 {
    u64::from(short) << 32 | u64::from(short)
}

#[inline]
fn composed(name: &str) -> Cow<'_, str> {
    if name.is_ascii() || is_nfc(name) { name.into() } else { name.nfc().collect() }
}

impl Names {
    pub fn find(&self, name: &str) -> Option<u32> {
        let name = composed(name);
        let short = hash(name.as_bytes()) as u32;
        let is_same =
            |number: usize| self.texts.bytes(number) == name.as_bytes() || composed(self.texts.get(number)) == name;
        let matches = |&(number, own): &(u32, u32)| own == short && is_same(number as usize);
        self.numbers.find(widen(short), matches).map(|entry| entry.0)
    }

    /// The number of a name, which is added if it is new.
    pub fn add(&mut self, name: &str, budget: &Budget) -> Result<u32, Stop> {
        if let Some(known) = self.find(name) {
            return Ok(known);
        }
        let (entry, rehash) =
            ((self.texts.len() as u32, hash(composed(name).as_bytes()) as u32), |entry: &(u32, u32)| widen(entry.1));
        self.texts.push(name, budget)?;
        self.numbers.reserve(1, rehash, budget)?.insert_unique(rehash(&entry), entry, rehash);
        Ok(entry.0)
    }
}
