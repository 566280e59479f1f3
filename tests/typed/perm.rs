use std::panic::{RefUnwindSafe, UnwindSafe};

use wavemeet::puzzles::{Metric, Notation, Perm, PermRules, Source};
use wavemeet::{Audit, Budget, Outcome, Search, Space, State};

fn levels<S: State>(rules: &PermRules, depth: u32, threads: usize) -> Vec<u64> {
    let puzzle = Perm::<S>::new(rules).unwrap();
    let solved = [puzzle.solved().unwrap()];
    assert_eq!(puzzle.is_gapless(), size_of::<S>() <= 8, "only narrow states are ranked");
    assert!(Audit::new(&puzzle, solved, 100).predecessors().faults().is_empty());
    Search::new(&puzzle).reversible().threads(threads).max_depth(depth).census(solved).levels().to_vec()
}

#[test]
fn ranked_and_packed_have_the_published_levels() {
    let cases = [
        (PermRules::pancake(7), &[1, 6, 30, 149, 543, 1357, 1903, 1016, 35][..]),
        (PermRules::cube2(), &[1, 9, 54, 321, 1847]),
        (PermRules::cube2().metric(Metric::Quarter), &[1, 6, 27, 120, 534]),
    ];
    for (rules, published) in cases {
        let depth = published.len() as u32 - 1;
        assert_eq!(levels::<u32>(&rules, depth, 1), published);
        assert_eq!(levels::<u64>(&rules, depth, 3), published);
        assert_eq!(levels::<u128>(&rules, depth, 1), published);
    }
}

#[test]
fn random_generators_agree_ranked_and_packed() {
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..20 {
        let moves = ["a", "b"].map(|name| {
            let mut sources: Vec<usize> = (0..6).collect();
            random.shuffle(&mut sources);
            (name, sources)
        });
        let rules = PermRules::generators(moves).unwrap().inverses(round % 2 == 0);
        assert_eq!(levels::<u64>(&rules, 99, 1 + round % 3), levels::<u128>(&rules, 99, 1), "round {round}");
    }
}

#[test]
fn the_moves_of_a_path_solve_a_scramble() {
    let cube: Perm<u128> = Perm::new(&PermRules::cube3()).unwrap();
    let (start, solved) = (cube.scramble("[R, U]").unwrap(), cube.solved().unwrap());
    assert_eq!(cube.parse(&cube.text(start)), Ok(Some(start)));
    let path = Search::new(&cube).auto().path(start, solved).found().unwrap();
    assert_eq!(path.distance(), 4);
    assert_eq!(cube.apply(start, &cube.moves(path.states()).join(" ")), Ok(solved));
}

#[test]
fn a_file_and_labels_of_ones_own() {
    let rules = PermRules::read(&Source::text(r#"{"moves": {"roll": [1, 2, 0, 3]}}"#), &Budget::new()).unwrap();
    let puzzle: Perm = Perm::for_starts(&rules, &["b,a,b,c"], &Budget::new()).unwrap();
    let start = puzzle.parse("b,a,b,c").unwrap().unwrap();
    assert_eq!(puzzle.apply(start, "roll").ok(), puzzle.solved());
    assert_eq!(puzzle.text(puzzle.solved().unwrap()), "a,b,b,c");
    assert_eq!(puzzle.parse("c,a,b,b"), Ok(None));
    assert_eq!(Perm::<u64>::for_starts(&rules, &["c,a,b,b"], &Budget::new()).unwrap().solved(), None);
}

#[test]
fn bad_rules_are_refused() {
    for (rules, cause) in [
        (PermRules::pancake(0), "1 to 1024"),
        (PermRules::lrx(usize::MAX), "1 to 1024"),
        (PermRules::topspin(3), "at least 4"),
        (PermRules::cube3(), "100 bits"),
        (PermRules::cube2().only(["D"]), "\"D\""),
    ] {
        let error = Perm::<u64>::new(&rules).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    for moves in [&[][..], &[("a", [0, 0])], &[("", [1, 0])], &[("a", [1, 0]), ("a", [0, 1])]] {
        assert!(PermRules::generators(moves.iter().copied()).is_err(), "{moves:?}");
    }
    assert!(Perm::<u64>::new(&PermRules::cube2().only(["U"])).unwrap().scramble("R").is_err());
}

#[test]
fn a_number_that_is_no_state_is_blocked() {
    fn check<S: State>(rules: &PermRules, number: S) {
        let puzzle = Perm::<S>::new(rules).unwrap();
        let solved = puzzle.solved().unwrap();
        assert!(!puzzle.contains(number) && puzzle.apply(number, "").is_err());
        for (start, goal) in [(number, solved), (solved, number)] {
            assert!(matches!(Search::new(&puzzle).auto().distance(start, goal), Outcome::Unreachable(_)));
        }
    }
    check(&PermRules::pancake(4), 24u64);
    check(&PermRules::pancake(15), u64::MAX);
    check(&PermRules::cube3(), 0u128);
    check(&PermRules::cube3(), u128::MAX);
}

const _: fn(Perm, PermRules) -> Box<dyn Send + Sync + UnwindSafe + RefUnwindSafe> = |a, b| Box::new((a, b));
