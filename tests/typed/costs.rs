//! Grids and locks with costs, against a plain Dijkstra in floats.

use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::SQRT_2;

use fastrand::Rng;
use wavemeet::puzzles::{Grid, Lock, Steps, Turn};
use wavemeet::{Budget, Corners, Cost, Method, Outcome, Reversible, Search, Space, Stop, Strategy, Weighted};

/// The starts, the goals and the dead states.
type Ends<'a, S> = (&'a [S], &'a [S], &'a [S]);

/// Asserts that the puzzle's own method finds a cheapest path, the same on one thread and three, and returns the method.
fn check<P: Weighted + Reversible + Strategy>(
    space: &P,
    (starts, goals, dead): Ends<P::State>,
    cost: impl Fn(P::State, P::State) -> f64,
) -> Method {
    let moves = |state| {
        let mut moves = BTreeMap::new();
        space.successors(state, |next| moves.extend((!dead.contains(&next)).then(|| (next, cost(state, next)))));
        moves
    };
    let usable = starts.iter().filter(|&&start| space.can_leave(start) && !dead.contains(&start));
    let (mut open, mut settled) = (BTreeSet::from_iter(usable.map(|&start| (0, start))), BTreeSet::new());
    let least = std::iter::from_fn(|| {
        let (bits, state) = open.pop_first()?;
        if settled.insert(state) {
            open.extend(moves(state).into_iter().map(|(next, cost)| ((f64::from_bits(bits) + cost).to_bits(), next)));
        }
        Some((f64::from_bits(bits), state))
    })
    .find_map(|(cost, state)| goals.contains(&state).then_some(cost));

    let [one, three] = [1, 3].map(|threads| {
        let mut solver = Search::new(space).auto().threads(threads).into_solver();
        solver.ask_by_cost(starts).to(goals).avoiding(dead).path().unwrap().map(<[_]>::to_vec)
    });
    assert_eq!(one, three);
    match (&one.outcome, least) {
        (Outcome::Found(path), Some(least)) => {
            assert!(starts.contains(&path[0]) && goals.contains(&path[path.len() - 1]));
            let walked: f64 = path.windows(2).map(|step| moves(step[0])[&step[1]]).sum();
            assert!(
                (walked - least).abs() < 1e-7 && (one.cost().unwrap().to_f64() - least).abs() < 1e-7,
                "{least}, {one:?}"
            );
        }
        (outcome, _) => assert!(matches!(outcome, Outcome::Unreachable(_)) && least.is_none(), "{least:?}, {one:?}"),
    }
    one.method
}

fn check_grid(grid: &Grid, is_octile: bool, random: &mut Rng, goals: usize, dead: usize) -> Method {
    let (rows, columns) = grid.size();
    let starts = random.usize(1..3);
    let mut some =
        |count| Vec::from_iter((0..count).map(|_| grid.cell(random.u32(..rows), random.u32(..columns)).unwrap()));
    check(grid, (&some(starts), &some(goals), &some(dead)), |from, to| {
        let (from, to) = (grid.position(from).unwrap(), grid.position(to).unwrap());
        grid.cost(to.0, to.1).unwrap().to_f64()
            * if is_octile && from.0 != to.0 && from.1 != to.1 { SQRT_2 } else { 1.0 }
    })
}

#[test]
fn jump_point_search_is_exact_under_each_rule_for_corners_as_walls_change() {
    let mut jumped = 0;
    for seed in 0..900 {
        let random = &mut Rng::with_seed(seed);
        let (rows, columns) = [(12, 12), (30, 30), (5, 140), (140, 5)][seed as usize % 4];
        let (rows, columns, walls) = (random.u32(1..rows), random.u32(1..columns), random.f64().powi(2) / 2.0);
        let corners = [Corners::Cut, Corners::Graze, Corners::Clear][seed as usize % 3];
        let mut grid =
            Grid::new(rows, columns, |_, _| random.f64() < walls).unwrap().with_corners(corners).with_octile();
        for _ in 0..4 {
            jumped += usize::from(check_grid(&grid, true, random, 1, 0) == Method::JumpPoints);
            grid.set_wall(random.u32(..rows), random.u32(..columns), random.bool()).unwrap();
        }
    }
    assert!(jumped > 2500, "{jumped}");
}

#[test]
fn terrain_is_exact_as_costs_change() {
    let mut methods = BTreeSet::new();
    for seed in 0..240 {
        let random = &mut Rng::with_seed(seed);
        let draw = |random: &mut Rng| match seed % 5 {
            0 => random.u64(..3).into(),
            1 => random.u64(1..10).into(),
            2 => format!("{}.{}", random.u8(1..4), random.u16(..1000)).parse().unwrap(),
            3 => Cost::from_f64(random.f64()).unwrap(),
            _ => 3.into(),
        };
        let (side, is_octile) = (if seed % 8 == 0 { 110 } else { 20 }, random.bool());
        let grid = Grid::new(side, side, |_, _| random.u8(..5) == 0).unwrap().with_costs(|_, _| draw(random)).unwrap();
        let grid = if is_octile { grid.with_octile() } else { grid }.with_wrap(seed % 3 == 0);
        let mut grid =
            if seed % 7 == 0 { grid.with_steps(&Steps::new([(0, 1), (2, 0), (-1, -1)]).unwrap()) } else { grid };
        for turn in 0..3 {
            methods.insert(check_grid(&grid, is_octile, random, 1 + turn % 2, turn).name());
            let cost: Cost = ["0.5", "2", "0.001"][turn].parse().unwrap();
            let (row, column) = (random.u32(..side), random.u32(..side));
            grid.set_cost(row, column, cost).unwrap();
            assert_eq!(grid.cost(row, column), Some(cost));
        }
    }
    assert_eq!(methods, BTreeSet::from(["dijkstra", "bidirectional_dijkstra", "guided", "jump_points"]));
}

#[test]
fn known_floats_of_any_size_add_exactly_from_both_ends() {
    for seed in 0..60 {
        let (random, scale) = (&mut Rng::with_seed(seed), 2f64.powi([-400, -70, 1][seed as usize % 3]));
        // Sums of these are too long for a float, and those of the few values often tie.
        let values = Vec::from_iter((0..2 + seed).map(|_| random.u64(1 << 40..1 << 53)));
        let costs = Vec::from_iter((0..400).map(|_| random.choice(&values).copied().unwrap()));
        let (open, at) = (Grid::new(20, 20, |_, _| false).unwrap(), |row, column| costs[(row * 20 + column) as usize]);
        let whole = open.clone().with_costs(at).unwrap();
        let floats = open.with_costs(|row, column| Cost::from_f64(at(row, column) as f64 * scale).unwrap()).unwrap();
        let (start, goal) = ([whole.cell(0, random.u32(..20)).unwrap()], [whole.cell(19, 19).unwrap()]);
        let wanted = Search::new(&whole).one_way().ask(&start).to(&goal).all_paths();
        let (least, count) = (wanted.cost().unwrap().to_f64() * scale, wanted.found().unwrap().count().clone());

        let (search, both_ends) = (Search::new(&floats), Search::new(&floats).bidirectional());
        for (search, method) in [(&search, None), (&both_ends, Some(Method::BidirectionalDijkstra))] {
            let solved = search.ask(&start).to(&goal).cost();
            assert_eq!(solved.cost().unwrap().to_f64(), least);
            assert!(method.map_or(solved.method != Method::Dijkstra, |method| solved.method == method));
        }
        assert_eq!(search.ask(&start).to(&goal).all_paths().found().unwrap().count(), &count);
    }
}

#[test]
fn a_printed_cost_is_within_itself_and_not_within_less() {
    for seed in 0..200 {
        let random = &mut Rng::with_seed(seed);
        let draw = |_, _| match seed % 4 {
            0 => format!("0.{:012}", random.u64(1..1_000_000_000_000)).parse().unwrap(),
            1 => Cost::from_f64(random.f64() + 0.01).unwrap(),
            2 => Cost::from_f64(10f64.powi(random.i32(-20..0))).unwrap(),
            _ => random.u64(1..4).into(),
        };
        let grid = Grid::new(5, 5, |_, _| false).unwrap().with_costs(draw).unwrap();
        let grid = if seed % 8 < 4 { grid.with_octile() } else { grid };
        let (search, start, goal) = (Search::new(&grid), [grid.cell(0, 0).unwrap()], [grid.cell(4, 3).unwrap()]);
        let least = search.ask(&start).to(&goal).cost().cost().unwrap();
        let within = |limit: Cost| search.ask(&start).to(&goal).max_cost(limit).cost().outcome;
        assert_eq!(within(least.to_string().parse().unwrap()), Outcome::Found(least), "seed {seed}");
        let less = Cost::from_f64(least.to_f64() * (1.0 - 1e-14)).unwrap();
        assert!(matches!(within(less), Outcome::Stopped { reason: Stop::Cost, .. }), "seed {seed}");
    }
}

#[test]
fn stiff_wheels_are_exact() {
    let mut guided = 0;
    for seed in 0..150 {
        let random = &mut Rng::with_seed(seed);
        let (sizes, costs) = ([(); 4].map(|()| random.u32(1..7)), [(); 4].map(|()| random.u64(..9)));
        let lock = Lock::<u32>::new(&sizes, if seed % 2 == 0 { Turn::Both } else { Turn::Up })
            .unwrap()
            .with_costs(costs)
            .unwrap();
        let mut some = |count| Vec::from_iter((0..count).map(|_| lock.state(&sizes.map(|size| random.u32(..size)))));
        let cost = |from, to| {
            (0..4).find(|&wheel| lock.wheels(from)[wheel] != lock.wheels(to)[wheel]).map_or(0, |wheel| costs[wheel])
                as f64
        };
        guided += usize::from(check(&lock, (&some(2), &some(2), &some(20)), cost) == Method::Guided);
    }
    assert!(guided > 100);
}

#[test]
fn forty_stiff_wheels_take_few_states_even_if_the_goal_is_walled_in() {
    let lock = Lock::<[u64; 4]>::new(&[10; 40], Turn::Both).unwrap().with_costs(1..=40).unwrap();
    let (start, goal, mut walls) = ([lock.state(&[0; 40])], [lock.state(&[3; 40])], Vec::new());
    lock.successors(goal[0], |wall| walls.push(wall));
    let mut solver = Search::new(&lock).auto().max_states(100_000).into_solver();
    assert_eq!(solver.ask_by_cost(&start).to(&goal).cost().unwrap().cost().unwrap(), 3 * 820);
    let walled = solver.ask_by_cost(&start).to(&goal).avoiding(&walls).cost().unwrap();
    assert!(matches!(walled.outcome, Outcome::Unreachable(_)));
}

#[test]
fn a_stopped_search_has_a_true_bound() {
    let mut random = Rng::with_seed(1);
    let plain =
        Grid::new(90, 90, |row, column| row % 89 > 0 && column % 89 > 0 && random.u8(..4) == 0).unwrap().with_octile();
    for grid in [plain.clone().with_costs(|_, _| random.u64(1..9)).unwrap(), plain] {
        let (start, goal) = ([grid.cell(0, 0).unwrap()], [grid.cell(89, 89).unwrap()]);
        let mut solver = Search::new(&grid).auto().into_solver();
        let least = solver.ask_by_cost(&start).to(&goal).cost().unwrap().cost().unwrap().to_f64();
        let stopped = solver.ask_by_cost(&start).to(&goal).within(&Budget::new().max_states(40)).cost().unwrap();
        assert!(matches!(stopped.outcome, Outcome::Stopped { reason: Stop::States, .. }));
        assert!((89.0..=least).contains(&stopped.cost_bound().unwrap().to_f64()));
    }
}
