//! Random spaces of dials: their moves against their statement, and sweeps, diagrams and formulas against a plain search.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;

use super::forcing::{Record, way};
use super::plain::Case;
use crate::kernels::isa::Isa;
use crate::runtime::forced::Ran;
use crate::{
    Audit, Budget, DialMove, DialSpace, LowerBound, Method, Outcome, Reversible, Search, Space, StateSet, Stop,
    Weighted,
};

/// What a move does to a dial: it adds a number, wraps round or not, and is allowed from some positions.
type Part = (usize, i32, bool, [u32; 2]);

struct Mechanism {
    sizes: Vec<u32>,
    /// Each move's parts and cost, and whether it can be undone.
    moves: Vec<(Vec<Part>, u64, bool)>,
}

impl Mechanism {
    fn random(random: &mut Rng, sizes: Vec<u32>) -> Self {
        let (has_stops, is_two_way) = (random.u8(..3), random.u8(..3));
        let moves = (0..random.usize(1..=2 * sizes.len() + 1)).map(|_| {
            let dials = BTreeSet::from_iter((0..random.usize(1..=3)).map(|_| random.usize(..sizes.len())));
            let parts = dials.into_iter().map(|dial| {
                let from =
                    if random.u8(..6) == 0 { [random.u32(..2), random.u32(..=sizes[dial])] } else { [0, u32::MAX] };
                (dial, random.choice([1, 1, 1, -1, -1, 2, -3, 0]).unwrap(), random.u8(..2) >= has_stops, from)
            });
            (parts.collect(), random.u64(1..5) * 3, random.u8(..2) < is_two_way)
        });
        Self { moves: moves.collect(), sizes }
    }

    /// Each dial turns by itself, one way or both.
    fn independent(random: &mut Rng, sizes: Vec<u32>) -> Self {
        let (wraps, is_two_way) = (random.u8(..4) > 0, random.u8(..4) > 0);
        Self {
            moves: (0..sizes.len()).map(|dial| (vec![(dial, 1, wraps, [0, u32::MAX])], 1, is_two_way)).collect(),
            sizes,
        }
    }

    fn space(&self, is_wide: bool) -> DialSpace<u64> {
        let moves = self.moves.iter().map(|(parts, cost, is_two_way)| {
            let one = parts.iter().fold(DialMove::new().cost(*cost), |one, &(dial, by, wraps, [least, most])| {
                if wraps { one.turn(dial, by) } else { one.slide(dial, by) }.when(dial, least..=most)
            });
            if *is_two_way { one.two_way() } else { one }
        });
        if is_wide { DialSpace::wide(&self.sizes, moves) } else { DialSpace::new(&self.sizes, moves) }.unwrap()
    }

    fn make(&self, parts: &[Part], from: &[u32]) -> Option<Vec<u32>> {
        let mut to = from.to_vec();
        for &(dial, by, wraps, [least, most]) in parts {
            let (size, sum) = (self.sizes[dial] as i32, from[dial] as i32 + by);
            to[dial] = ((wraps || (0..size).contains(&sum)) && (least..=most).contains(&from[dial]))
                .then(|| sum.rem_euclid(size) as u32)?;
        }
        Some(to)
    }

    fn all_states(&self) -> Vec<Vec<u32>> {
        let longer = |states: Vec<Vec<u32>>, &size: &u32| {
            states.iter().flat_map(|state| (0..size).map(move |at| [state, &[at][..]].concat())).collect()
        };
        self.sizes.iter().fold(vec![Vec::new()], longer)
    }

    fn random_case(&self, space: &DialSpace<u64>, random: &mut Rng) -> Case<u64> {
        let most_dead = self.sizes.iter().product::<u32>() as usize / random.choice([3, 12, 1000]).unwrap();
        Case::random(random, most_dead, |random| {
            space.state(&Vec::from_iter(self.sizes.iter().map(|&size| random.u32(..size))))
        })
    }
}

fn small_sizes(random: &mut Rng) -> Vec<u32> {
    (0..random.usize(1..=5)).map(|_| random.u32(1..=5)).collect()
}

/// The states in which two neighbouring dials show these positions, as a set and as a list.
fn with_pair(mechanism: &Mechanism, space: &DialSpace<u64>, pair: [u32; 2]) -> (StateSet<u64>, Vec<u64>) {
    let step = |&(last, is_seen): &(u32, bool), _, position| (position, is_seen || [last, position] == pair);
    let set = StateSet::from_automaton(space, (u32::MAX, false), step, |reading| reading.1, &Budget::new()).unwrap();
    let states = mechanism.all_states().into_iter().filter(|state| state.windows(2).any(|two| two == pair));
    (set, states.map(|state| space.state(&state)).collect())
}

#[test]
fn moves_are_as_stated() {
    let mut random = Rng::with_seed(1);
    for round in 0..400 {
        let sizes = small_sizes(&mut random);
        let mechanism = [Mechanism::random, Mechanism::independent][usize::from(round % 5 == 0)](&mut random, sizes);
        let (space, mut stated) = (mechanism.space(round % 2 == 0), BTreeSet::new());
        for (from, (parts, cost, is_two_way)) in
            mechanism.all_states().iter().flat_map(|from| mechanism.moves.iter().map(move |one| (from, one)))
        {
            if let Some(to) = mechanism.make(parts, from).filter(|to| to != from) {
                let (from, to) = (space.state(from), space.state(&to));
                stated.extend([(from, to, *cost)].into_iter().chain(is_two_way.then_some((to, from, *cost))));
            }
        }
        let mut found = [(); 4].map(|()| BTreeSet::new());
        for state in mechanism.all_states().iter().map(|state| space.state(state)) {
            space.weighted_successors(state, |next, weight| _ = found[0].insert((state, next, weight)));
            space.weighted_predecessors(state, |before, weight| _ = found[1].insert((before, state, weight)));
            space.successors(state, |next| _ = found[2].insert((state, next, 0)));
            space.predecessors(state, |before| _ = found[3].insert((before, state, 0)));
        }
        let bare = BTreeSet::from_iter(stated.iter().map(|&(from, to, _)| (from, to, 0)));
        assert_eq!(found, [stated.clone(), stated, bare.clone(), bare], "round {round}");
        let start = mechanism.random_case(&space, &mut random).starts[0];
        let known = Case { starts: vec![start], goals: vec![], dead: BTreeSet::new() }.plain_search(&space);
        assert!(known.iter().all(|(&state, found)| space.lower_bound(start, state) <= found.0), "round {round}");
        assert_eq!(Audit::new(&space, [start], 1000).predecessors().faults(), [], "round {round}");
    }
}

#[test]
fn sweeps_take_every_mechanism() {
    let (record, mut random) = (Record::new(), Rng::with_seed(2));
    let shapes: [&[u32]; 6] =
        [&[7, 9], &[3, 32, 31], &[2, 3, 10, 10, 10], &[2, 2, 3, 30, 32], &[2; 12], &[3, 1, 2, 1000]];
    for sizes in shapes.into_iter().cycle().take(18) {
        let mechanism = Mechanism::random(&mut random, sizes.to_vec());
        let space = mechanism.space(false);
        mechanism.random_case(&space, &mut random).check(&space, &record);
    }
    record.assert_ran(&[Ran::Sweep]);
}

/// A few dead states leave some blocks covered and some not, and force detours within a block.
#[test]
fn sweeps_skip_only_the_moves_that_other_blocks_cover() {
    let (record, mut random) = (Record::new(), Rng::with_seed(9));
    for round in 0..24 {
        let sizes = [&[2, 3, 2, 31, 32][..], &[4, 2, 2, 1000], &[3, 2, 2, 2, 30, 16]][round % 3];
        let mechanism = [Mechanism::independent, Mechanism::random][round / 18](&mut random, sizes.to_vec());
        let space = mechanism.space(false);
        let near_zero =
            |random: &mut Rng| space.state(&Vec::from_iter(sizes.iter().map(|&size| random.u32(..size.min(3)))));
        Case::random(&mut random, 12, near_zero).check_sweeps(&space, &record);
    }
    assert!(record.has_run("by kernel", Ran::CoveredBlock));
}

#[test]
fn sweeps_between_halves_count_every_level_of_dials() {
    let (record, mut random) = (Record::new(), Rng::with_seed(10));
    for round in 0..30 {
        let all_sizes =
            [&[2, 4, 2, 30, 32][..], &[4, 2, 2, 1000], &[6, 2, 4, 10, 10, 10], &[4, 3, 3, 31, 33], &[80, 2, 32, 30]];
        let sizes = all_sizes[round % 5];
        let space = Mechanism::independent(&mut random, sizes.to_vec()).space(false);
        let near_zero =
            |random: &mut Rng| space.state(&Vec::from_iter(sizes.iter().map(|&size| random.u32(..size.min(3)))));
        Case::random(&mut random, 20, near_zero).check_census(&space, random.u32(..30), &record);
    }
    assert!(["by kernel", "by kernel in parallel"].iter().all(|name| record.has_run(name, Ran::ParitySweep)));
}

#[test]
fn sweeps_and_pushes_keep_out_of_dead_sets() {
    let (record, mut random) = (Record::new(), Rng::with_seed(3));
    for round in 0..24 {
        let mechanism = [Mechanism::random, Mechanism::independent][round % 2](&mut random, vec![3, 4, 10, 10, 10]);
        let space = mechanism.space(false);
        let ((set, listed), case) =
            (with_pair(&mechanism, &space, [1, random.u32(..4)]), mechanism.random_case(&space, &mut random));
        let (set, test) = (set.with(&case.goals), set.with(&case.goals));
        let plain =
            Search::new(&space).by_moves().one_way().avoiding(listed).avoiding(case.goals.clone()).census(&case.starts);
        for set in [set, StateSet::from_fn(move |state| test.contains(state))] {
            for (name, threads) in [("pushed", 1), ("by kernel", 1), ("by kernel in parallel", 3)] {
                let search = record
                    .force(way(name), Isa::default(), || Search::new(&space).by_moves().one_way())
                    .threads(threads);
                assert_eq!(search.avoiding_set(&set).census(&case.starts), plain, "round {round}, {name}");
            }
        }
    }
    assert!(record.has_run("by kernel", Ran::Sweep) && record.has_run("by kernel in parallel", Ran::SeveralThreads));
}

/// Every word of the bit vector then has a dead state, so no block is sure to be covered.
#[test]
fn sweeps_go_round_a_dense_dead_set() {
    let (record, mut random) = (Record::new(), Rng::with_seed(4));
    for _ in 0..4 {
        let space = Mechanism::independent(&mut random, vec![3, 2, 4, 32, 32]).space(false);
        let dead = StateSet::from_fn(|state| state > 0 && Rng::with_seed(state).u8(..3) == 0);
        let [plain, swept] = ["one table", "by kernel"].map(|name| {
            let search = record.force(way(name), Isa::default(), || Search::new(&space).by_moves().one_way());
            search.avoiding_set(&dead).census([0])
        });
        assert_eq!(swept.levels(), plain.levels());
    }
    assert!(record.has_run("by kernel", Ran::Sweep));
}

#[test]
fn a_small_set_lists_just_its_states() {
    let mut random = Rng::with_seed(5);
    for _ in 0..50 {
        let sizes = small_sizes(&mut random);
        let mechanism = Mechanism::independent(&mut random, sizes);
        let (set, states) = with_pair(&mechanism, &mechanism.space(false), [0, 1]);
        assert_eq!((set.is_listed, &set.listed[..]), (true, &states[..]));
    }
}

#[test]
fn the_diagram_answers_as_a_plain_search() {
    let (mut random, mut found) = (Rng::with_seed(4), 0);
    for round in 0..1500 {
        let sizes = small_sizes(&mut random);
        let mechanism = [Mechanism::random, Mechanism::independent][usize::from(round % 4 == 0)](&mut random, sizes);
        let space = mechanism.space(random.bool());
        let mut case = mechanism.random_case(&space, &mut random);
        let mut search = Search::new(&space)
            .by_moves()
            .one_way()
            .reversible()
            .avoiding(case.dead.clone())
            .threads(1 + round % 2 * 2);
        if random.bool() {
            let (set, listed) = with_pair(&mechanism, &space, [random.u32(..4), random.u32(..4)]);
            search = search.avoiding_set(&set);
            case.dead.extend(listed);
        }
        let (mut goal_set, matching) = with_pair(&mechanism, &space, [random.u32(..9), random.u32(..4)]);
        goal_set.is_listed &= random.bool();
        let goal_set = goal_set.with(&case.goals);
        case.goals.extend(matching);
        let (known, starts, mut solver) = (case.plain_search(&space), &case.starts, search.solver());
        let mut plain = Search::new(&space).by_moves().one_way().avoiding(case.dead.clone()).into_solver();

        let distance = case.goals.iter().filter_map(|goal| known.get(goal)).map(|found| found.0).min();
        let solved = solver.ask(starts).to_set(&goal_set).diagram().path();
        assert!(!matches!(solved.outcome, Outcome::Stopped { .. }), "round {round}");
        assert_eq!(solved.clone().found().map(|path| path.len() as u32 - 1), distance, "round {round}");
        if let (method, Some(path)) = (solved.method, solved.found()) {
            assert!(method == Method::Diagram && known[&path[0]].0 == 0 && case.goals.contains(&path[path.len() - 1]));
            assert!(path.windows(2).all(|step| case.successors(&space, step[0]).contains(&step[1])), "round {round}");
            found += usize::from(path.len() > 2);
        }
        let hint = solver.ask(starts).to_set(&goal_set).diagram().hint().found();
        assert_eq!(hint, plain.ask(starts).to(&case.goals).hint().found(), "round {round}");

        let cheapest = solver.ask_by_cost(starts).to_set(&goal_set).diagram().path().unwrap();
        let (cost, path) = (cheapest.cost(), cheapest.found().map(<[_]>::to_vec));
        assert_eq!(cost, plain.ask_by_cost(starts).to(&case.goals).cost().unwrap().cost(), "round {round}");
        assert!(
            path.is_none_or(|path| plain.ask_by_cost(starts).to(&case.goals).check(&path).unwrap().path_cost() == cost)
        );
        let next = solver.ask_by_cost(starts).to_set(&goal_set).diagram().hint().unwrap().found();
        assert_eq!(next, plain.ask_by_cost(starts).to(&case.goals).hint().unwrap().found(), "round {round}");

        let (limit, at) = (random.choice([1, 3, 100]).unwrap(), random.u32(..6));
        let [own, wanted] =
            [solver.ask(starts).diagram(), plain.ask(starts)].map(|question| question.max_depth(limit).census());
        assert_eq!(
            (own.levels(), own.farthest(), own.stopped()),
            (wanted.levels(), wanted.farthest(), wanted.stopped())
        );
        assert!(known.is_empty() || own.method() == Method::Diagram);
        let [own, wanted] = [solver.ask(starts).diagram(), plain.ask(starts)]
            .map(|question| question.max_depth(limit).sample(5, at, 7));
        assert_eq!(own, wanted, "round {round}");
    }
    assert!(found > 200, "only {found} long paths");
}

#[test]
fn the_formula_counts_and_lists_as_a_plain_search() {
    let (mut random, mut by_formula) = (Rng::with_seed(5), 0);
    for round in 0..1500 {
        let sizes = (0..random.usize(1..=4)).map(|_| random.u32(1..=6)).collect();
        let mechanism = Mechanism::independent(&mut random, sizes);
        let space = mechanism.space(random.bool());
        let Case { starts, goals, dead } = mechanism.random_case(&space, &mut random);
        let mut solver = Search::new(&space).by_moves().one_way().reversible().avoiding(dead).into_solver();
        let own = solver.ask(&starts).to(&goals).diagram().all_paths();
        by_formula += usize::from(own.method == Method::Algebra);
        let [own, wanted] = [own, solver.ask(&starts).to(&goals).all_paths()].map(|solved| {
            solved
                .found()
                .map(|paths| (paths.distance(), paths.count().clone(), Vec::from_iter(paths.iter(&space).take(300))))
        });
        assert_eq!(own, wanted, "round {round}");
    }
    assert!(by_formula > 700, "only {by_formula} by formula");
}

fn plain_wheels<const N: usize>(wheels: usize) -> DialSpace<[u64; N]> {
    DialSpace::new(&vec![10; wheels], (0..wheels).map(|wheel| DialMove::new().turn(wheel, 1).two_way())).unwrap()
}

#[test]
fn a_thousand_dials_fit_a_small_stack() {
    let census = || {
        let space =
            DialSpace::<[u64; 16]>::new(&[2; 1024], (0..1024).map(|dial| DialMove::new().turn(dial, 1))).unwrap();
        let dead = space.state(&Vec::from_iter((0..1024).map(|dial| dial % 2)));
        Search::new(&space).by_moves().one_way().auto().avoiding([dead]).census([[0; 16]])
    };
    let census = std::thread::Builder::new().stack_size(512 << 10).spawn(census).unwrap().join().unwrap();
    assert_eq!((census.method(), census.levels().len(), census.levels()[2]), (Method::Diagram, 1025, 1024 * 1023 / 2));
    assert_eq!(census.exact_states().0 + 1u8, num_bigint::BigUint::from(1u8) << 1024);
}

#[test]
fn a_huge_level_is_sampled_by_rank() {
    let space = plain_wheels::<2>(30);
    let (start, mut solver) = ([space.state(&[0; 30])], Search::new(&space).by_moves().one_way().auto().into_solver());
    let drawn = solver.ask(&start).sample(600, 75, 1).unwrap();
    assert_eq!(drawn[..5], solver.ask(&start).sample(5, 75, 1).unwrap());
    assert!(
        drawn.iter().all(|&state| space.lower_bound(start[0], state) == 75) && BTreeSet::from_iter(&drawn).len() == 600
    );
    for dial in [0, 29] {
        let mut times = BTreeMap::new();
        drawn.iter().for_each(|&state| *times.entry(space.positions(state)[dial]).or_insert(0) += 1);
        assert!(times.len() == 10 && times.values().all(|times| (35..90).contains(times)), "{times:?}");
    }
    // Seeded samples never change.
    assert_eq!(space.positions(drawn[0])[..8], [5, 3, 8, 8, 2, 2, 2, 1]);
}

#[test]
fn auto_gives_way_to_whichever_is_quicker() {
    let record = Record::new();
    // End stops keep algebra out.
    let pairs = (0..19).map(|wheel| DialMove::new().slide(wheel, 1).slide(wheel + 1, 1));
    let moves = (0..20).map(|wheel| DialMove::new().slide(wheel, 1)).chain(pairs).map(DialMove::two_way);
    let space = DialSpace::<u128>::new(&[10; 20], moves).unwrap();
    let search = || record.force(way("as chosen"), Isa::default(), || Search::new(&space).by_moves().one_way()).auto();
    let (start, far) = (space.state(&[0; 20]), space.state(&[5; 20]));
    assert_eq!(search().path(start, 0x11).found().unwrap().method(), Method::Bidirectional);
    assert!(!record.has_run("as chosen", Ran::Diagram));
    let [alone, shared] = [1, 3].map(|threads| search().threads(threads).path(start, far).found().unwrap());
    assert_eq!((alone.method(), alone.distance(), alone.states()), (Method::Diagram, 50, shared.states()));
    for (search, limit) in [
        (search().max_memory(300 << 10), Stop::Memory),
        (search().max_states(5000), Stop::States),
        (search().max_depth(49), Stop::Depth),
    ] {
        assert!(
            matches!(search.distance(start, far), Outcome::Stopped { reason, lower_bound: ..=50 } if reason == limit),
            "{limit}"
        );
    }
}
