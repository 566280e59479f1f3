//! The names of a graph's vertices.

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::data::{PuzzleError, Strings, quoted, refuse};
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
        let is_same = |text: &str| text == name || composed(text) == name;
        let matches = |&(number, own): &(u32, u32)| own == short && is_same(self.texts.get(number as usize));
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

    /// Looks for names that were probably meant as one. `2` beside `2.0` is an error, since a data frame writes both for
    /// one number. Names that differ only in case or width stay apart, and the first two get a warning.
    pub fn check_twins(&self, file: &str, notes: &mut Vec<String>, budget: &Budget) -> Result<(), PuzzleError> {
        let (mut folded, mut twins) = (BudgetedTable::default(), None);
        for (number, name) in self.texts.iter().enumerate() {
            budget.check_at(number)?;
            if let Some((whole, _)) = name.split_once('.').filter(|(_, places)| places.bytes().all(|b| b == b'0'))
                && whole.parse::<i128>().is_ok()
                && self.find(whole).is_some()
            {
                let (whole, name) = (quoted(whole), quoted(name));
                refuse!(
                    "{file}: {whole} and {name} may be one vertex or two; write both alike, or give them other names"
                );
            } else if twins.is_none() && name.bytes().any(|byte| byte.is_ascii_uppercase() || !byte.is_ascii()) {
                let plain = if name.is_ascii() {
                    name.to_ascii_lowercase()
                } else {
                    String::from_iter(name.nfkc()).to_lowercase()
                };
                let first = folded.get_or_add(hash(plain.as_bytes()), number, budget)?;
                let other =
                    self.find(&plain).map(|other| other as usize).filter(|&other| other != number).unwrap_or(first);
                twins = (other != number).then(|| [self.texts.get(other), name].map(quoted));
            }
        }
        notes.extend(
            twins.map(|[a, b]| format!("{file}: {a} and {b} differ only in case or width, and are two vertices")),
        );
        Ok(())
    }
}
