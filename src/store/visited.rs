//! What every visited set does, and the loop that takes one level.

use std::ops::ControlFlow;

use super::level::Level;
use crate::runtime::stop::Stop;
use crate::space::state::State;

/// The states that one side of a search has visited.
///
/// A level is taken in one or more rounds of three steps. Each state has one *owner*, such as a shard of a hash set, that
/// decides whether it is new.
pub(super) trait VisitedSet<S: State> {
    fn contains(&self, state: S) -> bool;

    /// Finds the neighbours of some more of the frontier.
    fn expand(&mut self, level: &mut Level<S>) -> Result<(), Stop>;

    /// Hands what each thread found to its owners. A set that one thread fills has nothing to do here.
    #[inline]
    fn exchange(&mut self, _level: &mut Level<S>) -> Result<(), Stop> {
        Ok(())
    }

    /// Has each owner keep the states that are new, and adds those to the level.
    fn absorb(&mut self, level: &mut Level<S>) -> Result<(), Stop>;

    /// Expands the whole frontier, unless `observe` ends the level early. It sees each batch, and the states found new.
    #[inline]
    fn take_level(
        &mut self,
        level: &mut Level<S>,
        mut observe: Option<impl FnMut(&[S], &[S]) -> ControlFlow<()>>,
    ) -> Result<(), Stop> {
        loop {
            self.expand(level)?;
            self.exchange(level)?;
            self.absorb(level)?;
            if let Some(observe) = &mut observe
                && observe(&level.lists.states[level.batch.states.clone()], &level.batch.found.states).is_break()
            {
                return Ok(());
            } else if level.unexpanded.is_empty() {
                return Ok(());
            }
        }
    }
}
