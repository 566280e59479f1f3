//! What counts as a word and as a letter, and the forms in which they are printed and compared.
//!
//! ```text
//! entry "CÔTÉ"  --fold-->  word "côté"  --letters-->  c ô t é  --compared-->  c o t e   (if accents are ignored)
//! ```

use std::borrow::Cow;
use std::cmp::Reverse;
use std::sync::LazyLock;

use unicode_normalization::char::{canonical_combining_class, compose, is_combining_mark};
use unicode_normalization::{UnicodeNormalization, is_nfc};
use unicode_segmentation::UnicodeSegmentation;

use super::language::Language;
use crate::data::error::refuse;
use crate::data::messages::quoted;

pub(crate) const MAX_LETTERS: usize = 256;
/// The most scalars in a letter that a user names. More are surely a whole alphabet without its commas.
const MAX_SCALARS: usize = 4;

/// A bit for each kind of byte: a lower-case letter or a digit, a capital, any other ASCII, and a part of a wider scalar.
const PLAIN: u8 = 1;
const CAPITAL: u8 = 2;
const NO_LETTER: u8 = 4;
const WIDE: u8 = 8;
const KINDS: [u8; 256] = {
    let (mut kinds, mut byte) = ([WIDE; 256], 0);
    while byte < 128 {
        kinds[byte] = match byte as u8 {
            b'a'..=b'z' | b'0'..=b'9' => PLAIN,
            b'A'..=b'Z' => CAPITAL,
            _ => NO_LETTER,
        };
        byte += 1;
    }
    kinds
};

/// Unicode's block of Hangul jamo, of three bytes each.
static JAMO: LazyLock<String> = LazyLock::new(|| ('\u{1100}'..='\u{11ff}').collect());

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Letters {
    #[default]
    Scalars,
    Graphemes,
    /// Scalars, but a Hangul syllable is its two or three jamo.
    Jamo,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Spelling {
    pub language: Option<Language>,
    ignores_accents: bool,
    letters: Letters,
    /// The letters that keep their accents.
    accented: Vec<char>,
    /// The letters that are written with several scalars, longest first. They keep their accents too.
    multigraphs: Vec<String>,
}

/// Is this all letters, marks and digits?
pub(crate) fn is_word(entry: &str) -> bool {
    !entry.is_empty() && entry.chars().all(|c| c.is_alphanumeric() || is_combining_mark(c))
}

impl Spelling {
    /// `alphabet` has further letters, between commas or spaces.
    pub fn new(
        language: Option<&str>,
        alphabet: &str,
        letters: Letters,
        ignores_accents: bool,
    ) -> Result<Self, String> {
        let (language, own) = language.map(Language::parse).transpose()?.unzip();
        let accented = own.unwrap_or_default().chars().collect();
        let mut spelling = Self { language, ignores_accents, letters, accented, multigraphs: Vec::new() };
        for letter in alphabet.split([',', ' ']).filter(|letter| !letter.is_empty()) {
            if !is_word(letter) || letter.chars().count() > MAX_SCALARS {
                refuse!("{OPT_ALPHABET} takes letters between commas, such as lj,nj,dž, not {}", quoted(letter));
            }
            let letter = spelling.lower_case(letter);
            match letter.parse() {
                Ok(scalar) => spelling.accented.push(scalar),
                Err(_) => spelling.multigraphs.push(letter),
            }
        }
        spelling.multigraphs.sort_by_key(|letter| Reverse(letter.len()));
        Ok(spelling)
    }

    /// An entry in NFC and lower case, with its number of letters, or `None` if it is no word.
    #[inline]
    pub fn fold<'a>(&self, entry: &'a str) -> Option<(Cow<'a, str>, usize)> {
        let kinds = entry.bytes().fold(0, |kinds, byte| kinds | KINDS[usize::from(byte)]);
        match kinds {
            PLAIN if self.multigraphs.is_empty() => Some((entry.into(), entry.len())),
            _ if kinds & NO_LETTER != 0 && entry.len() <= MAX_LETTERS * 16 => None,
            _ if kinds & CAPITAL != 0
                && kinds & WIDE == 0
                && self.multigraphs.is_empty()
                && self.language.is_none() =>
            {
                Some((entry.to_ascii_lowercase().into(), entry.len()))
            }
            _ => self.fold_any(entry),
        }
    }

    fn fold_any<'a>(&self, entry: &'a str) -> Option<(Cow<'a, str>, usize)> {
        // NFC makes one scalar of at most four, so this is too long whatever it holds, and is not worth normalising.
        if entry.len() > MAX_LETTERS * 16 {
            return Some((entry.into(), entry.chars().count()));
        }
        // Persian and Indic words hold zero-width joiners, which belong to the grapheme before them.
        let is_joined = || self.letters == Letters::Graphemes && entry.split(['\u{200c}', '\u{200d}']).all(is_word);
        // Nothing before the combining marks at U+0300 changes under NFC, which spares most lists the full tables.
        let word = if !entry.is_empty() && entry.chars().all(|c| c < '\u{300}' && c.is_lowercase()) {
            entry.into()
        } else if is_word(entry) || is_joined() {
            Cow::from(self.lower_case(entry))
        } else {
            return None;
        };
        let letters = if self.is_by_scalars() { word.chars().count() } else { self.letters(&word).count() };
        Some((word, letters))
    }

    /// Splits a folded word. An accent that is ignored stays with its letter.
    pub fn letters<'a>(&self, mut word: &'a str) -> impl Iterator<Item = &'a str> {
        // The jamo of the first syllable that have been given.
        let mut given = 0;
        std::iter::from_fn(move || {
            if self.letters == Letters::Jamo && word.starts_with(|c| ('\u{ac00}'..='\u{d7a3}').contains(&c)) {
                let mut rest = word[..3].nfd().skip(given);
                let jamo = rest.next()?;
                (word, given) = if rest.next().is_some() { (word, given + 1) } else { (&word[3..], 0) };
                return Some(&JAMO[3 * (jamo as usize - 0x1100)..][..3]);
            }
            let letter;
            (letter, word) = word.split_at(self.first_letter(word)?);
            Some(letter)
        })
    }

    /// The bytes of a word's first letter.
    #[inline]
    fn first_letter(&self, word: &str) -> Option<usize> {
        // The last scalar of a multigraph ends as any letter does.
        let multigraph = self.multigraphs.iter().find(|letter| word.starts_with(&***letter));
        let last = &word[multigraph.and_then(|letter| letter.char_indices().next_back()).map_or(0, |(at, _)| at)..];
        let rest = match self.letters {
            Letters::Graphemes => &last[last.graphemes(true).next()?.len()..],
            _ => last[last.chars().next()?.len_utf8()..].trim_start_matches(|c| self.ignores_accents && is_accent(c)),
        };
        Some(word.len() - rest.len())
    }

    /// Does this scalar begin a letter wherever it stands?
    pub fn always_begins_letter(&self, c: char) -> bool {
        let may_join = match c {
            '\0'..'\u{300}' => false,
            '\u{1160}'..='\u{11ff}' => self.letters != Letters::Jamo,
            '\u{600}'..'\u{ac00}' | '\u{10000}'.. if self.letters == Letters::Graphemes => true,
            _ => is_combining_mark(c),
        };
        let is_inside = |letter: &String| letter.chars().skip(1).any(|own| c.to_lowercase().any(|lower| lower == own));
        !may_join && !self.multigraphs.iter().any(is_inside)
    }

    /// The form in which a letter is compared.
    #[inline]
    pub fn compared<'a>(&self, letter: &'a str) -> Cow<'a, str> {
        let plain = if self.ignores_accents && !letter.is_ascii() { self.unaccented(letter) } else { letter.into() };
        if self.has_variants(&plain) { plain.chars().map(|c| self.usual_form(c)).collect() } else { plain }
    }

    /// A text that two folded words share only if they count as one.
    pub fn compared_word<'a>(&self, word: &'a str) -> Cow<'a, str> {
        if self.is_compared_as_written(word) {
            return word.into();
        }
        // A multigraph and its parts may differ only by an accent.
        let parts = self.letters(word).map(|letter| self.compared(letter));
        parts.flat_map(|letter| [letter.parse::<char>().map_or("+", |_| "").into(), letter]).collect::<String>().into()
    }

    /// Is each scalar of this text a letter that is compared as it stands?
    #[inline]
    pub fn is_compared_as_written(&self, text: &str) -> bool {
        self.multigraphs.is_empty() && text.is_ascii() || self.is_by_scalars() && !self.has_variants(text)
    }

    fn is_by_scalars(&self) -> bool {
        !self.ignores_accents && self.letters == Letters::Scalars && self.multigraphs.is_empty()
    }

    fn unaccented<'a>(&self, letter: &'a str) -> Cow<'a, str> {
        if let Some(own) = self.multigraphs.iter().find(|own| letter.starts_with(&***own)) {
            return letter[..own.len()].into();
        }
        if let Some(own) = self.accented.iter().find(|&&own| letter.starts_with(own)) {
            return letter[..own.len_utf8()].into();
        }
        // An own letter may be composed with a further accent, as â is in ậ.
        let base = letter.nfd().next();
        let own = letter.nfd().filter_map(|mark| compose(base?, mark)).find(|own| self.accented.contains(own));
        own.map_or_else(|| letter.nfd().filter(|&c| !is_accent(c)).nfc().collect(), |own| own.to_string().into())
    }

    #[inline]
    fn has_variants(&self, text: &str) -> bool {
        // In UTF-8, each variant begins with one of these bytes.
        memchr::memchr3(0xcf, 0xd7, 0xd9, text.as_bytes()).is_some() && text.chars().any(|c| self.usual_form(c) != c)
    }

    /// The letter that a final form stands for, or in Persian an Arabic one.
    #[inline]
    fn usual_form(&self, c: char) -> char {
        match c {
            'ς' => 'σ',
            // The Hebrew kaf, mem, nun, pe and tsadi.
            '\u{5da}' => '\u{5db}',
            '\u{5dd}' => '\u{5de}',
            '\u{5df}' => '\u{5e0}',
            '\u{5e3}' => '\u{5e4}',
            '\u{5e5}' => '\u{5e6}',
            '\u{643}' if self.language == Some(Language::Persian) => '\u{6a9}',
            '\u{649}' | '\u{64a}' if self.language == Some(Language::Persian) => '\u{6cc}',
            _ => c,
        }
    }

    fn lower_case(&self, entry: &str) -> String {
        let mut lower = self.language.unwrap_or(Language::Other).lower_case(entry);
        // İ becomes an i with a second dot, which only Lithuanian means.
        if lower.contains('\u{307}') && self.language != Some(Language::Lithuanian) {
            lower = lower.replace("i\u{307}", "i");
        }
        // Some letters have a composed form only in lower case, so NFC comes last.
        if lower.is_ascii() || is_nfc(&lower) { lower } else { lower.nfc().collect() }
    }
}

/// Diacritics, and the vowel points of Hebrew and Arabic. Indic and Thai vowel signs and kana voicing are none.
fn is_accent(c: char) -> bool {
    matches!(canonical_combining_class(c), 1 | 10..=36 | 200..)
}
