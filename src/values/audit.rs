//! The audit of a question about values: an [`Audit`] of their numbers.

use std::cell::RefCell;
use std::collections::BTreeSet;

use send_wrapper::SendWrapper;

use super::question::ValueQuestion;
use super::space::{ValueSpace, class_of};
use super::table::{Table, short_hash};
use crate::space::audit::{Audit, Fault};
use crate::space::rules::{Reversible, Space};

impl<P: ValueSpace> ValueQuestion<'_, P> {
    /// Looks for false promises among the `max_states` states nearest to the starts and the listed goals, and returns
    /// the first 20. No other limit applies.
    ///
    /// It checks what an [`Audit`] can: that moves can be undone, that predecessors mirror them, that moves, the goal
    /// test and the heuristic respect the symmetry, and that the heuristic never overestimates. That last check needs
    /// a goal among those states.
    ///
    /// ```
    /// use wavemeet::{Fault, ValueSearch, from_value_fn};
    ///
    /// let search = ValueSearch::new(from_value_fn(|&n: &i64| [n + 1, n + 2]));
    /// let faults = search.ask(&[0]).to(&[2]).heuristic(|&n| (2 - n).max(0) as u32).audit(100);
    /// assert_eq!(faults, [Fault::Overestimate { from: 0, to: 2, claimed: 2, moves: 1 }]);
    /// ```
    pub fn audit(self, max_states: usize) -> Vec<Fault<P::State>> {
        let space = &*self.setup.space;
        let mut all = EveryState { space, table: RefCell::default(), dead: BTreeSet::new() };
        all.dead = self.dead().map(|state| all.class(state)).collect();
        let goals: BTreeSet<_> = self.goals.iter().map(|state| all.class(state)).collect();
        let canonical = |number| all.class(&all.value(number));
        let is_goal = |number| match &self.is_goal {
            Some(is_goal) => is_goal(&all.value(number)),
            None => goals.contains(&canonical(number)),
        };

        let (ends, live) = (self.starts.iter().chain(self.goals), Live(SendWrapper::new(&all)));
        let audit = Audit::new(&live, ends.filter_map(|state| all.live_number(state.clone())), max_states);
        let mut audit = audit.symmetry(canonical).symmetric_fn(canonical, is_goal);
        if space.has_predecessors() {
            audit = audit.predecessors().symmetric_predecessors(canonical);
        }
        if let Some(heuristic) = &self.heuristic {
            let heuristic = |number| heuristic(&all.value(number));
            audit = audit.symmetric_fn(canonical, heuristic).heuristic(heuristic, is_goal);
        }
        audit.faults().iter().map(|fault| fault.map(|number| all.value(number))).collect()
    }
}

/// Numbers every state, where a search numbers only canonical ones.
struct EveryState<'a, P: ValueSpace> {
    space: &'a P,
    table: RefCell<Table<P::State>>,
    /// The numbers of canonical states.
    dead: BTreeSet<u32>,
}

impl<P: ValueSpace> EveryState<'_, P> {
    fn value(&self, number: u32) -> P::State {
        self.table.borrow()[number].clone()
    }

    fn number(&self, state: P::State) -> u32 {
        self.table.borrow_mut().number(short_hash(&state), state, self.space)
    }

    fn class(&self, state: &P::State) -> u32 {
        self.number(class_of(self.space, state.clone()))
    }

    fn live_number(&self, state: P::State) -> Option<u32> {
        (!self.dead.contains(&self.class(&state))).then(|| self.number(state))
    }
}

/// The moves among the states that are not dead.
struct Live<'a, P: ValueSpace>(SendWrapper<&'a EveryState<'a, P>>);

impl<P: ValueSpace> Space for Live<'_, P> {
    type State = u32;

    fn successors(&self, number: u32, emit: impl FnMut(u32)) {
        // An audit asks for more moves from within `emit`, which the space's own code is spared.
        let (all, mut found) = (*self.0, Vec::new());
        all.space.moves(&all.value(number), |_, next| found.extend(all.live_number(next)));
        found.into_iter().for_each(emit);
    }

    fn is_undirected(&self) -> bool {
        self.0.space.is_undirected()
    }
}

impl<P: ValueSpace> Reversible for Live<'_, P> {
    fn predecessors(&self, number: u32, emit: impl FnMut(u32)) {
        let (all, mut found) = (*self.0, Vec::new());
        all.space.predecessors(&all.value(number), |before| found.extend(all.live_number(before)));
        found.into_iter().for_each(emit);
    }
}
