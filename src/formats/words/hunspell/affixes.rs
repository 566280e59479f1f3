//! The rules of an `.aff`. Those for compounds and for suggestions are not read.
//!
//! ```text
//! SFX S Y 2                 the class S has two suffixes, and each may go with a prefix
//! SFX S y ies/T [^aeiou]y   where a word ends so, strip y and add ies, after which the class T may follow
//! ```
//!
//! A word has at most one prefix and two suffixes. `COMPLEXPREFIXES` has it the other way round, and is handled by
//! writing every stem and affix backward.

use std::borrow::Cow;

use super::affix_file::AffixFile;
use super::condition::Condition;
use super::conversion::Conversion;
use super::flags::{FlagFormat, FlagReader, Meaning};
use crate::Budget;
use crate::data::words::Spelling;
use crate::data::{PuzzleError, quoted, refuse};
use crate::runtime::reservation::Reservation;

/// An affix joins only one of the last groups, so that a huge class is read in linear time.
const RECENT_GROUPS: usize = 64;

pub(super) struct Affixes {
    pub classes: Vec<Class>,
    pub flags: FlagReader,
    pub input: Conversion,
    pub output: Conversion,
    /// `FULLSTRIP`: may an affix strip a whole word?
    pub may_strip_all: bool,
    pub is_backward: bool,
    ignored: Vec<char>,
    /// `WORDCHARS`: what a word may hold besides letters.
    word_characters: Vec<char>,
    /// What `output` may merge with a neighbour, in order.
    merged: Vec<char>,
    spelling: Spelling,
    reservation: Reservation,
}

/// The affixes of one flag.
pub(super) struct Class {
    pub groups: Vec<Group>,
    /// The least `growth` of any of them.
    pub least_growth: isize,
}

/// Affixes that fit the same words.
pub(super) struct Group {
    pub strip: String,
    pub condition: Condition,
    /// May a word have both a prefix and a suffix?
    pub crosses: bool,
    pub affixes: Vec<Affix>,
}

pub(super) struct Affix {
    pub text: String,
    /// The place of its own flags among the sets.
    pub flags: u32,
    /// What it adds to a word's [size](Affixes::size), less what it strips.
    pub growth: isize,
}

impl Affixes {
    pub fn read(file: &AffixFile, spelling: &Spelling, budget: &Budget) -> Result<Self, PuzzleError> {
        let mut all = Self {
            classes: Vec::new(),
            flags: FlagReader::default(),
            input: Conversion::new([]),
            output: Conversion::new([]),
            may_strip_all: file.has_switch("FULLSTRIP"),
            is_backward: file.has_switch("COMPLEXPREFIXES"),
            ignored: Vec::new(),
            word_characters: Vec::new(),
            merged: Vec::new(),
            spelling: spelling.clone(),
            reservation: Reservation::default(),
        };
        // A line may use what a later one defines, so each of three passes reads what the next needs.
        let (mut tables, forbids_warned) = (Default::default(), file.has_switch("FORBIDWARN"));
        file.each_line(budget, |fields| Ok(all.read_setting(fields, &mut tables, file)?))?;
        all.set_conversions(tables);
        file.each_line(budget, |fields| Ok(all.read_meaning(fields, forbids_warned)?))?;
        let (mut header, mut bytes) = (None, file.len() * 4);
        file.each_line(budget, |fields| {
            bytes += all.read_affix(fields, &mut header, file)?;
            Ok(all.reservation.cover(bytes, budget)?)
        })?;
        Ok(all)
    }

    /// A stem or an affix as it is kept.
    pub fn inner<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let kept = text.chars().filter(|letter| !self.ignored.contains(letter));
        match (self.is_backward, self.ignored.is_empty()) {
            (true, _) => kept.rev().collect(),
            (false, false) => kept.collect(),
            (false, true) => text.into(),
        }
    }

    /// Does Hunspell split this word at a numeral such as the ₂ of H₂O, and so never find it in a text?
    #[inline]
    pub fn splits(&self, word: &str) -> bool {
        let is_break = |own: char| !own.is_ascii() && own.is_numeric() && !self.word_characters.contains(&own);
        !word.is_ascii() && word.contains(is_break)
    }

    /// A count that adds up over the parts of a word, and is never more than the word's letters.
    pub fn size(&self, text: &str) -> isize {
        let counts = |&own: &char| self.spelling.always_begins_letter(own) && self.merged.binary_search(&own).is_err();
        text.chars().filter(counts).count() as isize
    }

    fn read_setting(
        &mut self,
        fields: &[&[u8]],
        [input, output]: &mut [Vec<(String, String)>; 2],
        file: &AffixFile,
    ) -> Result<(), String> {
        match *fields {
            [b"FLAG", b"long", ..] => self.flags.format = FlagFormat::TwoBytes,
            [b"FLAG", b"num", ..] => self.flags.format = FlagFormat::Number,
            [b"FLAG", b"UTF-8", ..] => self.flags.format = FlagFormat::Character,
            [b"FLAG", other, ..] => refuse!("FLAG is long, num or UTF-8, not {}", quoted(&file.text(other)?)),
            [b"AF", flags, ..] => self.flags.aliases.push(flags.to_vec()),
            [b"IGNORE", letters, ..] => self.ignored.extend(file.text(letters)?.chars()),
            [b"WORDCHARS", own, ..] => self.word_characters.extend(file.text(own).unwrap_or_default().chars()),
            [name @ (b"ICONV" | b"OCONV"), from, to, ..] if !to.starts_with(b"#") => {
                let table = if name == b"ICONV" { input } else { output };
                table.push((file.text(from)?.into_owned(), file.text(to)?.into_owned()));
            }
            _ => {}
        }
        Ok(())
    }

    fn set_conversions(&mut self, [input, mut output]: [Vec<(String, String)>; 2]) {
        // People type the plain letters that `ICONV` makes into a special one, even if no `OCONV` turns that back.
        let typed = input.iter().filter(|(from, to)| from.bytes().all(|b| b.is_ascii_alphabetic()) && !to.is_ascii());
        output.splice(..0, typed.map(|(from, to)| (to.clone(), from.clone())));
        (self.input, self.output) = (Conversion::new(input), Conversion::new(output));
        let shortened = self.output.pairs().filter(|(from, to)| self.size(from) > self.size(to));
        self.merged = shortened.flat_map(|(from, _)| from.chars()).collect();
        self.merged.sort_unstable();
        // The first line `AF` is their count.
        self.flags.aliases.drain(..self.flags.aliases.len().min(1));
    }

    fn read_meaning(&mut self, fields: &[&[u8]], forbids_warned: bool) -> Result<(), String> {
        let meaning = match fields[0] {
            b"FORBIDDENWORD" => Meaning::Forbidden,
            b"WARN" if forbids_warned => Meaning::Forbidden,
            b"NEEDAFFIX" | b"PSEUDOROOT" => Meaning::NeedsAffix,
            b"ONLYINCOMPOUND" => Meaning::OnlyInCompounds,
            b"CIRCUMFIX" => Meaning::Circumfix,
            b"PFX" | b"SFX" => return self.class(fields).map(drop),
            _ => return Ok(()),
        };
        let flag = self.flags.first_flag(fields[1])?;
        self.flags.meanings(flag).push(meaning);
        Ok(())
    }

    /// The number of the class of a line `PFX` or `SFX`. It is added if it is new.
    fn class(&mut self, fields: &[&[u8]]) -> Result<usize, String> {
        let (flag, is_prefix) = (self.flags.first_flag(fields[1])?, (fields[0] == b"PFX") != self.is_backward);
        let meanings = self.flags.meanings(flag);
        let known = meanings.iter().find_map(|meaning| match (*meaning, is_prefix) {
            (Meaning::Prefixes(class), true) | (Meaning::Suffixes(class), false) => Some(class),
            _ => None,
        });
        Ok(known.unwrap_or_else(|| {
            meanings.push(if is_prefix { Meaning::Prefixes } else { Meaning::Suffixes }(self.classes.len()));
            self.classes.push(Class { groups: Vec::new(), least_growth: isize::MAX / 4 });
            self.classes.len() - 1
        }))
    }

    /// `header` has the last class that began, and whether it crosses. Returns about the bytes that the line adds.
    fn read_affix(
        &mut self,
        fields: &[&[u8]],
        header: &mut Option<(usize, bool)>,
        file: &AffixFile,
    ) -> Result<usize, String> {
        let (strip, added, condition) = match *fields {
            [b"PFX" | b"SFX", _, crosses @ (b"Y" | b"N"), count, ref rest @ ..]
                if count.iter().all(u8::is_ascii_digit) && rest.first().is_none_or(|own| own.starts_with(b"#")) =>
            {
                *header = Some((self.class(fields)?, crosses == b"Y"));
                return Ok(size_of::<Class>());
            }
            [b"PFX" | b"SFX", _, strip, added, ref rest @ ..] => (strip, added, rest.first().copied().unwrap_or(b".")),
            [b"PFX" | b"SFX", ..] => refuse!("an affix has a flag, what it strips, what it adds, and a condition"),
            _ => return Ok(0),
        };
        let class = self.class(fields)?;
        let Some((_, crosses)) = header.filter(|header| header.0 == class) else {
            refuse!("this affix does not follow a line that begins its class, such as SFX A Y 1");
        };
        let mut parts = added.splitn(2, |&byte| byte == b'/');
        let inner =
            |field| Ok::<_, String>(if field == b"0" { String::new() } else { self.inner(&file.text(field)?).into() });
        let (strip, text) = (inner(strip)?, inner(parts.next().unwrap_or_default())?);
        let mut condition = Condition::parse(&file.text(condition)?).ok_or("a condition has a [ with no ]")?;
        if self.is_backward {
            condition.reverse();
        }
        let (flags, growth) =
            (self.flags.number(parts.next().unwrap_or_default())?, self.size(&text) - self.size(&strip));

        let (Class { groups, least_growth }, affix) = (&mut self.classes[class], Affix { text, flags, growth });
        *least_growth = growth.min(*least_growth);
        let is_alike = |own: &&mut Group| own.strip == strip && own.condition == condition && own.crosses == crosses;
        match groups.iter_mut().rev().take(RECENT_GROUPS).find(is_alike) {
            Some(group) => group.affixes.push(affix),
            None => groups.push(Group { strip, condition, crosses, affixes: vec![affix] }),
        }
        Ok(512)
    }
}
