//! What counts as a word and as a letter, and the forms in which they are printed and compared.
//!
//! ```text
//! entry "CÔTÉ"  --fold-->  word "côté"  --letters-->  c ô t é  --compared-->  c o t e   (if accents are ignored)
//! ```

use std::borrow::Cow;

use unicode_normalization::char::{canonical_combining_class, is_combining_mark};
use unicode_normalization::{UnicodeNormalization, is_nfc};
use unicode_segmentation::UnicodeSegmentation;

use super::language::Language;

pub(crate) const MAX_LETTERS: usize = 256;

#[derive(Clone, Debug, Default)]
pub(crate) struct Spelling {
    /// Whose rules of case apply.
    pub language: Option<Language>,
    pub ignores_accents: bool,
    /// Is a letter a grapheme cluster, and not a Unicode scalar?
    pub has_graphemes: bool,
}

/// Is this all letters, marks and digits?
pub(crate) fn is_word(entry: &str) -> bool {
    !entry.is_empty() && entry.chars().all(|c| c.is_alphanumeric() || is_combining_mark(c))
}

impl Spelling {
    /// An entry in NFC and lower case, with its number of letters, or `None` if it is no word.
    #[inline]
    pub fn fold<'a>(&self, entry: &'a str) -> Option<(Cow<'a, str>, usize)> {
        if entry.bytes().all(|byte| byte.is_ascii_lowercase() | byte.is_ascii_digit()) {
            return (!entry.is_empty()).then_some((entry.into(), entry.len()));
        }
        // NFC makes one scalar of at most four, so this is too long whatever it holds, and is not worth normalising.
        if entry.len() > MAX_LETTERS * 16 {
            return Some((entry.into(), entry.chars().count()));
        }
        // Persian and Indic words hold zero-width joiners, which belong to the grapheme before them.
        let is_joined = || self.has_graphemes && entry.split(['\u{200c}', '\u{200d}']).all(is_word);
        // Nothing before the combining marks at U+0300 changes under NFC, which spares most lists the full tables.
        let word = if entry.chars().all(|c| c < '\u{300}' && c.is_lowercase()) {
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
        std::iter::from_fn(move || {
            let end = if self.has_graphemes {
                word.graphemes(true).next()?.len()
            } else {
                let rest = &word[word.chars().next()?.len_utf8()..];
                word.len() - rest.trim_start_matches(|c| self.ignores_accents && is_accent(c)).len()
            };
            let letter;
            (letter, word) = word.split_at(end);
            Some(letter)
        })
    }

    /// The form in which a letter is compared.
    #[inline]
    pub fn compared<'a>(&self, letter: &'a str) -> Cow<'a, str> {
        match letter {
            "ς" => "σ".into(),
            _ if self.ignores_accents && !letter.is_ascii() => letter.nfd().filter(|&c| !is_accent(c)).nfc().collect(),
            _ => letter.into(),
        }
    }

    /// Is each scalar of this text a letter that is compared as it stands?
    #[inline]
    pub fn is_compared_as_written(&self, text: &str) -> bool {
        text.is_ascii() || self.is_by_scalars() && !text.contains('ς')
    }

    fn is_by_scalars(&self) -> bool {
        !self.ignores_accents && !self.has_graphemes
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
