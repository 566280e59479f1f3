//! Words packed by their list's own alphabet, in hash sets.
//!
//! Each letter takes as many bits as the alphabet needs, first letter highest, so keys sort as their words do. Code 0
//! is no letter. With 26 letters:
//!
//! ```text
//! "cold"   | 00011 | 01111 | 01100 | 00100 | 00000 ... |     12 letters to a limb, and as many limbs as it takes
//! ```
//!
//! A word's state is its number in order of length and then of key.

use std::borrow::Cow;

use super::keys::Keys;
use crate::data::words::WordsByLength;
use crate::data::{Strings, split_lines};
use crate::runtime::reservation::Reservation;
use crate::runtime::table::{BudgetedTable, hash};
use crate::runtime::vec::BudgetedVec;
use crate::space::bits::bits_for;
use crate::{Budget, Fingerprint, Stop};

/// What a move may do besides changing a letter.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Moves {
    /// Add or drop a letter.
    pub edits: bool,
    /// Rearrange the letters.
    pub anagrams: bool,
}

/// The words of one length, or of all, numbered from 0.
pub(super) struct PackedWords {
    /// The letter of each code, and the code of each letter.
    letters: Vec<char>,
    codes: BudgetedVec<u32>,
    letter_bits: usize,
    /// For each position in a word, its limb and its shift there.
    places: Vec<(usize, u32)>,
    pub sets: Vec<WordSet>,
    pub moves: Moves,
    pub keys: Keys,
    /// Each word as the list first spells it, unless all are their own keys.
    spellings: Option<Strings>,
}

/// The words of one length.
pub(super) struct WordSet {
    pub length: usize,
    /// The state of its first word.
    pub first: u32,
    limbs: usize,
    keys: BudgetedVec<u64>,
    numbers: BudgetedTable<u32>,
    /// For anagrams: each key with its letters sorted, and the words in the order of those.
    sorted_keys: BudgetedVec<u64>,
    pub by_sorted_key: BudgetedVec<u32>,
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
    pub fn sorted_key(&self, number: u32) -> &[u64] {
        &self.sorted_keys[number as usize * self.limbs..][..self.limbs]
    }

    #[inline]
    pub fn find(&self, key: &[u64]) -> Option<u32> {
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
        moves: Moves,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let lengths = words_by_length.lengths().filter(|&own| length.is_none_or(|wanted| wanted == own));
        let texts = Vec::from_iter(lengths.clone().map(|length| words_by_length.text(length)));
        let keys = Keys::new(&words_by_length.spelling, texts.iter().copied(), budget)?;
        let are_own_keys = texts.iter().all(|text| keys.spelling.is_compared_as_written(text));
        let _room =
            Reservation::new(if are_own_keys { 0 } else { texts.iter().map(|text| 2 * text.len()).sum() }, budget)?;
        let key_lines =
            |text| budget.limit(str::lines(text)).flat_map(|word| [keys.of(word), "\n".into()]).collect::<String>();
        let key_texts: Vec<Cow<str>> =
            texts.iter().map(|&text| if are_own_keys { text.into() } else { key_lines(text).into() }).collect();
        budget.check()?;

        let mut codes = BudgetedVec::filled(0u32, 128, budget)?;
        for text in &key_texts {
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
        let mut packed = Self { letters, codes, letter_bits, places, sets: Vec::new(), moves, keys, spellings: None };
        for (length, text) in lengths.zip(&key_texts) {
            let set = packed.pack_set(text, length, budget)?;
            packed.sets.push(if moves.anagrams { packed.with_sorted_keys(set, budget)? } else { set });
        }
        if !are_own_keys {
            packed.spellings = Some(packed.first_spellings(&texts, &key_texts, budget)?);
        }
        Ok(packed)
    }

    fn first_spellings(&self, texts: &[&str], key_texts: &[Cow<str>], budget: &Budget) -> Result<Strings, Stop> {
        let mut firsts = BudgetedVec::filled(None, self.len(), budget)?;
        let keys = key_texts.iter().flat_map(|text| split_lines(text));
        for (turn, (word, key)) in texts.iter().flat_map(|text| split_lines(text)).zip(keys).enumerate() {
            budget.check_at(turn)?;
            firsts[self.find_key(key).expect("every key was packed") as usize].get_or_insert(word);
        }
        let mut spellings = Strings::default();
        firsts.iter().flatten().try_for_each(|word| spellings.push(word, budget)).map(|()| spellings)
    }

    fn with_sorted_keys(&self, mut set: WordSet, budget: &Budget) -> Result<WordSet, Stop> {
        let (mut sorted_keys, mut codes) = (BudgetedVec::filled(0, set.keys.len(), budget)?, Vec::new());
        for (number, key) in (0..).zip(sorted_keys.chunks_exact_mut(set.limbs)) {
            budget.check_at(number as usize)?;
            codes.extend(self.unpack(&set, number));
            codes.sort_unstable();
            self.write_key(codes.drain(..), key);
        }
        let mut order = BudgetedVec::collect(sorted_keys.chunks_exact(set.limbs).zip(0..), budget)?;
        order.sort_distinct(budget)?;
        set.by_sorted_key = BudgetedVec::collect(order.iter().map(|&(_, number)| number), budget)?;
        Ok(WordSet { sorted_keys, ..set })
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
        let (sorted_keys, by_sorted_key) = Default::default();
        Ok(WordSet { length, first: self.len() as u32, limbs, keys, numbers, sorted_keys, by_sorted_key })
    }

    /// The number of different letters. Their codes start at 1.
    pub fn alphabet_size(&self) -> usize {
        self.letters.len() - 1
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

    /// The key that these codes would have in `set`.
    pub fn packed(&self, set: &WordSet, codes: impl Iterator<Item = u32>) -> Vec<u64> {
        let mut key = vec![0; set.limbs];
        self.write_key(codes, &mut key);
        key
    }

    pub fn set_of(&self, length: usize) -> Option<&WordSet> {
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
        self.find_key(&self.keys.of(word))
    }

    #[inline]
    fn find_key(&self, key: &str) -> Option<u32> {
        self.find_codes(key.chars().count(), key.chars().map(|letter| self.code(letter)))
    }

    /// The code of each letter of a folded word, with 0 for one that no listed word has.
    pub fn codes(&self, word: &str) -> Vec<u32> {
        self.keys.of(word).chars().map(|letter| self.code(letter)).collect()
    }

    /// The code of each letter of a listed word.
    #[inline]
    pub fn codes_of(&self, state: u32) -> impl ExactSizeIterator<Item = u32> {
        let set = &self.sets[self.sets.partition_point(|set| set.first <= state) - 1];
        self.unpack(set, state - set.first)
    }

    #[inline]
    fn unpack(&self, set: &WordSet, number: u32) -> impl ExactSizeIterator<Item = u32> {
        let (key, mask) = (set.key(number), (1 << self.letter_bits) - 1);
        self.places[..set.length].iter().map(move |&(limb, shift)| (key[limb] >> shift & mask) as u32)
    }

    /// Appends a listed word.
    #[inline]
    pub fn write(&self, state: u32, out: &mut String) {
        match &self.spellings {
            Some(spellings) => out.push_str(spellings.get(state as usize)),
            None => out.extend(self.codes_of(state).map(|code| self.letters[code as usize])),
        }
    }

    /// Appends the letter at one position of a listed word.
    #[inline]
    pub fn write_letter(&self, state: u32, position: usize, out: &mut String) {
        match &self.spellings {
            Some(spellings) => out.extend(self.keys.spelling.letters(spellings.get(state as usize)).nth(position)),
            None => out.extend(self.codes_of(state).nth(position).map(|code| self.letters[code as usize])),
        }
    }

    pub fn word(&self, state: u32) -> String {
        let mut word = String::new();
        self.write(state, &mut word);
        word
    }
}

impl PackedWords {
    /// Covers all that the edges depend on, and so not how the words are spelled.
    pub fn graph_fingerprint(&self) -> Fingerprint {
        let moves = Fingerprint::new("words").and_numbers([
            self.moves.edits.into(),
            self.moves.anagrams.into(),
            self.letter_bits as u64,
        ]);
        self.sets
            .iter()
            .fold(moves, |before, set| before.and_numbers([set.length as u64].iter().chain(set.keys.iter()).copied()))
    }
}
