//! The methods for hard permutation and sliding puzzles, forced on small ones, against a plain BFS.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fastrand::Rng;

use super::forcing::FREE;
use crate::puzzles::{Metric, Notation, Perm, PermRules, Slide, Source};
use crate::runtime::forced::{FORCED, Forced, Ran};
use crate::{Budget, Cache, Method, Outcome, Proof, Search, Space, State, Stop};

/// The distance of each state, and the number of shortest paths to it.
fn plain<S: State>(space: &impl Space<State = S>, start: S, dead: &[S], deepest: u32) -> BTreeMap<S, (u32, u128)> {
    let (mut found, mut queue) = (BTreeMap::from([(start, (0, 1))]), VecDeque::from([start]));
    while let Some(state) = queue.pop_front().filter(|state| found[state].0 < deepest) {
        let ((moves, paths), mut near) = (found[&state], BTreeSet::new());
        space.successors(state, |next| _ = near.insert(next));
        for next in near.into_iter().filter(|next| !dead.contains(next)) {
            let known = found.entry(next).or_insert((moves + 1, 0));
            queue.extend((known.1 == 0).then_some(next));
            known.1 += if known.0 == moves + 1 { paths } else { 0 };
        }
    }
    found
}

/// Runs `work` with every search a hard one, and says what has run.
fn forced<T>(way: Forced, work: impl FnOnce() -> T) -> (T, impl Fn(Ran) -> bool) {
    let ran: &AtomicU64 = Box::leak(Box::default());
    let before = FORCED.replace(Forced { deepens: true, ran: Some(ran), ..way });
    let result = work();
    FORCED.set(before);
    (result, |own| ran.load(Relaxed) >> own as u32 & 1 == 1)
}

fn tws(text: &str) -> PermRules {
    PermRules::read(&Source::text(text.replace(';', "\n")), &Budget::new()).unwrap()
}

/// Two sets, whose moves are random ones and their images under a turn of the first set. Some pieces are alike.
fn random_rules(seed: u64) -> PermRules {
    let (mut random, line) =
        (Rng::with_seed(seed), |items: &[usize]| format!("{items:?}").replace(['[', ']', ','], ""));
    let solved = ["A;0 1 2 3", "A;0 1 0 1", "A;0 1 2 3;? 0 ? 0", "A;0 0 1 1;1 0 ? ?"][seed as usize % 4];
    let mut text = format!("Set A 4 2;Set B 3 1;StartState;{solved};End");
    for name in 0..2 {
        let (mut first, mut second, twists) = ([0, 1, 2, 3], [0, 1, 2], [(); 4].map(|()| random.usize(..2)));
        random.shuffle(&mut first);
        random.shuffle(&mut second);
        for turn in [0, 2] {
            let [a, twists] =
                [first.map(|own| (own + turn) % 4), twists].map(|own| line(&[&own[turn..], &own[..turn]].concat()));
            text += &format!(";MoveTransformation m{name}_{turn}a;A;{a};{twists};B;{};End", line(&second));
        }
    }
    tws(&text).metric(if seed & 4 == 0 { Metric::Half } else { Metric::Quarter })
}

fn small_puzzles() -> Vec<Perm<u128>> {
    let ring = |turn: usize| {
        (
            format!("t{turn}"),
            (0..6).map(|place| ([1, 2, 0, 3, 4, 5][(place + turn) % 6] + 6 - turn) % 6).collect::<Vec<_>>(),
        )
    };
    let rules = [
        PermRules::cube3().only(["U2", "R2", "D2", "L2"]),
        PermRules::cube2().only(["U", "R2"]),
        PermRules::topspin(6),
        PermRules::generators((0..6).map(ring)).unwrap(),
    ];
    rules.into_iter().chain((0..12).map(random_rules)).map(|rules| Perm::new(&rules).unwrap()).collect()
}

#[test]
fn every_state_has_its_distance_and_one_path_with_symmetry_the_inverse_and_cosets_on_and_off() {
    let mut paths = Vec::new();
    for way in [0, 1, 2, 3, 6, 7] {
        let ([symmetry, inverse, cosets], is_parallel) = ([1, 2, 4].map(|bit| way & bit != 0), way % 3 == 0);
        let way = Forced {
            symmetry: Some(symmetry),
            inverse: Some(inverse),
            cosets: Some(cosets),
            is_parallel,
            isa_tier: Some(way % 3),
            ..FREE
        };
        let (own, ran) = forced(way, || {
            let mut paths = Vec::new();
            for puzzle in small_puzzles() {
                let (search, solved) =
                    (Search::new(&puzzle).auto().threads(if is_parallel { 3 } else { 1 }), puzzle.solved().unwrap());
                // The order differs, so that the table has another radius when a state is asked for.
                let mut states = Vec::from_iter(plain(&puzzle, solved, &[], u32::MAX));
                Rng::with_seed(u64::from(inverse)).shuffle(&mut states);
                let path = |(state, (moves, _))| {
                    let path = search.path(solved, state).found().unwrap();
                    assert_eq!(
                        (path.distance(), puzzle.moves(path.states()).len()),
                        (moves, moves as usize),
                        "{puzzle:?}"
                    );
                    (state, path.states().to_vec())
                };
                paths.push(BTreeMap::from_iter(states.into_iter().map(path)));
            }
            paths
        });
        assert_eq!(
            [Ran::Ball, Ran::Symmetries, Ran::Inverse, Ran::Cosets, Ran::SeveralThreads].map(ran),
            [true, symmetry, inverse, cosets, is_parallel]
        );
        paths.push(own);
    }
    assert!(paths.iter().all(|own| *own == paths[0]));
}

#[test]
fn counts_hints_and_dead_states_are_those_of_a_plain_search() {
    let ((), ran) = forced(Forced { cosets: Some(true), ..FREE }, || {
        for (puzzle, seed) in small_puzzles().iter().zip(0..) {
            let (solved, mut random) = (puzzle.solved().unwrap(), Rng::with_seed(seed));
            let states = Vec::from_iter(plain(puzzle, solved, &[], u32::MAX).into_keys().filter(|&own| own != solved));
            for round in 0..12 {
                let mut some = |count| Vec::from_iter((0..count).map(|_| states[random.usize(..states.len())]));
                let (goals, dead) = (some(1 + round % 2), some(round % 3 * states.len() / 12));
                let (search, known) =
                    (Search::new(puzzle).auto().avoiding(dead.clone()), plain(puzzle, solved, &dead, u32::MAX));
                let reached = || BTreeSet::from_iter(&goals).into_iter().filter_map(|goal| known.get(goal));
                let least = reached().map(|own| own.0).min();
                let (starts, count) = ([solved], reached().filter(|own| Some(own.0) == least).map(|own| own.1).sum());
                let ask = || search.ask(&starts).to(&goals);
                assert_eq!(ask().distance().found(), least, "{puzzle:?}");
                assert_eq!(ask().all_paths().found().map(|all| all.count().to_u128()), least.map(|_| Some(count)));
                let next = |all: crate::ShortestPaths<u128>| {
                    Vec::from_iter(BTreeSet::from_iter(all.iter(puzzle).map(|path| path[1])))
                };
                assert_eq!(ask().hint().found(), ask().all_paths().found().map(next));
            }
        }
    });
    assert!(ran(Ran::Ball) && ran(Ran::Cosets));
}

#[test]
fn cosets_change_no_path_of_a_cube() {
    let cube = |only: &[&str]| PermRules::cube3().only(only.to_vec());
    for (rules, length) in [(cube(&[]), 8), (cube(&[]).metric(Metric::Quarter), 9), (cube(&["R", "U", "F"]), 11)] {
        let paths = [false, true].map(|cosets| {
            let (cube, mut random) = (Perm::<u128>::new(&rules).unwrap(), Rng::with_seed(length));
            let (names, solved) = (cube.move_names(), cube.solved().unwrap());
            // The first lies in the subgroup, where cosets rule out no half turn.
            let mut scrambles = vec!["R2 U2 F2 R2 F2".to_owned()];
            let mut scramble = || Vec::from_iter((0..length).map(|_| &*names[random.usize(..names.len())])).join(" ");
            scrambles.extend((0..12).map(|_| scramble()));
            let starts = scrambles.iter().map(|scramble| cube.scramble(scramble).unwrap());
            let (paths, ran) = forced(Forced { cosets: (!cosets).then_some(false), ..FREE }, || {
                let search = Search::new(&cube).auto().threads(if cosets { 3 } else { 1 });
                Vec::from_iter(
                    starts.clone().map(|start| search.path(start, solved).found().unwrap().states().to_vec()),
                )
            });
            assert_eq!(ran(Ran::Cosets), cosets);
            for (start, path) in starts.clone().zip(&paths).filter(|_| cosets) {
                let wanted = Search::new(&cube).bidirectional().distance(start, solved);
                assert_eq!(wanted.found(), Some(path.len() as u32 - 1));
            }
            paths
        });
        assert_eq!(paths[0], paths[1]);
    }
}

#[test]
fn a_position_outside_the_group_has_no_path() {
    // Two faces reach a sixth of the orders of their corners, which no parity shows.
    let (cube, solved) =
        (Perm::<u128>::new(&PermRules::cube3().only(["U", "R"])).unwrap(), |cube: &Perm<u128>| cube.solved().unwrap());
    let cycled = cube.scramble("R' F R' B2 R F' R' B2 R2").unwrap();
    assert_eq!(Search::new(&cube).auto().path(cycled, solved(&cube)), Outcome::Unreachable(Proof::Invariant));
}

#[test]
fn deepening_finds_that_a_goal_is_walled_in() {
    let cube = Perm::<u128>::new(&PermRules::cube3().only(["U", "R"])).unwrap();
    let (solved, start) = (cube.solved().unwrap(), cube.scramble("R U R' U2 R2").unwrap());
    let wall = plain(&cube, solved, &[], 1).into_keys().filter(|&state| state != solved);
    let (outcome, ran) =
        forced(FREE, || Search::new(&cube).auto().avoiding(wall).max_depth(16).distance(start, solved));
    assert!(outcome == Outcome::Unreachable(Proof::Exhausted) && ran(Ran::Ball), "{outcome:?}");
}

#[test]
fn a_cube_is_solved_within_its_limits_and_from_a_cache() {
    let folder = tempfile::tempdir().unwrap();
    let solve = |limit: fn(Search<Perm<u128>>) -> Search<Perm<u128>>| {
        let cube = Perm::<u128>::new(&PermRules::cube3().only(["R", "U", "F"])).unwrap();
        let cube = cube.with_cache(&Cache::new(folder.path()).unwrap());
        let start = cube.scramble("R U2 F' R2 U F2 R' U' F R U2 F2 R' U F' R U2").unwrap();
        limit(Search::new(&cube).auto()).path(start, cube.solved().unwrap())
    };
    assert_eq!(solve(|search| search.max_depth(11)), Outcome::Stopped { reason: Stop::Depth, lower_bound: 12 });
    assert!(matches!(
        solve(|search| search.max_states(50_000)),
        Outcome::Stopped { reason: Stop::States, lower_bound: 8..=14 }
    ));
    let cold = solve(|search| search).found().unwrap();
    assert_eq!((cold.distance(), cold.method()), (17, Method::Deepening));
    // Four of its filters are large enough to be worth a file.
    assert_eq!(folder.path().read_dir().unwrap().count(), 4);
    assert_eq!(solve(|search| search.threads(1)).found().unwrap().states(), cold.states());
}

#[test]
fn both_kinds_of_sliding_tables_give_the_same_shortest_path() {
    let mut deepened = 0;
    for (rows, columns, blank) in [(4, 4, 15), (4, 4, 5), (4, 4, 2), (2, 7, 0), (5, 5, 0), (3, 6, 7)] {
        let (mut random, mut goal) = (Rng::with_seed(blank as u64), Vec::from_iter(1..(rows * columns) as u8));
        random.shuffle(&mut goal);
        goal.insert(blank, 0);
        let puzzle = Slide::<u128>::new(rows, columns).unwrap().with_goal(&goal).unwrap();
        let mut walk = vec![puzzle.goal()];
        while walk.len() < 31 {
            let mut near = Vec::new();
            puzzle.successors(walk[walk.len() - 1], |next| near.push(next));
            near.retain(|next| !walk.contains(next));
            walk.push(near[random.usize(..near.len())]);
        }
        for dead in [vec![], vec![walk[9], walk[28]]] {
            let search = || Search::new(&puzzle).avoiding(dead.clone());
            let (wanted, small) =
                (search().bidirectional().distance(walk[30], walk[0]), search().auto().path(walk[30], walk[0]));
            let (large, ran) =
                forced(Forced { is_parallel: true, ..FREE }, || search().auto().threads(3).path(walk[30], walk[0]));
            let [small, large] = [small, large].map(|path| path.found().unwrap());
            assert_eq!(Some(large.distance()), wanted.found());
            // A short BFS solves some, and forcing changes the order of its levels.
            if large.method() == Method::Deepening {
                assert!(ran(Ran::LargePatterns) && small.states() == large.states(), "{rows} × {columns}");
                deepened += 1;
            }
        }
    }
    assert!(deepened >= 4, "{deepened}");
}

#[test]
fn sliding_tables_are_read_back_from_a_cache() {
    let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let files = |number: usize| folders[number].path().read_dir().unwrap().map(Result::unwrap);
    let solve = |number: usize| {
        let puzzle = Slide::<u128>::new(4, 4).unwrap().with_cache(&Cache::new(folders[number].path()).unwrap());
        let start = puzzle.parse("2,5,13,12/1,0,3,15/9,7,14,6/10,11,8,4").unwrap().unwrap();
        forced(FREE, || Search::new(&puzzle).auto().path(start, puzzle.goal())).0.found().unwrap()
    };
    let built = solve(0);
    // A process shares the tables of one folder, so they are read from another.
    files(0).for_each(|file| _ = std::fs::copy(file.path(), folders[1].path().join(file.file_name())).unwrap());
    let written = || Vec::from_iter(files(1).map(|file| file.metadata().unwrap().modified().unwrap()));
    let (before, read) = (written(), solve(1));
    assert!(!before.is_empty() && written() == before);
    assert_eq!(read.states(), built.states());
}
