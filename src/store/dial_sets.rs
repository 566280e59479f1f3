//! The sets of states that an automaton over dials gives.

use std::hash::Hash;
use std::sync::Arc;

use super::automaton::Automaton;
use super::dead_rules::DeadRules;
use super::moves::Successors;
use super::state_set::StateSet;
use crate::runtime::bitmap::Bitmap;
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::space::dial_space::DialSpace;
use crate::space::dials::structure::Dials;
use crate::space::state::State;
use crate::space::structure::Structure;

/// A set of no more states than this is also kept as a list, so that a search can start from them.
const MOST_LISTED: usize = 1024;

impl<S: State> StateSet<S> {
    /// The states of some dials that an automaton accepts. Sweeps and decision diagrams take such a set as a whole.
    ///
    /// The automaton begins in `start`, and `step` gives its next state from a dial's number and position, for each dial
    /// in order. It should remember little, since each of its states at each dial is visited.
    ///
    /// ```
    /// use wavemeet::{Budget, DialMove, DialSpace, Search, StateSet};
    ///
    /// // Sixty counters of 0 to 4, of which no two neighbours may both be odd.
    /// let counters = DialSpace::<[u64; 3]>::new(&[5; 60], (0..60).map(|dial| DialMove::new().slide(dial, 1)))?;
    /// let read = |&(was_odd, is_bad): &(bool, bool), _, count: u32| (count % 2 == 1, is_bad || was_odd && count % 2 == 1);
    /// let clashes = StateSet::from_automaton(&counters, (false, false), read, |&(_, is_bad)| is_bad, &Budget::new())?;
    /// assert!(clashes.contains(counters.state(&[1; 60])));
    ///
    /// let census = Search::new(&counters).avoiding_set(&clashes).census([counters.state(&[0; 60])]);
    /// assert_eq!((census.levels().len(), census.levels()[2]), (241, 60 + 60 * 59 / 2 - 59));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The limit that stopped it.
    pub fn from_automaton<Q: Clone + Eq + Hash>(
        space: &DialSpace<S>,
        start: Q,
        step: impl FnMut(&Q, usize, u32) -> Q,
        accepts: impl FnMut(&Q) -> bool,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let automaton = Arc::new(Automaton::build(&space.dials.layout, start, step, accepts, budget)?);
        let (few, own) =
            (Some(automaton.states(MOST_LISTED + 1)).filter(|few| few.len() <= MOST_LISTED), automaton.clone());
        let set = Self::from_fn(move |state| own.contains(state));
        Ok(Self { automaton: Some(automaton), is_listed: few.is_some(), listed: few.unwrap_or_default().into(), ..set })
    }

    /// The set's automaton, if it has one that reads these dials.
    pub(crate) fn automaton_for(&self, dials: &Dials) -> Option<&Automaton> {
        self.automaton.as_deref().filter(|own| own.layout == dials.layout)
    }
}

impl<S: State> DeadRules<S> {
    /// The automaton of each set, if each has one that reads these dials.
    pub fn automata(&self, dials: &Dials) -> Option<Vec<&Automaton>> {
        self.sets.iter().map(|set| set.automaton_for(dials)).collect()
    }

    /// Sets the bits of the dead states, if automata give them all. Says whether they do.
    pub fn mark_by_automata(
        &self,
        space: &dyn Successors<S>,
        bits: &mut Bitmap,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        let Some(Structure::Dials(dials)) = space.properties().structure else { return Ok(false) };
        let Some((automata, blocks)) = self.automata(dials).zip(dials.layout.blocks()) else { return Ok(false) };
        automata.iter().try_for_each(|automaton| automaton.mark(blocks, bits, budget))?;
        let listed = self.sets.iter().flat_map(|set| set.listed.iter()).filter(|&&state| space.admits(state));
        listed.for_each(|state| bits.insert(state.to_index()));
        Ok(true)
    }
}
