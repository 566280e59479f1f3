//! Words packed by their list's own alphabet, in hash sets.
//!
//! Each letter takes as many bits as the alphabet needs, first letter highest, so keys sort as their words do. Code 0
//! is no letter. With 26 letters:
//!
//! ```text
//! "cold"   | 00011 | 01111 | 01100 | 00100 | 00000 ... |     12 letters to a limb, and as many limbs as it takes
//! ```
//!
//! A word's state is its number in order of length and then of key. Without an index, its neighbours are found by
//! trying each letter at each position.

use crate::formats::words::WordsByLength;
use crate::runtime::table::{BudgetedTable, hash};
use crate::runtime::vec::BudgetedVec;
use crate::space::bits::bits_for;
use crate::{Budget, Stop};

/// The words of one length, or of all, numbered from 0.
pub(super) struct PackedWords {
    /// The letter of each code, and the code of each letter.
    letters: Vec<char>,
    codes: BudgetedVec<u32>,
    letter_bits: usize,
    /// For each position in a word, its limb and its shift there.
    places: Vec<(usize, u32)>,
    pub sets: Vec<WordSet>,
    /// May a move also add or drop a letter?
    pub edits: bool,
}

/// The words of one length.
pub(super) struct WordSet {
    pub length: usize,
    /// The state of its first word.
    pub first: u32,
    limbs: usize,
    keys: BudgetedVec<u64>,
    numbers: BudgetedTable<u32>,
}

impl WordSet {
    pub fn len(&self) -> usize {
        self.numbers.len()
    }

    #[inline]
    pub fn key(&self, number: u32) -> &[u64] {
        &self.keys[number as usize * self.limbs..][..self.limbs]
    }

    #[inline]
    fn find(&self, key: &[u64]) -> Option<u32> {
        let is_it = |&number: &u32| self.key(number).iter().zip(key).all(|(a, b)| a == b);
        self.numbers.find(hash_limbs(key.iter().copied()), is_it).map(|number| self.first + number)
    }
}

#[inline]
pub(super) fn hash_limbs(limbs: impl Iterator<Item = u64>) -> u64 {
    limbs.fold(0, |so_far, limb| hash(so_far ^ limb))
}

impl PackedWords {
    /// The number of words. Their states are `0..len`.
    #[inline]
    pub fn len(&self) -> usize {
        self.sets.last().map_or(0, |set| set.first as usize + set.len())
    }

    /// Packs the words of one length, or of all.
    pub fn new(
        words_by_length: &WordsByLength,
        length: Option<usize>,
        edits: bool,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let lengths = words_by_length.lengths().filter(|&own| length.is_none_or(|wanted| wanted == own));
        let mut codes = BudgetedVec::filled(0u32, 128, budget)?;
        for text in lengths.clone().map(|length| words_by_length.text(length)) {
            for (turn, letter) in text.chars().enumerate() {
                budget.check_at(turn)?;
                if codes.len() <= letter as usize {
                    codes.resize(letter as usize + 1, 0, budget)?;
                }
                codes[letter as usize] = u32::from(letter != '\n');
            }
        }
        let mut letters = vec!['\0'];
        for (letter, code) in (0..).zip(codes.iter_mut()).filter(|(_, code)| **code != 0) {
            *code = letters.len() as u32;
            letters.extend(char::from_u32(letter));
        }
        let letter_bits = bits_for(letters.len() as u32).max(1) as usize;
        let (per_limb, longest) = (64 / letter_bits, lengths.clone().max().unwrap_or(0));
        let places = (0..longest).map(|at| (at / per_limb, (64 - letter_bits * (at % per_limb + 1)) as u32)).collect();
        let mut packed = Self { letters, codes, letter_bits, places, sets: Vec::new(), edits };
        for length in lengths {
            let set = packed.pack_set(words_by_length.text(length), length, budget)?;
            packed.sets.push(set);
        }
        Ok(packed)
    }

    fn pack_set(&self, words: &str, length: usize, budget: &Budget) -> Result<WordSet, Stop> {
        let limbs = self.places[length - 1].0 + 1;
        let mut keys = BudgetedVec::filled(0, memchr::memchr_iter(b'\n', words.as_bytes()).count() * limbs, budget)?;
        let mut letters = words.chars();
        for (turn, key) in keys.chunks_exact_mut(limbs).enumerate() {
            budget.check_at(turn)?;
            self.write_key(letters.by_ref().take(length).map(|letter| self.code(letter)), key);
            letters.next();
        }
        if limbs == 1 {
            keys.sort_distinct(budget)?;
        } else {
            let mut sorted = BudgetedVec::collect(keys.chunks_exact(limbs), budget)?;
            sorted.sort_distinct(budget)?;
            keys = BudgetedVec::collect(sorted.iter().copied().flatten().copied(), budget)?;
        }
        let (mut numbers, count) = (BudgetedTable::default(), keys.len() / limbs);
        let hash_of = |&number: &u32| hash_limbs(keys[number as usize * limbs..][..limbs].iter().copied());
        let table = numbers.reserve(count, hash_of, budget)?;
        for number in 0..count as u32 {
            budget.check_at(number as usize)?;
            table.insert_unique(hash_of(&number), number, hash_of);
        }
        Ok(WordSet { length, first: self.len() as u32, limbs, keys, numbers })
    }

    /// Is the alphabet so large that even one question is quicker with an index?
    pub fn is_slow_to_probe(&self) -> bool {
        self.letters.len() > 256
    }

    #[inline]
    fn code(&self, letter: char) -> u32 {
        self.codes.get(letter as usize).copied().unwrap_or(0)
    }

    /// The limb that holds a position, and the position's bits there.
    #[inline]
    pub fn mask(&self, position: usize) -> (usize, u64) {
        let (limb, shift) = self.places[position];
        (limb, ((1 << self.letter_bits) - 1) << shift)
    }

    #[inline]
    fn write_key(&self, codes: impl Iterator<Item = u32>, zeroed_key: &mut [u64]) {
        codes.zip(&self.places).for_each(|(code, &(limb, shift))| zeroed_key[limb] |= u64::from(code) << shift);
    }

    fn set_of(&self, length: usize) -> Option<&WordSet> {
        self.sets.binary_search_by_key(&length, |set| set.length).ok().map(|found| &self.sets[found])
    }

    /// The state of the word with these `length` codes.
    #[inline]
    pub fn find_codes(&self, length: usize, codes: impl Iterator<Item = u32>) -> Option<u32> {
        let set = self.set_of(length)?;
        let (mut short, mut long) = ([0; 4], Vec::new());
        let key = short.get_mut(..set.limbs).unwrap_or_else(|| {
            long.resize(set.limbs, 0);
            &mut long
        });
        self.write_key(codes, key);
        set.find(key)
    }

    /// The state of a word that is already folded.
    pub fn find(&self, word: &str) -> Option<u32> {
        self.find_codes(word.chars().count(), word.chars().map(|letter| self.code(letter)))
    }

    /// The code of each letter of a listed word.
    #[inline]
    pub fn codes_of(&self, state: u32) -> impl Iterator<Item = u32> {
        let set = &self.sets[self.sets.partition_point(|set| set.first <= state) - 1];
        let (key, mask) = (set.key(state - set.first), (1 << self.letter_bits) - 1);
        self.places[..set.length].iter().map(move |&(limb, shift)| (key[limb] >> shift & mask) as u32)
    }

    #[inline]
    pub fn letters(&self, state: u32) -> impl Iterator<Item = char> {
        self.codes_of(state).map(|code| self.letters[code as usize])
    }

    /// The words one move from a listed word, in order.
    pub fn neighbours(&self, state: u32) -> Vec<u32> {
        self.probe(&self.codes_of(state).collect::<Vec<_>>())
    }

    /// The words one move from a folded word, which need not be in the list, in order.
    pub fn near(&self, word: &str) -> Vec<u32> {
        self.probe(&word.chars().map(|letter| self.code(letter)).collect::<Vec<_>>())
    }

    /// Finds the words one move from these codes by looking up every candidate.
    fn probe(&self, codes: &[u32]) -> Vec<u32> {
        let mut found = Vec::new();
        // Tries every letter but `own` between `before` and `after`.
        let mut try_letters = |before: &[u32], after: &[u32], own: u32| {
            let Some(set) = self.set_of(before.len() + 1 + after.len()) else { return };
            let mut key = vec![0; set.limbs];
            self.write_key(before.iter().chain(&[0]).chain(after).copied(), &mut key);
            let (limb, shift) = self.places[before.len()];
            let blank = key[limb];
            for code in (1..self.letters.len() as u32).filter(|&code| code != own) {
                key[limb] = blank | u64::from(code) << shift;
                found.extend(set.find(&key));
            }
        };
        (0..codes.len()).for_each(|at| try_letters(&codes[..at], &codes[at + 1..], codes[at]));
        if self.edits {
            (0..=codes.len()).for_each(|at| try_letters(&codes[..at], &codes[at..], 0));
            found.extend(self.shortenings(codes));
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    /// The words that dropping one letter leaves, perhaps with repeats.
    pub fn shortenings(&self, codes: &[u32]) -> impl Iterator<Item = u32> {
        (0..codes.len())
            .filter_map(|at| self.find_codes(codes.len() - 1, codes[..at].iter().chain(&codes[at + 1..]).copied()))
    }
}
