//! The words of a list, grouped by length.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::panic::RefUnwindSafe;
use std::sync::{Arc, LazyLock};

use super::excluded::Excluded;
use super::spelling::{MAX_LETTERS, Spelling};
use crate::data::error::PuzzleError;
use crate::data::{message, split_lines};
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
    /// Is a file with no word no mistake?
    pub may_be_empty: bool,
}

/// What a list's entries are handed to.
pub(crate) type Take<'a> = dyn FnMut(&str) -> Result<(), Stop> + 'a;

/// Entries that rules make. They may be far too many to keep, so they are made when their lengths are known.
pub(crate) trait Forms: Send + Sync + RefUnwindSafe {
    /// Hands `take` every entry of up to so many letters, and perhaps some longer ones.
    fn each(&self, most_letters: usize, budget: &Budget, take: &mut Take) -> Result<(), Stop>;
}

/// Such entries, with a test for those that are to be skipped.
type SkippingForms = (Arc<dyn Forms>, fn(&str) -> bool);

/// For each length, its words as text, each ended by `\n`. A word may be there more than once.
pub(crate) struct WordsByLength {
    texts: Vec<BudgetedVec<u8>>,
    pub spelling: Spelling,
    is_clean: bool,
    excluded: Vec<Arc<Excluded>>,
    /// Further words, which only [`expanded`](Self::expanded) makes.
    pub forms: Vec<SkippingForms>,
    /// Are some words the stems of a dictionary whose rules are missing, which the user has not accepted?
    pub lacks_forms: bool,
}

impl WordsByLength {
    /// The built-in list.
    pub fn english(options: &ListOptions, budget: &Budget) -> Result<Self, PuzzleError> {
        let english = ENGLISH.ok_or_else(|| message!("this build has no English list; give one as {OPT_LIST}"))?;
        Ok(Self::of(english.split_ascii_whitespace(), options, budget)?)
    }

    /// These words, and then those of `other`.
    pub fn joined(mut self, other: Self, budget: &Budget) -> Result<Self, Stop> {
        self.forms.extend(other.forms);
        self.lacks_forms |= other.lacks_forms;
        if self.texts.is_empty() {
            return Ok(Self { texts: other.texts, ..self });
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
        let (texts, excluded, forms, lacks_forms) = Default::default();
        Self { texts, spelling: options.spelling.clone(), is_clean: options.is_clean, excluded, forms, lacks_forms }
    }

    /// A list that has all the words of these lengths as text, and perhaps others.
    pub fn expanded(self: &Arc<Self>, lengths: RangeInclusive<usize>, budget: &Budget) -> Result<Arc<Self>, Stop> {
        if self.forms.is_empty() {
            return Ok(self.clone());
        }
        let (mut all, lengths) = (self.emptied(), *lengths.start()..=MAX_LETTERS.min(*lengths.end()));
        all.add_listed(self, lengths.clone(), budget)?;
        for (forms, is_skipped) in &self.forms {
            forms.each(*lengths.end(), budget, &mut |form| match self.spelling.fold(form) {
                Some((word, letters)) if lengths.contains(&letters) && !is_skipped(form) => {
                    all.add(&word, letters, budget)
                }
                _ => Ok(()),
            })?;
        }
        Ok(Arc::new(all))
    }

    /// The same for one length, or for all.
    pub fn of_length(self: &Arc<Self>, length: Option<usize>, budget: &Budget) -> Result<Arc<Self>, Stop> {
        self.expanded(length.map_or(1..=MAX_LETTERS, |length| length..=length), budget)
    }

    /// These words, less those of `others`.
    pub fn without(&self, others: &Arc<Self>, budget: &Budget) -> Result<Self, Stop> {
        let (mut kept, others) =
            (Self { forms: self.forms.clone(), ..self.emptied() }, others.of_length(None, budget)?);
        let words = others.lengths().flat_map(|length| others.words(length));
        kept.excluded.push(Arc::new(Excluded::new(words, &self.spelling, budget)?));
        kept.add_listed(self, 1..=MAX_LETTERS, budget).map(|()| kept)
    }

    fn emptied(&self) -> Self {
        let (spelling, excluded) = (self.spelling.clone(), self.excluded.clone());
        Self { texts: Vec::new(), forms: Vec::new(), spelling, excluded, ..*self }
    }

    fn add_listed(&mut self, other: &Self, lengths: RangeInclusive<usize>, budget: &Budget) -> Result<(), Stop> {
        let mut words = lengths.flat_map(|length| other.words(length).map(move |word| (word, length))).enumerate();
        words.try_for_each(|(turn, (word, letters))| {
            budget.check_at(turn).and_then(|()| self.add(word, letters, budget))
        })
    }

    #[inline]
    pub fn add(&mut self, word: &str, letters: usize, budget: &Budget) -> Result<(), Stop> {
        if self.is_clean && OFFENSIVE.contains(word) || self.excluded.iter().any(|own| own.has(word, &self.spelling)) {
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
        split_lines(self.text(length))
    }
}
