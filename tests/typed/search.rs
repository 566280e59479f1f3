//! The ways to hold a search and ask it many questions, and the method that each puzzle picks.

use wavemeet::puzzles::{
    Graph, GraphOptions, Grid, Legend, Lock, Notation, Perm, PermRules, Presses, Slide, Switches, Turn,
};
use wavemeet::{Method, Outcome, Proof, Reversible, Search, Solver, Stop, Strategy};

/// The method that `auto` uses, once its distance is seen to be that of BFS.
fn method<P: Reversible + Strategy>(space: &P, start: P::State, goal: P::State) -> Method {
    let path = Search::new(space).auto().path(start, goal).found().unwrap();
    assert_eq!(Search::new(space).bidirectional().distance(start, goal), Outcome::Found(path.distance()));
    path.method()
}

#[test]
fn auto_picks_each_puzzles_method() {
    let lock = Lock::<u64>::new(&[10; 8], Turn::Both).unwrap();
    assert_eq!(method(&lock, lock.state(&[0; 8]), lock.state(&[1; 8])), Method::Guided);

    let grid = Grid::new(1024, 1024, |row, column| row == 3 && column == 4).unwrap();
    assert_eq!(method(&grid, grid.cell(0, 0).unwrap(), grid.cell(6, 7).unwrap()), Method::Guided);

    let board = Switches::<u32>::new(4, 4, &Presses::cross()).unwrap();
    assert_eq!(method(&board, board.state([true; 16]).unwrap(), board.all_off()), Method::Algebra);

    let eight: Slide = Slide::new(3, 3).unwrap();
    assert_eq!(method(&eight, eight.parse("4,1,2/5,0,3/7,8,6").unwrap().unwrap(), eight.goal()), Method::Bidirectional);

    let cube: Perm = Perm::new(&PermRules::cube2()).unwrap();
    assert_eq!(method(&cube, cube.scramble("R U F2").unwrap(), cube.solved().unwrap()), Method::Bidirectional);

    let graph = Graph::new([("a", "b"), ("b", "c")], &GraphOptions::new()).unwrap();
    assert_eq!(method(&graph, graph.state("a").unwrap(), graph.state("c").unwrap()), Method::Bidirectional);
}

#[test]
fn auto_deepens_on_a_fifteen_puzzle() {
    let puzzle: Slide = Slide::new(4, 4).unwrap();
    // The blank goes round the border two and a half times, which takes each tile there further from home.
    let border = [15, 14, 13, 12, 8, 4, 0, 1, 2, 3, 7, 11];
    let mut tiles = puzzle.tiles(puzzle.goal()).unwrap();
    (0..30).for_each(|step| tiles.swap(border[step % 12], border[(step + 1) % 12]));
    assert_eq!(method(&puzzle, puzzle.state(&tiles).unwrap(), puzzle.goal()), Method::Deepening);
}

#[test]
fn pairs_are_answered_in_order_on_any_number_of_threads() {
    let mut random = fastrand::Rng::with_seed(1);
    let grid = Grid::new(20, 20, |_, _| random.u8(..4) == 0).unwrap();
    let mut cell = || grid.cell(random.u32(..20), random.u32(..20)).unwrap();
    let pairs: Vec<_> = (0..200).map(|_| (cell(), cell())).collect();
    let plain: Vec<_> =
        pairs.iter().map(|&(start, goal)| Search::new(&grid).one_way().distance(start, goal).found()).collect();
    assert!(plain.contains(&None) && plain.iter().any(Option::is_some));

    let paths = [1, 3].map(|threads| {
        Search::new(&grid).auto().threads(threads).pairs(&pairs, |pair| pair.path().found().map(<[_]>::to_vec))
    });
    assert_eq!(paths[0], paths[1]);
    assert!(paths[0].iter().map(|path| path.as_ref().map(|path| path.len() as u32 - 1)).eq(plain));
    assert!(Search::new(&grid).pairs(&[], |pair| pair.distance()).is_empty());
}

#[test]
fn each_pair_has_the_state_limit_to_itself() {
    let line = wavemeet::from_fn(|n: u32| [n + 1]);
    let pairs = [(0, 900), (0, 900), (0, 100_000), (0, 900)];
    let outcomes = Search::new(&line).max_states(1000).pairs(&pairs, |pair| pair.distance().outcome);
    assert!(matches!(outcomes[2], Outcome::Stopped { reason: Stop::States, .. }));
    assert!([0, 1, 3].iter().all(|&pair| outcomes[pair] == Outcome::Found(900)));
}

#[test]
fn a_struct_that_owns_its_search_goes_to_another_thread() {
    struct Router {
        search: Search<'static, Grid>,
        solver: Solver<'static, Grid>,
    }
    let search = Search::owning(Grid::from_rows([".#.", "..."], &Legend::new()).unwrap()).auto();
    let mut router = Router { solver: search.solver(), search };
    let distances = std::thread::spawn(move || {
        let [start, goal] = [0, 2].map(|column| router.search.space().cell(0, column).unwrap());
        [router.search.distance(start, goal), router.solver.distance(start, goal)]
    });
    assert_eq!(distances.join().unwrap(), [Outcome::Found(4), Outcome::Found(4)]);
}

#[test]
fn a_solver_sees_each_change_to_its_walls() {
    let grid = Grid::from_rows([".#.", ".#.", "..."], &Legend::new()).unwrap();
    let [start, goal] = [0, 2].map(|column| [grid.cell(0, column).unwrap()]);
    let mut solver = Search::owning(grid).auto().caching().into_solver();
    for (row, is_wall, wanted) in [
        (1, true, Outcome::Found(6)),
        (0, false, Outcome::Found(2)),
        (0, true, Outcome::Found(6)),
        (2, true, Outcome::Unreachable(Proof::Exhausted)),
        (1, false, Outcome::Found(4)),
    ] {
        solver.space_mut().unwrap().set_wall(row, 1, is_wall).unwrap();
        assert_eq!(solver.distance(start[0], goal[0]), wanted);
        // A repeated hint builds a table, which the next change must discard.
        for _ in 0..3 {
            assert_eq!(solver.ask(&start).to(&goal).hint().distance(), wanted.clone().found());
        }
    }
    assert_eq!(solver.ask(&start).to(&goal).hint().method, Method::Table);

    let other = solver.clone();
    assert!(solver.space_mut().is_none(), "another solver holds the space");
    drop(other);
    assert!(solver.space_mut().is_some());
}
