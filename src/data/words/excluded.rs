//! Words that a list is to leave out, in whatever spelling counts as the same word.

use hashbrown::HashSet;

use super::spelling::Spelling;
use crate::runtime::reservation::Reservation;
use crate::{Budget, Stop};

pub(super) struct Excluded {
    words: HashSet<Box<str>, ahash::RandomState>,
    _reservation: Reservation,
}

impl Excluded {
    pub fn new<'a>(words: impl Iterator<Item = &'a str>, spelling: &Spelling, budget: &Budget) -> Result<Self, Stop> {
        let (mut set, mut reservation, mut bytes) = (HashSet::default(), Reservation::default(), 0);
        for (turn, word) in words.enumerate() {
            bytes += word.len() + 64;
            reservation.cover(bytes, budget).and_then(|()| budget.check_at(turn))?;
            set.insert(spelling.compared_word(word).into());
        }
        Ok(Self { words: set, _reservation: reservation })
    }

    pub fn has(&self, word: &str, spelling: &Spelling) -> bool {
        self.words.contains(&*spelling.compared_word(word))
    }
}
