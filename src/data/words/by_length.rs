//! The words of a list, grouped by length.

use std::collections::HashSet;
use std::sync::LazyLock;

use super::spelling::{MAX_LETTERS, Spelling};
use crate::data::error::PuzzleError;
use crate::data::message;
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, Stop};

/// The JavaScript package builds without it, and offers it as a download of its own.
const ENGLISH: Option<&str> =
    if cfg!(wavemeet_without_english) { None } else { Some(include_str!("../../../data/english.txt")) };

static OFFENSIVE: LazyLock<HashSet<&str>> =
    LazyLock::new(|| include_str!("../../../data/offensive.txt").lines().collect());

#[derive(Default)]
pub(crate) struct ListOptions<'a> {
    pub spelling: Spelling,
    /// Leave out slurs and obscenities.
    pub is_clean: bool,
    /// The column of a table that holds the words, by its header or its number from 1.
    pub column: Option<&'a str>,
    /// Leave out entries that start with a capital.
    pub no_names: bool,
}

/// For each length, its words as text, each ended by `\n`. A word may be there more than once.
pub(crate) struct WordsByLength {
    texts: Vec<BudgetedVec<u8>>,
    pub spelling: Spelling,
    is_clean: bool,
}

impl WordsByLength {
    /// The built-in list.
    pub fn english(options: &ListOptions, budget: &Budget) -> Result<Self, PuzzleError> {
        let english = ENGLISH.ok_or_else(|| message!("this build has no English list; give one as {OPT_LIST}"))?;
        Ok(Self::of(english.split_ascii_whitespace(), options, budget)?)
    }

    /// These words, and then those of `other`.
    pub fn joined(mut self, other: Self, budget: &Budget) -> Result<Self, Stop> {
        if self.texts.is_empty() {
            return Ok(other);
        }
        self.texts.resize_with(self.texts.len().max(other.texts.len()), BudgetedVec::default);
        self.texts.iter_mut().zip(other.texts).try_for_each(|(own, more)| own.extend(&more, budget)).map(|()| self)
    }

    /// Groups `entries` by length, and leaves out any that is not a word.
    pub fn of(
        entries: impl Iterator<Item = impl AsRef<str>>,
        options: &ListOptions,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let mut words_by_length = Self::empty(options);
        for entry in entries {
            if let Some((word, letters)) =
                options.spelling.fold(entry.as_ref()).filter(|&(_, letters)| letters <= MAX_LETTERS)
            {
                words_by_length.add(&word, letters, budget)?;
            }
        }
        Ok(words_by_length)
    }

    pub fn empty(options: &ListOptions) -> Self {
        Self { texts: Vec::new(), spelling: options.spelling.clone(), is_clean: options.is_clean }
    }

    #[inline]
    pub fn add(&mut self, word: &str, letters: usize, budget: &Budget) -> Result<(), Stop> {
        if self.is_clean && OFFENSIVE.contains(word) {
            return Ok(());
        } else if self.texts.len() <= letters {
            self.texts.resize_with(letters + 1, BudgetedVec::default);
        }
        let bytes = self.texts[letters].reserve(word.len() + 1, budget)?;
        bytes.extend_from_slice(word.as_bytes());
        bytes.push(b'\n');
        Ok(())
    }

    /// The lengths that have words.
    pub fn lengths(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.texts.len()).filter(|&length| !self.texts[length].is_empty())
    }

    pub fn text(&self, length: usize) -> &str {
        self.texts.get(length).map_or("", |bytes| std::str::from_utf8(bytes).expect("only whole words are added"))
    }

    pub fn words(&self, length: usize) -> impl Iterator<Item = &str> {
        self.text(length).lines()
    }
}
