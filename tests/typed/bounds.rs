//! A heuristic, a formula or a diagram that serves a path also serves hints and counts.

use std::collections::BTreeSet;

use fastrand::Rng;
use wavemeet::puzzles::{Lock, Turn};
use wavemeet::{Cost, Method, Outcome, Search, ValueSearch, from_value_fn};

fn random_states(lock: &Lock<u64>, sizes: &[u32], count: usize, random: &mut Rng) -> Vec<u64> {
    Vec::from_iter((0..count).map(|_| lock.state(&Vec::from_iter(sizes.iter().map(|&size| random.u32(..size))))))
}

#[test]
fn hints_and_counts_on_a_lock_are_those_of_a_plain_search() {
    const COSTS: [[&str; 3]; 4] =
        [["1", "1", "1"], ["1", "2", "5"], ["0.333333333", "1", "0.7"], ["1.1e-25", "2.3e-25", "5.7e-25"]];
    let mut methods = BTreeSet::new();
    for seed in 0..64 {
        let random = &mut Rng::with_seed(seed);
        let (sizes, turn) = ([(); 5].map(|()| random.u32(4..8)), if seed % 3 == 0 { Turn::Up } else { Turn::Both });
        let costs = COSTS[seed as usize % 4].iter().cycle().take(5).map(|cost| cost.parse::<Cost>().unwrap());
        let lock = Lock::new(&sizes, turn).unwrap().with_costs(costs).unwrap();
        let counts = [random.usize(1..7), [1, 5, 70][random.usize(..3)], [0, 3, 400][random.usize(..3)]];
        let [starts, goals, dead] = match seed % 7 {
            // A dead state forces a detour, which algebra cannot count.
            0 => [0, 2, 1].map(|first| vec![lock.state(&[first, 0, 0, 0, 0])]),
            _ => counts.map(|count| random_states(&lock, &sizes, count, random)),
        };
        for threads in [1, 3] {
            let search = Search::new(&lock).threads(threads);
            let ask = || search.ask(&starts).to(&goals).avoiding(&dead);
            let (hint, paths) = (ask().one_way().hint(), ask().one_way().all_paths().found());
            for method in [|question| question, wavemeet::Question::diagram] {
                let (own_hint, own_paths) = (method(ask()).hint(), method(ask()).all_paths());
                methods.extend([("hint", own_hint.method.name()), ("count", own_paths.method.name())]);
                assert_eq!((own_hint.cost(), own_paths.cost()), (hint.cost(), hint.cost()), "seed {seed}");
                assert_eq!(own_hint.outcome, hint.outcome, "seed {seed}");
                let own_paths = own_paths.found();
                assert_eq!(own_paths.as_ref().map(|all| all.count()), paths.as_ref().map(|all| all.count()));
                let listed = [&own_paths, &paths].map(|all| all.iter().flat_map(|all| all.iter(&lock)).take(5000));
                let [own, wanted] = listed.map(BTreeSet::from_iter);
                assert!(own == wanted || wanted.len() == 5000, "seed {seed}");
            }
        }
    }
    for ran in [("hint", "guided"), ("hint", "diagram"), ("count", "algebra"), ("count", "diagram")] {
        assert!(methods.contains(&ran), "{ran:?} is not in {methods:?}");
    }
}

#[test]
fn many_ends_on_a_large_lock_take_few_states() {
    let (sizes, random) = ([10; 16], &mut Rng::with_seed(1));
    let lock = Lock::new(&sizes, Turn::Both).unwrap().with_costs(1..=16).unwrap();
    let [starts, goals] = [30, 300].map(|count| random_states(&lock, &sizes, count, random));
    let between = |from: u64, to: u64| {
        let turns = lock.wheels(from).into_iter().zip(lock.wheels(to)).map(|(a, b)| a.abs_diff(b));
        turns.zip(1..).map(|(turns, cost)| u64::from(turns.min(10 - turns)) * cost).sum::<u64>()
    };
    let least = starts.iter().flat_map(|&start| goals.iter().map(move |&goal| between(start, goal))).min().unwrap();
    let search = Search::new(&lock).max_states(100_000);
    let ask = || search.ask(&starts).to(&goals);
    for cost in [ask().cost().cost(), ask().hint().cost(), ask().all_paths().cost()] {
        assert_eq!(cost, Some(least.into()));
    }
}

#[test]
fn a_heuristic_bounds_the_search_for_all_paths_and_for_a_hint() {
    let plane = from_value_fn(|&(x, y): &(i32, i32)| [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]);
    let search = ValueSearch::new(plane).max_states(5000);
    let ask = || search.ask(&[(0, 0)]).to(&[(300, 2)]).heuristic(|&(x, y)| x.abs_diff(300) + y.abs_diff(2));
    let paths = ask().all_paths();
    assert_eq!(paths.method, Method::Guided);
    assert_eq!(paths.found().unwrap().count().to_u128(), Some(302 * 301 / 2));
    assert_eq!(ask().hint().outcome, Outcome::Found(vec![((), (1, 0)), ((), (0, 1))]));
}
