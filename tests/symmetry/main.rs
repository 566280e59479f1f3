//! Every question under a symmetry, against a plain search of the real states.

mod audit;
mod heuristics;
mod spaces;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::Duration;

use fastrand::Rng;
use spaces::{Symmetric, canonical, with_twins};
use wavemeet::{Cancel, LowerBound, Outcome, Reversible, Search, Space, Stop, Verdict, from_fn, from_labelled_fn};

/// The distance of each class, which is that of its nearest state.
fn by_class(distances: &HashMap<u32, u32>) -> BTreeMap<u32, u32> {
    let mut classes = BTreeMap::new();
    for (&state, &distance) in distances {
        classes.entry(canonical(state)).and_modify(|least| *least = distance.min(*least)).or_insert(distance);
    }
    classes
}

/// The successors of `states` that are `left` moves from a goal.
fn onward(space: &Symmetric, states: &[u32], left: Option<u32>, to_goal: &HashMap<u32, u32>) -> Vec<u32> {
    let next = states.iter().flat_map(|&state| &space.after[state as usize]).copied();
    next.filter(|next| left.is_some() && to_goal.get(next).copied() == left)
        .collect::<BTreeSet<_>>()
        .into_iter()
        .collect()
}

/// The classes along every shortest path from `state`.
fn class_paths(space: &Symmetric, state: u32, to_goal: &HashMap<u32, u32>) -> BTreeSet<Vec<u32>> {
    let Some(left) = to_goal[&state].checked_sub(1) else { return [vec![canonical(state)]].into() };
    let next = onward(space, &[state], Some(left), to_goal);
    let rests = next.into_iter().flat_map(|next| class_paths(space, next, to_goal));
    rests.map(|rest| [vec![canonical(state)], rest].concat()).collect()
}

#[test]
fn questions_about_paths_agree_with_a_plain_search() {
    let (mut lifted, mut unreachable, mut wide_hints) = (0, 0, 0);
    for seed in 0..240 {
        let rng = &mut Rng::with_seed(seed);
        let classes = rng.u32(1..80);
        let space = Symmetric::new(classes, classes * rng.u32(1..5), seed, rng);
        let [starts, goals, dead] = [1..4, 1..3, 0..5].map(|count| space.draw(rng.usize(count), rng));
        let (always_dead, own_dead) = dead.split_at(dead.len() / 2);
        let to_goal = space.plain_bfs(&with_twins(&goals), &dead, true);
        let distance = starts.iter().filter_map(|start| to_goal.get(start)).min().copied();
        let is_goal = |state| with_twins(&goals).contains(&state);
        for search in space.searches(1) {
            let mut solver = search.avoiding(always_dead.iter().copied()).into_solver();
            macro_rules! ask {
                () => {
                    solver.ask(&starts).to(&goals).avoiding(own_dead)
                };
            }
            assert_eq!(ask!().distance().found(), distance, "seed {seed}");
            let Some(distance) = distance else {
                assert!(matches!(ask!().path().outcome, Outcome::Unreachable(_)), "seed {seed}");
                unreachable += 1;
                continue;
            };
            let path = ask!().path().found().unwrap().to_vec();
            space.assert_shortest(&path, &starts, &to_goal);
            lifted += usize::from(path[1..].iter().any(|&state| state != canonical(state)));
            space.assert_shortest(ask!().until(is_goal).path().found().unwrap(), &starts, &to_goal);
            let trace = ask!().trace(50);
            assert!(trace.rows.iter().all(|row| row.state == canonical(row.state)));
            space.assert_shortest(trace.outcome.found().unwrap().states(), &starts, &to_goal);

            let best: Vec<_> = starts.iter().copied().filter(|start| to_goal.get(start) == Some(&distance)).collect();
            wide_hints += usize::from(starts.iter().any(|&start| space.after[start as usize].len() > 10));
            // A caching search answers a repeat from a table.
            for _ in 0..3 {
                let hint = ask!().hint().found().unwrap();
                assert_eq!(hint, onward(&space, &best, distance.checked_sub(1), &to_goal), "seed {seed}");
                assert_eq!(ask!().check(&path).unwrap().verdict(), Some(Verdict::Shortest), "seed {seed}");
            }
            for (step, twin) in
                (1..path.len()).flat_map(|step| with_twins(&[path[step]]).into_iter().map(move |twin| (step, twin)))
            {
                if !space.after[path[step - 1] as usize].contains(&twin) {
                    let wrong = [&path[..step], &[twin], &path[step + 1..]].concat();
                    assert_eq!(ask!().check(&wrong).unwrap().verdict(), Some(Verdict::Illegal { step }));
                }
            }

            let all = ask!().all_paths().found().unwrap();
            let expected: BTreeSet<_> = best.iter().flat_map(|&start| class_paths(&space, start, &to_goal)).collect();
            assert_eq!(all.count().to_u128(), Some(expected.len() as u128), "seed {seed}");
            let listed = all.iter(&space).inspect(|path| space.assert_shortest(path, &starts, &to_goal));
            assert!(listed.map(|path| path.into_iter().map(canonical).collect::<Vec<_>>()).eq(expected), "seed {seed}");
        }
    }
    assert!(lifted > 100 && unreachable > 20 && wide_hints > 10, "{lifted}, {unreachable}, {wide_hints}");
}

#[test]
fn censuses_tables_samples_and_pairs_go_by_class() {
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let space = Symmetric::new(50, rng.u32(50..150), seed, rng);
        let [ends, dead] = [2, 3].map(|count| space.draw(count, rng));
        let from_ends = by_class(&space.plain_bfs(&ends, &dead, false));
        let to_ends = space.plain_bfs(&with_twins(&ends), &dead, true);
        let at = |depth| from_ends.iter().filter(move |&(_, &distance)| distance == depth).map(|(&class, _)| class);
        let widths: Vec<_> = (0..).map(|depth| at(depth).count() as u64).take_while(|&width| width > 0).collect();
        // The dead states come first here, and after the symmetry in the other tests.
        let search =
            Search::new(&space).avoiding(dead.iter().copied()).symmetry(canonical).threads(1 + seed as usize % 3);
        assert_eq!(search.census(&ends).levels(), widths, "seed {seed}");

        let (forward, backward) = (search.table_from(&ends).unwrap(), search.table_to(&ends).unwrap());
        assert_eq!(forward.iter().collect::<BTreeMap<_, _>>(), from_ends);
        for state in 0..150 {
            assert_eq!(forward.distance(state), from_ends.get(&canonical(state)).copied());
            assert_eq!(backward.distance(state), to_ends.get(&state).copied());
            let left = to_ends.get(&state).and_then(|distance| distance.checked_sub(1));
            assert_eq!(backward.hint(&space, state), onward(&space, &[state], left, &to_ends), "seed {seed}");
            if let Some(path) = search.ask(&[state]).to(&ends).path().found() {
                assert_eq!(backward.check(&space, path.states()), Verdict::Shortest);
            }
        }
        let sample = search.solver().ask(&ends).sample(100, 2, seed).unwrap();
        assert!(BTreeSet::from_iter(sample).into_iter().eq(at(2)));

        let to_first = space.plain_bfs(&with_twins(&ends[..1]), &dead, true);
        let pairs: Vec<_> = (0..150).map(|start| (start, ends[0])).collect();
        for (start, path) in (0..).zip(search.pairs(&pairs, |pair| pair.path().found().map(<[_]>::to_vec))) {
            assert_eq!(path.is_some(), to_first.contains_key(&start));
            path.inspect(|path| space.assert_shortest(path, &[start], &to_first));
        }
    }
}

#[test]
fn wide_levels_give_the_same_path_on_any_number_of_threads() {
    for seed in 0..4 {
        let rng = &mut Rng::with_seed(seed);
        let space = Symmetric::new(40_000, 160_000, seed, rng);
        let [starts, dead] = [2, 2].map(|count| space.draw(count, rng));
        let from_starts = by_class(&space.plain_bfs(&starts, &dead, false));
        let (_, goal) = from_starts.iter().map(|(&class, &distance)| (distance, class)).max().unwrap();
        let to_goal = space.plain_bfs(&with_twins(&[goal]), &dead, true);
        let paths = [1, 4].map(|threads| {
            space.searches(threads).map(|search| {
                let search = search.avoiding(dead.iter().copied());
                let census = search.census(&starts);
                assert_eq!(census.states(), from_starts.len() as u64);
                assert!(census.levels().iter().any(|&width| width > 10_000));
                let path = search.ask(&starts).to(&[goal]).path().found().unwrap().into_states();
                space.assert_shortest(&path, &starts, &to_goal);
                path
            })
        });
        assert_eq!(paths[0], paths[1]);
    }
}

/// An endless board, on which a cell is symmetric to its reflection in the diagonal.
struct Quadrant;

fn fold(cell: u64) -> u64 {
    cell.min(cell.rotate_left(32))
}

impl Space for Quadrant {
    type State = u64;

    fn successors(&self, cell: u64, emit: impl FnMut(u64)) {
        [cell + 1, cell + (1 << 32)].into_iter().for_each(emit);
    }
}

impl Reversible for Quadrant {
    fn predecessors(&self, cell: u64, emit: impl FnMut(u64)) {
        [1, 1 << 32].into_iter().filter(|&step| (cell / step) as u32 > 0).map(|step| cell - step).for_each(emit);
    }
}

impl LowerBound for Quadrant {
    fn lower_bound(&self, from: u64, to: u64) -> u32 {
        let along = |shift: u32| ((to >> shift) as u32).checked_sub((from >> shift) as u32);
        along(0).zip(along(32)).map_or(u32::MAX, |(x, y)| x + y)
    }
}

#[test]
fn a_lower_bound_between_states_is_not_used_between_classes() {
    // The canonical states of 4 and 5 lie on opposite sides of the diagonal, so the bound denies any path between them.
    let search = Search::new(&Quadrant)
        .symmetry(|cell| if (cell ^ cell >> 32) & 1 == 0 { fold(cell) } else { fold(cell).rotate_left(32) });
    for search in [search.clone().guided(), search.deepening()] {
        assert_eq!(search.path(4, 5).found().unwrap().states(), [4, 5]);
    }
}

#[test]
fn limits_and_cancelling_stop_a_search() {
    for threads in [1, 3] {
        let search = || Search::new(&Quadrant).symmetry(fold).threads(threads);
        let cancel = Cancel::new();
        let raise = cancel.clone();
        let cancelling = search().cancel_with(&cancel).symmetry(move |cell| {
            if cell == 100 {
                raise.cancel();
            }
            fold(cell)
        });
        for (search, expected) in [
            (search().max_depth(9), Stop::Depth),
            (search().max_states(1000), Stop::States),
            (search().max_memory(100_000), Stop::Memory),
            (search().timeout(Duration::from_millis(1)), Stop::Time),
            (cancelling, Stop::Cancelled),
        ] {
            let outcome = search.path_where(&[0], |_| false);
            assert!(matches!(outcome, Outcome::Stopped { reason, .. } if reason == expected), "{outcome:?}");
        }
        assert_eq!(search().max_depth(4).census([0]).levels(), [1, 1, 2, 2, 3]);
    }
}

#[test]
fn a_panic_at_any_call_reaches_the_caller_and_leaves_the_solver_usable() {
    for (classes, threads) in [(40, 1), (20_000, 3)] {
        let space = Symmetric::new(classes, classes * 4, 1, &mut Rng::with_seed(7));
        let (_, goal) = space.plain_bfs(&[0], &[], false).into_iter().map(|(state, far)| (far, state)).max().unwrap();
        let calls_left = Arc::new(AtomicI64::new(-1));
        let countdown = calls_left.clone();
        let failing = move |state| {
            assert!(countdown.fetch_sub(1, Ordering::Relaxed) != 0, "the user's fault");
            canonical(state)
        };
        let mut solver = Search::new(&space).symmetry(failing).threads(threads).into_solver();
        let path = solver.path(0, goal).found().unwrap().to_vec();
        let calls = -1 - calls_left.load(Ordering::Relaxed);
        // The first call is for the start, and the last is in lifting the path.
        for call in [0, calls / 4, calls / 2, calls - 1] {
            calls_left.store(call, Ordering::Relaxed);
            let panic = catch_unwind(AssertUnwindSafe(|| solver.path(0, goal).found().is_some())).unwrap_err();
            assert_eq!(panic.downcast_ref(), Some(&"the user's fault"));
            assert_eq!(solver.path(0, goal).found(), Some(&path[..]));
        }
    }
}

#[test]
fn labels_name_the_real_moves() {
    for seed in 0..40 {
        let rng = &mut Rng::with_seed(seed);
        let plain = Symmetric::new(40, 160, seed, rng);
        let space = from_labelled_fn(|state: u32| plain.after[state as usize].iter().copied().enumerate());
        let (start, goal) = (rng.u32(..120), rng.u32(..120));
        let to_goal = plain.plain_bfs(&with_twins(&[goal]), &[], true);
        let labels = Search::new(&space).symmetry(canonical).path(start, goal).found().map(|path| path.labels(&space));
        assert_eq!(labels.as_ref().map(|labels| labels.len() as u32), to_goal.get(&start).copied());
        let end = labels.map(|labels| labels.iter().fold(start, |state, &label| plain.after[state as usize][label]));
        assert!(end.is_none_or(|end| canonical(end) == canonical(goal)));
    }
}

#[test]
fn a_number_past_the_bound_is_never_made_canonical() {
    let ring = from_fn(|n: u32| [(n + 1) % 10, (n + 9) % 10]).bounded(10).undirected();
    let search = Search::new(&ring).symmetry(|n| n.min((10 - n) % 10)).avoiding([99]);
    assert!(matches!(search.distance(0, 11), Outcome::Unreachable(_)));
    assert_eq!(search.table_to([0]).unwrap().distance(11), None);
}
