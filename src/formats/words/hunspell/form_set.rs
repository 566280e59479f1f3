//! A set of forms. Hungarian forbids millions, so they share one string, which is freed at once.

use crate::data::Strings;
use crate::runtime::table::{BudgetedTable, hash};
use crate::{Budget, Stop};

#[derive(Default)]
pub(super) struct FormSet {
    forms: Strings,
    /// The hash and the number of each.
    table: BudgetedTable<(u64, usize)>,
}

impl FormSet {
    #[inline]
    pub fn contains(&self, form: &str) -> bool {
        !self.table.is_empty() && self.table.find(hash(form), |entry| self.forms.get(entry.1) == form).is_some()
    }

    pub fn insert(&mut self, form: &str, budget: &Budget) -> Result<(), Stop> {
        if !self.contains(form) {
            let (entry, hash_of) = ((hash(form), self.forms.len()), |entry: &(u64, usize)| entry.0);
            self.forms.push(form, budget)?;
            self.table.reserve(1, hash_of, budget)?.insert_unique(entry.0, entry, hash_of);
        }
        Ok(())
    }
}
