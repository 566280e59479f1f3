//! Turns the entries of a list into words, and groups them by length.

use std::collections::HashSet;
use std::sync::LazyLock;

use super::spelling::{MAX_LETTERS, Spelling};
use super::{hunspell, layout};
use crate::formats::lines::bare;
use crate::formats::{PuzzleError, Source, Text, counted, quoted, refuse};
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, Stop};

/// The JavaScript package builds without it, and offers it as a download of its own.
const ENGLISH: Option<&str> =
    if cfg!(wavemeet_without_english) { None } else { Some(include_str!("../../../data/english.txt")) };

static OFFENSIVE: LazyLock<HashSet<&str>> =
    LazyLock::new(|| include_str!("../../../data/offensive.txt").lines().collect());

#[derive(Default)]
pub(crate) struct ListOptions<'a> {
    pub spelling: Spelling,
    /// Leave out slurs and obscenities.
    pub is_clean: bool,
    /// The column of a table that holds the words, by its header or its number from 1.
    pub column: Option<&'a str>,
    /// Leave out entries that start with a capital.
    pub no_names: bool,
}

/// For each length, its words as text, each ended by `\n`. A word may be there more than once.
pub(crate) struct WordsByLength {
    texts: Vec<BudgetedVec<u8>>,
    pub spelling: Spelling,
    is_clean: bool,
}

impl WordsByLength {
    /// The built-in list.
    pub fn english(options: &ListOptions, budget: &Budget) -> Result<Self, PuzzleError> {
        let english = ENGLISH.ok_or_else(|| "this build has no English list; give one as --list".to_owned())?;
        Ok(Self::of(english.split_ascii_whitespace(), options, budget)?)
    }

    pub fn read(
        source: &Source,
        options: &ListOptions,
        notes: &mut Vec<String>,
        budget: &Budget,
    ) -> Result<Self, PuzzleError> {
        let mut all = Self::empty(options);
        for source in source.parts() {
            all = all.joined(Self::read_one(source, options, notes, budget)?, budget)?;
        }
        Ok(all)
    }

    fn read_one(
        source: &Source,
        options: &ListOptions,
        notes: &mut Vec<String>,
        budget: &Budget,
    ) -> Result<Self, PuzzleError> {
        let (text, spelling) = (Text::read(&hunspell::with_encoding(source, budget)?, budget)?, &options.spelling);
        let (mut words_by_length, mut in_capitals, mut seen) = (Self::empty(options), Self::empty(options), 0);
        let [mut odd, mut long, mut names, mut acronyms] = [(); 4].map(|()| Skipped::default());
        let mut split = 0;
        let mut take = |entry: &str| {
            seen += 1;
            budget.check_at(seen)?;
            let (entry, word) = match spelling.fold(entry) {
                None => (bare(entry), spelling.fold(bare(entry))),
                word => (entry, word),
            };
            match word {
                None if entry.is_empty() => {}
                None => {
                    odd.add(entry);
                    split += usize::from(entry.contains([' ', '\t', ',', ';', '|']));
                }
                Some((_, letters)) if letters > MAX_LETTERS => long.add(entry),
                Some((word, letters)) if options.no_names && entry.starts_with(char::is_uppercase) => {
                    if entry.contains(char::is_lowercase) {
                        names.add(entry);
                    } else {
                        acronyms.add(entry);
                        in_capitals.add(&word, letters, budget)?;
                    }
                }
                Some((word, letters)) => words_by_length.add(&word, letters, budget)?,
            }
            Ok(())
        };
        layout::entries(&text, source, options.column, notes, budget, &mut take)?;
        budget.check()?;
        let file = &text.name;
        if split * 2 > seen && !source.has_format() {
            let first = &odd.first;
            refuse!(
                "{file}: most entries are not one word, such as {first}; say what they are with --format or --column"
            );
        }
        // Among lower-case words `NASA` is a name. But if most of the list is in capitals, those are ordinary words.
        if acronyms.count * 2 > seen - odd.count - long.count - names.count {
            (words_by_length, acronyms) = (in_capitals.joined(words_by_length, budget)?, Skipped::default());
        }
        let long_words = long.count;
        let why =
            ["with more than letters, marks and digits", "of more than 256 letters", "with a capital", "in capitals"];
        for (skipped, why) in [odd, long, names, acronyms].iter().zip(why).filter(|(skipped, _)| skipped.count > 0) {
            let entries = counted(skipped.count, "entry", "entries");
            notes.push(format!("{file}: skipped {entries} {why}, such as {}", skipped.first));
        }
        if words_by_length.lengths().next().is_none() && long_words == 0 {
            refuse!("{file} holds no words");
        }
        Ok(words_by_length)
    }

    /// These words, and then those of `other`.
    fn joined(mut self, other: Self, budget: &Budget) -> Result<Self, Stop> {
        if self.texts.is_empty() {
            return Ok(other);
        }
        self.texts.resize_with(self.texts.len().max(other.texts.len()), BudgetedVec::default);
        self.texts.iter_mut().zip(other.texts).try_for_each(|(own, more)| own.extend(&more, budget)).map(|()| self)
    }

    /// Groups `entries` by length, and leaves out any that is not a word.
    pub fn of(
        entries: impl Iterator<Item = impl AsRef<str>>,
        options: &ListOptions,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let mut words_by_length = Self::empty(options);
        for entry in entries {
            if let Some((word, letters)) =
                options.spelling.fold(entry.as_ref()).filter(|&(_, letters)| letters <= MAX_LETTERS)
            {
                words_by_length.add(&word, letters, budget)?;
            }
        }
        Ok(words_by_length)
    }

    fn empty(options: &ListOptions) -> Self {
        Self { texts: Vec::new(), spelling: options.spelling.clone(), is_clean: options.is_clean }
    }

    #[inline]
    fn add(&mut self, word: &str, letters: usize, budget: &Budget) -> Result<(), Stop> {
        if self.is_clean && OFFENSIVE.contains(word) {
            return Ok(());
        } else if self.texts.len() <= letters {
            self.texts.resize_with(letters + 1, BudgetedVec::default);
        }
        let bytes = self.texts[letters].reserve(word.len() + 1, budget)?;
        bytes.extend_from_slice(word.as_bytes());
        bytes.push(b'\n');
        Ok(())
    }

    /// The lengths that have words.
    pub fn lengths(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.texts.len()).filter(|&length| !self.texts[length].is_empty())
    }

    pub fn text(&self, length: usize) -> &str {
        self.texts.get(length).map_or("", |bytes| std::str::from_utf8(bytes).expect("only whole words are added"))
    }

    pub fn words(&self, length: usize) -> impl Iterator<Item = &str> {
        self.text(length).lines()
    }
}

/// The entries that were left out for one reason.
#[derive(Default)]
struct Skipped {
    count: usize,
    first: String,
}

impl Skipped {
    fn add(&mut self, entry: &str) {
        if self.count == 0 {
            self.first = quoted(entry);
        }
        self.count += 1;
    }
}
