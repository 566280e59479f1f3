//! Runs a search by cost until a limit, and puts it aside so that a later question can go on with it.
//!
//! A method borrows its question. So what is put aside is only what it owns, and the next slice lends it the rest again.

use super::bfs::Bfs;
use super::cost_problem::CostResult;
use super::outcome::Outcome;
use super::turns::{Resume, STATE};
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::space::units::Total;
use crate::store::weighted::Halt;

/// The work between two looks at the limits. It takes a few microseconds.
const QUANTUM: u64 = 64 * STATE;

/// What a method owns, between two slices.
pub(crate) type Suspended = Box<dyn std::any::Any + Send + Sync>;

/// A method that can be put aside.
pub(super) trait Suspend<S>: Resume<S, Length = Total, Error = Halt> {
    fn suspend(self) -> Suspended;

    /// Takes the place of a search of the same problem, unless another method made `suspended`.
    fn restore(&mut self, suspended: Suspended) -> bool;
}

pub(crate) struct Slice<'a> {
    /// Its limits on time and states end the slice. The method's own budget has neither.
    pub limits: &'a Budget<'a>,
    pub suspended: &'a mut Option<Suspended>,
}

impl Slice<'_> {
    /// Goes on with the suspended search, or else has `search` `open` its sources. `budget` is that of the search.
    pub(super) fn run<S, M: Suspend<S>>(
        self,
        mut search: M,
        open: impl FnOnce(&mut M, &mut Bfs<S>) -> Result<(), Halt>,
        bfs: &mut Bfs<S>,
        budget: &Budget,
    ) -> CostResult {
        if !self.suspended.take().is_some_and(|suspended| search.restore(suspended)) {
            open(&mut search, bfs)?;
        }
        let mut counted = 0;
        loop {
            let (ended, visited) = (search.resume(bfs, QUANTUM), budget.visited());
            let within_limits = self.limits.count_alone(visited - std::mem::replace(&mut counted, visited));
            if let Some(outcome) = ended.transpose() {
                search.close(bfs);
                return outcome.and_then(Outcome::into_result);
            } else if let Err(reason) = within_limits {
                // After any other stop, the space may have failed to give some moves.
                *self.suspended = matches!(reason, Stop::Time | Stop::States).then(|| search.suspend());
                return Err(reason.into());
            }
        }
    }
}
