//! Hunspell dictionaries. A `.dic` has a count, and then stems with `/flags`. The `.aff` beside it says which prefixes
//! and suffixes each flag allows.

mod affix_file;
mod affixes;
mod condition;
mod conversion;
mod dictionary;
mod flags;
mod form_set;
mod forms;

pub(super) use affix_file::AffixFile;
pub(super) use dictionary::{Dictionary, entries};

use crate::formats::Source;

pub(super) fn is_dictionary(sample: &[&str], source: &Source) -> bool {
    let count = sample.first().and_then(|first| first.split_whitespace().next());
    let has_flags = sample.iter().filter(|line| line.contains('/')).count() * 20 >= sample.len();
    let is_bare = sample.first().is_some_and(|first| Some(first.trim()) == count);
    count.is_some_and(|count| count.parse::<u64>().is_ok())
        && match source.has_extension("dic") {
            // A table of counts and words has a number on its second line too.
            true => is_bare || !sample.get(1).is_some_and(|second| second.starts_with(char::is_numeric)) || has_flags,
            false => has_flags && (is_bare || sample[0].contains('#')),
        }
}
