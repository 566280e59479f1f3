//! What counts as a word, and the form in which words are compared.

use std::borrow::Cow;

use unicode_normalization::char::is_combining_mark;
use unicode_normalization::{UnicodeNormalization, is_nfc};

pub(crate) const MAX_LETTERS: usize = 256;

/// An entry in NFC and lower case, with its number of letters, or `None` unless it is all letters, marks and digits.
#[inline]
pub(crate) fn fold(entry: &str) -> Option<(Cow<'_, str>, usize)> {
    if entry.bytes().all(|byte| byte.is_ascii_lowercase() | byte.is_ascii_digit()) {
        return (!entry.is_empty()).then_some((entry.into(), entry.len()));
    }
    // NFC makes one letter of at most four, so this is too long whatever it holds, and is not worth normalising.
    if entry.len() > MAX_LETTERS * 16 {
        return Some((entry.into(), entry.chars().count()));
    }
    // Nothing before the combining marks at U+0300 changes under NFC, which spares most lists the full tables.
    let word = if entry.chars().all(|c| c < '\u{300}' && c.is_lowercase()) {
        entry.into()
    } else if !entry.chars().all(|c| c.is_alphanumeric() || is_combining_mark(c)) {
        return None;
    } else {
        // Some letters have a composed form only in lower case, so NFC comes last.
        let lower = entry.to_lowercase();
        Cow::from(if lower.is_ascii() || is_nfc(&lower) { lower } else { lower.nfc().collect() })
    };
    let letters = word.chars().count();
    Some((word, letters))
}
