//! The names of a graph's vertices.

use crate::formats::Strings;
use crate::runtime::table::{BudgetedTable, hash};
use crate::{Budget, Stop};

/// Numbers the vertices in the order of their first mention.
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

impl Names {
    pub fn find(&self, name: &str) -> Option<u32> {
        let short = hash(name.as_bytes()) as u32;
        let matches =
            |&(number, own): &(u32, u32)| own == short && self.texts.bytes(number as usize) == name.as_bytes();
        self.numbers.find(widen(short), matches).map(|entry| entry.0)
    }

    /// The number of a name, which is added if it is new.
    pub fn add(&mut self, name: &str, budget: &Budget) -> Result<u32, Stop> {
        if let Some(known) = self.find(name) {
            return Ok(known);
        }
        let (entry, rehash) =
            ((self.texts.len() as u32, hash(name.as_bytes()) as u32), |entry: &(u32, u32)| widen(entry.1));
        self.texts.push(name, budget)?;
        self.numbers.reserve(1, rehash, budget)?.insert_unique(rehash(&entry), entry, rehash);
        Ok(entry.0)
    }
}
