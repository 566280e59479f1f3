//! Lists of strings that keep all their text in one allocation.

use std::sync::Arc;

use crate::runtime::vec::BudgetedVec;
use crate::{Budget, Stop};

/// Strings that are looked up by number. Their memory counts against the budget.
#[derive(Debug, Default)]
pub(crate) struct Strings {
    bytes: BudgetedVec<u8>,
    ends: BudgetedVec<usize>,
}

impl Strings {
    pub fn push(&mut self, text: &str, budget: &Budget) -> Result<(), Stop> {
        self.bytes.extend(text.as_bytes(), budget)?;
        self.ends.push(self.bytes.len(), budget)
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn bytes(&self, number: usize) -> &[u8] {
        let start = number.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.bytes[start..self.ends[number]]
    }

    pub fn get(&self, number: usize) -> &str {
        std::str::from_utf8(self.bytes(number)).expect("only whole strings are pushed")
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        (0..self.len()).map(|number| self.get(number))
    }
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
