//! The letters that a word must begin or end with to take an affix, such as `[^aeiou]y`.

/// One place after another. Each has some letters, and says whether the word's letter must be among them or must not.
#[derive(PartialEq)]
pub(super) struct Condition(Vec<(Vec<char>, bool)>);

impl Condition {
    /// `None` if a bracket is not closed.
    pub fn parse(mut text: &str) -> Option<Self> {
        let mut places = Vec::new();
        while let Some(first) = text.chars().next() {
            text = &text[first.len_utf8()..];
            places.push(match first {
                '.' => (Vec::new(), false),
                '[' => {
                    let set;
                    (set, text) = text.split_once(']')?;
                    (set.strip_prefix('^').unwrap_or(set).chars().collect(), !set.starts_with('^'))
                }
                letter => (vec![letter], true),
            });
        }
        Some(Self(places))
    }

    pub fn reverse(&mut self) {
        self.0.reverse();
    }

    #[inline]
    pub fn begins(&self, word: &str) -> bool {
        matches(self.0.iter(), word.chars())
    }

    #[inline]
    pub fn ends(&self, word: &str) -> bool {
        matches(self.0.iter().rev(), word.chars().rev())
    }
}

#[inline]
fn matches<'a>(mut places: impl Iterator<Item = &'a (Vec<char>, bool)>, mut word: impl Iterator<Item = char>) -> bool {
    places.all(|(letters, is_among)| word.next().is_some_and(|letter| letters.contains(&letter) == *is_among))
}
