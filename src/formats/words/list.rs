//! Turns the entries of a list into words, and groups them by length.

use std::sync::Arc;

use super::hunspell::{AffixFile, Dictionary};
use super::layout;
use crate::Budget;
use crate::data::words::{ListOptions, MAX_LETTERS, WordsByLength};
use crate::data::{PuzzleError, counted, quoted, refuse};
use crate::formats::lines::{bare, is_bare};
use crate::formats::{Source, Text};

pub(crate) fn read(
    source: &Source,
    options: &ListOptions,
    notes: &mut Vec<String>,
    budget: &Budget,
) -> Result<WordsByLength, PuzzleError> {
    let mut all = WordsByLength::empty(options);
    for source in source.parts() {
        all = all.joined(read_one(source, options, notes, budget)?, budget)?;
    }
    Ok(all)
}

fn read_one(
    source: &Source,
    options: &ListOptions,
    notes: &mut Vec<String>,
    budget: &Budget,
) -> Result<WordsByLength, PuzzleError> {
    let has_affixes = layout::may_have_affixes(source, options.column)?;
    let affixes = if has_affixes || source.has_extension("dic") { AffixFile::beside(source, budget)? } else { None };
    let encoded = affixes.iter().fold(source.clone(), |source, file| source.encoding(file.encoding.name()));
    let (text, spelling) = (Text::read(&encoded, budget)?, &options.spelling);
    let dictionary = affixes.filter(|_| has_affixes).map(|file| Dictionary::read(&text, &file, spelling, budget));
    let dictionary = dictionary.transpose()?;
    let (mut words_by_length, mut in_capitals, mut seen) =
        (WordsByLength::empty(options), WordsByLength::empty(options), 0);
    let [mut odd, mut long, mut names, mut acronyms] = [(); 4].map(|()| Skipped::default());
    let mut split = 0;
    let mut take = |entry: &str| {
        seen += 1;
        budget.check_at(seen)?;
        let (entry, word) = match spelling.fold(entry) {
            None if !is_bare(entry) => (bare(entry), spelling.fold(bare(entry))),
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
    let lacks_forms = match &dictionary {
        Some(dictionary) => dictionary.each_bare_stem(budget, &mut take).map(|()| false)?,
        None => layout::entries(&text, source, options.column, notes, budget, &mut take)?,
    };
    budget.check()?;
    let file = &text.name;
    if split * 2 > seen && !source.has_format() && dictionary.is_none() {
        let first = &odd.first;
        refuse!(
            "{file}: most entries are not one word, such as {first}; say what they are with {OPT_FORMAT} or {OPT_COLUMN}"
        );
    }
    // Among lower-case words `NASA` is a name. But if most of the list is in capitals, those are ordinary words.
    let is_in_capitals = acronyms.count * 2 > seen - odd.count - long.count - names.count;
    if is_in_capitals {
        (words_by_length, acronyms) = (in_capitals.joined(words_by_length, budget)?, Skipped::default());
    }
    let long_words = long.count;
    let why = ["with more than letters, marks and digits", "of more than 256 letters", "with a capital", "in capitals"];
    for (skipped, why) in [odd, long, names, acronyms].iter().zip(why).filter(|(skipped, _)| skipped.count > 0) {
        let entries = counted(skipped.count, "entry", "entries");
        notes.push(format!("{file}: skipped {entries} {why}, such as {}", skipped.first));
    }
    if lacks_forms {
        notes.push(format!(
            "{file} has no .aff beside it, so only its stems are read, and not the words that they make"
        ));
        words_by_length.lacks_forms = !source.has_format();
    }
    if let Some(dictionary) = dictionary {
        let is_name: fn(&str) -> bool = match (options.no_names, is_in_capitals) {
            (false, _) => |_| false,
            (true, false) => |form| form.starts_with(char::is_uppercase),
            (true, true) => |form| form.starts_with(char::is_uppercase) && form.contains(char::is_lowercase),
        };
        words_by_length.forms.push((Arc::new(dictionary), is_name));
    } else if words_by_length.lengths().next().is_none() && long_words == 0 && !options.may_be_empty {
        refuse!("{file} holds no words");
    }
    Ok(words_by_length)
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
