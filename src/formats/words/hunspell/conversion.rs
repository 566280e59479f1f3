//! The tables `ICONV` and `OCONV`, between the spelling that people write and the one inside a dictionary.

use std::borrow::Cow;

use hashbrown::HashMap;

/// In a pattern, the start or the end of a word.
const EDGE: char = '_';

pub(super) struct Conversion {
    replacements: HashMap<String, String, ahash::RandomState>,
    /// The bytes of the longest pattern.
    longest: usize,
    /// Most words have no byte in which a pattern ends, and so stay as they are.
    is_last_byte: [bool; 256],
}

impl Conversion {
    pub fn new(pairs: impl IntoIterator<Item = (String, String)>) -> Self {
        let (replacements, mut is_last_byte) = (HashMap::from_iter(pairs), [false; 256]);
        let last_bytes = replacements.keys().filter_map(|pattern: &String| pattern.trim_matches(EDGE).bytes().last());
        last_bytes.for_each(|byte| is_last_byte[usize::from(byte)] = true);
        Self { longest: replacements.keys().map(String::len).max().unwrap_or(0), replacements, is_last_byte }
    }

    pub fn pairs(&self) -> impl Iterator<Item = (&str, &str)> {
        self.replacements.iter().map(|(pattern, replacement)| (&**pattern, &**replacement))
    }

    /// Replaces the longest pattern at each place, from the left.
    #[inline]
    pub fn apply<'a>(&self, word: &'a str) -> Cow<'a, str> {
        if self.longest == 0 || !word.bytes().any(|byte| self.is_last_byte[usize::from(byte)]) {
            return word.into();
        }
        let (edged, mut converted) = (format!("{EDGE}{word}{EDGE}"), String::new());
        let mut rest = &edged[..];
        while let Some(first) = rest.chars().next() {
            let mut ends = (1..=self.longest.min(rest.len())).rev();
            let found = ends.find_map(|end| Some((end, &**self.replacements.get(rest.get(..end)?)?)));
            let (end, replacement) = found.unwrap_or((first.len_utf8(), &rest[..first.len_utf8()]));
            converted.push_str(replacement);
            rest = &rest[end..];
        }
        converted.trim_matches(EDGE).to_owned().into()
    }
}
