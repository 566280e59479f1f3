//! A* and iterative deepening under a symmetry, with heuristics that are admissible but not consistent.

use fastrand::Rng;
use wavemeet::{Method, Outcome};

use crate::spaces::{Symmetric, TWINS, canonical, with_twins};

#[test]
fn any_admissible_heuristic_gives_a_shortest_real_path() {
    let mut lifted = 0;
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let classes = rng.u32(1..60);
        let space = Symmetric::new(classes, classes * 2, seed, rng);
        let [starts, goals, dead] = [1..3, 1..3, 0..3].map(|count| space.draw(rng.usize(count), rng));
        let to_goal = space.plain_bfs(&with_twins(&goals), &dead, true);
        let bound = |class| to_goal.get(&(class * TWINS)).map_or(u32::MAX, |&exact| exact) * rng.u32(..2);
        let bounds: Vec<_> = (0..classes).map(bound).collect();
        let heuristic = |state: u32| bounds[(state / TWINS) as usize];
        let is_goal = |state| with_twins(&goals).contains(&state);
        for search in [1, 3].into_iter().flat_map(|threads| space.searches(threads)) {
            let mut solver = search.into_solver();
            for (is_test, method) in
                [false, true].into_iter().flat_map(|is| [(is, Method::Guided), (is, Method::Deepening)])
            {
                let ask = solver.ask(&starts).avoiding(&dead).heuristic(heuristic);
                let ask = if is_test { ask.until(is_goal) } else { ask.to(&goals) };
                if !starts.iter().any(|start| to_goal.contains_key(start)) {
                    assert!(matches!(ask.distance().outcome, Outcome::Unreachable(_)), "seed {seed}");
                    continue;
                }
                let solved = if method == Method::Deepening { ask.deepening() } else { ask }.path();
                assert_eq!(solved.method, method);
                let path = solved.found().unwrap();
                space.assert_shortest(path, &starts, &to_goal);
                lifted += usize::from(path[1..].iter().any(|&state| state != canonical(state)));
            }
        }
    }
    assert!(lifted > 500, "{lifted}");
}
