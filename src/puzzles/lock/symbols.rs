//! The symbols on a lock's wheels.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use crate::data::{quoted, refuse, states};

pub(super) const MAX_WHEELS: usize = 1024;
const MAX_SYMBOLS: usize = 4096;

/// One list of symbols for all wheels, or one for each.
#[derive(Clone, Debug)]
pub(super) struct Symbols(Arc<[Wheel]>);

impl Symbols {
    /// Takes each text as a list of symbols. `name` is what messages call such a text.
    pub fn new(texts: impl IntoIterator<Item = impl AsRef<str>>, name: &str) -> Result<Self, String> {
        let texts: Vec<_> = texts.into_iter().take(MAX_WHEELS + 1).collect();
        if texts.is_empty() || texts.len() > MAX_WHEELS {
            refuse!("a lock has 1 to {MAX_WHEELS} wheels");
        }
        texts.iter().map(|text| Wheel::new(text.as_ref(), name)).collect::<Result<_, _>>().map(Self)
    }

    /// How many lists there are.
    pub fn lists(&self) -> usize {
        self.0.len()
    }

    #[inline]
    pub fn wheel(&self, wheel: usize) -> &Wheel {
        self.0.get(wheel).unwrap_or(&self.0[0])
    }

    /// A state with its symbols side by side, if it was typed with spaces, hyphens, commas or brackets between them.
    pub fn tidy<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let is_symbol = |c: char| self.0.iter().any(|wheel| wheel.position(c).is_some());
        let cells =
            (!text.chars().all(|c| c.is_ascii_alphanumeric() || is_symbol(c))).then(|| states::cells(text, is_symbol));
        match cells.flatten() {
            Some(cells)
                if cells.len() == 1 || cells.len() > 1 && cells.iter().all(|cell| cell.chars().count() == 1) =>
            {
                cells.concat().into()
            }
            _ => text.into(),
        }
    }

    /// The number of symbols on each of so many `wheels`.
    pub fn sizes(&self, wheels: usize) -> impl Iterator<Item = u32> {
        (0..wheels).map(|wheel| self.wheel(wheel).symbols.len() as u32)
    }
}

/// The symbols of one wheel, in order.
pub(super) struct Wheel {
    pub symbols: Vec<char>,
    /// The position of each ASCII symbol. A file of dead states may need millions of look-ups.
    ascii: [Option<u16>; 128],
}

impl Wheel {
    fn new(text: &str, name: &str) -> Result<Self, String> {
        let symbols: Vec<char> = text.chars().collect();
        if symbols.is_empty() || symbols.len() > MAX_SYMBOLS {
            refuse!("{name} takes 1 to {MAX_SYMBOLS} symbols, not {}", symbols.len());
        }
        let mut ascii = [None; 128];
        for (position, &symbol) in symbols.iter().enumerate() {
            if symbol.is_whitespace() || symbol.is_control() {
                refuse!("{name} {} holds a space or a control character; write the symbols side by side", quoted(text));
            } else if symbols[..position].contains(&symbol) {
                refuse!("{name} {} has '{symbol}' twice", quoted(text));
            } else if let Some(place) = ascii.get_mut(symbol as usize) {
                *place = Some(position as u16);
            }
        }
        Ok(Self { symbols, ascii })
    }

    #[inline]
    pub fn position(&self, symbol: char) -> Option<u32> {
        match self.ascii.get(symbol as usize) {
            Some(position) => position.map(u32::from),
            None => self.symbols.iter().position(|&own| own == symbol).map(|position| position as u32),
        }
    }
}

impl fmt::Debug for Wheel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        String::from_iter(&self.symbols).fmt(f)
    }
}
