//! The flags of a stem or an affix: how they are written, and what they allow.

use hashbrown::HashMap;

use crate::data::quoted;

/// The directive `FLAG`.
#[derive(Clone, Copy, Default)]
pub(super) enum FlagFormat {
    #[default]
    Byte,
    TwoBytes,
    /// With commas between them.
    Number,
    Character,
}

/// What some flags allow, and rule out.
#[derive(Default)]
pub(super) struct Flags {
    /// The numbers of classes of affixes.
    pub prefixes: Vec<usize>,
    pub suffixes: Vec<usize>,
    pub is_forbidden: bool,
    pub needs_affix: bool,
    pub is_only_in_compounds: bool,
    pub is_circumfix: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Meaning {
    Prefixes(usize),
    Suffixes(usize),
    Forbidden,
    NeedsAffix,
    OnlyInCompounds,
    Circumfix,
}

/// Reads each different text of flags once, and numbers it.
#[derive(Default)]
pub(super) struct FlagReader {
    pub format: FlagFormat,
    /// The lines `AF`. Where there are any, a stem or an affix gives the number of one, from 1.
    pub aliases: Vec<Vec<u8>>,
    meanings: HashMap<u32, Vec<Meaning>, ahash::RandomState>,
    numbers: HashMap<Vec<u8>, u32, ahash::RandomState>,
    pub sets: Vec<Flags>,
    /// About the memory that those two hold.
    pub bytes: usize,
}

impl FlagReader {
    pub fn first_flag(&self, text: &[u8]) -> Result<u32, String> {
        self.split(text).first().copied().ok_or_else(|| format!("{} is no flag", shown(text)))
    }

    pub fn meanings(&mut self, flag: u32) -> &mut Vec<Meaning> {
        self.meanings.entry(flag).or_default()
    }

    /// The place in `sets` of the flags that follow a `/`.
    pub fn number(&mut self, text: &[u8]) -> Result<u32, String> {
        if let Some(&number) = self.numbers.get(text) {
            return Ok(number);
        }
        let alias = || self.aliases.get(str::from_utf8(text).ok()?.parse::<usize>().ok()?.checked_sub(1)?);
        let written = match self.aliases.is_empty() || text.is_empty() {
            true => text,
            false => alias().ok_or_else(|| format!("{} is not the number of a line AF", shown(text)))?,
        };
        let mut flags = Flags::default();
        for meaning in self.split(written).iter().filter_map(|flag| self.meanings.get(flag)).flatten() {
            match *meaning {
                Meaning::Prefixes(class) => flags.prefixes.push(class),
                Meaning::Suffixes(class) => flags.suffixes.push(class),
                Meaning::Forbidden => flags.is_forbidden = true,
                Meaning::NeedsAffix => flags.needs_affix = true,
                Meaning::OnlyInCompounds => flags.is_only_in_compounds = true,
                Meaning::Circumfix => flags.is_circumfix = true,
            }
        }
        self.bytes += 256 + text.len() + size_of::<usize>() * (flags.prefixes.capacity() + flags.suffixes.capacity());
        self.numbers.insert(text.to_vec(), self.sets.len() as u32);
        self.sets.push(flags);
        Ok(self.sets.len() as u32 - 1)
    }

    /// What is no flag is passed over, as Hunspell does, since published dictionaries have such slips.
    fn split(&self, text: &[u8]) -> Vec<u32> {
        match self.format {
            FlagFormat::Byte => text.iter().map(|&byte| byte.into()).collect(),
            FlagFormat::TwoBytes => text.as_chunks().0.iter().map(|&pair| u16::from_be_bytes(pair).into()).collect(),
            FlagFormat::Number => String::from_utf8_lossy(text).split(',').filter_map(|n| n.parse().ok()).collect(),
            FlagFormat::Character => String::from_utf8_lossy(text).chars().map(u32::from).collect(),
        }
    }
}

fn shown(text: &[u8]) -> String {
    quoted(&String::from_utf8_lossy(text))
}
