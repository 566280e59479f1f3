//! Tests a space's promises on the states around a start, with nothing but its plain moves.

use std::collections::{BTreeMap, VecDeque};
use std::fmt;

use super::cost::Cost;
use super::rules::{LowerBound, Reversible, Space};
use super::state::PackedBits;

/// The most faults that an audit reports.
const MAX_FAULTS: usize = 20;
/// How many of the audited states the lower bound is measured from.
const BOUND_SOURCES: usize = 16;

/// A promise that a space breaks, with the states that show it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's text names its fields")]
pub enum Fault<S> {
    /// `state` is not below the space's bound.
    PastBound { state: S, bound: u64 },
    /// A move leads from `from` to `to`, which [`Space::contains`] rejects.
    EntersOutside { from: S, to: S },
    /// The space claims to be undirected, but no move undoes the one from `from` to `to`.
    OneWay { from: S, to: S },
    /// A move leads from `from` to `to`, but `from` is not among the predecessors of `to`.
    MissingPredecessor { from: S, to: S },
    /// `from` is among the predecessors of `to`, but no move leads there.
    FalsePredecessor { from: S, to: S },
    /// The lower bound or heuristic from `from` to `to` is `claimed`, but there is a path of only `least`.
    Overestimate { from: S, to: S, claimed: Cost, least: Cost },
    /// The space claims to be gapless, but `state` is a gap: it lists `from` as a predecessor, and no move leads there.
    Gap { state: S, from: S },
    /// The canonical state of `state` is `canonical`, whose own canonical state is yet another.
    NotCanonical { state: S, canonical: S },
    /// `state` and `twin` are in one class, but only `state` has a neighbour in the class of `neighbour`.
    AsymmetricMove { state: S, twin: S, neighbour: S },
    /// `state` and `twin` are in one class, but a goal test, a heuristic, a list or the space tells them apart.
    Asymmetric { state: S, twin: S },
}

impl<S> Fault<S> {
    /// Converts the states that it names.
    pub(crate) fn map<T>(self, of: impl Fn(S) -> T) -> Fault<T> {
        match self {
            Self::PastBound { state, bound } => Fault::PastBound { state: of(state), bound },
            Self::EntersOutside { from, to } => Fault::EntersOutside { from: of(from), to: of(to) },
            Self::OneWay { from, to } => Fault::OneWay { from: of(from), to: of(to) },
            Self::MissingPredecessor { from, to } => Fault::MissingPredecessor { from: of(from), to: of(to) },
            Self::FalsePredecessor { from, to } => Fault::FalsePredecessor { from: of(from), to: of(to) },
            Self::Overestimate { from, to, claimed, least } => {
                Fault::Overestimate { from: of(from), to: of(to), claimed, least }
            }
            Self::Gap { state, from } => Fault::Gap { state: of(state), from: of(from) },
            Self::NotCanonical { state, canonical } => {
                Fault::NotCanonical { state: of(state), canonical: of(canonical) }
            }
            Self::AsymmetricMove { state, twin, neighbour } => {
                Fault::AsymmetricMove { state: of(state), twin: of(twin), neighbour: of(neighbour) }
            }
            Self::Asymmetric { state, twin } => Fault::Asymmetric { state: of(state), twin: of(twin) },
        }
    }
}

impl<S: fmt::Debug> fmt::Display for Fault<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::PastBound { state, bound } => write!(f, "state {state:?} is not below the bound {bound}"),
            Self::EntersOutside { from, to } => write!(f, "{from:?} moves to {to:?}, which is not in the space"),
            Self::OneWay { from, to } => write!(f, "{from:?} moves to {to:?}, but no move leads back"),
            Self::MissingPredecessor { from, to } => write!(f, "{from:?} moves to {to:?}, but is not its predecessor"),
            Self::FalsePredecessor { from, to } => write!(f, "{from:?} precedes {to:?}, but does not move to it"),
            Self::Gap { state, from } => write!(f, "{state:?} is a gap, which a search would reach from {from:?}"),
            Self::NotCanonical { state, canonical } => {
                write!(f, "the canonical state of {state:?} is {canonical:?}, which is not its own canonical state")
            }
            Self::AsymmetricMove { state, twin, neighbour } => {
                write!(f, "{state:?} has the neighbour {neighbour:?}, but the symmetric {twin:?} has none like it")
            }
            Self::Asymmetric { state, twin } => write!(f, "{state:?} and {twin:?} are symmetric, but are told apart"),
            Self::Overestimate { from, to, claimed, least } => {
                write!(f, "the lower bound from {from:?} to {to:?} is {claimed}, but a path takes only {least}")
            }
        }
    }
}

impl<S: fmt::Debug> std::error::Error for Fault<S> {}

impl<P: Space> fmt::Debug for Audit<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Audit").field("faults", &self.faults).finish_non_exhaustive()
    }
}

/// Looks for false promises among the states nearest to some starts.
///
/// An empty list of faults speaks only for the states that were looked at.
///
/// ```
/// use wavemeet::{Audit, Fault, from_fn};
///
/// let clock = from_fn(|hour: u32| [(hour + 1) % 12]).undirected();
/// let audit = Audit::new(&clock, [0], 1000).predecessors();
/// assert_eq!(audit.faults()[0], Fault::OneWay { from: 0, to: 1 });
/// ```
pub struct Audit<'a, P: Space> {
    pub(super) space: &'a P,
    pub(super) states: Vec<P::State>,
    max_states: usize,
    faults: Vec<Fault<P::State>>,
}

impl<'a, P: Space> Audit<'a, P> {
    /// Takes the `max_states` states nearest to `starts`, and checks what [`Space`] itself promises of them.
    pub fn new(space: &'a P, starts: impl IntoIterator<Item = P::State>, max_states: usize) -> Self {
        let states = nearest(space, starts, max_states).into_iter().map(|(state, _)| state).collect();
        Self { space, states, max_states, faults: Vec::new() }.each_state(|from, report| {
            if let Some(bound) = space.bound().filter(|&bound| from.to_index() >= bound) {
                return report(Fault::PastBound { state: from, bound });
            }
            space.successors(from, |to| {
                if !space.contains(to) {
                    report(Fault::EntersOutside { from, to });
                } else if space.is_undirected() && space.contains(from) && !moves_to(space, to, from) {
                    report(Fault::OneWay { from, to });
                }
            });
        })
    }

    /// Also checks that predecessors mirror successors. In a space that claims to be gapless, that goes for as many
    /// numbers again from all over its range, since a search may ask any of them for its predecessors.
    #[must_use]
    pub fn predecessors(self) -> Self
    where
        P: Reversible,
    {
        let space = self.space;
        let audit = self.each_state(|state, report| {
            if !space.contains(state) {
                return;
            }
            space.successors(state, |to| {
                let mut listed = false;
                space.predecessors(to, |before| listed |= before == state);
                if !listed || !space.any_predecessor(to, |before| before == state) {
                    report(Fault::MissingPredecessor { from: state, to });
                }
            });
            space.predecessors(state, |from| {
                if !moves_to(space, from, state) {
                    report(Fault::FalsePredecessor { from, to: state });
                }
            });
        });
        audit.gaps()
    }

    /// Also checks that the lower bound never overestimates: over every move, and far out from a few of the states.
    #[must_use]
    pub fn lower_bound(self) -> Self
    where
        P: LowerBound,
    {
        let (space, reach) = (self.space, self.states.len());
        let sources: Vec<_> = self.states.iter().copied().step_by(reach.div_ceil(BOUND_SOURCES).max(1)).collect();
        self.each_state(|from, report| {
            let mut check = |(to, moves)| match space.lower_bound(from, to) {
                claimed if claimed > moves => {
                    report(Fault::Overestimate { from, to, claimed: claimed.into(), least: Cost::from(moves) })
                }
                _ => {}
            };
            check((from, 0));
            space.successors(from, |to| check((to, 1)));
            if sources.contains(&from) {
                nearest(space, [from], reach).into_iter().filter(|&(_, moves)| moves > 1).for_each(check);
            }
        })
    }

    /// The first 20 faults found.
    pub fn faults(&self) -> &[Fault<P::State>] {
        &self.faults
    }

    fn gaps(self) -> Self
    where
        P: Reversible,
    {
        let space = self.space;
        let bound = space.bound().filter(|_| space.is_gapless()).unwrap_or(0);
        // A large prime as the stride visits each number once, and falls in with no pattern of the space.
        let spread = |turn| (u128::from(turn) * 0xffff_ffff_ffff_ffc5 % u128::from(bound)) as u64;
        let numbers = (0..bound.min(self.max_states as u64)).map(spread).map(P::State::from_index);
        self.each_of(numbers.filter(|&state| space.contains(state)), |state, report| {
            space.any_predecessor(state, |from| {
                if !moves_to(space, from, state) {
                    report(Fault::Gap { state, from });
                }
                false
            });
        })
    }

    pub(super) fn each_state(self, check: impl Fn(P::State, &mut dyn FnMut(Fault<P::State>))) -> Self {
        let states = self.states.clone();
        self.each_of(states.into_iter(), check)
    }

    pub(super) fn each_of(
        mut self,
        states: impl Iterator<Item = P::State>,
        check: impl Fn(P::State, &mut dyn FnMut(Fault<P::State>)),
    ) -> Self {
        for state in states {
            check(state, &mut |fault| {
                if self.faults.len() < MAX_FAULTS && !self.faults.contains(&fault) {
                    self.faults.push(fault);
                }
            });
        }
        self
    }
}

fn moves_to<P: Space>(space: &P, from: P::State, to: P::State) -> bool {
    let mut found = false;
    space.successors(from, |next| found |= next == to);
    found
}

/// The first `count` states of a textbook search, with their distances. The engine would rely on the promises.
fn nearest<P: Space>(space: &P, starts: impl IntoIterator<Item = P::State>, count: usize) -> Vec<(P::State, u32)> {
    let mut distances: BTreeMap<_, _> = starts.into_iter().map(|start| (start, 0)).collect();
    let mut queue: VecDeque<_> = distances.keys().copied().collect();
    let mut order = Vec::new();
    while let Some(state) = queue.pop_front().filter(|_| order.len() < count) {
        let distance = distances[&state];
        order.push((state, distance));
        space.successors(state, |next| {
            distances.entry(next).or_insert_with(|| {
                queue.push_back(next);
                distance + 1
            });
        });
    }
    order
}
