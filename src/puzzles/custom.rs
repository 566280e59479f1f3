//! A user's own space as a puzzle whose states are written as decimal numbers.

use super::erased::{AnyPuzzle, AnySearch, AnyWidth, Dead, Keeping, erased, prepare};
use super::family::{Ends, Family};
use super::pattern::Pattern;
use crate::data::{PuzzleError, push_number, quoted, refuse};
use crate::{Budget, Search, Space, StateSet, Stop};

pub(crate) struct Custom<P: Space + 'static>(Search<'static, P>);

impl<P: Space + 'static> Custom<P> {
    pub fn new(search: Search<'static, P>) -> Self {
        Self(search.bidirectional_if_possible())
    }
}

impl<P: Space<State = u64> + 'static> Family for Custom<P> {
    fn build_space(&self, _: Ends, _: &Budget) -> Result<AnyWidth, PuzzleError> {
        Ok(erased(Self(self.0.clone())))
    }
}

impl<P: Space<State = u64> + 'static> AnyPuzzle<u64> for Custom<P> {
    fn matching(&self, pattern: &Pattern, _: &Budget) -> Result<StateSet<u64>, PuzzleError> {
        let pattern = pattern.clone();
        Ok(StateSet::from_fn(move |state| pattern.matches_written(|out| push_number(out, state))))
    }

    fn search(&self, dead: Dead<u64>, keeping: &Keeping, budget: &Budget) -> Result<Box<dyn AnySearch<u64>>, Stop> {
        prepare(self.0.clone(), dead, keeping.caching, budget)
    }

    fn parse(&self, text: &str) -> Result<Option<u64>, PuzzleError> {
        match (text.trim().parse(), self.0.space().bound()) {
            (Ok(state), Some(bound)) if state >= bound => refuse!("state {state} is not below the bound {bound}"),
            (Ok(state), _) => Ok(Some(state)),
            (Err(_), _) => refuse!("{} is not a state: states are whole numbers below 2^64", quoted(text)),
        }
    }

    fn write(&self, state: u64, out: &mut String) {
        push_number(out, state);
    }

    fn write_move(&self, _: u64, to: u64, out: &mut String) {
        self.write(to, out);
    }
}
