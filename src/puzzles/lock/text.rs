//! A lock's states as text: one symbol a wheel.

use std::sync::Arc;

use super::{Lock, Turn};
use crate::formats::{PuzzleError, TextList, counted, push_number, quoted, refuse};
use crate::puzzles::family::{Ends, Family, SpaceKey};
use crate::puzzles::rules::{AnyRules, Moves, Rules, narrowest};
use crate::search::bfs::{Bfs, Problem};
use crate::search::solve::{Plan, Solved};
use crate::space::bits::bits_for;
use crate::{Budget, State};

const MAX_WHEELS: usize = 1024;
const MAX_SYMBOLS: usize = 4096;

/// All the locks with these symbols.
#[derive(Clone)]
pub(crate) struct Locks {
    /// One for all wheels, or one for each.
    dials: Arc<[Dial]>,
    turn: Turn,
}

struct Dial {
    symbols: Vec<char>,
    /// The position of each ASCII symbol, since a file may hold millions of them.
    ascii: [Option<u16>; 128],
}

impl Dial {
    fn new(text: &str) -> Result<Self, String> {
        let symbols: Vec<char> = text.chars().collect();
        if symbols.is_empty() || symbols.len() > MAX_SYMBOLS {
            refuse!("--symbols takes 1 to {MAX_SYMBOLS} symbols, not {}", symbols.len());
        }
        let mut ascii = [None; 128];
        for (position, &symbol) in symbols.iter().enumerate() {
            if symbol.is_whitespace() || symbol.is_control() {
                refuse!(
                    "--symbols {} holds a space or a control character; write the symbols side by side",
                    quoted(text)
                );
            } else if symbols[..position].contains(&symbol) {
                refuse!("--symbols {} has '{symbol}' twice", quoted(text));
            } else if let Some(place) = ascii.get_mut(symbol as usize) {
                *place = Some(position as u16);
            }
        }
        Ok(Self { symbols, ascii })
    }

    #[inline]
    fn position(&self, symbol: char) -> Option<u32> {
        match self.ascii.get(symbol as usize) {
            Some(position) => position.map(u32::from),
            None => self.symbols.iter().position(|&own| own == symbol).map(|position| position as u32),
        }
    }
}

impl Locks {
    pub fn new(symbols: &TextList, turn: Turn) -> Result<Self, String> {
        if symbols.iter().nth(MAX_WHEELS).is_some() {
            refuse!("--symbols is given more than {MAX_WHEELS} times, which is the limit on wheels");
        }
        let decimal = symbols.is_empty().then_some("0123456789");
        let dials = symbols.iter().chain(decimal).map(Dial::new).collect::<Result<_, _>>()?;
        Ok(Self { dials, turn })
    }

    #[inline]
    fn dial(&self, wheel: usize) -> &Dial {
        self.dials.get(wheel).unwrap_or(&self.dials[0])
    }
}

impl Family for Locks {
    fn key(&self, ends: Ends, _: &Budget) -> Result<SpaceKey, PuzzleError> {
        Ok(SpaceKey::of((ends.first().chars().count(), 0, String::new())))
    }

    fn build_space(&self, ends: Ends, _: &Budget) -> Result<AnyRules, PuzzleError> {
        let (start, wheels) = (quoted(ends.first()), ends.first().chars().count());
        if wheels == 0 || wheels > MAX_WHEELS {
            refuse!("a lock has 1 to {MAX_WHEELS} wheels, but {start} has {wheels}");
        } else if self.dials.len() != 1 && self.dials.len() != wheels {
            let (wheels, dials) = (counted(wheels, "wheel", "wheels"), self.dials.len());
            refuse!("{start} has {wheels}, but --symbols is given {dials} times; give it once, or once for each wheel");
        }
        let sizes: Vec<u32> = (0..wheels).map(|wheel| self.dial(wheel).symbols.len() as u32).collect();
        let bits: u32 = sizes.iter().copied().map(bits_for).sum();
        Ok(narrowest!(bits, S => Labelled {
            lock: Lock::<S>::new(&sizes, self.turn).expect("the state type was chosen to fit"),
            locks: self.clone(),
        }))
    }
}

/// A lock with its symbols.
struct Labelled<S> {
    lock: Lock<S>,
    locks: Locks,
}

impl<S: State> Rules<S> for Labelled<S> {
    fn moves(&self) -> Moves<'_, S> {
        (&self.lock, Some(&self.lock))
    }

    fn parse(&self, text: &str) -> Result<Option<S>, String> {
        let (wheels, given) = (self.lock.sizes.len(), text.chars().count());
        if given != wheels {
            refuse!("{} has {}, but the lock has {wheels}", quoted(text), counted(given, "wheel", "wheels"));
        }
        let mut stray = None;
        let state = self.lock.pack(text.chars().enumerate().map_while(|(wheel, symbol)| {
            self.locks.dial(wheel).position(symbol).ok_or_else(|| stray = Some((wheel, symbol))).ok()
        }));
        if let Some((wheel, symbol)) = stray {
            let symbols = quoted(&String::from_iter(&self.locks.dial(wheel).symbols));
            let symbol = quoted(&symbol.to_string());
            refuse!("{} has {symbol} on wheel {}, whose symbols are {symbols}", quoted(text), wheel + 1);
        }
        Ok(Some(state))
    }

    fn write(&self, state: S, out: &mut String) {
        self.lock.each_wheel(state, |wheel, position| out.push(self.locks.dial(wheel).symbols[position as usize]));
    }

    fn write_move(&self, from: S, to: S, out: &mut String) {
        let (from, to) = (self.lock.wheels(from), self.lock.wheels(to));
        let wheel = from.iter().zip(&to).position(|(from, to)| from != to).expect("a move turns a wheel");
        push_number(out, wheel as u64 + 1);
        out.push(if (from[wheel] + 1) % self.lock.sizes[wheel] == to[wheel] { '+' } else { '-' });
    }

    fn solve(&self, bfs: &mut Bfs<S>, problem: Problem<S>, budget: &Budget) -> Solved {
        bfs.solve(problem, Plan::Guided(&self.lock), None, budget)
    }
}
