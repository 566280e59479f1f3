//! Holds every way of searching a space against a plain search.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use fastrand::Rng;

use super::forcing::{Record, WAYS, way};
use crate::kernels::isa::Isa;
use crate::{DistanceTable, Outcome, Reversible, Search, Space, State, Stop};

pub struct Case<S> {
    pub starts: Vec<S>,
    pub goals: Vec<S>,
    pub dead: BTreeSet<S>,
}

impl<S: State> Case<S> {
    pub fn random(random: &mut Rng, most_dead: usize, mut state: impl FnMut(&mut Rng) -> S) -> Self {
        let mut some =
            |least: usize, most: usize| (0..random.usize(least..=most)).map(|_| state(random)).collect::<Vec<_>>();
        Self { starts: some(1, 2), goals: some(1, 2), dead: some(0, most_dead).into_iter().collect() }
    }

    pub fn successors(&self, space: &impl Space<State = S>, state: S) -> BTreeSet<S> {
        let mut found = BTreeSet::new();
        space.successors(state, |next| found.extend(Some(next).filter(|next| !self.dead.contains(next))));
        found
    }

    /// Each state's distance, and its number of shortest paths modulo 2^128.
    pub fn plain_search(&self, space: &impl Space<State = S>) -> BTreeMap<S, (u32, u128)> {
        let mut known: BTreeMap<_, _> =
            self.starts.iter().filter(|s| !self.dead.contains(s)).map(|&s| (s, (0, 1))).collect();
        let mut queue: VecDeque<S> = known.keys().copied().collect();
        while let Some(state) = queue.pop_front() {
            let (distance, paths) = known[&state];
            for next in self.successors(space, state) {
                let entry = known.entry(next).or_insert_with(|| {
                    queue.push_back(next);
                    (distance + 1, 0u128)
                });
                entry.1 = entry.1.wrapping_add(if entry.0 == distance + 1 { paths } else { 0 });
            }
        }
        known
    }

    /// Asks every question in every configuration, and returns the distance.
    pub fn check<P: Reversible<State = S>>(&self, space: &P, record: &Record) -> Option<u32> {
        let known = self.plain_search(space);
        let reached = || self.goals.iter().collect::<BTreeSet<_>>().into_iter().filter_map(|goal| known.get(goal));
        let distance = reached().map(|found| found.0).min();
        let count =
            reached().filter(|found| Some(found.0) == distance).fold(0u128, |all, found| all.wrapping_add(found.1));
        let mut levels = vec![0; known.values().map(|found| found.0 as usize + 1).max().unwrap_or(0)];
        known.values().for_each(|found| levels[found.0 as usize] += 1);
        let farthest: Vec<S> =
            known.iter().filter(|(_, found)| found.0 as usize + 1 == levels.len()).map(|(&s, _)| s).take(10).collect();

        let distances: BTreeMap<S, u32> = known.iter().map(|(&state, found)| (state, found.0)).collect();

        for (way, method) in (0..WAYS.len()).flat_map(|way| [0, 1, 2].map(|method| (way, method))) {
            let (name, mut paths) = (WAYS[way].0, Vec::new());
            // Only kernels differ between instruction sets.
            let sets = Isa::all().filter(|&isa| isa == Isa::default() || WAYS[way].1.sweeps == Some(true));
            for (threads, isa) in sets.flat_map(|isa| [(1, isa), (3, isa)]) {
                let search = record
                    .force(way, isa, || Search::new(space).by_moves().one_way())
                    .avoiding(self.dead.iter().copied());
                let search = [|s| s, Search::reversible, Search::bidirectional][method](search.threads(threads));
                let context = format!(
                    "{name}, method {method}, {threads} threads, {isa:?}, {:?} to {:?}",
                    self.starts, self.goals
                );
                let outcome = search.ask(&self.starts).to(&self.goals).path().outcome;
                assert!(!matches!(outcome, Outcome::Stopped { .. }), "{context}");
                paths.push(outcome.found().map(|path| path.into_states()));
                if method == 1 {
                    let census = search.census(&self.starts);
                    assert_eq!((census.levels(), census.farthest()), (&levels[..], &farthest[..]), "{context}");
                }
                if isa == Isa::default() && threads == 3 {
                    let all = search.ask(&self.starts).to(&self.goals).all_paths().found();
                    assert_eq!(all.as_ref().map(|all| all.distance()), distance, "{context}");
                    assert!(all.and_then(|all| all.count().to_u128()).is_none_or(|own| own == count), "{context}");
                }
                if isa == Isa::default() && method == 1 {
                    let from = search.table_from(&self.starts).unwrap();
                    assert!(from.is_complete() && from.iter().collect::<BTreeMap<_, _>>() == distances, "{context}");
                    let to = search.table_to(&self.goals).unwrap();
                    assert_eq!(self.starts.iter().filter_map(|&start| to.distance(start)).min(), distance, "{context}");
                    assert!(to.iter().step_by(97).all(|(state, moves)| self.is_one_further(space, &to, state, moves)));
                }
            }
            assert!(paths.iter().all(|path| *path == paths[0]), "{name}, method {method}: the paths differ");
            assert_eq!(paths[0].as_ref().map(|path| path.len() as u32 - 1), distance, "{name}, method {method}");
            if let Some(path) = &paths[0] {
                assert!(self.starts.contains(&path[0]) && self.goals.contains(&path[path.len() - 1]));
                assert!(path.windows(2).all(|step| self.successors(space, step[0]).contains(&step[1])));
            }
        }
        distance
    }

    /// Checks every state's distance, as the kernel finds it on one thread and on several.
    pub fn check_sweeps(&self, space: &impl Space<State = S>, record: &Record) {
        let known = BTreeMap::from_iter(self.plain_search(space).into_iter().map(|(state, found)| (state, found.0)));
        for (name, threads) in [("by kernel", 1), ("by kernel in parallel", 3)] {
            let search =
                record.force(way(name), Isa::default(), || Search::new(space).by_moves().one_way()).threads(threads);
            let table = search.avoiding(self.dead.iter().copied()).table_from(&self.starts).unwrap();
            assert!(BTreeMap::from_iter(table.iter()) == known, "{name}, from {:?}", self.starts);
        }
    }

    /// Checks the kernels' census, whole and up to `max_depth`, on each instruction set.
    pub fn check_census(&self, space: &impl Space<State = S>, max_depth: u32, record: &Record) {
        let mut all_levels = Vec::new();
        for (state, (depth, ..)) in self.plain_search(space) {
            all_levels.resize(all_levels.len().max(depth as usize + 1), Vec::new());
            all_levels[depth as usize].push(state);
        }
        for max_depth in [max_depth, u32::MAX] {
            let levels = &all_levels[..all_levels.len().min((max_depth as usize).saturating_add(1))];
            let widths = Vec::from_iter(levels.iter().map(|level| level.len() as u64));
            let farthest = levels.last().map_or(&[][..], |last| &last[..last.len().min(10)]);
            let expected = (&widths[..], farthest, (levels.len() < all_levels.len()).then_some(Stop::Depth));
            for (name, threads) in [("by kernel", 1), ("by kernel in parallel", 3)] {
                for isa in Isa::all() {
                    let search =
                        record.force(way(name), isa, || Search::new(space).by_moves().one_way()).threads(threads);
                    let census = search.avoiding(self.dead.iter().copied()).max_depth(max_depth).census(&self.starts);
                    assert_eq!((census.levels(), census.farthest(), census.stopped()), expected, "{name}");
                }
            }
        }
    }

    /// Is `state` a goal, or one move further from the goals than its nearest successor?
    fn is_one_further(&self, space: &impl Space<State = S>, to_goals: &DistanceTable<S>, state: S, moves: u32) -> bool {
        let nearest = self.successors(space, state).into_iter().filter_map(|next| to_goals.distance(next)).min();
        if self.goals.contains(&state) { moves == 0 } else { nearest == Some(moves - 1) }
    }
}
