//! A word's *key*: the text by which it is compared, with one `char` for each letter.
//!
//! Most words are their own keys. A letter of several scalars, such as a Hindi syllable, is given a private-use `char`.

use std::borrow::Cow;
use std::collections::BTreeSet;

use crate::data::words::Spelling;
use crate::runtime::reservation::Reservation;
use crate::{Budget, Stop};

pub(super) struct Keys {
    pub spelling: Spelling,
    /// The letters that are not one scalar, in order.
    clusters: Vec<String>,
    _reservation: Reservation,
}

impl Keys {
    /// Keys for the words of these texts, each of which has a word on each line.
    pub fn new<'a>(spelling: &Spelling, texts: impl Iterator<Item = &'a str>, budget: &Budget) -> Result<Self, Stop> {
        let (mut clusters, mut reservation, mut bytes) = (BTreeSet::new(), Reservation::default(), 0);
        let words = texts.filter(|text| !spelling.is_compared_as_written(text)).flat_map(str::lines);
        for (turn, letter) in words.flat_map(|word| spelling.letters(word)).enumerate() {
            budget.check_at(turn)?;
            let letter = spelling.compared(letter);
            if letter.parse::<char>().is_err() && !clusters.contains(&*letter) {
                private_use(clusters.len()).ok_or(Stop::Memory)?;
                bytes += letter.len() + 3 * size_of::<String>();
                reservation.cover(bytes, budget)?;
                clusters.insert(letter.into_owned());
            }
        }
        Ok(Self { spelling: spelling.clone(), clusters: clusters.into_iter().collect(), _reservation: reservation })
    }

    /// The key of a folded word. A cluster that no listed word has becomes NUL.
    #[inline]
    pub fn of<'a>(&self, word: &'a str) -> Cow<'a, str> {
        if self.spelling.is_compared_as_written(word) {
            return word.into();
        }
        let cluster = |letter: &str| private_use(self.clusters.binary_search_by(|own| own.as_str().cmp(letter)).ok()?);
        let letters = self.spelling.letters(word).map(|letter| self.spelling.compared(letter));
        letters.map(|letter| letter.parse().ok().or_else(|| cluster(&letter)).unwrap_or('\0')).collect()
    }
}

fn private_use(number: usize) -> Option<char> {
    ('\u{e000}'..='\u{f8ff}').chain('\u{f0000}'..=char::MAX).nth(number)
}
