//! Finds a word's neighbours without an index, by looking up every candidate.

use super::packed::{PackedWords, WordSet};

impl PackedWords {
    /// Is the alphabet so large that even one question is quicker with an index?
    pub fn is_slow_to_probe(&self) -> bool {
        self.alphabet_size() > 256
    }

    /// The words one move from a listed word, in order.
    pub fn neighbours(&self, state: u32) -> Vec<u32> {
        let mut found = self.probe(&self.codes_of(state).collect::<Vec<_>>());
        found.retain(|&other| other != state);
        found
    }

    /// The words one move from a folded word that is not in the list, in order.
    pub fn near(&self, word: &str) -> Vec<u32> {
        self.probe(&self.codes(word))
    }

    /// The different words that dropping one letter leaves.
    pub fn shortenings(&self, codes: &[u32]) -> impl Iterator<Item = u32> {
        (0..codes.len())
            .filter(|&at| at == 0 || codes[at] != codes[at - 1])
            .filter_map(|at| self.find_codes(codes.len() - 1, codes[..at].iter().chain(&codes[at + 1..]).copied()))
    }

    fn probe(&self, codes: &[u32]) -> Vec<u32> {
        let mut found = Vec::new();
        // Tries every letter but `own` between `before` and `after`.
        let mut try_letters = |before: &[u32], after: &[u32], own: u32| {
            let Some(set) = self.set_of(before.len() + 1 + after.len()) else { return };
            let mut key = self.packed(set, before.iter().chain(&[0]).chain(after).copied());
            let (limb, mask) = self.mask(before.len());
            let blank = key[limb];
            for code in (1..=self.alphabet_size() as u32).filter(|&code| code != own) {
                key[limb] = blank | u64::from(code) << mask.trailing_zeros();
                found.extend(set.find(&key));
            }
        };
        (0..codes.len()).for_each(|at| try_letters(&codes[..at], &codes[at + 1..], codes[at]));
        if self.moves.edits {
            (0..=codes.len()).for_each(|at| try_letters(&codes[..at], &codes[at..], 0));
            found.extend(self.shortenings(codes));
        }
        if let Some(set) = self.set_of(codes.len()).filter(|_| self.moves.anagrams) {
            found.extend(self.anagrams(set, codes.to_vec()));
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    /// The words of `set` that have these codes in any order.
    fn anagrams(&self, set: &WordSet, mut codes: Vec<u32>) -> impl Iterator<Item = u32> {
        codes.sort_unstable();
        let (key, order) = (self.packed(set, codes.into_iter()), &set.by_sorted_key);
        let first = order.partition_point(|&number| set.sorted_key(number) < &key[..]);
        order[first..].iter().take_while(move |&&number| set.sorted_key(number) == key).map(|number| set.first + number)
    }
}
