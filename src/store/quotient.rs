//! A space under a symmetry, seen in two ways: the classes that a search visits, and the real states that a user sees.

use super::dead::DeadSet;
use super::graph::Graph;
use super::moves::{Predecessors, Properties, Successors};
use crate::runtime::budget::Budget;
use crate::runtime::stop::Stop;
use crate::space::state::State;
use crate::space::symmetry::Symmetry;

/// The space whose states are the canonical states of another.
pub(crate) struct Quotient<'a, S> {
    pub whole: Graph<'a, S>,
    pub symmetry: &'a Symmetry<S>,
}

impl<S: State> Quotient<'_, S> {
    pub fn graph(&self) -> Graph<'_, S> {
        Graph::new(self, self.whole.predecessors.map(|_| self as _), self.whole.dead)
    }
}

impl<S: State> Successors<S> for Quotient<'_, S> {
    fn append(&self, states: &[S], found: &mut Vec<S>) {
        let known = found.len();
        self.whole.successors.append(states, found);
        self.symmetry.canonicalise(&mut found[known..]);
    }

    fn append_with_parents(&self, states: &[S], found: &mut Vec<S>, parents: &mut Vec<u32>) {
        let known = found.len();
        self.whole.successors.append_with_parents(states, found, parents);
        self.symmetry.canonicalise(&mut found[known..]);
    }

    fn admits(&self, state: S) -> bool {
        self.whole.successors.admits(state)
    }

    fn may_start(&self, state: S) -> bool {
        self.whole.successors.may_start(state)
    }

    fn properties(&self) -> Properties<'_> {
        // A structure describes the real moves, and every state that is not canonical is a gap.
        Properties { structure: None, gapless: false, ..self.whole.properties }
    }
}

impl<S: State> Predecessors<S> for Quotient<'_, S> {
    fn append(&self, states: &[S], found: &mut Vec<S>) {
        let known = found.len();
        self.whole.predecessors.expect("only a reversible space is followed backward").append(states, found);
        self.symmetry.canonicalise(&mut found[known..]);
    }

    fn pull(&self, _: &[u64], _: usize, _: &mut [u64]) {
        unreachable!("only a gapless space is pulled");
    }
}

/// The real states and moves of a space. Under a symmetry, a state is dead if its canonical state is.
#[derive(Clone, Copy)]
pub(crate) struct RealGraph<'a, S> {
    pub graph: Graph<'a, S>,
    pub symmetry: Option<&'a Symmetry<S>>,
}

impl<S: State> RealGraph<'_, S> {
    /// The state that a search visits in place of `state`. A number that stands for no state stays as it is.
    pub fn canonical(&self, state: S) -> S {
        let symmetry = self.symmetry.filter(|_| self.graph.successors.may_start(state));
        symmetry.map_or(state, |symmetry| symmetry.canonical(state, self.graph.properties.bound))
    }

    /// The dead states with some more, and with the canonical state of each of those.
    pub fn dead_with(&self, states: impl Iterator<Item = S>, budget: &Budget) -> Result<DeadSet<S>, Stop> {
        let dead = self.graph.dead;
        // One allocation takes less time and memory than growing to the same size.
        let expected = dead.iter().size_hint().0.saturating_add(states.size_hint().0) as u64;
        let expected = expected.min(self.graph.properties.bound.unwrap_or(u64::MAX)) as usize;
        let listed = if self.symmetry.is_some() {
            let states = states.flat_map(|state| [state, self.canonical(state)]);
            DeadSet::new(dead.iter().chain(states), expected, budget)?
        } else {
            DeadSet::new(dead.iter().chain(states), expected, budget)?
        };
        Ok(listed.under(dead.rules().cloned()))
    }

    /// May a path begin here?
    pub fn is_start(&self, state: S) -> bool {
        self.graph.is_start(self.canonical(state))
    }

    /// Like [`Graph::distinct_successors`].
    pub fn distinct_successors(&self, state: S, found: &mut Vec<S>) {
        self.graph.distinct_successors(state, found);
        if self.has_dead_classes() {
            found.retain(|&next| !self.graph.dead.contains(self.canonical(next)));
        }
    }

    /// Like [`Graph::first_bad_move`].
    pub fn first_bad_move(&self, path: &[S], budget: &Budget) -> Result<Option<usize>, Stop> {
        let first_bad = self.graph.first_bad_move(path, budget)?;
        if self.has_dead_classes() {
            for (step, &state) in path.iter().enumerate().take(first_bad.unwrap_or(path.len())).skip(1) {
                budget.check_at(step)?;
                if self.graph.dead.contains(self.canonical(state)) {
                    return Ok(Some(step));
                }
            }
        }
        Ok(first_bad)
    }

    /// Turns a path of canonical states into real moves from `start`. Each step first asks `check` whether to go on.
    pub fn lift<E>(&self, path: &mut [S], start: S, check: impl Fn() -> Result<(), E>) -> Result<(), E> {
        let mut found = Vec::new();
        path[0] = start;
        for step in 1..path.len() {
            check()?;
            self.graph.successors.append(&[path[step - 1]], &mut found);
            path[step] = found.drain(..).find(|&next| self.canonical(next) == path[step]).expect(FALSE_SYMMETRY);
        }
        Ok(())
    }

    fn has_dead_classes(&self) -> bool {
        self.symmetry.is_some() && !self.graph.dead.is_empty()
    }
}

pub(crate) const FALSE_SYMMETRY: &str =
    "the symmetry is false: two states of one class have different classes of neighbours";
