//! Every question about values, against a plain search.

mod heuristics;
mod limits;
mod random;

use std::cell::Cell;
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use fastrand::Rng;
use random::{Random, levels_of, node, settled};
use wavemeet::{Method, ValueSearch, Verdict, from_value_fn, from_value_moves};

#[test]
fn every_question_agrees_with_a_plain_search() {
    let mut paths_seen = 0;
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let size = rng.usize(1..150);
        let space = Random::new(rng, size, 5);
        let [first, last, dead @ ..] = [(); 4].map(|()| rng.usize(..size));
        let [start, goal, dead_0, dead_1] =
            [first, last, dead[0], dead[1]].map(|v| [node(v, rng.usize(..space.copies))]);
        let (plain, distance) = (space.plain(first, &dead), space.distance(first, last, &dead));
        let search = if seed % 2 == 0 { ValueSearch::new(&space) } else { ValueSearch::local(&space) }.avoiding(dead_0);
        let ask = || search.ask(&start).avoiding(&dead_1);

        for way in 0..3 {
            let ask = || match way {
                0 => ask().to(&goal),
                1 => ask().to(&goal).bidirectional(),
                _ => ask().until(|state| *state.vertex == last),
            };
            assert_eq!(settled(ask().distance().outcome), distance, "seed {seed}");
            assert_eq!(settled(ask().trace(10).outcome).map(|path| path.distance()), distance);
            let Some(path) = settled(ask().path().outcome) else {
                assert_eq!(distance, None);
                continue;
            };
            paths_seen += 1;
            assert_eq!(path.method(), if way == 1 { Method::Bidirectional } else { Method::Bfs });
            assert_eq!(Some(space.replay(&path, &start[0], last, &dead)), distance);
            assert_eq!(ask().check(path.states()).unwrap().verdict(), Some(Verdict::Shortest));

            let all = ask().all_paths().found().unwrap();
            assert_eq!(all.count().to_u128(), plain[last].map(|(_, count)| count));
            assert!(all.iter().all(|path| Some(space.replay(&path, &start[0], last, &dead)) == distance));
            assert_eq!(
                Some(all.iter().map(|path| path.into_parts().0).collect::<BTreeSet<_>>().len() as u128),
                all.count().to_u128()
            );

            let is_best = |&label: &usize| {
                space.distance(space.after[first][label], last, &dead).map(|rest| rest + 1) == distance
            };
            let hint = ask().hint().found().unwrap();
            assert!(hint.iter().map(|(label, _)| *label).eq((0..space.after[first].len()).filter(is_best)));
        }

        let (table, levels) = (ask().distances().unwrap(), ask().levels().unwrap());
        assert_eq!(ask().census().levels(), levels_of(&plain));
        assert!(levels.iter().map(|level| level.len() as u64).eq(levels_of(&plain)));
        assert_eq!(table.iter().count(), plain.iter().flatten().count());
        for (vertex, own) in plain.iter().enumerate() {
            assert_eq!(table.distance(&node(vertex, space.copies - 1)), own.map(|(distance, _)| distance));
        }
        let sample = ask().sample(3, 2, seed).unwrap();
        assert_eq!(sample.len(), levels.get(2).map_or(0, |level| level.len().min(3)));
        assert!(sample.iter().all(|state| levels[2].contains(state)));
    }
    assert!(paths_seen > 300);
}

#[test]
fn several_threads_give_the_answers_of_one() {
    for seed in 0..3 {
        let rng = &mut Rng::with_seed(seed);
        let mut space = Random::new(rng, 30_000, 8);
        let first = (0..).find(|&vertex| space.after[vertex].len() > 4).unwrap();
        let plain = space.plain(first, &[]);
        let last = (0..plain.len()).max_by_key(|&vertex| plain[vertex]).unwrap();
        let (start, goal) = ([node(first, space.copies - 1)], [node(last, 0)]);
        let answers = |space: &Random, threads| {
            let search = ValueSearch::new(space).threads(threads);
            let path = search.path(&start[0], &goal[0]).found().unwrap();
            let both_ways = search.ask(&start).to(&goal).bidirectional().path().found().unwrap();
            (path, both_ways, search.census(&start[0]), search.ask(&start).sample(5, 7, seed).unwrap())
        };
        let alone = answers(&space, 1);
        assert_eq!(alone.2.levels(), levels_of(&plain));
        for path in [&alone.0, &alone.1] {
            assert_eq!(space.replay(path, &start[0], last, &[]), plain[last].unwrap().0);
        }
        space.waiting = Some(thread::current().id());
        for threads in [2, 5] {
            assert_eq!(answers(&space, threads), alone);
            assert!(space.was_shared.swap(false, Relaxed));
        }
    }
}

#[test]
fn pairs_agree_with_a_plain_search() {
    let rng = &mut Rng::with_seed(1);
    let space = Random::new(rng, 200, 4);
    let pairs: Vec<_> = (0..100).map(|_| (node(rng.usize(..200), 0), node(rng.usize(..200), 0))).collect();
    let plain: Vec<_> = pairs.iter().map(|(start, goal)| space.distance(*start.vertex, *goal.vertex, &[])).collect();
    for threads in [1, 3] {
        assert_eq!(
            ValueSearch::new(&space).threads(threads).pairs(&pairs, |pair| settled(pair.distance().outcome)),
            plain
        );
    }
}

#[test]
fn a_path_must_be_made_of_real_moves_and_not_symmetric_ones() {
    let line = from_value_fn(|&n: &i32| [n - 1, n + 1]).undirected().with_canonical(|n| n.abs());
    let search = ValueSearch::new(line);
    let verdict = |path: &[i32]| search.ask(&[-1]).to(&[3]).check(path).unwrap().verdict().unwrap();
    assert_eq!(verdict(&[-1, -2, -3]), Verdict::Shortest);
    assert_eq!(verdict(&[-1, 0, 1, 2, 3]), Verdict::Longer);
    assert_eq!(verdict(&[-1, 2, 3]), Verdict::Illegal { step: 1 });
    assert_eq!([verdict(&[1, 2, 3]), verdict(&[])], [Verdict::Illegal { step: 0 }; 2]);
}

#[test]
fn a_local_search_takes_any_value_and_expands_each_state_once() {
    let calls = Cell::new(0);
    let chain = from_value_moves(|n: &Rc<u32>| {
        calls.set(calls.get() + 1);
        [("on", Rc::new(**n + 1)), ("again", Rc::new(0))]
    });
    let path = ValueSearch::local(chain).threads(4).path(&Rc::new(0), &Rc::new(50)).found().unwrap();
    assert_eq!(path.labels(), ["on"; 50]);
    // Once for the search, and once along the path for its labels.
    assert_eq!(calls.get(), 100);
}

#[test]
fn a_goal_test_sees_no_dead_state_and_few_states_twice() {
    let calls = Cell::new(0);
    let is_goal = |&n: &u32| {
        assert_ne!(n, 3);
        calls.set(calls.get() + 1);
        n == 1100
    };
    let search = ValueSearch::new(from_value_fn(|&n: &u32| [2 * n, 2 * n + 1])).avoiding([3]);
    let path = search.path_where(&1, is_goal).found().unwrap();
    assert_eq!(path.distance(), 10);
    // The start, the levels below 2, and the last level as far as the goal, which is tested twice.
    assert_eq!(calls.get(), 1 + 511 + 77 + 1);
}
