//! The locks that a request can ask about. The first start of a question sets the number of wheels.

use super::mechanism::{Mechanism, Turn};
use super::notation::numbers;
use super::space::{Lock, Spelling};
use super::symbols::{MAX_WHEELS, Symbols};
use crate::Budget;
use crate::data::{PuzzleError, Weights, counted, grouped, quoted, refuse};
use crate::puzzles::erased::{AnyWidth, Built, narrowest};
use crate::puzzles::family::{Ends, Family, SpaceKey};
use crate::space::bits::bits_for;
use crate::space::state::PackedBits;

/// All the locks with these wheels.
pub(super) struct Locks {
    pub wheels: Wheels,
    pub turn: Turn,
    pub mechanism: Mechanism,
    pub weights: Option<Weights>,
}

/// One list of symbols or one size for all wheels, or one for each.
pub(super) enum Wheels {
    Symbols(Symbols),
    Sizes(Vec<u32>),
}

impl Wheels {
    /// How many wheels a state has.
    fn count(&self, text: &str) -> usize {
        match self {
            Self::Symbols(symbols) => symbols.tidy(text).chars().count(),
            Self::Sizes(_) => numbers(text).len(),
        }
    }

    /// The size of each wheel of a state.
    fn sizes(&self, text: &str) -> Result<Vec<u32>, String> {
        let (start, wheels) = (quoted(text), self.count(text));
        let given = counted(wheels, "wheel", "wheels");
        match self {
            _ if wheels == 0 || wheels > MAX_WHEELS => {
                refuse!("a lock has 1 to {MAX_WHEELS} wheels, but {start} has {wheels}")
            }
            Self::Symbols(symbols) if [1, wheels].contains(&symbols.lists()) => Ok(symbols.sizes(wheels).collect()),
            Self::Sizes(sizes) if [1, wheels].contains(&sizes.len()) => {
                Ok(sizes.iter().copied().cycle().take(wheels).collect())
            }
            Self::Symbols(symbols) => refuse!(
                "{start} has {given}, but {OPT_SYMBOLS} is given {} times; give it once, or once for each wheel",
                symbols.lists()
            ),
            Self::Sizes(sizes) => {
                refuse!(
                    "{start} has {given}, but {OPT_SIZES} has {} sizes; a state is numbers with commas",
                    sizes.len()
                )
            }
        }
    }
}

impl Family for Locks {
    fn key(&self, ends: Ends, _: &Budget) -> Result<SpaceKey, PuzzleError> {
        Ok(SpaceKey::of(self.wheels.count(ends.first())))
    }

    fn build_space(&self, ends: Ends, budget: &Budget) -> Result<AnyWidth, PuzzleError> {
        let sizes = self.wheels.sizes(ends.first())?;
        let bits: u32 = sizes.iter().copied().map(bits_for).sum();
        Ok(narrowest!(bits, S => {
            let Some(lock) = Lock::<S>::new(&sizes, self.turn) else {
                refuse!("a state of this lock takes {} bits, and the limit is {}", grouped(bits), grouped(S::WIDTH));
            };
            let lock = match &self.wheels {
                Wheels::Symbols(symbols) => lock.with_spelling(Spelling::Symbols(symbols.clone())),
                Wheels::Sizes(_) => lock.with_commas(),
            };
            Built::new(lock.with_moves(self.mechanism.clone(), self.weights.clone(), budget)?)
        }))
    }
}
