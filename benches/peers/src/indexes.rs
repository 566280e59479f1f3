//! Indexes. Our time is the whole process, with the index built in it. A peer gets its input in memory, and all threads.
//!
//! `WAVEMEET_ROADS` may name a file of `from to weight` lines, and `WAVEMEET_MAP` a Moving AI map with its `.scen` beside
//! it. Otherwise both are made up.

use std::fs;
use std::time::Instant;

use pathfinding::prelude::{astar, bfs_bidirectional};
use rayon::prelude::*;
use wavemeet::puzzles::{Graph, GraphOptions, Grid, Legend, WordGraph};
use wavemeet::{Budget, Corners, Search, Space};

use crate::measure::{Bench, best, in_turns, report, time};
use crate::words::List;

/// pathfinding is timed on one question in so many, since all would take minutes.
const SAMPLE: usize = 20;

fn report_build<P: Space>(space: &P, states: usize) {
    let (seconds, summary) = best(|| Search::new(space).indexed().build_index(&Budget::new()).unwrap());
    assert_eq!(summary.warning, None);
    println!(
        "    built in {}, with {:.1} bytes for each of {states} states",
        time(seconds),
        summary.bytes as f64 / states as f64
    );
}

/// Streets on a lattice with gaps, of which every 16th is a fast road and some are one-way.
fn made_up_roads(random: &mut fastrand::Rng) -> Vec<[usize; 3]> {
    let (side, mut roads) = (200, Vec::new());
    for from in 0..side * side {
        for (to, line, along) in [(from + 1, from / side, from % side), (from + side, from % side, from / side)] {
            let is_fast = line % 16 == 0;
            if along + 1 < side && (is_fast || random.u8(..10) < 6) {
                let weight = random.usize(100..300) * if is_fast { 1 } else { 4 };
                roads.push([from, to, weight]);
                roads.extend((is_fast || random.u8(..10) > 0).then_some([to, from, weight]));
            }
        }
    }
    roads
}

pub fn roads(bench: &Bench) {
    let random = &mut fastrand::Rng::with_seed(1);
    let read = |file| {
        let numbers =
            Vec::from_iter(fs::read_to_string(file).unwrap().split_whitespace().map(|word| word.parse().unwrap()));
        numbers.as_chunks().0.to_vec()
    };
    let mut roads = std::env::var("WAVEMEET_ROADS").map_or_else(|_| made_up_roads(random), read);
    // fast_paths takes neither loops nor free edges.
    roads.retain(|&[from, to, weight]| from != to && weight > 0);
    let pairs = Vec::from_iter((0..200_000).map(|_| [(); 2].map(|()| random.choice(&roads).unwrap()[0])));
    let edges = bench.file("roads", roads.iter().map(|[from, to, weight]| format!("{from} {to} {weight}")));
    let file = bench.file("pairs", pairs.iter().map(|[start, goal]| format!("{start} {goal}")));

    let (theirs, costs) = best(|| {
        let mut input = fast_paths::InputGraph::new();
        roads.iter().for_each(|&[from, to, weight]| _ = input.add_edge(from, to, weight));
        input.freeze();
        let graph = fast_paths::prepare(&input);
        let solve = |calculator: &mut fast_paths::PathCalculator, &[start, goal]: &[usize; 2]| {
            calculator.calc_path(&graph, start, goal).map(|path| path.get_weight() as u64)
        };
        pairs
            .par_iter()
            .with_min_len(4096)
            .map_init(|| fast_paths::create_calculator(&graph), solve)
            .collect::<Vec<_>>()
    });
    for (work, option) in [("200,000 pairs on roads, costs printed", " --index"), ("the same, with no --index", "")] {
        let ours =
            bench.wavemeet(&format!("graph --edges {edges} --weights --directed --pairs {file} --no-path{option}"));
        assert!(ours.answers.iter().map(|answer| answer["cost"].as_u64()).eq(costs.iter().copied()));
        report(work, ours.seconds, "fast_paths, with its preparation", theirs);
    }
    let graph = Graph::with_costs(
        roads.iter().map(|&[from, to, weight]| (from, to, weight)),
        &GraphOptions::new().directed(true),
    );
    let graph = graph.unwrap();
    report_build(&graph, graph.len());
}

/// Rooms of 15 × 15 cells, with a door in four walls of five.
fn made_up_rooms(random: &mut fastrand::Rng) -> (Vec<String>, Vec<[(i32, i32); 2]>) {
    let mut rows =
        Vec::from_iter((0..512).map(|row| Vec::from_iter((0..512).map(|column| row % 16 > 0 && column % 16 > 0))));
    for (line, first) in (1..32).flat_map(|line| (0..32).map(move |room| (line * 16, room * 16))) {
        rows[line][first + random.usize(1..16)] = random.u8(..5) > 0;
        rows[first + random.usize(1..16)][line] = random.u8(..5) > 0;
    }
    let mut cell = || (random.i32(0..32) * 16 + random.i32(1..16), random.i32(0..32) * 16 + random.i32(1..16));
    let routes = Vec::from_iter((0..1860).map(|_| [cell(), cell()]));
    (rows.iter().map(|row| row.iter().map(|&is_open| if is_open { '.' } else { '#' }).collect()).collect(), routes)
}

fn read_scenario(map: String) -> (Vec<String>, Vec<[(i32, i32); 2]>) {
    let [rows, scenario] = [map.clone(), map + ".scen"].map(|file| fs::read_to_string(file).unwrap());
    let route = |line: &str| {
        let numbers = Vec::from_iter(line.split('\t').skip(4).take(4).map(|word| word.parse().unwrap()));
        [(numbers[1], numbers[0]), (numbers[3], numbers[2])]
    };
    (
        rows.lines().skip(4).map(|row| row.replace(|cell| cell != '.', "#")).collect(),
        scenario.lines().skip(1).map(route).collect(),
    )
}

fn write_routes(bench: &Bench, routes: &[[(i32, i32); 2]]) -> String {
    bench.file("routes", routes.iter().map(|route| route.map(|(row, column)| format!("{row},{column}")).join(" ")))
}

/// A diagonal step needs both cells beside it open.
pub fn rooms(bench: &Bench) {
    const STEP: [u32; 2] = [70 << 10, 101_371];
    let (rows, routes) =
        std::env::var("WAVEMEET_MAP").map_or_else(|_| made_up_rooms(&mut fastrand::Rng::with_seed(1)), read_scenario);
    let (map, file) = (bench.file("rooms", &rows), write_routes(bench, &routes.repeat(5)));
    let is_open = |row: i32, column: i32| {
        rows.get(row as usize).and_then(|row| row.as_bytes().get(column as usize)) == Some(&b'.')
    };
    let solve = |&[start, goal]: &[(i32, i32); 2]| {
        let steps = |&(row, column): &(i32, i32)| {
            let steps = [(-1, 0), (0, -1), (0, 1), (1, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)].into_iter().enumerate();
            let ends = steps.map(move |(number, (down, right))| ((row + down, column + right), STEP[number / 4]));
            ends.filter(move |&(to, _)| is_open(to.0, to.1) && is_open(to.0, column) && is_open(row, to.1))
        };
        let bound = |&(row, column): &(i32, i32)| {
            let (rows, columns) = (row.abs_diff(goal.0), column.abs_diff(goal.1));
            STEP[0] * rows.abs_diff(columns) + STEP[1] * rows.min(columns)
        };
        astar(&start, steps, bound, |&cell| cell == goal).map(|found| f64::from(found.1) / f64::from(STEP[0]))
    };
    let (once, costs) = best(|| routes.par_iter().map(solve).collect::<Vec<_>>());
    for (work, option) in
        [("a scenario in rooms, 5 times, costs printed", " --no-path"), ("the same, paths printed", "")]
    {
        let ours = bench.wavemeet(&format!("grid --map {map} --pairs {file} --octile --corners clear --index{option}"));
        for (answer, cost) in ours.answers.iter().zip(costs.iter().cycle()) {
            // The peer rounds √2.
            assert!((answer["cost"].as_f64().unwrap_or(-1.0) - cost.unwrap_or(-1.0)).abs() < 0.05);
        }
        report(work, ours.seconds, "pathfinding astar", 5.0 * once);
    }
    let grid = Grid::from_rows(&rows, &Legend::new()).unwrap().with_octile().with_corners(Corners::Clear);
    report_build(&grid, rows.len() * rows[0].len());
}

pub fn terrain(bench: &Bench) {
    const SIDE: i32 = 512;
    let random = &mut fastrand::Rng::with_seed(1);
    // A border of zeros spares the peer its bounds checks.
    let is_inside = |cell: i32| [cell / (SIDE + 2), cell % (SIDE + 2)].iter().all(|at| (1..=SIDE).contains(at));
    let costs = Vec::from_iter((0..(SIDE + 2).pow(2)).map(|cell| if is_inside(cell) { random.u32(1..10) } else { 0 }));
    let number = |(row, column): (i32, i32)| (row + 1) * (SIDE + 2) + column + 1;
    let row = |row| String::from_iter((0..SIDE).map(|column| costs[number((row, column)) as usize].to_string()));
    let routes = Vec::from_iter((0..10_000).map(|_| [(); 2].map(|()| (random.i32(0..SIDE), random.i32(0..SIDE)))));
    let (map, file) = (bench.file("terrain", (0..SIDE).map(row)), write_routes(bench, &routes));

    let solve = |&[start, goal]: &[(i32, i32); 2]| {
        let steps = |&cell: &i32| {
            let beside =
                [cell - SIDE - 2, cell - 1, cell + 1, cell + SIDE + 2].map(|next| (next, costs[next as usize]));
            beside.into_iter().filter(|&(_, cost)| cost > 0)
        };
        let manhattan =
            |&cell: &i32| (cell / (SIDE + 2) - 1).abs_diff(goal.0) + (cell % (SIDE + 2) - 1).abs_diff(goal.1);
        f64::from(astar(&number(start), steps, manhattan, |&cell| cell == number(goal)).unwrap().1)
    };
    let (sampled, least) = best(|| routes.par_iter().step_by(SAMPLE).map(solve).collect::<Vec<_>>());
    for (work, option) in [("10,000 routes on terrain, costs printed", " --no-path"), ("the same, paths printed", "")] {
        let ours = bench.wavemeet(&format!("grid --map {map} --costs values --pairs {file} --index{option}"));
        assert!(ours.costs().iter().step_by(SAMPLE).eq(&least));
        report(work, ours.seconds, "pathfinding astar", sampled * SAMPLE as f64);
    }
    let grid = Grid::new(SIDE as u32, SIDE as u32, |_, _| false).unwrap();
    report_build(
        &grid.with_costs(|row, column| costs[number((row as i32, column as i32)) as usize]).unwrap(),
        (SIDE * SIDE) as usize,
    );
}

pub fn ladders(bench: &Bench) {
    let list = List::new();
    let pairs = list.connected_pairs(1_000_000);
    let (words, file) =
        (bench.file("words", &list.words), bench.file("pairs", pairs.iter().map(|&pair| list.spell(pair).join(" "))));
    let ladder =
        |(start, goal): &(u32, u32)| bfs_bidirectional(start, goal, |word| list.near(word), |word| list.near(word));
    let (sampled, distances) =
        best(|| pairs.par_iter().step_by(SAMPLE).map(|pair| ladder(pair).unwrap().len() - 1).collect::<Vec<_>>());
    let ours = bench.wavemeet(&format!("words --list {words} --pairs {file} --index"));
    assert!(ours.distances().iter().step_by(SAMPLE).eq(&distances));
    report(
        "a million word pairs, ladders printed",
        ours.seconds,
        "pathfinding bfs_bidirectional",
        sampled * SAMPLE as f64,
    );

    let graph = WordGraph::new(&list.words).unwrap();
    let (plain, indexed) = (Search::new(&graph), Search::new(&graph).indexed());
    for (work, lengths) in [("one ladder from Rust", 4..=8), ("one of five letters", 5..=5)] {
        let spelled = pairs.iter().map(|&pair| list.spell(pair)).filter(|pair| lengths.contains(&pair[0].len()));
        let states = Vec::from_iter(spelled.take(50_000).map(|pair| pair.map(|word| graph.state(word).unwrap())));
        let moves = |search: &Search<WordGraph>| {
            let mut solver = search.solver();
            Vec::from_iter(states.iter().map(|&[start, goal]| solver.path(start, goal).found().unwrap().len()))
        };
        assert_eq!(moves(&indexed), moves(&plain));
        let time_of = |search| {
            let started = Instant::now();
            let count = moves(search).len();
            started.elapsed().as_secs_f64() / count as f64
        };
        let [ours, searched] = in_turns([&mut || time_of(&indexed), &mut || time_of(&plain)]);
        report(work, ours, "the same with no index", searched);
    }
    report_build(&graph, graph.len());
}
