//! The stems of a `.dic` with the rules of its `.aff`, and which of their forms are words.

use std::borrow::Cow;

use hashbrown::HashMap;

use super::affix_file::AffixFile;
use super::affixes::Affixes;
use super::flags::Flags;
use super::form_set::FormSet;
use super::forms::FormMaker;
use crate::data::words::{Forms, Spelling, Take};
use crate::data::{PuzzleError, Strings, refuse};
use crate::formats::Text;
use crate::runtime::reservation::Reservation;
use crate::runtime::vec::BudgetedVec;
use crate::{Budget, Stop};

pub(in crate::formats::words) struct Dictionary {
    affixes: Affixes,
    stems: Strings,
    /// For each stem, the place of its flags among the sets.
    flags: BudgetedVec<u32>,
    _reservation: Reservation,
}

/// The number of each entry's line, its stem and its flags.
pub(in crate::formats::words) fn entries<'a>(
    text: &'a Text,
    budget: &Budget,
) -> impl Iterator<Item = (usize, Cow<'a, str>, &'a str)> {
    let is_count = |line: &str| line.split_whitespace().next().is_some_and(|first| first.parse::<u64>().is_ok());
    let lines = (1..).zip(budget.limit(text.body.lines()));
    let mut lines = lines.filter(|(_, line)| !line.starts_with(['\t', '#']) && !line.trim().is_empty()).peekable();
    lines.next_if(|(_, line)| is_count(line));
    lines.map(|(number, line)| {
        // Fields such as `po:noun` follow a tab or a space.
        let fields = line.match_indices(' ').find(|&(at, _)| line.as_bytes().get(at + 3) == Some(&b':'));
        let line = line[..fields.map_or(line.len(), |(at, _)| at)].split('\t').next().unwrap_or_default();
        let slash = line.match_indices('/').find(|&(at, _)| at > 0 && !line[..at].ends_with('\\'));
        let (stem, flags) = slash.map_or((line, ""), |(at, _)| (&line[..at], &line[at + 1..]));
        let stem = if stem.contains('\\') { stem.trim().replace("\\/", "/").into() } else { stem.trim().into() };
        (number, stem, flags.split_ascii_whitespace().next().unwrap_or_default())
    })
}

impl Dictionary {
    pub fn read(text: &Text, file: &AffixFile, spelling: &Spelling, budget: &Budget) -> Result<Self, PuzzleError> {
        let mut affixes = Affixes::read(file, spelling, budget)?;
        let (mut stems, mut flags, mut reservation) =
            (Strings::default(), BudgetedVec::default(), Reservation::default());
        for (line, stem, own) in entries(text, budget) {
            let number = affixes.flags.number(&file.encoding.encode(own).0);
            flags.push(number.map_err(|fault| PuzzleError::from(fault).at_line(&text.name, line))?, budget)?;
            stems.push(&affixes.inner(&stem), budget)?;
            reservation.cover(affixes.flags.bytes, budget)?;
        }
        budget.check()?;
        if flags.is_empty() {
            refuse!("{} holds no words", text.name);
        }
        Ok(Self { affixes, stems, flags, _reservation: reservation })
    }

    /// Hands `take` the stems that are words as they stand.
    pub fn each_bare_stem(&self, budget: &Budget, take: &mut Take) -> Result<(), Stop> {
        let forbidden = self.stems().filter(|(_, flags)| flags.is_forbidden).map(|(stem, _)| stem);
        let _room = Reservation::new(forbidden.clone().count() * 64, budget)?;
        // Of a stem that is listed twice, the first entry says whether it is forbidden.
        let mut first_says = HashMap::<_, _, ahash::RandomState>::from_iter(forbidden.map(|stem| (stem, None)));
        for (stem, flags) in budget.limit(self.stems()) {
            let first = first_says.get_mut(stem).map(|first| *first.get_or_insert(flags.is_forbidden));
            let is_forbidden = flags.is_forbidden || first == Some(true);
            if !(is_forbidden || flags.needs_affix || flags.is_only_in_compounds) {
                self.spell(stem, take)?;
            }
        }
        budget.check()
    }

    fn stems(&self) -> impl Iterator<Item = (&str, &Flags)> + Clone {
        self.stems.iter().zip(self.flags.iter().map(|&number| &self.affixes.flags.sets[number as usize]))
    }

    /// Hands `take` a form as people write it, unless nothing that they write leads to it.
    #[inline]
    fn spell(&self, form: &str, take: &mut Take) -> Result<(), Stop> {
        let form = if self.affixes.is_backward { self.affixes.inner(form) } else { form.into() };
        let word = self.affixes.output.apply(&form);
        if self.affixes.input.apply(&word) == form && !self.affixes.splits(&word) { take(&word) } else { Ok(()) }
    }
}

impl Forms for Dictionary {
    fn each(&self, most_letters: usize, budget: &Budget, take: &mut Take) -> Result<(), Stop> {
        let mut maker = FormMaker::new(&self.affixes, most_letters, budget);
        let mut forbidden = FormSet::default();
        let mut forbid = |form: &str| forbidden.insert(form, budget);
        for (stem, flags) in self.stems().filter(|(_, flags)| flags.is_forbidden) {
            forbid(stem).and_then(|()| maker.each_form(stem, flags, &mut forbid))?;
        }
        let mut spell = |form: &str| if forbidden.contains(form) { Ok(()) } else { self.spell(form, take) };
        let mut stems = self.stems().filter(|(_, flags)| !flags.is_forbidden && !flags.is_only_in_compounds);
        stems.try_for_each(|(stem, flags)| maker.each_form(stem, flags, &mut spell))
    }
}
