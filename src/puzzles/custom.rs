//! A user's own space as a puzzle whose states are written as decimal numbers.

use std::sync::Arc;

use super::family::{Ends, Family};
use super::rules::{AnyRules, Moves, Rules, erased};
use crate::Budget;
use crate::formats::{PuzzleError, push_number, quoted, refuse};
use crate::store::moves::{Predecessors, Successors};

#[derive(Clone)]
pub(crate) struct Custom {
    pub successors: Arc<dyn Successors<u64> + Send>,
    pub predecessors: Option<Arc<dyn Predecessors<u64> + Send>>,
}

impl Family for Custom {
    fn build_space(&self, _: Ends, _: &Budget) -> Result<AnyRules, PuzzleError> {
        Ok(erased(self.clone()))
    }
}

impl Rules<u64> for Custom {
    fn moves(&self) -> Moves<'_, u64> {
        (&*self.successors, self.predecessors.as_deref().map(|predecessors| predecessors as _))
    }

    fn parse(&self, text: &str) -> Result<Option<u64>, String> {
        match (text.trim().parse(), self.successors.properties().bound) {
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
