//! Words that a user gives, which need not be in the list.

use std::borrow::Cow;

use super::packed::PackedWords;
use crate::Budget;
use crate::data::words::{MAX_LETTERS, Spelling};
use crate::data::{PuzzleError, quoted, refuse};
use crate::runtime::reservation::Reservation;
use crate::runtime::vec::BudgetedVec;

/// A user's word as a list would hold it, and its number of letters.
#[inline]
pub(super) fn read_word<'a>(text: &'a str, spelling: &Spelling) -> Result<(Cow<'a, str>, usize), String> {
    match spelling.fold(text) {
        Some((word, letters)) if letters <= MAX_LETTERS => Ok((word, letters)),
        Some((_, letters)) => refuse!("{} has {letters} letters, and the limit is {MAX_LETTERS}", quoted(text)),
        None => refuse!("{} is not a word: a word is letters, marks and digits", quoted(text)),
    }
}

/// Those of `texts` that are not among `words`, sorted and without repeats.
pub(super) fn unlisted_words<'a>(
    words: &PackedWords,
    texts: &[&'a str],
    budget: &Budget,
) -> Result<BudgetedVec<Cow<'a, str>>, PuzzleError> {
    let mut unlisted = BudgetedVec::default();
    for (turn, &text) in texts.iter().enumerate() {
        budget.check_at(turn)?;
        let (word, _) = read_word(text, &words.keys.spelling)?;
        unlisted.extend(Some(word).filter(|word| words.find(word).is_none()).as_slice(), budget)?;
    }
    unlisted.sort_distinct(budget)?;
    Ok(unlisted)
}

/// Starts that are not in the list. Each can be left, but not entered.
#[derive(Default)]
pub(super) struct UnlistedStarts {
    /// Sorted by word.
    pub starts: Vec<UnlistedStart>,
    _reservation: Reservation,
}

pub(super) struct UnlistedStart {
    pub word: String,
    pub neighbours: Vec<u32>,
}

impl UnlistedStarts {
    pub fn new(words: &PackedWords, texts: &[&str], budget: &Budget) -> Result<Self, PuzzleError> {
        let (mut starts, mut reservation, mut bytes) = (Vec::new(), Reservation::default(), 0);
        for word in unlisted_words(words, texts, budget)?.iter() {
            let neighbours = words.near(word);
            bytes += 2 * size_of::<UnlistedStart>() + 3 * word.len() + size_of_val(&neighbours[..]) + 64;
            reservation.cover(bytes, budget).and_then(|()| budget.check())?;
            starts.push(UnlistedStart { neighbours, word: word.to_string() });
        }
        Ok(Self { starts, _reservation: reservation })
    }

    pub fn position(&self, word: &str) -> Option<usize> {
        self.starts.binary_search_by(|start| start.word.as_str().cmp(word)).ok()
    }
}
