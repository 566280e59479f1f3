use wavemeet::puzzles::{Notation, Perm, PermRules};
use wavemeet::request::{Controls, Request, Session};
use wavemeet::{Budget, Cancel, Method, Outcome, Proof, Search, Solved, Space, State, Stop, Verdict};

fn shuffled(pancakes: usize, random: &mut fastrand::Rng) -> String {
    let mut labels: Vec<String> = (0..pancakes).map(|label| label.to_string()).collect();
    random.shuffle(&mut labels);
    labels.join(",")
}

fn state<S: State>(puzzle: &Perm<S>, text: &str) -> S {
    puzzle.parse(text).unwrap().unwrap()
}

fn flips<S: State>(puzzle: &Perm<S>, stack: S) -> Vec<S> {
    let mut flips = Vec::new();
    puzzle.successors(stack, |next| flips.push(next));
    flips
}

/// Checks `auto` against BFS, and returns its method and path.
fn compare<S: State>(puzzle: &Perm<S>, starts: &[S], goals: &[S], dead: &[S], threads: usize) -> (Method, Vec<S>) {
    let search = Search::new(puzzle).one_way().avoiding(dead.iter().copied());
    let path = search.clone().auto().threads(threads).ask(starts).to(goals).path().found().unwrap();
    let checked = search.bidirectional().solver().ask(starts).to(goals).check(path.states()).unwrap();
    assert_eq!(checked.verdict(), Some(Verdict::Shortest));
    assert_eq!(checked.shortest().method, Method::Bidirectional);
    (path.method(), path.states().to_vec())
}

#[test]
fn random_stacks_match_bfs() {
    fn check<S: State>(seed: u64) {
        let (puzzle, mut random) = (Perm::<S>::new(&PermRules::pancake(9)).unwrap(), fastrand::Rng::with_seed(seed));
        for round in 0..30 {
            let ends = [(); 5].map(|()| state(&puzzle, &shuffled(9, &mut random)));
            let (starts, goals) = (&ends[..1 + round % 2], &ends[2..3 + round % 3]);
            assert_eq!(compare(&puzzle, starts, goals, &[], 1 + round % 3).0, Method::Deepening);
            assert_eq!(compare(&puzzle, starts, &starts[..1], &[], 1).1, starts[..1]);
        }
    }
    check::<u32>(1);
    check::<u128>(2);
}

#[test]
fn dead_states_on_the_best_paths_are_avoided() {
    let (puzzle, mut random) = (Perm::<u64>::new(&PermRules::pancake(11)).unwrap(), fastrand::Rng::with_seed(1));
    let [start, goal] = [(); 2].map(|()| state(&puzzle, &shuffled(11, &mut random)));
    let (mut dead, mut lengths) = (Vec::new(), Vec::new());
    for round in 0..8 {
        let (method, path) = compare(&puzzle, &[start], &[goal], &dead, 1 + round % 2);
        assert_eq!(method, Method::Deepening);
        dead.extend([path[1], path[path.len() / 2], path[path.len() - 2]]);
        lengths.push(path.len());
    }
    assert!(lengths[0] < lengths[7], "{lengths:?}");
}

#[test]
fn the_rules_are_known_by_their_moves() {
    let flip = |flipped: usize| (format!("f{flipped}"), (0..flipped).rev().chain(flipped..9).collect::<Vec<_>>());
    let own = |extra: Option<_>| PermRules::generators((2..=9).rev().map(flip).chain(extra)).unwrap();
    let roll = ("roll".to_owned(), (1..9).chain([0]).collect());
    for (rules, start, method) in [
        (own(None), "c,i,a,e,g,b,h,d,f", Method::Deepening),
        (own(None), "c,a,a,e,c,b,e,d,b", Method::Bidirectional),
        (own(Some(roll)), "i,a,b,c,d,e,f,g,h", Method::Bidirectional),
        (PermRules::pancake(9).only(["2", "3", "9"]), "b,a,c,d,e,f,g,i,h", Method::Bidirectional),
        (PermRules::pancake(5), "c,a,e,b,d", Method::Bidirectional),
    ] {
        let puzzle: Perm = Perm::for_starts(&rules, &[start], &Budget::new()).unwrap();
        assert_eq!(compare(&puzzle, &[state(&puzzle, start)], &[puzzle.solved().unwrap()], &[], 1).0, method);
    }
}

#[test]
fn a_start_is_paired_only_with_goals_of_its_own_pieces() {
    let starts = ["z,a,b,c,d,e,f,g,h", "c,i,a,e,g,b,h,d,f"];
    let puzzle: Perm = Perm::for_starts(&PermRules::pancake(9), &starts, &Budget::new()).unwrap();
    let starts = starts.map(|start| state(&puzzle, start));
    let goals = ["a,a,b,c,d,e,f,g,h", "i,a,b,c,d,e,f,g,h"].map(|goal| state(&puzzle, goal));
    let (method, path) = compare(&puzzle, &starts, &goals, &[], 1);
    assert_eq!((method, path[0]), (Method::Deepening, starts[1]));
}

#[test]
fn many_ends_and_hints_match_bfs() {
    let (puzzle, mut random) = (Perm::<u64>::new(&PermRules::pancake(9)).unwrap(), fastrand::Rng::with_seed(3));
    let ends = [(); 40].map(|()| state(&puzzle, &shuffled(9, &mut random)));
    assert_eq!(compare(&puzzle, &ends[..20], &ends[20..], &[], 2).0, Method::Bidirectional);
    let mut solver = Search::new(&puzzle).auto().into_solver();
    for pair in ends[..10].chunks(2) {
        let hint = solver.ask(&pair[..1]).to(&pair[1..]).hint();
        assert_eq!(hint.method, Method::Deepening);
        assert_eq!(hint.outcome, solver.ask(&pair[..1]).to(&pair[1..]).bidirectional().hint().outcome);
    }
}

#[test]
fn a_tall_stack_keeps_to_its_limits() {
    let puzzle = Perm::<[u64; 4]>::new(&PermRules::pancake(40)).unwrap();
    let (start, goal) = (state(&puzzle, &shuffled(40, &mut fastrand::Rng::with_seed(1))), puzzle.solved().unwrap());
    let (search, cancel) = (|| Search::new(&puzzle).auto(), Cancel::new());
    cancel.cancel();
    for (search, wanted, least) in [
        (search().max_states(100), Stop::States, 30),
        (search().max_depth(20), Stop::Depth, 30),
        (search().cancel_with(&cancel), Stop::Cancelled, 0),
    ] {
        let Solved { outcome, .. } = search.solver().ask(&[start]).to(&[goal]).distance();
        let Outcome::Stopped { reason, lower_bound, .. } = outcome else { panic!("{outcome:?}") };
        assert!(reason == wanted && lower_bound >= least, "{outcome:?}");
    }
    let walled = search().avoiding(flips(&puzzle, goal)).distance(start, goal);
    assert_eq!(walled, Outcome::Unreachable(Proof::Exhausted));
}

#[test]
fn a_request_sorts_a_stack_too_tall_for_bfs() {
    let start = shuffled(26, &mut fastrand::Rng::with_seed(2));
    let request = Request::new("perm").with("rules", "pancake").with("start", start.as_str());
    let mut json = Vec::new();
    Session::new().answer(&request, &Controls::new()).write_json(&mut json).unwrap();
    let answer: serde_json::Value = serde_json::from_slice(&json).unwrap();
    assert_eq!(answer["method"], "deepening");
    let mut stack: Vec<u32> = start.split(',').map(|label| label.parse().unwrap()).collect();
    for flipped in answer["moves"].as_array().unwrap() {
        stack[..flipped.as_str().unwrap().parse().unwrap()].reverse();
    }
    assert!(stack.is_sorted());
}
