//! What counts as a word and as a letter, and the forms in which they are printed and compared.
//!
//! ```text
//! entry "CÔTÉ"  --fold-->  word "côté"  --letters-->  c ô t é  --compared-->  c o t e   (if accents are ignored)
//! ```

use std::borrow::Cow;

use icu_casemap::CaseMapper;
use icu_locale_core::LanguageIdentifier;
use icu_locale_core::subtags::language;
use unicode_normalization::char::{canonical_combining_class, is_combining_mark};
use unicode_normalization::{UnicodeNormalization, is_nfc};
use unicode_segmentation::UnicodeSegmentation;

use crate::data::messages::quoted;

pub(crate) const MAX_LETTERS: usize = 256;

#[derive(Clone, Debug, Default)]
pub(crate) struct Spelling {
    /// Whose rules of case apply.
    pub language: Option<LanguageIdentifier>,
    pub ignores_accents: bool,
    /// Is a letter a grapheme cluster, and not a Unicode scalar?
    pub has_graphemes: bool,
}

/// Reads a BCP 47 tag, or the name of a locale such as `tr_TR.UTF-8`.
pub(crate) fn parse_language(tag: &str) -> Result<LanguageIdentifier, String> {
    let parsed = tag.split('.').next().unwrap_or(tag).replace('_', "-").parse();
    let mut own: LanguageIdentifier =
        parsed.map_err(|_| format!("--language takes a tag such as tr or de-CH, not {}", quoted(tag)))?;
    // Only these languages have their own rules for lower case, and ICU knows them only by their two letters.
    own.language = match own.language.as_str() {
        "tur" => language!("tr"),
        "aze" | "azj" => language!("az"),
        "lit" => language!("lt"),
        _ => own.language,
    };
    Ok(own)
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
        let mut lower = match &self.language {
            Some(language) => CaseMapper::new().lowercase_to_string(entry, language).into_owned(),
            None => entry.to_lowercase(),
        };
        // İ becomes an i with a second dot, which only Lithuanian means.
        if lower.contains('\u{307}') && self.language.as_ref().is_none_or(|own| own.language.as_str() != "lt") {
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
