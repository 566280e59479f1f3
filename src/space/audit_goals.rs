//! The audit of what a user adds to a space: heuristics, symmetries, and the goals and dead states under them.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use super::audit::{Audit, Fault};
use super::cost::Cost;
use super::edges::{edges, units_of};
use super::rules::{Reversible, Space};
use super::state::{PackedBits, State};
use super::weight::{Guess, Weight};

impl<P: Space> Audit<'_, P> {
    /// Also checks that `heuristic` never overestimates the way to a state that passes `is_goal`: its cost if
    /// moves [have costs](Space::as_weighted), and else its moves.
    ///
    /// Only paths through the audited states are known, so those must include a goal. Where the goals are far away,
    /// give the audit some starts near them.
    ///
    /// ```
    /// use wavemeet::{Audit, Fault, from_fn};
    ///
    /// let stairs = from_fn(|stair: u32| [stair + 1, stair + 2]);
    /// let audit = Audit::new(&stairs, [0], 100).heuristic(|stair| 2u32.saturating_sub(stair), |stair| stair >= 2);
    /// assert_eq!(audit.faults(), [Fault::Overestimate { from: 0, to: 2, claimed: 2.into(), least: 1.into() }]);
    /// ```
    #[must_use]
    pub fn heuristic<H: Weight>(self, heuristic: impl Fn(P::State) -> H, is_goal: impl Fn(P::State) -> bool) -> Self {
        self.guesses(|state| heuristic(state).to_guess(), is_goal)
    }

    pub(crate) fn guesses(self, heuristic: impl Fn(P::State) -> Guess, is_goal: impl Fn(P::State) -> bool) -> Self {
        let nearest = nearest_goals(self.space, &self.states, is_goal);
        self.each_of(nearest.keys().copied(), |from, report| {
            let ((to, least), guess) = (nearest[&from], heuristic(from));
            let claimed = guess.cost().map_or(Cost::ZERO, |bound| bound.unwrap_or(f64::INFINITY.into()));
            // Floats that are added in another order may differ by a rounding.
            let is_close = || matches!(guess, Guess::Float(_)) && claimed.to_f64() <= least.to_f64() * (1.0 + 1e-12);
            if claimed > least && !is_close() {
                report(Fault::Overestimate { from, to, claimed, least });
            }
        })
    }

    /// Also checks a function for [`Search::symmetry`](crate::Search::symmetry): a canonical state is a state of the
    /// space, is its own canonical state, and has the same classes of successors as the rest of its class.
    ///
    /// ```
    /// use wavemeet::{Audit, Fault, from_fn};
    ///
    /// let ring = from_fn(|n: u32| [(n + 1) % 10, (n + 9) % 10]);
    /// let mirror = |n: u32| n.min((10 - n) % 10);
    /// let audit = Audit::new(&ring, [0], 100).symmetry(mirror).symmetric_fn(mirror, |n| n == 5);
    /// assert_eq!(audit.faults(), []);
    /// assert_eq!(audit.symmetric_set(mirror, &[3]).faults(), [Fault::Asymmetric { state: 7, twin: 3 }]);
    /// ```
    #[must_use]
    pub fn symmetry(self, canonical: impl Fn(P::State) -> P::State) -> Self {
        let space = self.space;
        let audit = self.each_state(|state, report| {
            let twin = canonical(state);
            if let Some(bound) = space.bound().filter(|&bound| twin.to_index() >= bound) {
                report(Fault::PastBound { state: twin, bound });
            } else if canonical(twin) != twin {
                report(Fault::NotCanonical { state, canonical: twin });
            } else if (space.contains(state), space.can_leave(state)) != (space.contains(twin), space.can_leave(twin)) {
                report(Fault::Asymmetric { state, twin });
            }
        });
        audit.same_neighbours(canonical, |state, emit| space.successors(state, emit))
    }

    /// Also checks that the states of a class have the same classes of predecessors, which a search from both ends
    /// needs. In an undirected space, [`symmetry`](Self::symmetry) has checked that.
    #[must_use]
    pub fn symmetric_predecessors(self, canonical: impl Fn(P::State) -> P::State) -> Self
    where
        P: Reversible,
    {
        let space = self.space;
        self.same_neighbours(canonical, |state, emit| space.predecessors(state, emit))
    }

    /// Also checks that a goal test or a heuristic has one value for all the states of a class.
    #[must_use]
    pub fn symmetric_fn<T: PartialEq>(
        self,
        canonical: impl Fn(P::State) -> P::State,
        function: impl Fn(P::State) -> T,
    ) -> Self {
        self.each_state(|state, report| {
            let twin = canonical(state);
            if function(state) != function(twin) {
                report(Fault::Asymmetric { state, twin });
            }
        })
    }

    /// Also checks that a list of goals or of dead states holds whole classes: the canonical state of each, and every
    /// audited state of the same class.
    #[must_use]
    pub fn symmetric_set(self, canonical: impl Fn(P::State) -> P::State, states: &[P::State]) -> Self {
        let listed: BTreeSet<_> = states.iter().copied().collect();
        let classes: BTreeMap<_, _> = listed.iter().map(|&state| (canonical(state), state)).collect();
        let check = |state, report: &mut dyn FnMut(Fault<P::State>)| {
            if let Some(&twin) = classes.get(&canonical(state)).filter(|_| !listed.contains(&state)) {
                report(Fault::Asymmetric { state, twin });
            }
        };
        self.each_of(classes.keys().copied(), check).each_state(check)
    }

    /// Compares the classes of each state's `neighbours` with those of its canonical state's.
    fn same_neighbours(
        self,
        canonical: impl Fn(P::State) -> P::State,
        neighbours: impl Fn(P::State, &mut dyn FnMut(P::State)),
    ) -> Self {
        let space = self.space;
        let can_expand =
            |state: P::State| space.bound().is_none_or(|bound| state.to_index() < bound) && space.can_leave(state);
        self.each_state(|state, report| {
            let twin = canonical(state);
            if twin == state || !can_expand(state) || !can_expand(twin) {
                return;
            }
            for (state, twin) in [(state, twin), (twin, state)] {
                let mut classes = BTreeSet::new();
                neighbours(twin, &mut |neighbour| _ = classes.insert(canonical(neighbour)));
                neighbours(state, &mut |neighbour| {
                    if !classes.contains(&canonical(neighbour)) {
                        report(Fault::AsymmetricMove { state, twin, neighbour });
                    }
                });
            }
        })
    }
}

/// For each state that reaches a goal by moves from `states` alone, the nearest such goal and the cost of the way.
fn nearest_goals<S: State>(
    space: &impl Space<State = S>,
    states: &[S],
    is_goal: impl Fn(S) -> bool,
) -> BTreeMap<S, (S, Cost)> {
    let mut parents: BTreeMap<S, Vec<(S, Cost)>> = states.iter().map(|&state| (state, Vec::new())).collect();
    let units = space.as_weighted().map(units_of).unwrap_or_default();
    for &state in states {
        edges(space, state, true, |next, weight| parents.entry(next).or_default().push((state, units.sum([weight]))));
    }
    let goals = parents.keys().copied().filter(|&state| is_goal(state));
    let (mut open, mut nearest) = (BTreeSet::from_iter(goals.map(|goal| (Cost::ZERO, goal, goal))), BTreeMap::new());
    while let Some((cost, state, goal)) = open.pop_first() {
        if let Entry::Vacant(place) = nearest.entry(state) {
            place.insert((goal, cost));
            open.extend(parents[&state].iter().map(|&(parent, step)| (cost + step, parent, goal)));
        }
    }
    nearest
}
