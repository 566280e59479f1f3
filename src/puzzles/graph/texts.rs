//! The names of vertices that were read from a file.

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::names::{Name, Numbers};
use crate::data::{PuzzleError, Strings, quoted, refuse};
use crate::runtime::table::{BudgetedTable, hash};
use crate::{Budget, Stop};

/// They are compared in NFC.
#[derive(Debug)]
pub struct Texts {
    pub(super) texts: Strings,
    /// `None` if each name is its own number.
    numbers: Option<Numbers>,
}

impl Default for Texts {
    fn default() -> Self {
        Self { texts: Strings::default(), numbers: Some(Numbers::default()) }
    }
}

impl Name for str {
    type Table = Texts;

    fn get(table: &Texts, number: usize) -> &str {
        table.texts.get(number)
    }
}

#[inline]
fn composed(name: &str) -> Cow<'_, str> {
    if name.is_ascii() || is_nfc(name) { name.into() } else { name.nfc().collect() }
}

/// The value of a name that is the usual way to write it. `07` and `+7` are other names than `7`.
#[inline]
pub(super) fn plain_number(name: &str) -> Option<usize> {
    name.parse().ok().filter(|_| name == "0" || !name.starts_with(['0', '+']))
}

impl Texts {
    /// The names from 0 to one below `count`.
    pub(super) fn numbered(count: u32, budget: &Budget) -> Result<Self, Stop> {
        let (mut texts, mut digits) = (Strings::default(), itoa::Buffer::new());
        budget.limit(0..count).try_for_each(|number| texts.push(digits.format(number), budget))?;
        budget.check().map(|()| Self { texts, numbers: None })
    }

    pub(super) fn find(&self, name: &str) -> Option<u32> {
        let Some(numbers) = &self.numbers else {
            return plain_number(name).filter(|&own| own < self.texts.len()).map(|own| own as u32);
        };
        let name = composed(name);
        let is_same = |text: &str| text == name || composed(text) == name;
        numbers.find(hash(name.as_bytes()), |number| is_same(self.texts.get(number)))
    }

    /// The number of a name, which is added if it is new.
    pub(super) fn add(&mut self, name: &str, budget: &Budget) -> Result<u32, Stop> {
        if let Some(known) = self.find(name) {
            return Ok(known);
        }
        self.texts.push(name, budget)?;
        self.numbers.as_mut().expect("a reader begins with no names").add(hash(composed(name).as_bytes()), budget)
    }

    /// Looks for names that were probably meant as one. `2` beside `2.0` is an error, since a data frame writes both for
    /// one number. Names that differ only in case or width stay apart, and the first two get a warning.
    pub(super) fn check_twins(&self, file: &str, notes: &mut Vec<String>, budget: &Budget) -> Result<(), PuzzleError> {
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
