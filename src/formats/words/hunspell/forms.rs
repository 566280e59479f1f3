//! Makes the forms of a stem: up to two suffixes, and then perhaps a prefix.
//!
//! An affix is tried only if the word can still come out short enough, so short words are quick to make even in a
//! language with billions of forms.

use super::affixes::{Affix, Affixes, Group};
use super::flags::Flags;
use crate::data::words::{Take, is_word};
use crate::{Budget, Stop};

pub(super) struct FormMaker<'a> {
    affixes: &'a Affixes,
    /// The most [size](Affixes::size) that a form may have, and that it may have before its prefix.
    most: isize,
    most_before_prefix: isize,
    /// For each set of flags, the most that a suffix which it allows takes off a word.
    shrinkage: Vec<isize>,
    /// For each class, the least that one of its suffixes and any second one add.
    least_growth: Vec<isize>,
    /// For each class, whether some affix is all letters. No word begins with another prefix, such as `l'`.
    has_letters: Vec<bool>,
    /// The classes of prefixes that allow suffixes of their own.
    has_suffixes: Vec<bool>,
    buffers: [String; 3],
    budget: &'a Budget<'a>,
    steps: usize,
}

/// A stem with its suffixes so far.
#[derive(Clone, Copy)]
struct Form<'a, 't> {
    text: &'t str,
    size: isize,
    /// The flags of the stem, and of each suffix.
    stem: &'a Flags,
    suffixes: [Option<&'a Flags>; 2],
    /// May a prefix go with these suffixes?
    crosses: bool,
    /// The class of the first suffix, if the stem does not allow it, so that a prefix must.
    owed: Option<usize>,
}

impl<'a> FormMaker<'a> {
    pub fn new(affixes: &'a Affixes, most_letters: usize, budget: &'a Budget<'a>) -> Self {
        let (classes, sets) = (&affixes.classes, &affixes.flags.sets);
        let shrinkage_of = |own: &[usize]| own.iter().map(|&class| -classes[class].least_growth).fold(0, isize::max);
        let shrinkage = Vec::from_iter(sets.iter().map(|flags| shrinkage_of(&flags.suffixes)));
        let members = || classes.iter().map(|class| class.groups.iter().flat_map(|group| &group.affixes));
        let growth = |affix: &Affix| affix.growth - shrinkage[affix.flags as usize];
        let is_letters = |affix: &Affix| affix.text.is_empty() || is_word(&affix.text);
        let allows_suffix = |affix: &Affix| is_letters(affix) && !sets[affix.flags as usize].suffixes.is_empty();
        let most = most_letters as isize;
        Self {
            affixes,
            most,
            most_before_prefix: most + sets.iter().map(|flags| shrinkage_of(&flags.prefixes)).fold(0, isize::max),
            least_growth: members().map(|own| own.map(growth).min().unwrap_or(0)).collect(),
            has_letters: members().map(|mut own| own.any(is_letters)).collect(),
            has_suffixes: members().map(|mut own| own.any(allows_suffix)).collect(),
            shrinkage,
            buffers: Default::default(),
            budget,
            steps: 0,
        }
    }

    /// Hands `take` the forms that have an affix.
    pub fn each_form(&mut self, text: &str, stem: &'a Flags, take: &mut Take) -> Result<(), Stop> {
        self.step()?;
        if stem.prefixes.is_empty() && stem.suffixes.is_empty() {
            return Ok(());
        }
        let form = Form { text, size: self.affixes.size(text), stem, suffixes: [None; 2], crosses: true, owed: None };
        self.add_prefixes(form, take)?;
        stem.suffixes.iter().try_for_each(|&class| self.add_suffixes(form, class, take))?;

        let prefixes = stem.prefixes.iter().filter(|&&class| self.has_suffixes[class]);
        let prefixes = prefixes.flat_map(|&class| &self.affixes.classes[class].groups).flat_map(|group| &group.affixes);
        let mut owed = Vec::from_iter(prefixes.flat_map(|prefix| &self.flags(prefix).suffixes));
        owed.retain(|class| !stem.suffixes.contains(class));
        owed.sort_unstable();
        owed.dedup();
        owed.into_iter().try_for_each(|&class| self.add_suffixes(Form { owed: Some(class), ..form }, class, take))
    }

    fn add_suffixes(&mut self, base: Form<'a, '_>, class: usize, take: &mut Take) -> Result<(), Stop> {
        if base.size + self.least_growth[class] > self.most_before_prefix {
            return Ok(());
        }
        let depth = usize::from(base.suffixes[0].is_some());
        let mut text = std::mem::take(&mut self.buffers[depth]);
        for Group { strip, condition, crosses, affixes } in &self.affixes.classes[class].groups {
            self.step()?;
            let kept = condition.ends(base.text).then(|| base.text.strip_suffix(&**strip)).flatten();
            let Some(kept) = kept.filter(|kept| self.affixes.may_strip_all || !kept.is_empty()) else { continue };
            for suffix in affixes {
                let (flags, size) = (self.flags(suffix), base.size + suffix.growth);
                if flags.is_only_in_compounds || size - self.shrinkage[suffix.flags as usize] > self.most_before_prefix
                {
                    continue;
                }
                self.step()?;
                text.clear();
                text.extend([kept, &suffix.text]);
                let mut form = Form { text: &text, size, crosses: base.crosses && *crosses, ..base };
                form.suffixes[depth] = Some(flags);
                if size <= self.most && form.owed.is_none() && !form.needs_affix() && !form.has_circumfix() {
                    take(&text)?;
                }
                self.add_prefixes(form, take)?;
                for &next in flags.suffixes.iter().filter(|_| depth == 0) {
                    self.add_suffixes(form, next, take)?;
                }
            }
        }
        self.buffers[depth] = text;
        Ok(())
    }

    #[inline]
    fn add_prefixes(&mut self, form: Form<'a, '_>, take: &mut Take) -> Result<(), Stop> {
        let has_suffix = form.suffixes[0].is_some();
        let allowed = form.suffixes.iter().flatten().chain([&form.stem]).flat_map(|flags| &flags.prefixes);
        for &class in allowed.filter(|_| form.crosses) {
            if !self.has_letters[class] || form.size + self.affixes.classes[class].least_growth > self.most {
                continue;
            }
            for Group { strip, condition, crosses, affixes } in &self.affixes.classes[class].groups {
                self.step()?;
                let fits = (*crosses || !has_suffix) && condition.begins(form.text);
                let kept = fits.then(|| form.text.strip_prefix(&**strip)).flatten();
                let Some(kept) = kept.filter(|kept| self.affixes.may_strip_all || !kept.is_empty()) else { continue };
                for prefix in affixes {
                    if form.size + prefix.growth <= self.most && form.is_word_with(self.flags(prefix)) {
                        self.step()?;
                        self.buffers[2].clear();
                        self.buffers[2].extend([&prefix.text, kept]);
                        take(&self.buffers[2])?;
                    }
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn flags(&self, affix: &Affix) -> &'a Flags {
        &self.affixes.flags.sets[affix.flags as usize]
    }

    #[inline]
    fn step(&mut self) -> Result<(), Stop> {
        self.steps += 1;
        self.budget.check_at(self.steps)
    }
}

impl Form<'_, '_> {
    /// Does it lack a suffix that can end a word?
    #[inline]
    fn needs_affix(&self) -> bool {
        self.suffixes.iter().flatten().all(|flags| flags.needs_affix)
    }

    #[inline]
    fn has_circumfix(&self) -> bool {
        self.suffixes.iter().flatten().any(|flags| flags.is_circumfix)
    }

    #[inline]
    fn is_word_with(&self, prefix: &Flags) -> bool {
        !(prefix.is_only_in_compounds || prefix.needs_affix && self.needs_affix())
            && prefix.is_circumfix == self.has_circumfix()
            && self.owed.is_none_or(|class| prefix.suffixes.contains(&class))
    }
}
