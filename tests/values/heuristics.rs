//! A*, iterative deepening and the audit, under heuristics that are admissible but not consistent.

use fastrand::Rng;
use wavemeet::{Fault, Method, ValueSearch, Verdict, from_value_fn};

use crate::random::{Node, Random, node, settled};

#[test]
fn any_admissible_heuristic_gives_a_shortest_path() {
    let (mut inconsistent, mut unreachable) = (0, 0);
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let size = rng.usize(1..80);
        let space = Random::new(rng, size, 4);
        let [first, last, dead] = [(); 3].map(|()| rng.usize(..size));
        let [start, goal, own_dead] = [first, last, dead].map(|vertex| [node(vertex, rng.usize(..space.copies))]);
        let exact: Vec<_> = (0..size).map(|vertex| space.distance(vertex, last, &[dead])).collect();
        let bounds: Vec<_> = exact
            .iter()
            .map(|exact| exact.map_or([0, 9, u32::MAX][rng.usize(..3)], |exact| exact * rng.u32(..2)))
            .collect();
        let falls = |from: usize| space.after[from].iter().any(|&to| bounds[to].saturating_add(1) < bounds[from]);
        inconsistent += usize::from((0..size).any(|from| exact[from].is_some() && falls(from)));

        for search in [ValueSearch::local(&space), ValueSearch::new(&space).threads(3).bidirectional()] {
            for (is_test, method) in
                [false, true].into_iter().flat_map(|is| [(is, Method::Guided), (is, Method::Deepening)])
            {
                let ask = || {
                    let ask = search.ask(&start).avoiding(&own_dead).heuristic(|state| bounds[*state.vertex]);
                    let ask = if is_test { ask.until(|state| *state.vertex == last) } else { ask.to(&goal) };
                    if method == Method::Deepening { ask.deepening() } else { ask }
                };
                let Some(distance) = exact[first] else {
                    // Deepening would go round a cycle for ever.
                    assert!(method == Method::Deepening || settled(ask().distance().outcome).is_none(), "seed {seed}");
                    assert_eq!(ask().max_depth(5).distance().found(), None, "seed {seed}");
                    unreachable += 1;
                    continue;
                };
                let path = ask().max_depth(distance).path().found().unwrap();
                assert_eq!(
                    (space.replay(&path, &start[0], last, &[dead]), path.method()),
                    (distance, method),
                    "seed {seed}"
                );
                assert_eq!(ask().check(path.states()).unwrap().verdict(), Some(Verdict::Shortest));
                assert_eq!(ask().all_paths().found().unwrap().distance(), distance);
                let is_best =
                    |&label: &usize| exact[space.after[first][label]].is_some_and(|rest| rest + 1 == distance);
                let hint = ask().hint().found().unwrap();
                assert!(hint.iter().map(|(label, _)| *label).eq((0..space.after[first].len()).filter(is_best)));
            }
        }
    }
    assert!(inconsistent > 50 && unreachable > 50, "{inconsistent}, {unreachable}");
}

#[test]
fn the_audit_passes_true_promises_and_finds_one_false_value() {
    for seed in 0..30 {
        let space = Random::new(&mut Rng::with_seed(seed), 40, 4);
        let exact: Vec<_> = (0..40).map(|vertex| space.distance(vertex, 0, &[]).unwrap_or(u32::MAX)).collect();
        let starts: Vec<_> = (0..40).map(|vertex| node(vertex, space.copies - 1)).collect();
        let (search, goal) = (ValueSearch::new(&space), [node(0, 0)]);
        let audit = |heuristic: &dyn Fn(&Node) -> u32| search.ask(&starts).to(&goal).heuristic(heuristic).audit(200);
        assert_eq!(audit(&|state| exact[*state.vertex]), []);

        let odd = (0..40).rfind(|&vertex| exact[vertex] != u32::MAX).unwrap();
        let faults = audit(&|state| exact[*state.vertex] + u32::from(*state.vertex == odd));
        assert!(matches!(&faults[..], [Fault::Overestimate { from, .. }, ..] if *from.vertex == odd), "{faults:?}");
        let faults = audit(&|state| state.copy as u32);
        assert_eq!(faults.iter().any(|fault| matches!(fault, Fault::Asymmetric { .. })), space.copies > 1);
    }
}

#[test]
fn the_audit_finds_false_promises_about_moves() {
    let clock = || from_value_fn(|&n: &u8| [(n + 1) % 10]);
    assert_eq!(ValueSearch::new(clock().undirected()).ask(&[0]).audit(10)[0], Fault::OneWay { from: 0, to: 1 });
    let faults = ValueSearch::new(clock().with_predecessors(|&n| [(n + 8) % 10])).ask(&[0]).audit(10);
    assert_eq!(faults[0], Fault::MissingPredecessor { from: 0, to: 1 });
    let faults = ValueSearch::new(clock().with_canonical(|&n| n.min((10 - n) % 10))).ask(&[0]).audit(10);
    assert_eq!(faults[0], Fault::AsymmetricMove { state: 6, twin: 4, neighbour: 7 });
}
