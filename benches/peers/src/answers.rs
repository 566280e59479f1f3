//! What a running program asks. Both sides are timed in this process, on one thread.

use std::time::Duration;

use fastrand::Rng;
use pathfinding::prelude::{astar, dijkstra_all, yen};
use wavemeet::puzzles::{Grid, Slide, Voxels};
use wavemeet::{Budget, Class, DistanceTable, Resumable, Search, Strategy, from_fn};

use crate::measure::{Bench, best, report};

/// The English words of five letters, as each one's neighbours.
fn ladders() -> Vec<Vec<u32>> {
    let text = std::fs::read_to_string(Bench::beside_manifest("../../data/english.txt")).expect("the list is there");
    let words = Vec::from_iter(text.split_whitespace().filter(|word| word.len() == 5));
    let is_near = |a: &str, b: &str| a.bytes().zip(b.bytes()).filter(|(a, b)| a != b).count() == 1;
    words
        .iter()
        .map(|word| (0..).zip(&words).filter(|(_, other)| is_near(word, other)).map(|(number, _)| number).collect())
        .collect()
}

/// Adds the moves of every ladder that goes on from `path`, repeats no word, and has at most so many.
fn list_ladders(
    neighbours: &[Vec<u32>],
    to_goal: &DistanceTable<u32>,
    path: &mut Vec<u32>,
    most: u32,
    all: &mut Vec<u32>,
) {
    let (last, moves) = (path[path.len() - 1], path.len() as u32 - 1);
    match to_goal.distance(last).unwrap() {
        rest if moves + rest > most => {}
        0 => all.push(moves),
        _ => {
            for &next in &neighbours[last as usize] {
                if !path.contains(&next) {
                    path.push(next);
                    list_ladders(neighbours, to_goal, path, most, all);
                    path.pop();
                }
            }
        }
    }
}

pub fn top(_: &Bench) {
    let (neighbours, mut random) = (ladders(), Rng::with_seed(1));
    let space =
        from_fn(|word: u32| neighbours[word as usize].iter().copied()).bounded(neighbours.len() as u64).undirected();
    let mut solver = Search::new(&space).bidirectional().threads(1).into_solver();
    let pairs = std::iter::repeat_with(|| [(); 2].map(|()| random.u32(..neighbours.len() as u32)));
    let pairs = Vec::from_iter(pairs.filter(|&[start, goal]| solver.distance(start, goal).found() > Some(4)).take(5));
    let ours = best(|| {
        let lengths = |&[start, goal]: &[u32; 2]| {
            Vec::from_iter(solver.ask(&[start]).to(&[goal]).top_paths().take(100).map(|path| path.unwrap().distance()))
        };
        Vec::from_iter(pairs.iter().map(lengths))
    });
    let theirs = best(|| {
        let near = |&word: &u32| neighbours[word as usize].iter().map(|&next| (next, 1));
        let lengths = |&[start, goal]: &[u32; 2]| {
            Vec::from_iter(yen(&start, near, |&word| word == goal, 100).into_iter().map(|path| path.1))
        };
        Vec::from_iter(pairs.iter().map(lengths))
    });
    // The peer misses some ladders, so ours are held against a plain listing.
    for ((&[start, goal], own), theirs) in pairs.iter().zip(&ours.1).zip(&theirs.1) {
        let (to_goal, mut all) = (Search::new(&space).table_to([goal]).unwrap(), Vec::new());
        list_ladders(&neighbours, &to_goal, &mut vec![start], own[99], &mut all);
        all.sort_unstable();
        assert!(all[..100] == *own && own.iter().zip(theirs).all(|(own, theirs)| own <= theirs));
    }
    report("the 100 shortest ladders of 5 pairs", ours.0, "pathfinding yen", theirs.0);
}

/// Costs of 1 to 9 inside a border of zeros, which spares the peer its bounds checks.
fn terrain(side: u32) -> (Vec<u8>, Grid) {
    let (mut random, stride) = (Rng::with_seed(1), side + 2);
    let is_inside = |cell: u32| [cell / stride, cell % stride].iter().all(|at| (1..=side).contains(at));
    let costs = Vec::from_iter(
        (0..stride * stride).map(|cell| if is_inside(cell) && random.u8(..8) > 0 { random.u8(1..10) } else { 0 }),
    );
    let cost = |row: u32, column: u32| costs[((row + 1) * stride + column + 1) as usize];
    let grid = Grid::new(side, side, |row, column| cost(row, column) == 0).unwrap();
    let grid = grid.with_costs(|row, column| cost(row, column).max(1)).unwrap();
    (costs, grid)
}

fn open_cells(grid: &Grid, count: usize) -> Vec<(u32, u32)> {
    let (mut random, side) = (Rng::with_seed(2), grid.size().0);
    let cells = std::iter::repeat_with(|| (random.u32(..side), random.u32(..side)));
    cells.filter(|&(row, column)| !grid.is_wall(row, column)).take(count).collect()
}

pub fn slices(_: &Bench) {
    let (_, grid) = terrain(512);
    let cells = Vec::from_iter(open_cells(&grid, 40).into_iter().map(|(row, column)| grid.cell(row, column).unwrap()));
    let mut solver = Search::new(&grid).threads(1).into_solver();
    let whole =
        best(|| Vec::from_iter(cells.chunks(2).map(|ends| solver.ask(&ends[..1]).to(&ends[1..]).path().cost())));
    let mut search = Resumable::new();
    let ours = best(|| {
        Vec::from_iter(cells.chunks(2).map(|ends| {
            loop {
                let slice = Budget::new().timeout(Duration::from_micros(200));
                let solved = solver.ask(&ends[..1]).to(&ends[1..]).within(&slice).resume(&mut search);
                if !search.is_paused() {
                    break solved.cost();
                }
            }
        }))
    });
    assert_eq!(ours.1, whole.1);
    report("20 routes over 512² terrain, 200 µs a slice", ours.0, "our own path, in one go", whole.0);
}

pub fn field(_: &Bench) {
    for side in [64, 512] {
        let ((costs, grid), stride) = (terrain(side), side + 2);
        let cells = open_cells(&grid, 201);
        let ours = best(|| {
            let cells = Vec::from_iter(cells.iter().map(|&(row, column)| grid.cell(row, column).unwrap()));
            let table = Search::new(&grid).threads(1).table_to(&cells[..1]).unwrap();
            let cost =
                |&cell: &u32| table.next_step(&grid, cell).and(table.cost(cell)).map(|cost| cost.to_f64() as u32);
            Vec::from_iter(cells[1..].iter().map(cost))
        });
        let theirs = best(|| {
            let cells = Vec::from_iter(cells.iter().map(|(row, column)| (row + 1) * stride + column + 1));
            let into = |&cell: &u32| {
                let beside = [cell - stride, cell - 1, cell + 1, cell + stride]
                    .into_iter()
                    .filter(|&before| costs[before as usize] > 0);
                beside.zip(std::iter::repeat(u32::from(costs[cell as usize])))
            };
            let field = dijkstra_all(&cells[0], into);
            Vec::from_iter(cells[1..].iter().map(|cell| field.get(cell).map(|step| step.1)))
        });
        assert_eq!(ours.1, theirs.1);
        report(
            &format!("a field on {side}² terrain, and 200 next steps"),
            ours.0,
            "pathfinding dijkstra_all",
            theirs.0,
        );
    }
}

pub fn voxels(_: &Bench) {
    const SIDE: u32 = 64;
    const STRIDE: i32 = 128;
    let mut random = Rng::with_seed(1);
    let number =
        |[layer, row, column]: [u32; 3]| ((layer as i32 + 1) * STRIDE + row as i32 + 1) * STRIDE + column as i32 + 1;
    let mut is_open = vec![false; (STRIDE * STRIDE * STRIDE) as usize];
    let cave = Voxels::new([SIDE; 3], |place| {
        is_open[number(place) as usize] = random.u8(..10) >= 3;
        !is_open[number(place) as usize]
    });
    let places = std::iter::repeat_with(|| [(); 3].map(|()| random.u32(..SIDE)));
    let places = Vec::from_iter(places.filter(|&place| is_open[number(place) as usize]).take(400));
    for (neighbours, axes) in [(6, 1), (26, 3)] {
        let cave = cave.clone().unwrap().with_neighbours(neighbours).unwrap();
        let mut solver = Search::new(&cave).threads(1).into_solver();
        let mut route =
            |ends: &[[u32; 3]]| solver.path(cave.voxel(ends[0])?, cave.voxel(ends[1])?).found().map(<[u32]>::len);
        let pairs = Vec::from_iter(places.chunks(2).filter(|ends| route(ends).is_some()));
        let ours = best(|| Vec::from_iter(pairs.iter().map(|ends| route(ends))));

        let steps = (0..27).map(|step| [step / 9 - 1, step / 3 % 3 - 1, step % 3 - 1]);
        let steps =
            steps.filter(|step: &[i32; 3]| (1..=axes).contains(&step.iter().map(|along| along.abs()).sum::<i32>()));
        let steps = Vec::from_iter(steps.map(|[up, down, right]| (up * STRIDE + down) * STRIDE + right));
        let near =
            |&voxel: &i32| steps.iter().map(move |step| (voxel + step, 1)).filter(|&(next, _)| is_open[next as usize]);
        let route = |ends: &&[[u32; 3]]| {
            let goal = number(ends[1]);
            let to_go = |&voxel: &i32| {
                let [up, down, right] = [14, 7, 0].map(|shift| (voxel >> shift & 127).abs_diff(goal >> shift & 127));
                if axes == 1 { up + down + right } else { up.max(down).max(right) }
            };
            astar(&number(ends[0]), near, to_go, |&voxel| voxel == goal).map(|found| found.0.len())
        };
        let theirs = best(|| Vec::from_iter(pairs.iter().map(route)));
        assert_eq!(ours.1, theirs.1);
        report(
            &format!("{} routes in 64³ voxels, {neighbours} neighbours", pairs.len()),
            ours.0,
            "pathfinding astar",
            theirs.0,
        );
    }
}

pub fn within(_: &Bench) {
    let (puzzle, mut random) = (Slide::<u128>::new(5, 5).unwrap(), Rng::with_seed(1));
    let class = |state| -> Option<Class> { puzzle.class(state, &Budget::new()).unwrap() };
    let boards = std::iter::repeat_with(|| {
        let mut tiles: [u8; 25] = std::array::from_fn(|tile| tile as u8);
        random.shuffle(&mut tiles);
        tiles
    });
    let boards =
        Vec::from_iter(boards.filter(|tiles| class(puzzle.state(tiles).unwrap()) == class(puzzle.goal())).take(5));
    let (search, goal) = (Search::new(&puzzle).threads(1), [puzzle.goal()]);
    let solve =
        |tiles: &[u8; 25]| search.ask(&[puzzle.state(tiles).unwrap()]).to(&goal).path_within(3.0).found().unwrap();
    let ours = best(|| Vec::from_iter(boards.iter().map(solve)));

    // The peer's board is five bits a cell, with its blank and its Manhattan distance, which each move updates.
    let apart = |tile: u32, cell: u32| ((tile - 1) / 5).abs_diff(cell / 5) + ((tile - 1) % 5).abs_diff(cell % 5);
    let moves = |&(board, blank, to_go): &(u128, u32, u32)| {
        let cells = [(blank >= 5, -5), (blank < 20, 5), (blank % 5 > 0, -1), (blank % 5 < 4, 1)];
        cells.into_iter().filter(|step| step.0).map(move |(_, step)| {
            let cell = blank.wrapping_add_signed(step);
            let tile = board >> (5 * cell) & 31;
            let to_go = to_go + apart(tile as u32, blank) - apart(tile as u32, cell);
            ((board ^ tile << (5 * cell) ^ tile << (5 * blank), cell, to_go), 1)
        })
    };
    let solve = |tiles: &[u8; 25]| {
        let board = tiles.iter().rfold(0, |board, &tile| board << 5 | u128::from(tile));
        let blank = tiles.iter().position(|&tile| tile == 0).unwrap() as u32;
        let to_go = (0..).zip(tiles).filter(|(_, tile)| **tile > 0).map(|(cell, &tile)| apart(tile.into(), cell)).sum();
        astar(&(board, blank, to_go), moves, |state| 3 * state.2, |state| state.2 == 0).unwrap().1
    };
    let theirs = best(|| Vec::from_iter(boards.iter().map(solve)));
    for (path, &moves) in ours.1.iter().zip(&theirs.1) {
        assert!(
            path.lower_bound() <= u64::from(moves) && f64::from(path.distance()) <= 3.0 * path.lower_bound().to_f64()
        );
    }
    report("five random 24-puzzles, within 3", ours.0, "pathfinding astar, h × 3", theirs.0);
}
