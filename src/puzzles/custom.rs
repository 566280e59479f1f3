//! A user's own space as a puzzle whose states are written as decimal numbers.

use std::sync::Arc;

use super::rules::{AnyRules, Ends, Family, Moves, Rules, erased};
use crate::engine::graph::{Ahead, Behind};
use crate::engine::watch::Watch;
use crate::text::{Failure, push_number, quoted, refuse};

#[derive(Clone)]
pub(crate) struct Custom {
    pub ahead: Arc<dyn Ahead<u64> + Send>,
    pub behind: Option<Arc<dyn Behind<u64> + Send>>,
}

impl Family for Custom {
    fn pose(&self, _: Ends, _: &Watch) -> Result<AnyRules, Failure> {
        Ok(erased(self.clone()))
    }
}

impl Rules<u64> for Custom {
    fn moves(&self) -> Moves<'_, u64> {
        (&*self.ahead, self.behind.as_deref().map(|behind| behind as _))
    }

    fn parse(&self, text: &str) -> Result<Option<u64>, String> {
        match (text.trim().parse(), self.ahead.promises().bound) {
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
