//! A lock's states and moves as text.

use super::space::Lock;
use super::symbols::Symbols;
use crate::data::{PuzzleError, counted, push_number, quoted, refuse};
use crate::puzzles::notation::Notation;
#[cfg(feature = "puzzles")]
use crate::puzzles::pattern::Pattern;
#[cfg(feature = "puzzles")]
use crate::{Budget, StateSet};
use crate::{Fingerprint, Fingerprinted, State};

impl<S: State> Notation for Lock<S> {
    fn parse(&self, text: &str) -> Result<Option<S>, PuzzleError> {
        match &self.symbols {
            Some(symbols) => self
                .parse_symbols(text, symbols)
                .or_else(|_| self.parse_symbols(&symbols.tidy(text), symbols))
                .map(Some),
            None => self.parse_numbers(text).map(Some),
        }
    }

    fn write(&self, state: S, out: &mut String) {
        let needs_dashes = self.symbols.is_none() && self.needs_dashes();
        for (wheel, position) in self.dials.dials.layout.positions(state).enumerate() {
            self.write_wheel(wheel, position, needs_dashes, out);
        }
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
        let needs_dashes = self.needs_dashes();
        pattern
            .over_dials(
                &self.dials,
                |wheel, position, out| self.write_wheel(wheel, position, needs_dashes, out),
                budget,
            )
            .map(Some)
    }
}

impl<S: State> Lock<S> {
    #[inline]
    fn write_wheel(&self, wheel: usize, position: u32, needs_dashes: bool, out: &mut String) {
        match &self.symbols {
            Some(symbols) => out.push(symbols.wheel(wheel).symbols[position as usize]),
            None => {
                out.extend((needs_dashes && wheel > 0).then_some('-'));
                push_number(out, position.into());
            }
        }
    }

    /// Does some position take more than one digit?
    fn needs_dashes(&self) -> bool {
        self.dials.sizes().iter().any(|&size| size > 10)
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

    fn parse_numbers(&self, text: &str) -> Result<S, PuzzleError> {
        let numbers: Vec<&str> =
            if self.needs_dashes() { text.split('-').collect() } else { text.matches(|_| true).collect() };
        self.check_wheels(text, numbers.len())?;
        let mut positions = Vec::new();
        for (wheel, (number, &size)) in (1..).zip(numbers.into_iter().zip(self.dials.sizes())) {
            match number.parse() {
                Ok(position) if position < size => positions.push(position),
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
        let wheels = self
            .symbols
            .iter()
            .flat_map(|symbols| (0..self.dials.dials.sizes().len()).map(|wheel| symbols.wheel(wheel)));
        self.dials.fingerprint().and("lock").and_texts(wheels.map(|wheel| String::from_iter(&wheel.symbols)))
    }
}
