//! What a new user writes first is right.

use wavemeet::puzzles::{Graph, GraphOptions, Grid, Lock, Slide, Turn};
use wavemeet::{
    Audit, Cost, CostError, Fault, Method, Outcome, Search, Stop, ValueSearch, Verdict, from_fn, from_value_fn,
    from_weighted_fn, from_weighted_value_fn,
};

/// The way straight across has 2 moves and costs 10. The way round has 6, which cost 6.
fn marsh() -> (Grid, [u32; 1], [u32; 1]) {
    let grid = Grid::new(3, 3, |_, _| false).unwrap();
    let grid = grid.with_costs(|row, column| if row < 2 && column == 1 { 9 } else { 1 }).unwrap();
    let (start, goal) = (grid.cell(0, 0).unwrap(), grid.cell(0, 2).unwrap());
    (grid, [start], [goal])
}

#[test]
fn on_a_space_with_costs_every_question_goes_by_cost() {
    let (grid, start, goal) = marsh();
    let (search, below) = (Search::new(&grid), grid.cell(1, 0).unwrap());
    let (path, ask) = (search.path(start[0], goal[0]).found().unwrap(), || search.ask(&start).to(&goal));
    assert_eq!((path.distance(), u32::try_from(path.cost())), (6, Ok(6)));
    assert_eq!((ask().distance().found(), ask().hint().found()), (Some(6), Some(vec![below])));
    assert!(ask().all_paths().found().unwrap().iter(&grid).eq([path.states()]));
    let straight = ask().by_moves().path().found().unwrap();
    let checked = ask().check(straight.states()).unwrap();
    assert_eq!((straight.distance(), checked.path_cost()), (2, Some(10.into())));
    assert_eq!(checked.verdict(), Some(Verdict::Longer));
    assert_eq!(search.clone().by_moves().distance(start[0], goal[0]), Outcome::Found(2));
    assert_eq!(grid.path((0, 0), (0, 2)).found().unwrap().cost(), 6);

    for (table, far) in [(search.table_from(start).unwrap(), goal[0]), (search.table_to(goal).unwrap(), start[0])] {
        assert_eq!((table.cost(far), table.distance(far)), (Some(6.into()), Some(6)));
        assert_eq!(table.check(&grid, path.states()), Verdict::Shortest);
        assert_eq!(table.check(&grid, straight.states()), Verdict::Longer);
        assert!(table.hint(&grid, start[0]).contains(&below));
    }

    let lock = Lock::<u64>::new(&[10; 2], Turn::Both).unwrap().with_costs([1, 5]).unwrap();
    assert_eq!(Search::new(&lock).path(lock.state(&[0, 0]), lock.state(&[1, 2])).found().unwrap().cost(), 11);
    let roads = Graph::with_costs([("a", "b", 3), ("b", "c", 4), ("a", "c", 9)], &GraphOptions::new()).unwrap();
    assert_eq!(roads.path("a", "c").found().unwrap().states(), ["a", "b", "c"]);
}

#[test]
fn what_counts_moves_is_refused_with_costs_until_moves_are_asked_for() {
    let (grid, start, goal) = marsh();
    let search = Search::new(&grid);
    assert_eq!(search.census(start).stopped(), Some(Stop::CountsMoves));
    assert_eq!(search.ask(&start).levels().err(), Some(Stop::CountsMoves));
    assert_eq!(search.ask(&start).sample(1, 1, 0), Err(Stop::CountsMoves));
    assert!(matches!(
        search.ask(&start).to(&goal).trace(9).outcome,
        Outcome::Stopped { reason: Stop::CountsMoves, .. }
    ));
    assert_eq!(
        search.ask(&start).to(&goal).max_depth(9).path().error(),
        Some(&CostError::CountsMoves("a depth limit"))
    );
    assert_eq!(search.ask(&start).by_moves().census().levels(), [1, 2, 3, 2, 1]);

    let negative = from_weighted_fn(|n: u32| [(n + 1, -2)]);
    let solved = Search::new(&negative).ask(&[0]).to(&[3]).path();
    assert!(matches!(solved.outcome, Outcome::Stopped { reason: Stop::BadCost, .. }));
    assert_eq!(solved.error(), Some(&CostError::Invalid("-2".to_owned())));
}

#[test]
fn a_puzzle_uses_its_own_method_and_bound_unasked() {
    let board = Slide::<u64>::new(4, 4).unwrap();
    let odd = wavemeet::puzzles::Notation::parse(&board, "1,2,3,4/5,6,7,8/9,10,11,12/13,15,14,0").unwrap().unwrap();
    assert!(matches!(Search::new(&board).max_states(100).path(odd, board.goal()), Outcome::Unreachable(_)));

    let open = Grid::new(40, 40, |_, _| false).unwrap();
    let (search, ends) =
        (Search::new(&open).max_states(10_000), [(0, 0), (39, 39)].map(|(r, c)| open.cell(r, c).unwrap()));
    let solved = search.ask(&ends[..1]).to(&ends[1..]).deepening().distance();
    assert_eq!((solved.method, solved.found()), (Method::Deepening, Some(78)));
}

#[test]
fn closures_and_ends_are_given_as_they_come() {
    let space = from_fn(|n: usize| [n + 1, n * 2])
        .with_predecessors(|n| [n.checked_sub(1), n.is_multiple_of(2).then_some(n / 2)].into_iter().flatten());
    let (mut solver, start) = (Search::new(&space).bidirectional().into_solver(), std::hint::black_box(1));
    let solved = solver.ask(&[start]).to(&[start * 10]).path();
    assert_eq!((solved.method, solved.found()), (Method::Bidirectional, Some(&[1, 2, 4, 5, 10][..])));
    assert_eq!(solver.ask(&[1]).until(|n| n > 9).heuristic(|n| u32::from(n <= 9)).distance().found(), Some(4));
    assert_eq!(solver.pairs(&[(1, 10), (3, 7)], |pair| pair.distance().found()), [Some(4), Some(2)]);
    assert_eq!(solver.ask(&[1]).to(&[10]).max_cost(3.5).distance().cost_bound(), Some(Cost::from(4)));
}

#[test]
fn values_take_costs_in_the_order_of_state_and_cost() {
    let ring = from_weighted_value_fn(|&n: &u32| [((n + 1) % 10, 1u32), ((n + 9) % 10, 5)]).undirected();
    let search = ValueSearch::new(ring);
    for search in [search.clone(), search.clone().bidirectional()] {
        let path = search.path(&0, &8).found().unwrap();
        assert_eq!((path.distance(), path.cost(), path.labels()[0]), (8, 8.into(), 1));
    }
    assert_eq!(search.table_to(&[0]).unwrap().cost(&1), Some(5.into()));
    assert_eq!(search.ask(&[0]).to(&[8]).by_moves().distance().found(), Some(2));
    let forward_only = ValueSearch::new(from_value_fn(|&n: &u32| [n + 1]));
    assert_eq!(forward_only.table_to(&[0]).err(), Some(Stop::NoPredecessors));
}

#[test]
fn an_exact_heuristic_for_costs_passes_the_audit() {
    let (moves, exact) = (|n: u32| (n < 9).then_some((n + 1, 7u32)), |n: u32| (9 - n) * 7);
    assert_eq!(Audit::new(&from_weighted_fn(moves), [0], 100).heuristic(exact, |n| n == 9).faults(), []);
    let search = ValueSearch::new(from_weighted_value_fn(|&n: &u32| moves(n)));
    assert_eq!(search.ask(&[0]).to(&[9]).heuristic(|&n| exact(n)).audit(100), []);
    let faults = search.ask(&[8]).to(&[9]).heuristic(|&n| exact(n) * 2).audit(100);
    assert_eq!(faults, [Fault::Overestimate { from: 8, to: 9, claimed: 14.into(), least: 7.into() }]);
}
