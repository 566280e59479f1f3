//! A lock's states and moves as text.

use super::space::{Lock, Spelling};
use super::symbols::Symbols;
use crate::data::{PuzzleError, counted, push_number, quoted, refuse, states};
use crate::puzzles::notation::Notation;
#[cfg(feature = "puzzles")]
use crate::puzzles::pattern::Pattern;
#[cfg(feature = "puzzles")]
use crate::{Budget, StateSet};
use crate::{Fingerprint, Fingerprinted, State};

impl<S: State> Notation for Lock<S> {
    fn parse(&self, text: &str) -> Result<Option<S>, PuzzleError> {
        match &self.spelling {
            Spelling::Symbols(symbols) => self
                .parse_symbols(text, symbols)
                .or_else(|_| self.parse_symbols(&symbols.tidy(text), symbols))
                .map(Some),
            Spelling::Numbers(separator) => self.parse_numbers(text, separator.is_some()).map(Some),
        }
    }

    fn write(&self, state: S, out: &mut String) {
        for (wheel, position) in self.dials.dials.layout.positions(state).enumerate() {
            self.write_wheel(wheel, position, out);
        }
    }

    fn write_part(&self, wheel: usize, position: u32, out: &mut String) -> bool {
        let exists = self.dials.sizes().get(wheel).is_some_and(|&size| position < size);
        exists.then(|| self.write_wheel(wheel, position, out)).is_some()
    }

    fn write_move(&self, from: S, to: S, out: &mut String) {
        let steps = &self.dials.dials.move_between(from, to).expect("a move leads there").steps;
        for (number, run) in steps.chunk_by(|a, b| (a.dial + 1, a.by()) == (b.dial, b.by())).enumerate() {
            out.extend((number > 0).then_some(','));
            push_number(out, run[0].dial as u64 + 1);
            if let [_, .., last] = run {
                out.push_str("..");
                push_number(out, last.dial as u64 + 1);
            }
            out.push(if run[0].by() > 0 { '+' } else { '-' });
            if run[0].by().abs() > 1 {
                push_number(out, run[0].by().unsigned_abs());
            }
        }
    }

    #[cfg(feature = "puzzles")]
    fn compile(&self, pattern: &Pattern, budget: &Budget) -> Result<Option<StateSet<S>>, PuzzleError> {
        pattern.over_dials(&self.dials, |wheel, position, out| self.write_wheel(wheel, position, out), budget).map(Some)
    }
}

impl<S: State> Lock<S> {
    #[inline]
    fn write_wheel(&self, wheel: usize, position: u32, out: &mut String) {
        match &self.spelling {
            Spelling::Symbols(symbols) => out.push(symbols.wheel(wheel).symbols[position as usize]),
            Spelling::Numbers(separator) => {
                out.extend(separator.filter(|_| wheel > 0));
                push_number(out, position.into());
            }
        }
    }

    fn parse_symbols(&self, text: &str, symbols: &Symbols) -> Result<S, PuzzleError> {
        self.check_wheels(text, text.chars().count())?;
        let mut stray = None;
        let state = self.dials.dials.layout.pack(text.chars().enumerate().map_while(|(wheel, symbol)| {
            symbols.wheel(wheel).position(symbol).ok_or_else(|| stray = Some((wheel, symbol))).ok()
        }));
        if let Some((wheel, symbol)) = stray {
            let (symbol, own) =
                (quoted(&symbol.to_string()), quoted(&String::from_iter(&symbols.wheel(wheel).symbols)));
            refuse!("{} has {symbol} on wheel {}, whose symbols are {own}", quoted(text), wheel + 1);
        }
        Ok(state)
    }

    fn parse_numbers(&self, text: &str, are_separated: bool) -> Result<S, PuzzleError> {
        let numbers = if are_separated { numbers(text) } else { text.matches(|_| true).collect() };
        self.check_wheels(text, numbers.len())?;
        let mut positions = Vec::new();
        for (wheel, (number, &size)) in (1..).zip(numbers.into_iter().zip(self.dials.sizes())) {
            match number.parse() {
                // In `0012`, the zeros show that the separators are missing.
                Ok(position) if position < size && number.len() <= 2.max(size.ilog10() as usize + 1) => {
                    positions.push(position)
                }
                _ => refuse!(
                    "{} has {} on wheel {wheel}, which goes from 0 to {}",
                    quoted(text),
                    quoted(number),
                    size - 1
                ),
            }
        }
        Ok(self.state(&positions))
    }

    fn check_wheels(&self, text: &str, given: usize) -> Result<(), PuzzleError> {
        if given != self.dials.sizes().len() {
            refuse!(
                "{} has {}, but the lock has {}",
                quoted(text),
                counted(given, "wheel", "wheels"),
                self.dials.sizes().len()
            );
        }
        Ok(())
    }
}

impl<S: State> Fingerprinted for Lock<S> {
    fn fingerprint(&self) -> Fingerprint {
        let wheels = 0..self.dials.sizes().len();
        let texts = match &self.spelling {
            Spelling::Symbols(symbols) => {
                wheels.map(|wheel| String::from_iter(&symbols.wheel(wheel).symbols)).collect()
            }
            Spelling::Numbers(Some(',')) => vec!["with commas".to_owned()],
            Spelling::Numbers(_) => Vec::new(),
        };
        self.dials.fingerprint().and("lock").and_texts(texts)
    }
}

/// The numbers of a state, whatever stands between them.
pub(super) fn numbers(text: &str) -> Vec<&str> {
    let cells = states::cells(text, |_| false).filter(|cells| cells.len() > 1 || !text.contains('-'));
    cells.unwrap_or_else(|| text.split(['-', ',']).collect())
}
