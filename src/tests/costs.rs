//! Holds every method for cheapest paths against a plain Dijkstra.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;

use super::forcing::{Record, way};
use crate::kernels::isa::Isa;
use crate::runtime::forced::Ran;
use crate::{
    Cost, CostError, Outcome, Path, Search, Space, Stop, ValueSearch, Verdict, Weighted, from_value_moves,
    from_weighted_fn,
};

/// One-way arcs, with their weights.
struct Arcs {
    lists: [Vec<Vec<(u32, u64)>>; 2],
    is_bounded: bool,
}

impl Arcs {
    fn random(random: &mut Rng, weights: &[u64]) -> Self {
        let vertices = random.u32(2..60);
        let mut lists = [(); 2].map(|()| vec![Vec::new(); vertices as usize]);
        for _ in 0..vertices * 3 {
            let (from, to, weight) = (random.u32(..vertices), random.u32(..vertices), *random.choice(weights).unwrap());
            lists[0][from as usize].push((to, weight));
            lists[1][to as usize].push((from, weight));
        }
        Self { lists, is_bounded: random.u8(..4) > 0 }
    }

    /// The cheapest move to each other live state.
    fn moves(&self, side: usize, state: u32, dead: &[u32]) -> BTreeMap<u32, u128> {
        let mut moves = BTreeMap::new();
        for &(next, weight) in
            self.lists[side][state as usize].iter().filter(|arc| arc.0 != state && !dead.contains(&arc.0))
        {
            let least = moves.entry(next).or_insert(u128::MAX);
            *least = u128::from(weight).min(*least);
        }
        moves
    }

    fn plain_dijkstra(&self, side: usize, sources: &[u32], dead: &[u32]) -> BTreeMap<u32, u128> {
        let mut open: BTreeSet<_> =
            sources.iter().filter(|source| !dead.contains(source)).map(|&source| (0, source)).collect();
        let mut settled = BTreeMap::new();
        while let Some((cost, state)) = open.pop_first() {
            settled.entry(state).or_insert_with(|| {
                open.extend(self.moves(side, state, dead).into_iter().map(|(next, weight)| (cost + weight, next)));
                cost
            });
        }
        settled
    }
}

impl Space for Arcs {
    type State = u32;

    fn successors(&self, state: u32, mut emit: impl FnMut(u32)) {
        self.weighted_successors(state, |next, _| emit(next));
    }

    fn bound(&self) -> Option<u64> {
        self.is_bounded.then_some(self.lists[0].len() as u64)
    }

    fn as_weighted(&self) -> Option<&impl Weighted<State = u32>> {
        Some(self)
    }
}

impl Weighted for Arcs {
    type Weight = u64;

    fn weighted_successors(&self, state: u32, mut emit: impl FnMut(u32, u64)) {
        self.lists[0][state as usize].iter().for_each(|&(next, weight)| emit(next, weight));
    }

    fn has_weighted_predecessors(&self) -> bool {
        true
    }

    fn weighted_predecessors(&self, state: u32, mut emit: impl FnMut(u32, u64)) {
        self.lists[1][state as usize].iter().for_each(|&(before, weight)| emit(before, weight));
    }
}

struct Case {
    arcs: Arcs,
    starts: Vec<u32>,
    goals: Vec<u32>,
    dead: Vec<u32>,
    to_goals: BTreeMap<u32, u128>,
    least: Option<u128>,
    has_zeros: bool,
}

impl Case {
    fn all() -> impl Iterator<Item = Self> {
        const WEIGHTS: [&[u64]; 5] = [&[1, 2], &[0, 0, 1, 5], &[3, 100, 200, 1000], &[1, u64::MAX - 1, 1 << 63], &[7]];
        (0..400).map(|seed| {
            let (random, weights) = (&mut Rng::with_seed(seed), WEIGHTS[seed as usize % 5]);
            let arcs = Arcs::random(random, weights);
            let mut some =
                |count| Vec::from_iter((0..random.usize(count)).map(|_| random.u32(..arcs.lists[0].len() as u32)));
            let (starts, goals, dead) = (some(1..3), some(1..3), some(0..4));
            let to_goals = arcs.plain_dijkstra(1, &goals, &dead);
            let least = starts.iter().filter_map(|start| to_goals.get(start)).min().copied();
            Self { arcs, starts, goals, dead, to_goals, least, has_zeros: weights.contains(&0) }
        })
    }

    /// Never too high, and far from consistent.
    fn heuristic(&self, state: u32) -> u64 {
        self.to_goals.get(&state).map_or(u64::MAX, |&rest| (rest / u128::from(state % 3 + 1)).min(1 << 62) as u64)
    }

    fn cost_of(&self, path: &[u32]) -> u128 {
        assert!(self.starts.contains(&path[0]) && self.goals.contains(&path[path.len() - 1]));
        path.windows(2).map(|step| self.arcs.moves(0, step[0], &self.dead)[&step[1]]).sum()
    }

    /// The states after a start on a cheapest path that comes back to none.
    fn best_next(&self) -> Vec<u32> {
        let avoided = [&self.dead[..], &self.starts].concat();
        let rest = self.arcs.plain_dijkstra(1, &self.goals, &avoided);
        let live = || self.starts.iter().filter(|start| !self.dead.contains(start));
        let moves = live().flat_map(|&start| self.arcs.moves(0, start, &avoided));
        let best = moves.filter(|(next, weight)| rest.get(next).is_some_and(|rest| Some(rest + weight) == self.least));
        let is_over = live().any(|start| self.goals.contains(start));
        Vec::from_iter(BTreeSet::from_iter(best.map(|(next, _)| next).filter(|_| !is_over)))
    }

    /// Every cheapest path, in order. No move may be free.
    fn paths(&self) -> BTreeSet<Vec<u32>> {
        let best_starts =
            self.starts.iter().filter(|start| self.least.is_some() && self.to_goals.get(start).copied() == self.least);
        let (mut open, mut paths) = (Vec::from_iter(best_starts.map(|&start| vec![start])), BTreeSet::new());
        while let Some(path) = open.pop() {
            let (last, rest) = (path[path.len() - 1], |state| self.to_goals.get(&state).copied());
            let tight = self
                .arcs
                .moves(0, last, &self.dead)
                .into_iter()
                .filter(|&(next, weight)| rest(next).map(|rest| rest + weight) == rest(last));
            open.extend(tight.map(|(next, _)| [&path[..], &[next]].concat()));
            paths.extend((rest(last) == Some(0)).then_some(path));
        }
        paths
    }
}

fn whole(cost: Option<Cost>) -> Option<u128> {
    cost.map(|cost| cost.to_u128().expect("it is whole"))
}

#[test]
fn every_method_finds_the_least_cost_and_one_path_on_any_threads() {
    let record = Record::new();
    for case in Case::all() {
        let heuristic = |state| case.heuristic(state);
        for method in 0..3 {
            let mut paths = BTreeSet::new();
            for (name, threads) in
                [("marks", 1), ("one table", 1), ("shards", 3), ("pushed", 1), ("pushed in parallel", 3)]
            {
                let search = record.force(way(name), Isa::default(), || Search::new(&case.arcs));
                let mut solver = search.threads(threads).into_solver();
                let question = solver.ask_by_cost(&case.starts).to(&case.goals).avoiding(&case.dead);
                let question = match method {
                    0 => question.one_way(),
                    1 => question.bidirectional(),
                    _ => question.heuristic(heuristic),
                };
                let cheapest = question.path().unwrap();
                assert_eq!(
                    (whole(cheapest.cost()), cheapest.cost_bound()),
                    (case.least, None),
                    "{name}, method {method}"
                );
                paths.extend(cheapest.found().map(<[_]>::to_vec));
            }
            assert_eq!(
                Vec::from_iter(paths.iter().map(|path| case.cost_of(path))),
                case.least.as_slice(),
                "method {method}"
            );
        }
    }
    for ran in [Ran::Ring, Ran::Heap, Ran::SettledBits, Ran::Stepping, Ran::WideBuckets] {
        assert!(record.has_run("pushed", ran) && record.has_run("pushed in parallel", ran), "{ran:?}");
    }
    assert!(record.has_run("marks", Ran::TreeMarks));
    assert!(record.has_run("shards", Ran::SeveralThreads) && !record.has_run("shards", Ran::SettledBits));
}

#[test]
fn counts_hints_checks_tables_and_limits_go_by_cost() {
    for case in Case::all() {
        let Case { starts, goals, dead, .. } = &case;
        let mut solver =
            Search::new(&case.arcs).avoiding(dead.iter().copied()).bidirectional_if_possible().into_solver();
        let table = solver.ask_by_cost(starts).distances().unwrap();
        let costs: BTreeMap<_, _> = table.costs().map(|(state, cost)| (state, cost.to_u128().unwrap())).collect();
        assert_eq!(costs, case.arcs.plain_dijkstra(0, starts, dead));
        let to_goals = solver.ask_by_cost(&[]).to(goals).table(crate::Direction::Backward).unwrap();
        assert_eq!(whole(starts.iter().filter_map(|&start| to_goals.cost(start)).min()), case.least);
        if let Some(least) = case.least.and_then(|least| u64::try_from(least).ok()).filter(|&least| least > 0) {
            assert_eq!(solver.ask_by_cost(starts).to(goals).max_cost(least).cost().unwrap().cost().unwrap(), least);
            let stopped = solver.ask_by_cost(starts).to(goals).max_cost(least - 1).cost().unwrap();
            assert!(matches!(stopped.outcome, Outcome::Stopped { reason: Stop::Cost, .. }));
            assert_eq!(stopped.cost_bound().unwrap(), least);
        }
        if let Some(path) = solver.ask(starts).to(goals).by_moves().path().found().map(<[_]>::to_vec) {
            let checked = solver.ask_by_cost(starts).to(goals).check(&path).unwrap();
            assert_eq!(whole(checked.path_cost()), Some(case.cost_of(&path)));
            assert_eq!(checked.verdict() == Some(Verdict::Shortest), Some(case.cost_of(&path)) == case.least);
        }
        let (next, heuristic) = (case.best_next(), |state| case.heuristic(state));
        assert_eq!(solver.ask(starts).to(goals).hint().found().unwrap_or_default(), next);
        assert_eq!(solver.ask(starts).to(goals).one_way().hint().found().unwrap_or_default(), next);
        assert_eq!(solver.ask(starts).to(goals).heuristic(heuristic).hint().found().unwrap_or_default(), next);
        if case.has_zeros {
            continue;
        }
        let paths = case.paths();
        let guided = solver.ask(starts).to(goals).heuristic(heuristic).all_paths().found();
        assert!(guided.iter().flat_map(|all| all.iter(&case.arcs)).eq(paths.iter().cloned()));
        let all = solver.ask_by_cost(starts).to(goals).all_paths().unwrap().found();
        assert_eq!(all.as_ref().map_or(Some(0), |all| all.count().to_u128()), Some(paths.len() as u128));
        assert!(all.iter().flat_map(|all| all.iter(&case.arcs)).eq(paths.iter().cloned()));
    }
}

#[test]
fn values_go_by_the_costs_of_their_labels() {
    for case in Case::all() {
        let moves = |&state: &u32| case.arcs.lists[0][state as usize].iter().map(|&(next, weight)| (weight, next));
        let search = ValueSearch::new(from_value_moves(moves));
        let ask = || search.ask(&case.starts).to(&case.goals).avoiding(&case.dead).by_cost(|&weight| weight);
        for cheapest in [ask().path().unwrap(), ask().heuristic(|&state| case.heuristic(state)).path().unwrap()] {
            assert_eq!(whole(cheapest.cost()), case.least);
            let Some(path) = cheapest.found() else { continue };
            assert_eq!(Some(path.labels().iter().map(|&weight| u128::from(weight)).sum()), case.least);
            assert_eq!(ask().check(path.states()).unwrap().verdict(), Some(Verdict::Shortest));
        }
        let costs = ask().costs().unwrap().0.into_iter().map(|(state, cost)| (state, cost.to_u128().unwrap()));
        assert_eq!(BTreeMap::from_iter(costs), case.arcs.plain_dijkstra(0, &case.starts, &case.dead));
        if !case.has_zeros {
            let listed = ask().all_paths().unwrap().found().into_iter().flat_map(|paths| paths.into_paths());
            assert_eq!(BTreeSet::from_iter(listed.map(|path| path.into_parts().0)), case.paths());
            let next = ask().hint().unwrap().found().into_iter().flatten().map(|(_, next)| next);
            assert_eq!(
                BTreeSet::from_iter(next),
                case.paths().iter().filter_map(|path| path.get(1).copied()).collect()
            );
        }
    }
}

#[test]
fn a_cheapest_path_under_a_symmetry_is_played_from_the_real_start() {
    let ring =
        from_weighted_fn(|n: u32| [(1, 2), (19, 2), (3, 5), (17, 5)].map(|(step, cost)| ((n + step) % 20, cost)));
    let cheapest = Search::new(&ring).symmetry(|n| n.min((20 - n) % 20)).cheapest_path(17, 10).unwrap();
    assert_eq!(cheapest.cost().unwrap(), 12);
    assert!(matches!(cheapest.found().unwrap()[..], [17, 14 | 16, 11 | 13, 10]));
}

#[test]
fn a_later_path_whose_cost_overflows_is_an_error() {
    let edges = [(0, 1, 0.6 * f64::MAX), (1, 3, 1.0), (1, 2, 1.0), (2, 3, 0.6 * f64::MAX)];
    let space =
        from_weighted_fn(|n: u32| edges.into_iter().filter(move |edge| edge.0 == n).map(|edge| (edge.1, edge.2)));
    let mut solver = Search::new(&space).into_solver();
    let paths = solver.ask_by_cost(&[0]).to(&[3]).top_paths().map(|path| path.map(Path::into_states));
    assert_eq!(Vec::from_iter(paths), [Ok(vec![0, 1, 3]), Err(CostError::Overflow.into())]);
}

#[test]
fn floats_add_as_floats_and_bad_costs_are_errors() {
    let line = |weight: f64| Search::new(&from_weighted_fn(|n: u32| [(n + 1, weight)])).cheapest_path(0, 3);
    assert_eq!(line(0.1).unwrap().cost().unwrap().to_f64(), 0.1 + 0.1 + 0.1);
    assert_eq!(line(f64::MAX), Err(CostError::Overflow));
    for bad in [-1.5, f64::NAN, f64::INFINITY] {
        assert_eq!(line(bad), Err(CostError::Invalid(bad.to_string())));
    }
    let negative = from_weighted_fn(|n: u32| [(n + 1, -2)]);
    assert_eq!(Search::new(&negative).cheapest_path(0, 3), Err(CostError::Invalid("-2".to_owned())));
    let free_circle = from_weighted_fn(|n: u32| [(n ^ 1, 0), (n + 2, 1)]);
    let counted = Search::new(&free_circle).solver().ask_by_cost(&[0]).to(&[5]).all_paths();
    assert_eq!(counted.err(), Some(CostError::FreeMove));
}

#[test]
fn a_table_and_a_later_path_report_a_bad_cost() {
    let scattered = |n: u32| (1..200).map(move |step| (n + step, if n < 50 { f64::from(step).sqrt() } else { -1.0 }));
    let space = from_weighted_fn(scattered);
    let table = Search::new(&space).solver().ask_by_cost(&[0]).distances();
    assert!(table.is_err_and(|error| error.to_string().contains("-1")));

    let detour = from_weighted_fn(|n: u32| if n == 0 { vec![(9, 1.0), (1, f64::MAX)] } else { vec![(9, f64::MAX)] });
    let search = Search::new(&detour);
    let paths = Vec::from_iter(search.solver().ask_by_cost(&[0]).to(&[9]).top_paths());
    assert!(matches!(paths[..], [Ok(_), Err(_)]), "{paths:?}");
}

#[test]
fn a_heuristic_by_cost_saves_states() {
    let steps = |n: u32| [(n + 1, 2u32), (n - 1, 2), (n + 1000, 3), (n - 1000, 3)];
    let (plane, [start, goal]) = (from_weighted_fn(steps), [[500_500], [500_560]]);
    let rest = |n: u32| 2 * (n % 1000).abs_diff(560) + 3 * (n / 1000).abs_diff(500);
    let search = Search::new(&plane);
    let [plain, guided] = [search.ask(&start).to(&goal), search.ask(&start).to(&goal).heuristic(rest)]
        .map(|question| question.path().found().unwrap());
    assert_eq!(guided.cost(), plain.cost());
    assert!((61..plain.visited() / 4).contains(&guided.visited()), "{guided:?}");
}

#[test]
fn text_is_read_exactly_or_as_the_nearest_float() {
    let read = |text| Cost::read(text).map(|cost| cost.to_string()).ok();
    let exact =
        [("12", "12"), ("+1.50", "1.5"), (".5", "0.5"), ("1e3", "1000"), ("4E-10", "0.0000000004"), ("-0.0", "0")];
    for (text, wanted) in exact.into_iter().chain([("9007199254740993.000000001", "9007199254740993.000000001")]) {
        assert_eq!(read(text).as_deref(), Some(wanted));
    }
    for text in (0..2000).map(|seed| format!("{:.17}", Rng::with_seed(seed).f64() * 100.0)) {
        assert_eq!(Cost::read(&text).map(Cost::to_f64).ok(), text.parse().ok());
    }
    assert_eq!(Cost::read("1.5e-30").map(Cost::to_f64), Ok(1.5e-30));
    assert_eq!(Cost::read("1e-999"), Err(CostError::TooSmall("1e-999".to_owned())));
    assert!(["-1", "-1e-12", "inf", "NaN", "1,5", "", "1e99"].into_iter().all(|text| read(text).is_none()));
}

#[test]
fn a_solver_with_marks_searches_in_the_order_of_a_hashed_search() {
    for seed in 0..20 {
        let mut random = Rng::with_seed(seed);
        let arcs = Vec::from_iter((0..3000).map(|_| [(); 6].map(|()| (random.u32(..3000), 1u64 << random.u32(..24)))));
        let space = from_weighted_fn(|state: u32| arcs[state as usize]).bounded(1 << 22);
        let (search, tested) = (Search::new(&space), std::sync::Mutex::new(Vec::new()));
        let to_go = |state| {
            tested.lock().unwrap().push(state);
            0u32
        };
        let cost = search.ask(&[0]).to(&[1]).heuristic(to_go).cost().cost();
        let hashed = std::mem::take(&mut *tested.lock().unwrap());
        assert_eq!(search.solver().ask(&[0]).to(&[1]).heuristic(to_go).cost().cost(), cost);
        assert!(*tested.lock().unwrap() == hashed, "seed {seed}");
    }
}
