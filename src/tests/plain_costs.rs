//! Holds the questions about one pair of ends against a plain Dijkstra, on any space.

use std::collections::{BTreeMap, BTreeSet};

use super::plain::Case;
use crate::space::edges::{edges, units_of};
use crate::space::units::Total;
use crate::{Method, Outcome, Search, Space, State, Units, Verdict};

/// The moves of a space, by cost if it has costs. None may be free.
pub struct Plain<'a, P: Space> {
    pub space: &'a P,
    pub case: &'a Case<P::State>,
}

impl<S: State, P: Space<State = S>> Plain<'_, P> {
    pub fn units(&self) -> Units {
        self.space.as_weighted().map_or(Units::WHOLE, units_of)
    }

    pub fn is_live(&self, state: S) -> bool {
        self.space.can_leave(state) && !self.case.dead.contains(&state)
    }

    /// The total of the cheapest move to each other live state.
    pub fn moves(&self, state: S) -> BTreeMap<S, Total> {
        let mut moves = BTreeMap::new();
        edges(self.space, state, true, |next, weight| {
            let least = moves.entry(next).or_insert(Total::MAX);
            *least = self.units().add(0, weight).min(*least);
        });
        moves.retain(|&next, _| next != state && self.is_live(next));
        moves
    }

    /// Each state's least total from `starts`, its number of cheapest paths modulo 2^128, and their second states.
    pub fn dijkstra(&self, starts: &[S]) -> BTreeMap<S, (Total, u128, BTreeSet<S>)> {
        let live = starts.iter().copied().filter(|&start| self.is_live(start));
        let mut known = BTreeMap::from_iter(live.map(|start| (start, (0, 1u128, BTreeSet::new()))));
        let mut open = BTreeSet::from_iter(known.keys().map(|&start| (0, start)));
        while let Some((total, state)) = open.pop_first() {
            let (least, paths, seconds) = known[&state].clone();
            for (next, step) in self.moves(state).into_iter().filter(|_| least == total) {
                let own = known.entry(next).or_insert((Total::MAX, 0, BTreeSet::new()));
                if total + step < own.0 {
                    *own = (total + step, 0, BTreeSet::new());
                    open.insert((own.0, next));
                }
                if total + step == own.0 {
                    own.1 = own.1.wrapping_add(paths);
                    own.2.extend(seconds.iter().copied().chain((total == 0).then_some(next)));
                }
            }
        }
        known
    }

    pub fn total_of(&self, path: &[S]) -> Total {
        assert!(self.case.starts.contains(&path[0]) && self.case.goals.contains(&path[path.len() - 1]));
        path.windows(2).map(|step| self.moves(step[0])[&step[1]]).sum()
    }

    /// Asks for a path, a hint, a check and all paths, on one thread and on several. Returns the method of the path.
    #[track_caller]
    pub fn check<'s>(&self, search: &Search<'s, P>, context: impl std::fmt::Debug) -> Method {
        let Case { starts, goals, dead } = self.case;
        let known = self.dijkstra(starts);
        let reached = Vec::from_iter(BTreeSet::from_iter(goals).into_iter().filter_map(|goal| known.get(goal)));
        let least = reached.iter().map(|found| found.0).min();
        let best = || reached.iter().filter(|found| Some(found.0) == least);
        let [alone, shared] = [1, 3].map(|threads| search.clone().avoiding(dead.iter().copied()).threads(threads));
        let mut solver = shared.solver();

        let solved = alone.ask(starts).to(goals).path();
        assert!(!matches!(solved.outcome, Outcome::Stopped { .. }), "{context:?}: {solved:?}");
        assert_eq!(solved.cost(), least.map(|total| self.units().cost(total)), "{context:?}");
        assert_eq!(solver.ask(starts).to(goals).cost().cost(), solved.cost(), "{context:?}");
        let (method, path) = (solved.method, solved.found().map(|path| path.into_states()));
        assert_eq!(solver.ask(starts).to(goals).path().found(), path.as_deref(), "{context:?}");
        let Some(path) = path else { return method };
        assert_eq!(Some(self.total_of(&path)), least, "{context:?}");
        assert_eq!(solver.ask(starts).to(goals).check(&path).unwrap().verdict(), Some(Verdict::Shortest));

        let seconds = Vec::from_iter(BTreeSet::from_iter(best().flat_map(|found| found.2.iter().copied())));
        assert_eq!(solver.ask(starts).to(goals).hint().found(), Some(seconds), "{context:?}");
        let all = solver.ask(starts).to(goals).all_paths().found().expect("there is a path");
        let count = best().fold(0u128, |all, found| all.wrapping_add(found.1));
        assert!(all.count().to_u128().is_none_or(|own| own == count), "{context:?}: {}, not {count}", all.count());
        let listed = Vec::from_iter(all.iter(self.space).take(40));
        assert!(listed.is_sorted_by(|a, b| a < b) && listed.len() as u128 == count.min(40), "{context:?}");
        assert!(listed.iter().all(|path| Some(self.total_of(path)) == least), "{context:?}");
        if count <= 40 {
            let on_paths = Vec::from_iter(BTreeSet::from_iter(listed.concat()));
            assert_eq!(solver.ask(starts).to(goals).all_states().found(), Some(on_paths), "{context:?}");
        }
        method
    }
}
