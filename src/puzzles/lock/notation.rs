//! A lock's states and moves as text.

use super::space::Lock;
use super::symbols::Symbols;
use crate::State;
use crate::formats::{PuzzleError, counted, push_number, quoted, refuse};
use crate::puzzles::notation::Notation;

impl<S: State> Notation for Lock<S> {
    fn parse(&self, text: &str) -> Result<Option<S>, PuzzleError> {
        match &self.symbols {
            Some(symbols) => self.parse_symbols(text, symbols).map(Some),
            None => self.parse_numbers(text).map(Some),
        }
    }

    fn write(&self, state: S, out: &mut String) {
        if let Some(symbols) = &self.symbols {
            return self.each_wheel(state, |wheel, position| out.push(symbols.wheel(wheel).symbols[position as usize]));
        }
        let needs_dashes = self.needs_dashes();
        self.each_wheel(state, |wheel, position| {
            if needs_dashes && wheel > 0 {
                out.push('-');
            }
            push_number(out, position.into());
        });
    }

    fn write_move(&self, from: S, to: S, out: &mut String) {
        let (from, to) = (self.wheels(from), self.wheels(to));
        let wheel = from.iter().zip(&to).position(|(from, to)| from != to).expect("a move turns a wheel");
        push_number(out, wheel as u64 + 1);
        out.push(if (from[wheel] + 1) % self.sizes[wheel] == to[wheel] { '+' } else { '-' });
    }
}

impl<S: State> Lock<S> {
    /// Does some position take more than one digit?
    fn needs_dashes(&self) -> bool {
        self.sizes.iter().any(|&size| size > 10)
    }

    fn parse_symbols(&self, text: &str, symbols: &Symbols) -> Result<S, PuzzleError> {
        self.check_wheels(text, text.chars().count())?;
        let mut stray = None;
        let state = self.pack(text.chars().enumerate().map_while(|(wheel, symbol)| {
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
        for (wheel, (number, &size)) in (1..).zip(numbers.into_iter().zip(&self.sizes)) {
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
        if given != self.sizes.len() {
            refuse!(
                "{} has {}, but the lock has {}",
                quoted(text),
                counted(given, "wheel", "wheels"),
                self.sizes.len()
            );
        }
        Ok(())
    }
}
