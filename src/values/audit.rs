//! The audit of a question about values: an [`Audit`] of their numbers.

use std::cell::RefCell;
use std::collections::BTreeSet;

use send_wrapper::SendWrapper;

use super::question::ValueQuestion;
use super::space::{ValueSpace, class_of};
use super::table::{Table, short_hash};
use super::weights::Weights;
use crate::space::audit::{Audit, Fault};
use crate::space::rules::{Reversible, Space, Weighted};
use crate::space::units::Units;

impl<P: ValueSpace, W: Weights<P>> ValueQuestion<'_, P, W> {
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
    /// assert_eq!(faults, [Fault::Overestimate { from: 0, to: 2, claimed: 2.into(), least: 1.into() }]);
    /// ```
    pub fn audit(self, max_states: usize) -> Vec<Fault<P::State>> {
        let space = &*self.terms.setup.space;
        let mut all = EveryState { space, table: RefCell::default(), dead: BTreeSet::new() };
        all.dead = self.terms.dead().map(|state| all.class(state)).collect();
        let goals: BTreeSet<_> = self.terms.goals.iter().map(|state| all.class(state)).collect();
        let canonical = |number| all.class(&all.value(number));
        let is_goal = |number| match &self.terms.is_goal {
            Some(is_goal) => is_goal(&all.value(number)),
            None => goals.contains(&canonical(number)),
        };

        let (ends, live) = (
            self.terms.starts.iter().chain(self.terms.goals),
            Live { all: SendWrapper::new(&all), weights: SendWrapper::new(self.weights()) },
        );
        let audit = Audit::new(&live, ends.filter_map(|state| all.live_number(state.clone())), max_states);
        let mut audit = audit.symmetry(canonical).symmetric_fn(canonical, is_goal);
        if space.has_predecessors() {
            audit = audit.predecessors().symmetric_predecessors(canonical);
        }
        if let Some((heuristic, _)) = &self.terms.heuristic {
            let heuristic = |number| heuristic(&all.value(number));
            audit = audit.symmetric_fn(canonical, heuristic).guesses(heuristic, is_goal);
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
struct Live<'a, P: ValueSpace, W> {
    all: SendWrapper<&'a EveryState<'a, P>>,
    weights: SendWrapper<Option<&'a W>>,
}

impl<P: ValueSpace, W: Weights<P>> Space for Live<'_, P, W> {
    type State = u32;

    fn successors(&self, number: u32, emit: impl FnMut(u32)) {
        // An audit asks for more moves from within `emit`, which the space's own code is spared.
        let (all, mut found) = (*self.all, Vec::new());
        all.space.moves(&all.value(number), |_, next| found.extend(all.live_number(next)));
        found.into_iter().for_each(emit);
    }

    fn is_undirected(&self) -> bool {
        self.all.space.is_undirected()
    }

    fn as_weighted(&self) -> Option<&impl Weighted<State = u32>> {
        self.weights.is_some().then_some(self)
    }
}

impl<P: ValueSpace, W: Weights<P>> Weighted for Live<'_, P, W> {
    type Weight = u64;

    /// A move with a bad weight is left out. A search that meets it reports it.
    fn weighted_successors(&self, number: u32, mut emit: impl FnMut(u32, u64)) {
        let (all, mut found) = (*self.all, Vec::new());
        all.space.moves(&all.value(number), |label, next| {
            found.extend(all.live_number(next).zip(self.weights.and_then(|weights| weights.weight(&label).ok())));
        });
        found.into_iter().for_each(|(next, weight)| emit(next, weight));
    }

    fn units(&self) -> Units {
        self.weights.map_or(Units::WHOLE, W::units)
    }
}

impl<P: ValueSpace, W: Weights<P>> Reversible for Live<'_, P, W> {
    fn predecessors(&self, number: u32, emit: impl FnMut(u32)) {
        let (all, mut found) = (*self.all, Vec::new());
        all.space.predecessors(&all.value(number), |before| found.extend(all.live_number(before)));
        found.into_iter().for_each(emit);
    }
}
