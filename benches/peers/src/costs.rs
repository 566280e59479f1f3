//! Moves that cost. On maps, our time is the whole process, and the peer's is its search alone.

use std::f64::consts::SQRT_2;

use grid_pathfinding::PathingGrid;
use grid_util::{Point, ValueGrid};
use pathfinding::prelude::{astar, dijkstra};
use rayon::prelude::*;
use wavemeet::{Search, from_weighted_fn};

use crate::measure::{Bench, best, in_turns, report};

pub fn digits(bench: &Bench) {
    for (work, side) in [("across 2048 × 2048 digits", 2048), ("across 256 × 256 digits", 256)] {
        // A border of zeros spares the peer its bounds checks.
        let (mut random, stride) = (fastrand::Rng::with_seed(1), side + 2);
        let is_inside = |cell: u32| [cell / stride, cell % stride].iter().all(|at| (1..=side).contains(at));
        let costs: Vec<u8> =
            (0..stride * stride).map(|cell| if is_inside(cell) { random.u8(1..10) } else { 0 }).collect();
        let text =
            |row: &[u8]| String::from_iter(row.iter().filter(|&&cost| cost > 0).map(|cost| char::from(b'0' + cost)));
        let map = bench.file("digits", costs.chunks(stride as usize).map(text));
        let ours = bench.wavemeet(&format!("grid 0,0 {0},{0} --map {map} --costs values", side - 1));

        let (start, goal) = (stride + 1, side * stride + side);
        let steps = |&cell: &u32| {
            let beside =
                [cell - stride, cell - 1, cell + 1, cell + stride].map(|next| (next, u32::from(costs[next as usize])));
            beside.into_iter().filter(|&(_, cost)| cost > 0)
        };
        let manhattan = |&cell: &u32| 2 * side - cell / stride - cell % stride;
        let plain = best(|| dijkstra(&start, steps, |&cell| cell == goal).unwrap().1);
        let guided = best(|| astar(&start, steps, manhattan, |&cell| cell == goal).unwrap().1);
        assert_eq!([f64::from(plain.1), f64::from(guided.1)], [ours.costs()[0]; 2]);
        let peer = if plain.0 < guided.0 { "pathfinding dijkstra" } else { "pathfinding astar" };
        report(work, ours.seconds, peer, plain.0.min(guided.0));
    }
}

const SIDE: i32 = 256;
/// The peers' whole numbers for a straight and a diagonal step.
const STEP: [u32; 2] = [70 << 10, 101_371];

/// Blocks of houses at any angle, with streets and squares between them. About a quarter of the cells are walls.
fn city(random: &mut fastrand::Rng) -> Vec<bool> {
    let mut is_open = vec![true; (SIDE * SIDE) as usize];
    for _ in 0..130 {
        let (centre, half) = ([(); 2].map(|()| random.i32(0..SIDE)), [(); 2].map(|()| 3.0 + 6.5 * random.f64()));
        let (sin, cos) = (random.f64() * 3.2).sin_cos();
        for cell in 0..SIDE * SIDE {
            let (y, x) = (f64::from(cell / SIDE - centre[0]), f64::from(cell % SIDE - centre[1]));
            is_open[cell as usize] &= (x * cos + y * sin).abs() > half[0] || (y * cos - x * sin).abs() > half[1];
        }
    }
    is_open
}

/// Diagonal steps may cut corners, which is the only rule that grid_pathfinding has.
pub fn octile(bench: &Bench) {
    let mut random = fastrand::Rng::with_seed(1);
    let cells = city(&mut random);
    let is_open = |(row, column): (i32, i32)| {
        (0..SIDE).contains(&row) && (0..SIDE).contains(&column) && cells[(row * SIDE + column) as usize]
    };
    let mut jumps = PathingGrid::new(SIDE as usize, SIDE as usize, false);
    (0..SIDE * SIDE).for_each(|cell| jumps.set(cell % SIDE, cell / SIDE, !cells[cell as usize]));
    jumps.generate_components();
    let point = |(row, column)| Point::new(column, row);
    let routes = std::iter::repeat_with(|| [(); 2].map(|()| (random.i32(0..SIDE), random.i32(0..SIDE))));
    let is_joined =
        |&[start, goal]: &[_; 2]| is_open(start) && is_open(goal) && jumps.reachable(&point(start), &point(goal));
    let routes: Vec<_> = routes.filter(is_joined).take(2000).collect();

    let map = bench.file(
        "city",
        cells.chunks(SIDE as usize).map(|row| String::from_iter(row.iter().map(|&open| if open { '.' } else { '#' }))),
    );
    let pairs =
        bench.file("routes", routes.iter().map(|route| route.map(|(row, column)| format!("{row},{column}")).join(" ")));
    let ours = bench.wavemeet(&format!("grid --map {map} --pairs {pairs} --octile --no-path"));
    // The peers round √2, so their costs may be a little off.
    let count_longer = |costs: Vec<f64>| {
        let shares: Vec<f64> = ours.costs().iter().zip(costs).map(|(own, cost)| (cost - own) / own.max(1.0)).collect();
        assert!(shares.iter().all(|&share| share > -1e-4));
        shares.iter().filter(|&&share| share > 1e-4).count()
    };

    let solve = |&[start, goal]: &[(i32, i32); 2]| {
        let steps = |&(row, column): &(i32, i32)| {
            let steps = [(-1, 0), (0, -1), (0, 1), (1, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)].into_iter().enumerate();
            steps
                .map(move |(number, (down, right))| ((row + down, column + right), STEP[number / 4]))
                .filter(|&(next, _)| is_open(next))
        };
        let bound = |&(row, column): &(i32, i32)| {
            let (rows, columns) = (row.abs_diff(goal.0), column.abs_diff(goal.1));
            STEP[0] * rows.abs_diff(columns) + STEP[1] * rows.min(columns)
        };
        f64::from(astar(&start, steps, bound, |&cell| cell == goal).unwrap().1) / f64::from(STEP[0])
    };
    let (theirs, costs) = best(|| routes.par_iter().map(solve).collect());
    assert_eq!(count_longer(costs), 0);
    report("2,000 octile routes in a 256 × 256 city", ours.seconds, "pathfinding astar", theirs);

    // Its clones share one lock, so each thread builds a grid of its own.
    let grids: Vec<_> = (0..rayon::current_num_threads()).map(|_| own_copy(&jumps)).collect();
    let solve = |&[start, goal]: &[(i32, i32); 2]| {
        let grid = &grids[rayon::current_thread_index().unwrap_or(0)];
        let turns = grid.get_waypoints_single_goal(point(start), point(goal), false).unwrap();
        let legs = turns.windows(2).map(|leg| (leg[0].x.abs_diff(leg[1].x), leg[0].y.abs_diff(leg[1].y)));
        legs.map(|(x, y)| f64::from(x.abs_diff(y)) + SQRT_2 * f64::from(x.min(y))).sum()
    };
    let (theirs, costs) = best(|| routes.par_iter().map(solve).collect());
    report("the same", ours.seconds, "grid_pathfinding", theirs);
    println!("    {} of its routes are longer than the shortest", count_longer(costs));
}

fn own_copy(grid: &PathingGrid) -> PathingGrid {
    let mut copy = PathingGrid::new(SIDE as usize, SIDE as usize, false);
    (0..SIDE * SIDE).for_each(|cell| copy.set(cell % SIDE, cell / SIDE, grid.get(cell % SIDE, cell / SIDE)));
    copy.generate_components();
    copy
}

/// A user's hashed space: pancakes, where a flip costs as many as it turns over. Both sides get the same moves.
pub fn tolls(_: &Bench) {
    fn race<const FLIPS: usize>(work: &str, start: u64) {
        let flips = |stack: u64| {
            const LOW: u64 = 0x0f0f_0f0f_0f0f_0f0f;
            let reversed = ((stack & LOW) << 4 | stack >> 4 & LOW).swap_bytes();
            std::array::from_fn::<_, FLIPS, _>(|flip| flip as u32 + 2)
                .map(|count| (stack >> (4 * count) << (4 * count) | reversed >> (64 - 4 * count), count))
        };
        let goal = 0xfedc_ba98_7654_3210 & ((1 << (4 * FLIPS + 4)) - 1);
        let theirs = || u64::from(dijkstra(&start, |&stack| flips(stack), |&stack| stack == goal).unwrap().1);
        let (space, least) = (from_weighted_fn(flips), theirs());
        let ours = || Search::new(&space).cheapest_path(start, goal).unwrap().cost().unwrap();
        let [ours, theirs] =
            in_turns([&mut || best(|| assert_eq!(ours(), least)).0, &mut || best(|| assert_eq!(theirs(), least)).0]);
        report(work, ours, "pathfinding dijkstra", theirs);
    }
    race::<9>("10 pancakes with costs, hashed", 0x19_4730_8526);
    race::<5>("6 pancakes with costs, hashed", 0x14_0352);
}
