//! Deepening and guided search on a user's own space, under good and bad lower bounds.

use fastrand::Rng;

use super::forcing::{Record, way};
use super::plain::Case;
use crate::kernels::isa::Isa;
use crate::runtime::forced::Ran;
use crate::{Budget, Direction, LowerBound, Method, Outcome, PatternTable, Reversible, Search, Space, Stop, from_fn};

/// None of these overestimates.
#[derive(Clone, Copy, Debug)]
enum Bound {
    Zero,
    Consistent,
    /// Consistent, and the space names a step toward the target.
    WithSteps,
    /// It may drop by more than one in a move, so A* must reopen states.
    Inconsistent,
}

/// A square board with random one-way moves of a chess king, loops and repeats among them.
struct Board {
    side: u32,
    /// For each direction and cell, the neighbours.
    lists: [Vec<Vec<u32>>; 2],
    bound: Bound,
    /// Does it say how many cells it has?
    is_bounded: bool,
}

impl Board {
    fn random(random: &mut Rng, side: u32) -> Self {
        let mut lists = [(); 2].map(|()| vec![Vec::new(); (side * side) as usize]);
        for _ in 0..side * side * random.u32(2..8) {
            let from = random.u32(..side * side);
            let mut near = |at: u32| at.saturating_add_signed(random.i32(-1..=1)).min(side - 1);
            let to = near(from / side) * side + near(from % side);
            lists[0][from as usize].push(to);
            lists[1][to as usize].push(from);
        }
        let bound = random.choice([Bound::Zero, Bound::Consistent, Bound::WithSteps, Bound::Inconsistent]).unwrap();
        Self { side, lists, bound, is_bounded: false }
    }

    fn random_case(&self, random: &mut Rng) -> Case<u32> {
        let cells = self.side * self.side;
        Case::random(random, cells as usize / 6, |random| random.u32(..cells))
    }
}

impl Space for Board {
    type State = u32;

    fn successors(&self, cell: u32, emit: impl FnMut(u32)) {
        self.lists[0][cell as usize].iter().copied().for_each(emit);
    }

    fn bound(&self) -> Option<u64> {
        self.is_bounded.then(|| (self.side * self.side).into())
    }
}

impl Reversible for Board {
    fn predecessors(&self, cell: u32, emit: impl FnMut(u32)) {
        self.lists[1][cell as usize].iter().copied().for_each(emit);
    }
}

impl LowerBound for Board {
    fn lower_bound(&self, from: u32, to: u32) -> u32 {
        let moves = (from / self.side).abs_diff(to / self.side).max((from % self.side).abs_diff(to % self.side));
        match self.bound {
            Bound::Zero => 0,
            Bound::Consistent | Bound::WithSteps => moves,
            Bound::Inconsistent => moves * ((from * 7 + to * 13) % 3) / 2,
        }
    }

    fn step_nearer(&self, cell: u32, target: u32, direction: Direction) -> Option<u32> {
        let is_nearer = |&next: &u32| self.lower_bound(next, target) < self.lower_bound(cell, target);
        let neighbours = &self.lists[direction as usize][cell as usize];
        neighbours.iter().copied().find(is_nearer).filter(|_| matches!(self.bound, Bound::WithSteps))
    }
}

/// Holds a search against the plain one, on one thread and on three. Returns the method, if it made any move.
fn check<'a>(board: &Board, case: &Case<u32>, limit: u32, search: impl Fn() -> Search<'a, Board>) -> Option<Method> {
    let known = case.plain_search(board);
    let distance = case.goals.iter().filter_map(|goal| known.get(goal)).map(|found| found.0).min();
    let context =
        format!("side {}, {:?}, {:?} to {:?} within {limit}", board.side, board.bound, case.starts, case.goals);
    let paths = [1, 3].map(|threads| {
        let search = search().avoiding(case.dead.iter().copied()).max_depth(limit).threads(threads);
        match search.ask(&case.starts).to(&case.goals).path().outcome {
            Outcome::Found(path) => return Some((path.method(), path.into_states())),
            Outcome::Unreachable(_) => assert_eq!(distance, None, "{context}"),
            Outcome::Stopped { reason, lower_bound } => {
                assert_eq!(reason, Stop::Depth, "{context}");
                assert!(limit < lower_bound && lower_bound <= distance.unwrap_or(u32::MAX), "{context}");
            }
        }
        None
    });
    let [alone, shared] = paths;
    assert_eq!(alone, shared, "{context}");
    let moves = alone.as_ref().map(|(_, path)| path.len() as u32 - 1);
    assert_eq!(moves, distance.filter(|&distance| distance <= limit), "{context}");
    let (method, path) = alone?;
    assert!(case.starts.contains(&path[0]) && !case.dead.contains(&path[0]), "{context}");
    assert!(case.goals.contains(&path[path.len() - 1]), "{context}");
    assert!(path.windows(2).all(|step| case.successors(board, step[0]).contains(&step[1])), "{context}");
    (path.len() > 1).then_some(method)
}

#[test]
fn deepening_finds_shortest_paths() {
    let (record, mut random, mut found) = (Record::new(), Rng::with_seed(6), 0);
    // Threads share a round only when it has many subtrees, as on the larger boards.
    for side in (2..12).cycle().take(400).chain([20; 60]) {
        let board = Board::random(&mut random, side);
        let limit = if side == 20 { 8 } else { random.u32(..9) };
        let search = || record.force(way("as chosen"), Isa::default(), || Search::new(&board)).deepening();
        if let Some(method) = check(&board, &board.random_case(&mut random), limit, search) {
            assert_eq!(method, Method::Deepening);
            found += 1;
        }
    }
    assert!(found > 100 && record.has_run("as chosen", Ran::SeveralThreads), "{found} paths");
}

/// On the larger boards A* spends its first effort, and goes on toward a perimeter.
#[test]
fn guided_search_finds_shortest_paths() {
    let (mut random, mut guided) = (Rng::with_seed(7), 0);
    for side in (2..32).cycle().take(300).chain([100; 30]) {
        let board = Board::random(&mut random, side);
        let limit = if random.bool() { random.u32(..side) } else { u32::MAX };
        let method = check(&board, &board.random_case(&mut random), limit, || Search::new(&board).guided());
        // A small board has too few states to use up the effort that A* has to itself.
        assert!(side > 16 || method.is_none_or(|method| method == Method::Guided));
        guided += u32::from(method == Some(Method::Guided));
    }
    assert!(guided > 100, "{guided} paths");
}

#[test]
fn a_solver_guides_with_marks_to_the_same_paths() {
    let (record, mut random) = (Record::new(), Rng::with_seed(9));
    for side in (8..48).cycle().take(80) {
        let board = Board { is_bounded: true, ..Board::random(&mut random, side) };
        let mut solver = record.force(way("as chosen"), Isa::default(), || Search::new(&board)).guided().into_solver();
        for _ in 0..6 {
            let case = board.random_case(&mut random);
            check(&board, &case, u32::MAX, || Search::new(&board).guided());
            let fresh = Search::new(&board)
                .guided()
                .avoiding(case.dead.clone())
                .ask(&case.starts)
                .to(&case.goals)
                .path()
                .outcome;
            let dead = Vec::from_iter(case.dead);
            let kept = solver.ask(&case.starts).to(&case.goals).avoiding(&dead).path().found();
            assert_eq!(kept, fresh.found().as_ref().map(|path| path.states()));
        }
    }
    assert!(record.has_run("as chosen", Ran::TreeMarks));
}

#[test]
fn a_heuristic_toward_a_test_finds_shortest_paths() {
    let (mut random, mut found) = (Rng::with_seed(8), 0);
    for (round, side) in (2..14).cycle().take(600).enumerate() {
        let (board, deepens) = (Board::random(&mut random, side), round % 5 == 0);
        let (case, limit) = (board.random_case(&mut random), if deepens { 7 } else { random.u32(..3 * side) });
        let known = case.plain_search(&board);
        let distance = case.goals.iter().filter_map(|goal| known.get(goal)).map(|found| found.0).min();
        let is_goal = |cell| case.goals.contains(&cell);
        let heuristic = |cell| case.goals.iter().map(|&goal| board.lower_bound(cell, goal)).min().unwrap();
        let [alone, shared] = [1, 3].map(|threads| {
            let mut solver = Search::new(&board).avoiding(case.dead.clone()).threads(threads).into_solver();
            let question = solver.ask(&case.starts).until(is_goal).heuristic(heuristic).max_depth(limit);
            if deepens { question.deepening() } else { question }.path().map(<[u32]>::to_vec)
        });
        assert_eq!(alone, shared, "round {round}");
        assert_eq!(alone.method, if deepens { Method::Deepening } else { Method::Guided });
        match alone.outcome {
            Outcome::Found(path) => {
                assert_eq!(Some(path.len() as u32 - 1), distance, "round {round}");
                assert!(case.starts.contains(&path[0]) && is_goal(path[path.len() - 1]));
                assert!(path.windows(2).all(|step| case.successors(&board, step[0]).contains(&step[1])));
                found += 1;
            }
            Outcome::Unreachable(_) => assert_eq!(distance, None, "round {round}"),
            Outcome::Stopped { lower_bound, .. } => {
                assert!(limit < lower_bound && lower_bound <= distance.unwrap_or(u32::MAX), "round {round}");
            }
        }
    }
    assert!(found > 200, "{found} paths");
}

#[test]
fn deepening_expands_only_what_its_bound_allows() {
    /// A counter that goes up by one or two, under an exact bound.
    struct Stairs;
    impl Space for Stairs {
        type State = u32;
        fn successors(&self, stair: u32, emit: impl FnMut(u32)) {
            [stair + 2, stair + 1].into_iter().for_each(emit);
        }
    }
    impl LowerBound for Stairs {
        fn lower_bound(&self, from: u32, to: u32) -> u32 {
            to.checked_sub(from).map_or(u32::MAX, |stairs| stairs.div_ceil(2))
        }
    }
    let search = || Search::new(&Stairs).deepening().max_states(200);
    assert_eq!(search().distance(0, 200), Outcome::Found(100));
    assert!(matches!(search().avoiding([3, 4]).distance(0, 9), Outcome::Unreachable(_)));
    assert!(matches!(search().distance(0, 2000), Outcome::Stopped { reason: Stop::States, lower_bound: 1000 }));
}

#[test]
fn threads_share_only_a_long_deepening() {
    let tree = from_fn(|n: u32| [2 * n, 2 * n + 1]);
    for (goal, is_shared) in [(45, false), (100_000, true)] {
        let record = Record::new();
        let search = record.force(way("as chosen"), Isa::default(), || Search::new(&tree).threads(3));
        let path = search.ask(&[1]).to(&[goal]).heuristic(|_| 0).deepening().path().found().unwrap();
        assert!(path.states().iter().copied().eq((0..=goal.ilog2()).rev().map(|up| goal >> up)));
        assert_eq!(record.has_run("as chosen", Ran::SeveralThreads), is_shared);
    }
}

#[test]
fn the_tables_of_independent_wheels_add_up_to_the_distance() {
    for step in 2..6 {
        let turns = move |digit: u32| [1, 10, step, 11 - step].map(|by| (digit + by) % 11);
        let wheel = from_fn(turns).undirected();
        let lock = from_fn(|n: u32| {
            turns(n % 11).map(|low| n / 11 * 11 + low).into_iter().chain(turns(n / 11).map(|high| high * 11 + n % 11))
        });
        let table = |unit: u32| PatternTable::new(&wheel, &[0], move |n: u32| n / unit % 11, &Budget::new()).unwrap();
        let tables = [1, 11].map(table);
        for state in 0..121 {
            let [whole, low, high] =
                [state, state % 11, state / 11].map(|from| Search::new(&lock).distance(from, 0).found().unwrap());
            assert_eq!([PatternTable::sum(&tables, state), PatternTable::max(&tables, state)], [whole, low.max(high)]);
        }
    }
}
