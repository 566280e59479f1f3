//! The locks that a request can ask about. The first start of a question sets the number of wheels.

use super::mechanism::{Mechanism, Turn};
use super::space::Lock;
use super::symbols::{MAX_WHEELS, Symbols};
use crate::Budget;
use crate::data::option_names::keys::OPT_SYMBOLS;
use crate::data::{PuzzleError, TextList, Weights, counted, quoted, refuse};
use crate::puzzles::erased::{AnyWidth, Built, narrowest};
use crate::puzzles::family::{Ends, Family, SpaceKey};
use crate::space::bits::bits_for;

/// All the locks with these symbols.
pub(super) struct Locks {
    symbols: Symbols,
    turn: Turn,
    mechanism: Mechanism,
    weights: Option<Weights>,
}

#[derive(Hash)]
struct LockKey {
    wheels: usize,
}

impl Locks {
    pub fn new(symbols: &TextList, turn: Turn, mechanism: Mechanism, weights: Option<Weights>) -> Result<Self, String> {
        if symbols.iter().nth(MAX_WHEELS).is_some() {
            refuse!("{OPT_SYMBOLS} is given more than {MAX_WHEELS} times, which is the limit on wheels");
        }
        let decimal = symbols.is_empty().then_some("0123456789");
        Ok(Self { symbols: Symbols::new(symbols.iter().chain(decimal), OPT_SYMBOLS)?, turn, mechanism, weights })
    }
}

impl Family for Locks {
    fn key(&self, ends: Ends, _: &Budget) -> Result<SpaceKey, PuzzleError> {
        Ok(SpaceKey::of(LockKey { wheels: self.symbols.tidy(ends.first()).chars().count() }))
    }

    fn build_space(&self, ends: Ends, budget: &Budget) -> Result<AnyWidth, PuzzleError> {
        let (start, wheels, lists) =
            (quoted(ends.first()), self.symbols.tidy(ends.first()).chars().count(), self.symbols.lists());
        if wheels == 0 || wheels > MAX_WHEELS {
            refuse!("a lock has 1 to {MAX_WHEELS} wheels, but {start} has {wheels}");
        } else if lists != 1 && lists != wheels {
            let wheels = counted(wheels, "wheel", "wheels");
            refuse!(
                "{start} has {wheels}, but {OPT_SYMBOLS} is given {lists} times; give it once, or once for each wheel"
            );
        }
        let bits: u32 = self.symbols.sizes(wheels).map(bits_for).sum();
        let symbols = self.symbols.clone();
        Ok(narrowest!(bits, S => {
            let lock = Lock::<S>::with_shared_symbols(wheels, symbols, self.turn)?;
            Built::new(lock.with_moves(self.mechanism.clone(), self.weights.clone(), budget)?)
        }))
    }
}
